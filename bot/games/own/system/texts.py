"""Read many rules from one text, find those that a GM names, and blame a fault on its line."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from bot.games.own.system.reading import read_rules, write_rule
from bot.grammar.spelling import near_spellings
from bot.grammar.tokens import MARK, NUMBER, Line, texts_of
from bot.text.line import key
from bot.text.words import codes, phrases, word_set
from mechanics.own.changing import MAX_RULES
from mechanics.own.rules import DifficultyRule, Named, OutcomeRule, RollRule, Rule
from mechanics.refusal import Refusal, reworded

# With room for a comment and a blank line beside each rule.
MAX_LINES = 5 * MAX_RULES
_MOST_FAULTS = 5
_QUOTED_ROOM = 100
# A line may hold several rules, each of which is held to the usual length.
_LINE_ROOM = 2000


class Numbered(NamedTuple):
    """A rule, with the number and the text of the line that gave it."""

    rule: Rule
    number: int
    text: str


def read_text(text: str) -> list[Numbered]:
    """Return the rules of a text, or refuse it with its first few bad lines.

    Blank lines, bullets, the numbers of a list and lines that begin with `#` do not count.
    """
    lines = text.splitlines()
    if len(lines) > MAX_LINES:
        raise Refusal("rules-text-too-long", limit=MAX_LINES)

    found: dict[object, Numbered] = {}
    faults: list[Refusal] = []
    # A rule that is repeated counts each time, which bounds the work.
    count = 0
    for number, line in enumerate(lines, 1):
        try:
            for rule in _read_line(line):
                count += 1
                first = found.setdefault(rule.key, Numbered(rule, number, line))
                if first.rule != rule:
                    raise Refusal("rule-repeated", number=first.number)
        except Refusal as refusal:
            faults.append(_at_line(number, line, refusal))
        if len(faults) == _MOST_FAULTS:
            break
        if count > MAX_RULES:
            raise Refusal("rules-limit", limit=MAX_RULES)

    if faults:
        raise Refusal(
            "rule-lines", problems=faults, fixes=faults[0].fixes if len(lines) == 1 else ()
        )
    if not found:
        raise Refusal("rules-text-empty")
    return list(found.values())


def _read_line(text: str) -> Iterator[Rule]:
    """Yield the rules of one line. A fix for one of them is a fix of the whole line."""
    if text.lstrip().startswith("#"):
        return
    # Markdown's marks for code would be taken for part of a formula.
    line = Line.of(text.replace("`", ""), _LINE_ROOM)
    for start, end in _rule_spans(line):
        try:
            yield from read_rules(line.text(start, end))
        except Refusal as refusal:
            whole = [reworded(fix, line.replacing(start, end, fix)) for fix in refusal.fixes]
            refusal.fixes = tuple(whole)
            raise


def _rule_spans(line: Line) -> Iterator[tuple[int, int]]:
    """Yield where each rule is: past a bullet, and up to a `;` that another rule follows."""
    tokens = line.tokens
    if all(token.kind == MARK for token in tokens):
        return
    first = next((at for at, token in enumerate(tokens) if token.kind not in (MARK, NUMBER)), 0)
    # A list's number has a mark after it. The one in `6 natural doble` is no bullet.
    start = first if tokens[first - 1].kind == MARK else 0
    kinds, breaks = codes("own-rule.kind"), word_set("own-rule.breaks")
    for at in range(start, len(tokens) - 1):
        if tokens[at].text in breaks and tokens[at + 1].text in kinds:
            yield start, at
            start = at + 1
    yield start, len(tokens)


def _at_line(number: int, text: str, problem: Refusal) -> Refusal:
    quoted = " ".join(text[:_QUOTED_ROOM].split()) + ("…" if len(text) > _QUOTED_ROOM else "")
    return Refusal("rule-line", number=number, text=quoted, problem=problem, fixes=problem.fixes)


def first_cause(refusal: Refusal) -> Refusal:
    """Return what is wrong with a text's first bad line, without its number and its text."""
    match refusal.facts.get("problems"):
        case [Refusal(facts={"problem": Refusal() as cause}), *_]:
            return cause
    return refusal


@contextmanager
def blaming_lines(lines: Sequence[Numbered]) -> Iterator[None]:
    """Make a rule's refusal name its line or, if it was there already, the rule itself."""
    try:
        yield
    except Refusal as refusal:
        rule = refusal.facts.pop("rule", None)
        if not isinstance(rule, Rule):
            raise
        fault = Refusal("rule-broken", text=write_rule(rule), problem=refusal)
        for line in lines:
            if line.rule.key == rule.key:
                fault = _at_line(line.number, line.text, refusal)
        raise Refusal("rule-lines", problems=[fault]) from None


def write_text(rules: Sequence[Rule]) -> str:
    """Return some rules, one to a line."""
    return "\n".join(map(write_rule, rules))


def find_rules(rules: Sequence[Rule], text: str) -> list[Rule]:
    """Return the rules that `/sistema quitar` names, with `;` between them, or all of them."""
    if key(text) in word_set("own-rule.everything"):
        return list(rules)
    if whole := [rule for rule in rules if key(write_rule(rule)) == key(text)]:
        return whole

    parts = [part for part in text.split(phrases("own-rule.breaks")[0]) if part.strip()]
    found = []
    for part in parts or [text]:
        meant = _rules_meant_by(rules, part)
        if len(meant) != 1:
            others = map(write_rule, meant) if meant else _near_names(rules, part)
            fixes = [text.replace(part, other, 1) for other in others]
            raise Refusal("which-rule" if meant else "no-such-rule", text=part.strip(), fixes=fixes)
        found += meant
    return list(dict.fromkeys(found))


def _rules_meant_by(rules: Sequence[Rule], text: str) -> list[Rule]:
    """Return the rules that have a name, or else those whose line begins with that text."""
    words = texts_of(text)
    if not words:
        return []
    named = [rule for rule in rules if words in map(texts_of, _names_of(rule))]
    return named or [rule for rule in rules if texts_of(write_rule(rule))[: len(words)] == words]


def _names_of(rule: Rule) -> list[str]:
    match rule:
        case Named():
            return [rule.name, rule.short]
        case DifficultyRule() | RollRule():
            return [rule.name]
        case OutcomeRule():
            return [rule.label]
    return []


def _near_names(rules: Sequence[Rule], text: str) -> list[str]:
    names = {key(name): name for rule in rules for name in _names_of(rule) if name}
    return [names[near] for near in near_spellings(key(text), names)]

"""Writing a macro out in the line that begins with its name."""

import re
from collections.abc import Mapping

from bot.text import spanish
from bot.text.comments import set_comment_apart
from bot.text.habits import translated
from bot.text.line import Line, key, tidy
from bot.text.options import split_names, with_names
from bot.text.phrase import PROSE, SEPARATOR, Phrase
from bot.text.terms import Kind, Lexicon, Term, recognise, scan
from mechanics.refusal import Refusal

MAX_NAME = 32

# Words that a command reads before the roll.
_RESERVED = ("horror", "imposible")
_TEST_DICE = ("1d", "3d")


def checked_macro_name(text: str, lexicon: Lexicon, words: Lexicon) -> str:
    """A name that no roll could be taken for. `lexicon` is the table's, `words` every game's."""
    name = tidy(text)
    if not re.fullmatch(r"[^\W\d_]+(?: [^\W\d_]+)*", name) or len(name) > MAX_NAME:
        raise Refusal("macro-name", limit=MAX_NAME)
    terms = recognise(recognise(scan(Line.read(name)), words), lexicon)
    if key(name) in _RESERVED or not any(term.kind is Kind.WORD for term in terms):
        raise Refusal("macro-name-reserved", name=name)
    return name


def expand(text: str, macros: Mapping[str, str], words: Lexicon) -> str:
    """A difficulty, luck, mode or repeat typed with the name replaces the saved one."""
    if not macros:
        return text
    line = translated(Line.read(text))
    called = _called(line, macros)
    if called is None:
        return text
    name, start, end = called
    unnamed = Line(line.typed, line.body[:start].ljust(end) + line.body[end:], line.note)
    added = _phrase(unnamed, words)
    before = [term for term in added.terms if term.start < start]
    if before and before[-1].kind is Kind.SIGN:
        raise _operand_refusal(line, name, before, end)
    saved_line, named = split_names(macros[name])
    saved = _phrase(Line.read(saved_line), words)
    if _is_aside(added, saved, start, end):
        return text
    other = _called(unnamed, macros)
    if other and line.body[: other[1]].rstrip().endswith("+"):
        raise Refusal("two-macros", first=name, second=other[0])
    note = " · ".join(filter(None, (saved.line.note or name, line.note)))
    return with_names(f"{_composed(saved, added, start, end)} # {note}", named)


def _is_aside(added: Phrase, saved: Phrase, start: int, end: int) -> bool:
    """Whether the name is part of a sentence or, as in `3d espada`, says what a roll is for."""
    before = [term for term in added.terms if term.start < start]
    dice = [term.code for term in before if term.kind is Kind.DICE]
    if dice and not (saved.of(Kind.SCORE) and set(dice) <= {*_TEST_DICE}):
        return True
    for term in added.answering("attribute"):
        first, last = added.run_around(term)
        if (first, last) != (term.start, term.end) and term.end - term.start > 3:
            fixes = [added.line.commenting(first, last), added.line.commenting(start, end)]
            raise Refusal("term-or-comment", text=added.text(term), fixes=fixes)
        if added.runs() or term in before:
            return True
    is_inside = any(run[0].start < start and end < run[-1].end for run in added.runs())
    return is_inside or (bool(added.runs() and before) and before[-1].code in spanish.BINDING)


def _called(line: Line, macros: Mapping[str, str]) -> tuple[str, int, int] | None:
    """The first macro that the line names, the longer name winning, and where."""
    found = [
        (at.start(), -at.end(), name)
        for name in macros
        if key(name) in line.body
        and (at := re.search(rf"(?<![\w\[]){re.escape(key(name))}(?!\w)", line.body))
    ]
    if not found:
        return None
    start, end, name = min(found)
    return name, start, -end


def _operand_refusal(line: Line, name: str, before: list[Term], end: int) -> Refusal:
    *operand, sign = before
    fixes = []
    if sign.code in "+*×" and [term.kind for term in operand] == [Kind.NUMBER]:
        fixes.append(line.swap(0, end, f"{name} {sign.code} {line.typed[: sign.start]}"))
    if any(term.kind is Kind.DICE for term in operand):
        fixes.append(line.commenting(sign.start, end))
    return Refusal("macro-goes-first", name=name, fixes=fixes)


def _phrase(line: Line, words: Lexicon) -> Phrase:
    return set_comment_apart(line, recognise(scan(line), words))


def _composed(saved: Phrase, added: Phrase, start: int, end: int) -> str:
    replaced = {_slot(term, added, saved) for term in added.terms} - {None}
    core, kept = saved.line.typed[: len(saved.line.body)], {}
    for term in reversed(saved.terms):
        slot = _slot(term, saved, saved)
        if slot in replaced or slot in (Kind.REPEAT, Kind.DIFFICULTY):
            core = f"{core[: term.start]} {core[term.end :]}"
            kept[slot] = "" if slot in replaced else saved.text(term)
    typed = added.line.typed
    head, tail = typed[:start], typed[end : len(added.line.body)]
    first = next((term for term in added.terms if term.start >= end), None)
    if first and first.kind is Kind.SIGN and first.code not in "+-":
        core = f"({core.strip()})"
    elif first and first.kind in PROSE:
        # Without a mark between them, a saved «con» or «fue» would join the comment.
        core = f"{core.strip()} {SEPARATOR}"
    lead = next((term for term in added.of(Kind.REPEAT) if term.start == 0), None)
    repeat = added.text(lead) if lead else kept.get(Kind.REPEAT, "")
    head = head[lead.end :] if lead else head
    apart = SEPARATOR if added.runs() else ""
    return f"{repeat} {core} {tail} {apart} {head} {apart} {kept.get(Kind.DIFFICULTY, '')}"


def _slot(term: Term, phrase: Phrase, saved: Phrase) -> Kind | None:
    """What a term answers, among the things that a line has only one of."""
    is_test = bool(saved.of(Kind.SCORE, Kind.MODE))
    if is_test and term.code in _TEST_DICE and not phrase.follows(term, "+", "-"):
        return Kind.MODE
    is_single = term.kind in (Kind.DIFFICULTY, Kind.LUCK, Kind.REPEAT, Kind.MODE)
    return term.kind if is_single else None

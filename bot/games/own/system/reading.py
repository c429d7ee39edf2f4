"""Read a rule from its line, and write the line that reads as it."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from bot.games.own.system.grammars import GRAMMARS, LISTS, SCORE_LIST, lead_of
from bot.grammar.grammar import Grammar
from bot.grammar.reader import read, write
from bot.grammar.spelling import near_spellings
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import WORD, Line
from bot.text.words import codes
from mechanics.dice.limits import MAX_LENGTH
from mechanics.own.formulas import SCORES
from mechanics.own.rules import (
    DifficultyRule,
    Group,
    InitiativeRule,
    Measure,
    ModifierRule,
    NumberRule,
    OutcomeRule,
    PointsRule,
    PoolRule,
    Role,
    RoleRule,
    RollRule,
    Rule,
    ScoreRule,
    ValueRule,
)
from mechanics.refusal import Fix, Refusal, rewriting_fixes

_GROUPS = {"attribute": Group.ATTRIBUTES, "skill": Group.SKILLS, "value": Group.VALUES}
_MEASURES = {"total": Measure.TOTAL, "margin": Measure.MARGIN, "natural": Measure.NATURAL}
_ROLES = {"health": Role.HEALTH, "defence": Role.DEFENCE, "armour": Role.ARMOUR}
_KINDS = {member: kind for kind, member in (_GROUPS | _MEASURES | _ROLES).items()}
# The grammar's refusals of a line that is not whole, which an example explains best.
_INCOMPLETE = ("subject-missing", "goes-with-more")


def read_rules(text: str) -> list[Rule]:
    """Return the rule of a line or, for a list such as `atributos Fuerza, Maña`, each of its rules.

    `reserva Estrés = 9, empieza en 0` gives `PoolRule(name="Estrés", formula="9", starts_at=0)`.
    """
    kind, rest = _split_kind(Line.of(text))
    if kind in LISTS:
        rules = _listed_scores(LISTS[kind], _read_terms(kind, rest, SCORE_LIST))
    else:
        rules = [_build_rule(kind, _read_terms(kind, rest, GRAMMARS[kind]))]

    # What is exported must be short enough to be read again.
    length = max(len(write_rule(rule)) for rule in rules)
    if length > MAX_LENGTH:
        raise Refusal("line-too-long", limit=MAX_LENGTH, length=length)
    return rules


def _split_kind(line: Line) -> tuple[str, str]:
    """Return the kind of rule that a line's first word names, and what follows that word."""
    kinds = codes("own-rule.kind")
    first = line.tokens[0] if line.tokens else None
    if first and first.text in kinds:
        return kinds[first.text], line.typed[first.end :].lstrip(" :")

    fixes = []
    if first and first.kind == WORD:
        for word in near_spellings(first.text, kinds):
            fixes.append(Fix(word + line.typed[first.end :], "spelling", word))
    raise Refusal("rule-kind", kinds=[lead_of(kind) for kind in GRAMMARS], fixes=fixes)


def _read_terms(kind: str, text: str, grammar: Grammar) -> Reading:
    """Return the reading of what follows a kind's word. Its refusal says which kind it was."""
    try:
        with rewriting_fixes(lambda fix: f"{lead_of(kind)} {fix}"):
            return read(text, grammar)
    except Refusal as refusal:
        if refusal.reason in _INCOMPLETE:
            raise Refusal("rule-incomplete", kind=kind) from None
        if refusal.reason == "unread-definition":
            # Neither quotes nor a comment would make a number or a formula count.
            fixes = [
                fix for fix in refusal.fixes if isinstance(fix, Fix) and fix.kind == "spelling"
            ]
            unread = refusal.facts["text"]
            raise Refusal("rule-unread", kind=kind, text=unread, fixes=fixes) from None
        raise


def _listed_scores(kind: str, reading: Reading) -> list[Rule]:
    """Return the scores of a list. A short name is that of the name before it."""
    scores: list[ScoreRule] = []
    for term in reading.all("name", "short"):
        if term.slot == "name":
            scores.append(ScoreRule(group=_GROUPS[kind], name=term.value))
        elif scores[-1].short:
            raise Refusal("rule-unread", kind=kind, text=reading.text(term))
        else:
            scores[-1] = replace(scores[-1], short=term.value)
    if len(scores) == 1 and " " in scores[0].name:
        raise Refusal("rule-one-or-several", name=scores[0].name, word=lead_of(kind))
    return [replace(score, **_range_in(reading)) for score in scores]


def _range_in(reading: Reading) -> dict[str, Any]:
    """Return a line's `low` and `high`. Without them, a rule has its own."""
    term = reading.one("range")
    return term.values if term else {}


def _build_rule(kind: str, reading: Reading) -> Rule:
    name, short = reading.value("name", ""), reading.value("short", "")
    formula = _close_up(reading.value("formula", ""))
    match kind:
        case "value" if formula:
            return ValueRule(name=name, short=short, formula=formula)
        case "attribute" | "skill" | "value":
            return ScoreRule(group=_GROUPS[kind], name=name, short=short, **_range_in(reading))
        case "pool":
            pool = PoolRule(name=name, short=short, formula=formula, **_range_in(reading))
            return replace(pool, starts_at=reading.value("start"))
        case "points":
            return PointsRule(group=Group(reading.value("group")), points=reading.value("points"))
        case "modifier":
            steps = tuple((step["int"], step["modifier"]) for step in reading.all("step"))
            return ModifierRule(formula=formula, lowest=reading.value("lowest", 0), steps=steps)
        case "roll":
            return RollRule(name=name, formula=formula)
        case "difficulty":
            _check_not_a_shift(reading, name, formula)
            return DifficultyRule(name=name, formula=formula)
        case "initiative":
            return InitiativeRule(formula=formula)
        case "health" | "defence" | "armour":
            return RoleRule(role=_ROLES[kind], name=name)
    return _build_outcome(kind, reading)


def _check_not_a_shift(reading: Reading, name: str, formula: str) -> None:
    """Ask about `Fácil +20`, which may be the number to reach or be added to `$`."""
    typed = "".join(formula.split()).replace("−", "-")
    sign, digits = typed[:1], typed[1:]
    is_shift = sign == "+" or (sign == "-" and "=" not in reading.line.typed)
    if is_shift and digits.isdigit():
        meant = [f"{SCORES} {sign} {digits}", typed.removeprefix("+")]
        fixes = [Fix(f"{lead_of('difficulty')} {name} = {each}", "with", each) for each in meant]
        raise Refusal("rule-difficulty-signed", text=formula, fixes=fixes)


def _build_outcome(kind: str, reading: Reading) -> OutcomeRule:
    fits, verdict = reading.one("fits"), reading.value("verdict")
    ends = fits.values if fits else {}
    exact = ends.get("exactly", "")
    return OutcomeRule(
        measure=Measure.DOUBLE if "double" in reading else _MEASURES[kind],
        low=_close_up(ends.get("from", exact)),
        high=_close_up(ends.get("to", exact)),
        label=_close_up(reading.value("label")),
        verdict=verdict == "success" if verdict else None,
        is_for_attacks="attacks" in reading,
        roll=reading.value("roll", ""),
    )


def _close_up(text: str) -> str:
    """Return a text with no space before its commas and colons."""
    return text.replace(" ,", ",").replace(" :", ":")


# A card lists them all, and writing each takes a reading to check it.
@lru_cache(maxsize=4096)
def write_rule(rule: Rule) -> str:
    """Return a rule's canonical line, such as `resultado de 7 a 9: Éxito parcial`."""
    kind, terms = rule_terms(rule)
    return _close_up(f"{lead_of(kind)} {write(GRAMMARS[kind], terms)}")


def rule_terms(rule: Rule) -> tuple[str, list[Term]]:
    """Return a rule's kind, and the terms of its line."""
    match rule:
        case ScoreRule():
            return _KINDS[rule.group], _number_terms(rule)
        case ValueRule() | PoolRule():
            return rule.kind, _number_terms(rule)
        case PointsRule():
            points = Term("points", "number", {"n": rule.points})
            return "points", [Term("group", rule.group.value), points]
        case ModifierRule():
            return "modifier", _modifier_terms(rule)
        case RollRule():
            names = [_name_term(rule.name)] if rule.name else []
            return "roll", [*names, _formula_term(rule.formula)]
        case DifficultyRule():
            return "difficulty", [_name_term(rule.name), _formula_term(rule.formula)]
        case InitiativeRule():
            return "initiative", [_formula_term(rule.formula)]
        case RoleRule():
            return _KINDS[rule.role], [Term("name", "named", {"name": rule.name})]
        case OutcomeRule():
            return _KINDS.get(rule.measure, "natural"), _outcome_terms(rule)


def _name_term(name: str) -> Term:
    return Term("name", "new", {"name": name})


def _formula_term(formula: str) -> Term:
    return Term("formula", "own", {"formula": formula})


def _number_terms(rule: NumberRule) -> list[Term]:
    terms = [_name_term(rule.name)]
    if rule.short:
        terms.append(Term("short", "word", {"word": rule.short}))
    if isinstance(rule, ValueRule) or (isinstance(rule, PoolRule) and rule.formula):
        terms.append(_formula_term(rule.formula))
    else:
        terms.append(Term("range", "between", {"low": rule.low, "high": rule.high}))
    if isinstance(rule, PoolRule) and rule.starts_at is not None:
        terms.append(Term("start", "number", {"n": rule.starts_at}))
    return terms


def _modifier_terms(rule: ModifierRule) -> list[Term]:
    if rule.formula:
        return [_formula_term(rule.formula)]
    steps = [Term("step", "from", {"modifier": value, "int": least}) for least, value in rule.steps]
    return [Term("lowest", "number", {"modifier": rule.lowest}), *steps]


def _outcome_terms(rule: OutcomeRule) -> list[Term]:
    terms = [Term("double", "yes")] if rule.measure is Measure.DOUBLE else []
    if rule.low and rule.low == rule.high:
        terms.append(Term("fits", "exact", {"exactly": rule.low}))
    elif rule.low and rule.high:
        terms.append(Term("fits", "between", {"from": rule.low, "to": rule.high}))
    elif rule.low:
        terms.append(Term("fits", "least", {"from": rule.low}))
    elif rule.high:
        terms.append(Term("fits", "most", {"to": rule.high}))

    if rule.is_for_attacks:
        terms.append(Term("attacks", "yes"))
    if rule.roll:
        terms.append(Term("roll", "named", {"name": rule.roll}))
    terms.append(Term("label", "own", {"outcome": rule.label}))
    if rule.verdict is not None:
        terms.append(Term("verdict", "success" if rule.verdict else "failure"))
    return terms

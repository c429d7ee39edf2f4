"""What a new D6 character may have."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from mechanics.d6.modes import Mode
from mechanics.d6.rules import D6Rules
from mechanics.d6.scores import ATTRIBUTES, FUNDS, TECHNIQUES, score_range
from mechanics.d6.sheet import D6Sheet
from mechanics.dice.source import Dice, Faces
from mechanics.pools import HEALTH
from mechanics.refusal import Refusal
from mechanics.sheet import Score

ATTRIBUTE_POINTS = 3
BASE_TECHNIQUE_POINTS = 6
STARTING_FEATS = 2
_BOOK_SCORES = frozenset((*ATTRIBUTES, *TECHNIQUES, FUNDS))


@dataclass(frozen=True, slots=True)
class Budget:
    """What is still to be spent; below 0, overspent."""

    attributes: int
    techniques: int
    feats: int


def added_techniques(sheet: D6Sheet, rules: D6Rules) -> tuple[str, ...]:
    """Beyond the book's five: those that the table offers, and any other that the sheet has."""
    personal = (sheet.personal_technique,) if sheet.personal_technique else ()
    others = [code for code in sheet.scores if code not in _BOOK_SCORES]
    return tuple(dict.fromkeys((*rules.techniques, *personal, *others)))


def techniques(sheet: D6Sheet, rules: D6Rules) -> tuple[str, ...]:
    return TECHNIQUES + added_techniques(sheet, rules)


def budget(sheet: D6Sheet, rules: D6Rules) -> Budget:
    """The creation points left. What was bought with XP takes none and gives none."""

    def assigned(code: str) -> int:
        return sheet.scores.get(code, 0) - sheet.bought.get(code, 0)

    extra = len(rules.techniques) + rules.personal_technique
    technique_points = BASE_TECHNIQUE_POINTS + assigned("men") + extra
    return Budget(
        ATTRIBUTE_POINTS - sum(map(assigned, ATTRIBUTES)),
        technique_points - sum(map(assigned, techniques(sheet, rules))),
        STARTING_FEATS - len([feat for feat in sheet.held_feats if not feat.bought]),
    )


def problems(sheet: D6Sheet, rules: D6Rules) -> Iterator[Refusal]:
    """Every creation rule that the sheet breaks. Leaving points unspent breaks none."""
    offered = (*TECHNIQUES, *rules.techniques, sheet.personal_technique)
    for code, value in sheet.scores.items():
        allowed = score_range(code)
        if value not in allowed:
            yield Refusal("score-range", score=Score(code), low=allowed[0], high=allowed[-1])
        if code not in (*ATTRIBUTES, FUNDS, *offered):
            yield Refusal("technique-not-offered", score=Score(code))
    left = budget(sheet, rules)
    if left.attributes < 0:
        spent = ATTRIBUTE_POINTS - left.attributes
        yield Refusal("attribute-points", spent=spent, limit=ATTRIBUTE_POINTS)
    if left.techniques < 0:
        yield Refusal("technique-points", count=-left.techniques)
    if left.feats < 0:
        yield Refusal("too-many-feats", limit=STARTING_FEATS)
    chosen = [feat.dote for feat in sheet.held_feats if not feat.bought]
    for dote in dict.fromkeys(dote for dote in chosen if chosen.count(dote) > 1):
        yield Refusal("repeated-feat", dote=dote)
    if sheet.personal_technique and not rules.personal_technique:
        yield Refusal("no-personal-technique")
    for code in sheet.fixed:
        yield Refusal("typed-derived-value", score=Score(code))


def begin(sheet: D6Sheet, mode: Mode, dice: Dice) -> tuple[D6Sheet, Faces]:
    """The sheet with its PV die rolled, and the faces that it took."""
    if HEALTH in sheet.fixed:
        return sheet, ()
    faces = mode.throw(dice)
    return replace(sheet, health_die=mode.value_of(faces)), faces

"""Declare each kind of rule's line, which follows the word for its kind."""

from collections.abc import Sequence

from bot.games.own.system.holes import Bound, Formula, GivenName, OutcomeLabel, RuleName
from bot.grammar.grammar import Grammar, Hole, Slot
from bot.grammar.holes import HOLES, Number
from bot.text.words import spellings

# The keys of the vocabularies that forms offer in their menus.
POOLS, SCORES, ROLLS = "rule.pools", "rule.scores", "rule.rolls"


class Modifier(Number):
    """A number that is written with its sign, unless it is 0."""

    def write(self, value: int, names: object, quoted: bool) -> str:
        return f"{value:+}" if value else "0"


_HOLES = HOLES | {
    "name": RuleName(),
    "low": HOLES["int"],
    "high": HOLES["int"],
    "modifier": Modifier(may_be_signed=True),
    "formula": Formula(),
    "from": Bound(),
    "to": Bound(),
    "exactly": Bound(),
    "outcome": OutcomeLabel(),
}


def _grammar(
    title: str,
    slots: Sequence[Slot],
    between: str = " ",
    joints: Sequence[str] = ("own-rule.joints",),
    **holes: Hole,
) -> Grammar:
    return Grammar(f"rule.{title}", slots, holes=_HOLES | holes, joints=joints, between=between)


# A formula yields `1-20` to the range. The name yields as much, or it would take a formula's word.
_NAME = Slot("own-rule.name", subject=True, opens=True, yields=1)
_SHORT = Slot("own-rule.short", after="name")
_RANGE = Slot("own-rule.range")
_FORMULA = Slot("own-rule.formula", after="name", rivals=("range",), yields=1)

SCORE = _grammar("score", [_NAME, _SHORT, _RANGE])
SCORE_LIST = _grammar(
    "scores",
    [
        Slot("own-rule.name", subject=True, many=True),
        Slot("own-rule.short", after="name", many=True),
        _RANGE,
    ],
    joints=("own-rule.joints", "common.separators"),
    name=RuleName(is_listed=True),
)
VALUE = _grammar("value", [_NAME, _SHORT, _FORMULA, _RANGE])
POOL = _grammar("pool", [_NAME, _SHORT, _FORMULA, _RANGE, Slot("own-rule.start")])
POINTS = _grammar(
    "points", [Slot("own-rule.group", subject=True, needs="points"), Slot("own-rule.points")]
)
MODIFIER = _grammar(
    "modifier",
    [
        Slot("own-rule.formula", subject=True, rivals=("lowest", "step"), yields=1),
        Slot("own-rule.lowest", subject=True, needs="step"),
        Slot("own-rule.step", many=True, needs="lowest"),
    ],
    between=", ",
)
ROLL = _grammar(
    "roll",
    [
        Slot("own-rule.roll-name", name="name", opens=True),
        Slot("own-rule.dice", name="formula", subject=True),
    ],
)
DIFFICULTY = _grammar(
    "difficulty",
    [
        Slot("own-rule.name", subject=True, opens=True, needs="formula"),
        Slot("own-rule.formula", after="name"),
    ],
    formula=Formula(may_sign_after_word=True),
)
INITIATIVE = _grammar("initiative", [Slot("own-rule.dice", name="formula", subject=True)])

_OUTCOME_SLOTS = [
    Slot("own-rule.fits", subject=True, opens=True, needs="label"),
    Slot("own-rule.attacks"),
    Slot("own-rule.roll"),
    Slot("own-rule.label"),
    Slot("own-rule.verdict", after="label"),
]
_DOUBLE = Slot("own-rule.double", subject=True, opens=True, needs="label")
OUTCOME = _grammar("outcome", _OUTCOME_SLOTS, name=GivenName(key=ROLLS))
NATURAL = _grammar("natural", [_DOUBLE, *_OUTCOME_SLOTS], name=GivenName(key=ROLLS))

_ROLE = Slot("own-rule.role", name="name", subject=True)
HEALTH = _grammar("health", [_ROLE], name=GivenName(key=POOLS))
PROTECTION = _grammar("protection", [_ROLE], name=GivenName(key=SCORES))

# By the codes of `own-rule.kind`, in the order in which they are offered.
GRAMMARS = {
    "attribute": SCORE,
    "skill": SCORE,
    "value": VALUE,
    "pool": POOL,
    "points": POINTS,
    "roll": ROLL,
    "difficulty": DIFFICULTY,
    "total": OUTCOME,
    "margin": OUTCOME,
    "natural": NATURAL,
    "modifier": MODIFIER,
    "initiative": INITIATIVE,
    "health": HEALTH,
    "defence": PROTECTION,
    "armour": PROTECTION,
}
# The kinds of line that give several rules at once, with the kind of each of those.
LISTS = {"attributes": "attribute", "skills": "skill"}


def lead_of(kind: str) -> str:
    """Return the word that a kind of rule begins with."""
    return spellings("own-rule.kind")[kind][0]

"""The entries of La Fantasía Final, and the figures that they quote."""

from collections.abc import Iterable

from bot.core.registry import System
from bot.games.fantasia.reading.settings import SETTINGS
from bot.reading.settings import APPROVAL
from bot.text.words import codes
from bot.ui.markup import Markup, join, number
from bot.ui.topics import Subject, rows, topics
from bot.ui.words import say, score_label, term
from mechanics.fantasia.checks import BASE_DICE, Grade
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.scores import BASE_SCORES, FORMULAS
from mechanics.fantasia.sheet import DEFAULT_POOL_DICE
from mechanics.fantasia.traits import HARMS_WITH, HITS_WITH, Reach

TOPICS = topics(
    System.FANTASIA,
    {
        "rolls": [
            Subject("check"),
            Subject("grades", spellings=[*map(term, Grade)]),
            Subject("naturals", ["naturals"]),
            Subject("opposed", ["ties"]),
        ],
        "luck": [Subject("luck"), Subject("luck-pool")],
        "sheet": [
            *map(Subject, ("creation", "primaries", "secondaries")),
            Subject("pools", ["starting_health"]),
            *map(Subject, ("levels", "items")),
            Subject("stacks"),
            Subject("shop", ["resale"]),
        ],
        "combat": [
            Subject("attack", ["applies_hits"]),
            Subject("weapons", spellings=[*codes("fantasia-thing.reach")]),
            *map(Subject, ("magic", "states", "elements")),
            Subject("defence", ["heavy_armour"]),
            *map(Subject, ("evasion", "block", "movement", "initiative")),
        ],
        "table": [
            Subject("clock"),
            Subject("rest"),
            Subject("approval", [APPROVAL.field]),
            Subject("settings", [each.field for each in (*SETTINGS, APPROVAL)]),
        ],
    },
)


def figures(rules: FantasiaRules) -> dict[str, object]:
    """Return what the entries quote, taken from the mechanics so that the two never differ."""
    return {
        "dice": BASE_DICE,
        "grades": rows((term(grade), number(grade.value)) for grade in Grade),
        "base_scores": BASE_SCORES,
        "pool_dice": DEFAULT_POOL_DICE,
        **{code: _formula(*formula) for code, formula in FORMULAS.items()},
        **{reach.name.lower(): _either(codes) for reach, codes in HITS_WITH.items()},
        "magic_harm": _either(HARMS_WITH[Reach.MAGIC]),
    }


def _formula(base: int, codes: Iterable[str]) -> Markup:
    return join(number(base) if base else None, *map(score_label, codes), by=" + ")


def _either(codes: Iterable[str]) -> Markup:
    return join(*map(score_label, codes), by=f" {say('or')} ")

"""Declare what a correction may say in any game: `dif 8`, `+2`, `x2`, `a: Bruno, Elena`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from bot.core.registry import part_of
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.terms import Reading
from bot.reading.attacks import DEFENCE, POWER
from bot.reading.rolls import BONUS, ROLL_HOLES
from bot.reading.targets import BARE_TARGET, SPARED, TARGET_HOLES

WHOM = (
    Slot("correction.target"),
    Slot("correction.mistaken", after="target", unlisted=True),
    BARE_TARGET,
    *SPARED,
)
DIFFICULTY = replace(DEFENCE, name="difficulty", also=(*DEFENCE.also, "correction.defence"))
# A game adds its scores.
CORRECTION = Grammar(
    "correction",
    [
        BONUS,
        Slot("correction.modifier", rivals=("bonus",), yields=1, unlisted=True),
        DIFFICULTY,
        POWER,
        Slot("correction.scale"),
        *WHOM,
        Slot("correction.number", yields=1, unlisted=True),
        Slot("correction.fallen", refused=True),
    ],
    holes=ROLL_HOLES | TARGET_HOLES,
    joints=("common.pauses", "correction.joints"),
    is_action=True,
)


class CorrectionDialect(NamedTuple):
    """How one game's rolls and attacks are corrected."""

    grammar: Grammar
    # Returns a roll's new scores from a reading and its old ones. It is empty if they stay.
    read_scores: Callable[[Reading, tuple[str, ...]], tuple[str, ...]]
    # Returns the number that a table's own difficulty stands for, or None if it is no target.
    target_named: Callable[[Any, str], int | None] = lambda rules, name: None


def dialect(game: str) -> CorrectionDialect:
    """Return how a game's corrections are read."""
    found: CorrectionDialect = part_of(game, "reading.corrections")
    return found

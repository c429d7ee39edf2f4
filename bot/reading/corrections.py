"""What a correction may say in any game: `dif 8`, `+2`, `x2`, `a: Bruno, Elena`."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import ClassVar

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
CORRECTION_HOLES = ROLL_HOLES | TARGET_HOLES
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
        Slot("correction.number", yields=1, asks=True),
        Slot("correction.fallen", refused=True),
    ],
    holes=CORRECTION_HOLES,
    joints=("common.pauses", "correction.joints"),
    is_action=True,
)


class CorrectionDialect(ABC):
    """How one game's rolls and attacks are corrected."""

    grammar: ClassVar[Grammar]

    @abstractmethod
    def scores(self, reading: Reading, had: tuple[str, ...]) -> tuple[str, ...] | None:
        """Return the scores of a roll that `had` others, or None if the line names none."""


def dialect(game: str) -> CorrectionDialect:
    found: CorrectionDialect = part_of(game, "reading.corrections")
    return found

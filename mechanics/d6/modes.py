"""The three ways to get the one die of a test."""

from enum import StrEnum

from mechanics.dice.source import Dice, Faces

_TAKEN = 3


class Mode(StrEnum):
    ONE = "1d"
    MEDIAN = "3d-medio"
    TAKE = "toma 3"
    # Only for an attack with two weapons.
    BETTER_OF_TWO = "2d-mejor"

    @property
    def dice(self) -> int:
        return _DICE[self]

    def throw(self, dice: Dice) -> Faces:
        return dice.roll(self.dice)

    def value_of(self, faces: Faces) -> int:
        """Return the middle face of three, the higher of two, the only one, or 3 with none."""
        return sorted(faces)[len(faces) // 2] if faces else _TAKEN


_DICE = {Mode.ONE: 1, Mode.MEDIAN: 3, Mode.TAKE: 0, Mode.BETTER_OF_TWO: 2}
CHOICES = (Mode.ONE, Mode.MEDIAN, Mode.TAKE)

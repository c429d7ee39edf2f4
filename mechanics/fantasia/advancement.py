"""Levels: each rolls the profession's dice for PV and PM, and adds VIT and MEN."""

from dataclasses import dataclass, replace

from mechanics.dice.source import Dice, Faces
from mechanics.fantasia.sheet import POOL_ATTRIBUTE, FantasiaSheet
from mechanics.refusal import Refusal
from mechanics.sheet import Modifier

MAX_LEVEL = 99


@dataclass(frozen=True, slots=True)
class Gain:
    """What a new level adds to one pool."""

    reserve: str
    faces: Faces
    attribute: Modifier

    @property
    def points(self) -> int:
        """Return the dice plus the attribute. A level never takes points away."""
        return max(0, sum(self.faces) + self.attribute.value)


def next_level(sheet: FantasiaSheet) -> int:
    """Return the level that a character would reach, or refuse one at the top."""
    if max(sheet.level, sheet.advances + 1) >= MAX_LEVEL:
        raise Refusal("level-at-top", high=MAX_LEVEL)
    return sheet.level + 1


def level_up(sheet: FantasiaSheet, dice: Dice) -> tuple[FantasiaSheet, tuple[Gain, ...]]:
    """Return the sheet one level higher, and what its PV and its PM gained."""
    sheet = replace(sheet, level=next_level(sheet))
    gains = []
    for pool, attribute in POOL_ATTRIBUTE.items():
        growth = sheet.growth[pool]
        gain = Gain(pool, dice.roll(growth.dice), Modifier(attribute, sheet.score(attribute)))
        sheet = sheet.with_growth(pool, replace(growth, gains=(*growth.gains, gain.points)))
        gains.append(gain)
    return sheet, tuple(gains)

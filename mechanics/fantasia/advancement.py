"""Levels: each rolls the profession's dice for PV and PM, and adds VIT and MEN."""

from dataclasses import dataclass, replace

from mechanics.dice.source import Dice, Faces
from mechanics.fantasia.sheet import POOL_ATTRIBUTE, FantasiaSheet
from mechanics.refusal import Refusal
from mechanics.sheet import Modifier

MAX_LEVEL = 99


@dataclass(frozen=True, slots=True)
class Gain:
    reserve: str
    faces: Faces
    attribute: Modifier

    @property
    def points(self) -> int:
        """A level never takes points away."""
        return max(0, sum(self.faces) + self.attribute.value)


def next_level(sheet: FantasiaSheet) -> int:
    if max(sheet.level, sheet.advances + 1) >= MAX_LEVEL:
        raise Refusal("level-at-top", high=MAX_LEVEL)
    return sheet.level + 1


def level_up(sheet: FantasiaSheet, dice: Dice) -> tuple[FantasiaSheet, tuple[Gain, ...]]:
    level, growth, gains = next_level(sheet), dict(sheet.growth), []
    for reserve, code in POOL_ATTRIBUTE.items():
        gain = Gain(reserve, dice.roll(growth[reserve].dice), Modifier(code, sheet.score(code)))
        growth[reserve] = replace(growth[reserve], gains=(*growth[reserve].gains, gain.points))
        gains.append(gain)
    return replace(sheet, level=level, growth=growth), tuple(gains)

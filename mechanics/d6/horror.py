"""Encounters with the horrible, and the Cordura that they cost."""

from dataclasses import dataclass, replace
from enum import StrEnum

from mechanics.d6.rules import OccultRule
from mechanics.d6.scores import OCCULTISM, WILL
from mechanics.d6.sheet import D6Sheet
from mechanics.pools import SANITY


class Horror(StrEnum):
    MUNDANE = "mundana"
    LESSER = "menor"
    CONSIDERABLE = "considerable"
    GIGANTIC = "gigante"

    @property
    def dice(self) -> int:
        return list(Horror).index(self) + 1


@dataclass(frozen=True, slots=True)
class Shock:
    """What one encounter does to one character."""

    will: int
    # Ocultismo as it adds to Voluntad: negative where knowing more exposes.
    occult: int
    loss: int

    @property
    def maddens(self) -> bool:
        return self.loss >= max(self.will, 1)


def shock(sheet: D6Sheet, rule: OccultRule, total: int) -> Shock:
    will = sheet.value(WILL)
    occult = sheet.value(OCCULTISM) * (-1 if rule is OccultRule.EXPOSES else 1)
    return Shock(will, occult, max(0, total - will - occult))


def suffer(sheet: D6Sheet, blow: Shock, encounter: str) -> D6Sheet:
    sheet = sheet.moved(SANITY, -blow.loss)
    if not blow.maddens:
        return sheet
    return replace(sheet, owed_madness={**sheet.owed_madness, encounter: blow.loss})

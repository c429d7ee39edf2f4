"""Encounters with the horrible, and the Cordura that they cost."""

from dataclasses import dataclass, replace
from enum import StrEnum

from mechanics.d6.rules import OccultRule
from mechanics.d6.scores import OCCULTISM, WILL
from mechanics.d6.sheet import D6Sheet
from mechanics.pools import SANITY


class Horror(StrEnum):
    """The book's levels of horror, from the least."""

    MUNDANE = "mundana"
    LESSER = "menor"
    CONSIDERABLE = "considerable"
    GIGANTIC = "gigante"

    @property
    def dice(self) -> int:
        """Return how many d6 it rolls: one for the first level, and one more for each next."""
        return list(Horror).index(self) + 1


@dataclass(frozen=True, slots=True)
class Shock:
    """What one encounter does to one character."""

    will: int
    # Ocultismo as it adds to Voluntad: negative where knowing more exposes.
    occult: int
    # The Cordura that it costs.
    loss: int

    @property
    def maddens(self) -> bool:
        """Return whether it calls for a Locura roll: a loss of the whole Voluntad, at least 1."""
        return self.loss >= max(self.will, 1)


def shock_for(sheet: D6Sheet, rule: OccultRule, total: int) -> Shock:
    """Return what a horror's roll costs a character: the roll less their defence, at least 0."""
    will = sheet.value(WILL)
    occult = sheet.value(OCCULTISM) * (-1 if rule is OccultRule.EXPOSES else 1)
    return Shock(will, occult, max(0, total - will - occult))


def suffer(sheet: D6Sheet, shock: Shock, encounter: str) -> D6Sheet:
    """Return a sheet with the Cordura lost, and any Locura roll noted as owed to `encounter`."""
    sheet = sheet.moved(SANITY, -shock.loss)
    if not shock.maddens:
        return sheet
    return replace(sheet, owed_madness={**sheet.owed_madness, encounter: shock.loss})

"""Dotes. A sheet holds one `Feat` for each rank."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Dote(StrEnum):
    FORTUNATE = "afortunado"
    DEFENSIVE = "defensivo"
    OFFENSIVE = "ofensivo"
    SURPRISE = "sorpresivo"
    TECHNIQUE = "tecnica"
    HOLD = "toma"
    EVASION = "evasion"
    INITIATIVE = "iniciativa"
    UNCONVENTIONAL = "luchador"
    MARTIAL_ARTS = "marciales"
    TOUGH = "recio"
    FINISHER = "remate"
    SAVE = "salvacion"


class Hold(StrEnum):
    GRAPPLE = "agarre"
    TRIP = "derribo"
    DISARM = "desarme"


@dataclass(frozen=True, slots=True)
class Feat:
    dote: Dote
    # The technique, hold, save, weapon or style that the dote applies to.
    choice: str | None = None
    # The attribute that a Luchador no convencional attacks with.
    attribute: str | None = None
    bought: bool = False


@dataclass(frozen=True, slots=True)
class HouseFeat:
    """A dote that a table has added to the book's."""

    name: str
    modifiers: Mapping[str, int] = field(default_factory=dict)
    bought: bool = False

    @property
    def dote(self) -> str:
        return self.name


AnyFeat = Feat | HouseFeat

BONUS_PER_RANK = {
    Dote.DEFENSIVE: 1,
    Dote.OFFENSIVE: 1,
    Dote.SURPRISE: 2,
    Dote.TECHNIQUE: 1,
    Dote.EVASION: 2,
    Dote.INITIATIVE: 2,
    Dote.MARTIAL_ARTS: 1,
    Dote.TOUGH: 3,
    Dote.SAVE: 2,
}

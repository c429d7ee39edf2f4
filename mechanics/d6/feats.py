"""Dotes. A sheet holds one `Feat` for each rank."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from mechanics.d6.gear import Weapon
from mechanics.d6.scores import SAVES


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
    """One rank of one of the book's dotes."""

    dote: Dote
    # The technique, hold, save, weapon or style that the dote applies to.
    choice: str | None = None
    # The attribute that a Luchador no convencional attacks with.
    attribute: str | None = None
    # Whether it was paid for with XP.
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

    @property
    def choice(self) -> None:
        return None


AnyFeat = Feat | HouseFeat

MAX_FEATS = 40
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
# These may apply to a hold or a style that the book does not list.
ANY_NAME = (Dote.HOLD, Dote.UNCONVENTIONAL)


def choices_of(dote: Dote, techniques: Sequence[str]) -> Sequence[str]:
    """Return the codes of what a dote may apply to, if it takes a choice."""
    holds = [hold.value for hold in Hold]
    weapons = [weapon.value for weapon in Weapon if weapon is not Weapon.OTHER]
    choices: dict[Dote, Sequence[str]] = {
        Dote.TECHNIQUE: techniques,
        Dote.HOLD: holds,
        Dote.SAVE: SAVES,
        Dote.UNCONVENTIONAL: weapons + holds,
    }
    return choices.get(dote, ())


def variants(dote: Dote, techniques: Sequence[str]) -> list[Feat]:
    """Return each way to take a dote. Attacks already use FIS, so Luchador never takes it."""
    attributes = ("soc", "men") if dote is Dote.UNCONVENTIONAL else (None,)
    choices: Sequence[str | None] = choices_of(dote, techniques) or (None,)
    return [Feat(dote, choice, attribute) for choice in choices for attribute in attributes]

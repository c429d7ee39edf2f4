"""Weapons, explosives and armour."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from mechanics.things import Thing


class Weapon(StrEnum):
    UNARMED = "desarmado"
    LIGHT = "ligera"
    MEDIUM = "mediana"
    HEAVY = "pesada"
    PISTOL = "pistola"
    SHOTGUN = "escopeta"
    MACHINE_GUN = "ametralladora"
    RIFLE = "rifle"
    # None of the book's: it has only a bonus of its own.
    OTHER = "arma"


class Range(StrEnum):
    SHORT = "corta"
    MEDIUM = "media"
    LONG = "larga"


class Explosive(StrEnum):
    HOMEMADE = "bomba"
    DYNAMITE = "dinamita"
    GRENADE = "granada"
    PLASTIC = "c4"


class Armour(StrEnum):
    LIGHT = "armadura ligera"
    MEDIUM = "armadura media"
    HEAVY = "armadura pesada"
    MODERN = "armadura moderna"
    SHIELD = "escudo"


@dataclass(frozen=True, slots=True)
class Blast:
    """An explosive's attack bonus, its radius, and the difficulty of the Reflejos save."""

    bonus: int
    radius_feet: int
    reflexes: int


WEAPON_BONUS = {
    Weapon.UNARMED: 0,
    Weapon.LIGHT: 1,
    Weapon.MEDIUM: 2,
    Weapon.HEAVY: 3,
    Weapon.PISTOL: 2,
    Weapon.MACHINE_GUN: 3,
    Weapon.RIFLE: 4,
    Weapon.OTHER: 0,
}
SHOTGUN_BONUS = {Range.SHORT: 5, Range.MEDIUM: 3, Range.LONG: 1}
FIREARMS = (Weapon.PISTOL, Weapon.SHOTGUN, Weapon.MACHINE_GUN, Weapon.RIFLE)
BLASTS = {
    Explosive.HOMEMADE: Blast(3, 15, 6),
    Explosive.DYNAMITE: Blast(4, 10, 7),
    Explosive.GRENADE: Blast(5, 20, 8),
    Explosive.PLASTIC: Blast(6, 15, 9),
}
ARMOUR_BONUS = {
    Armour.LIGHT: 1,
    Armour.MEDIUM: 2,
    Armour.HEAVY: 3,
    Armour.MODERN: 4,
    Armour.SHIELD: 1,
}


@dataclass(frozen=True)
class Gear(Thing):
    """A weapon, an explosive, an armour or a shield."""

    type: Weapon | Explosive | Armour
    name: str | None = None
    # On top of what its type gives.
    bonus: int = 0
    # An armour or a shield that is carried while another is worn.
    is_spare: bool = False

    @property
    def label(self) -> str:
        return self.name or self.type.value

    @property
    def is_weapon(self) -> bool:
        return not self.is_worn

    @property
    def is_worn(self) -> bool:
        return isinstance(self.type, Armour)


@dataclass(frozen=True)
class Item(Thing):
    """Anything else that is carried. Its modifiers count while there is at least one."""

    name: str
    modifiers: Mapping[str, int] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return self.name

    @property
    def is_worn(self) -> bool:
        return bool(self.modifiers or self.affinities)

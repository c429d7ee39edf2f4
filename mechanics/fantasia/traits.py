"""Whatever has a name and changes a character: tribe, profession, items, abilities, spells."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from mechanics.things import Thing


class Role(StrEnum):
    TRIBE = "tribu"
    PROFESSION = "profesion"
    ITEM = "objeto"
    ABILITY = "habilidad"


# A character has at most one of each of these.
ORIGINS = (Role.TRIBE, Role.PROFESSION)


class Reach(StrEnum):
    """The kind of a weapon."""

    MELEE = "cuerpo a cuerpo"
    THROWN = "arrojadiza"
    PROJECTILE = "proyectil"
    FIREARM = "de fuego"
    MAGIC = "magica"


# The primaries that a kind of weapon may hit with, and harm with: the highest counts.
HITS_WITH = {
    Reach.MELEE: ("fue",),
    Reach.THROWN: ("fue", "agi"),
    Reach.PROJECTILE: ("agi",),
    Reach.FIREARM: ("agi",),
    Reach.MAGIC: ("fue",),
}
HARMS_WITH = HITS_WITH | {Reach.MAGIC: ("men",)}


@dataclass(frozen=True, slots=True)
class Arm:
    """What makes a trait a weapon: its kind and its damage."""

    reach: Reach
    dice: int
    damage_bonus: int = 0


@dataclass(frozen=True)
class Trait(Thing):
    """A named set of modifiers. Those of a weapon count only while it is in hand."""

    role: Role
    name: str
    modifiers: Mapping[str, int] = field(default_factory=dict)
    arm: Arm | None = None
    # Whether it is heavy armour, which the book marks PP.
    is_heavy: bool = False
    # A suit of armour that is carried while another is worn.
    is_spare: bool = False

    @property
    def label(self) -> str:
        return self.name

    @property
    def is_weapon(self) -> bool:
        return self.arm is not None

    @property
    def is_worn(self) -> bool:
        return bool(self.modifiers or self.affinities) or self.is_heavy

    @property
    def is_carried(self) -> bool:
        return self.role is Role.ITEM


@dataclass(frozen=True)
class Spell(Thing):
    name: str
    dice: int
    cost: int
    heals: bool = False
    # Whether it takes no roll of MA against DM.
    is_sure: bool = False

    @property
    def label(self) -> str:
        return self.name

    @property
    def is_weapon(self) -> bool:
        return True

    @property
    def is_carried(self) -> bool:
        return False

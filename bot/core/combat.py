"""An attack in the terms that every game shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from bot.core.stored import ByKind, Roll
from bot.core.table import Character
from mechanics.harm import Harm
from mechanics.sheet import Modifiers
from mechanics.things import Thing, Uses


@dataclass(frozen=True, kw_only=True)
class BaseAttack:
    """What an attack's line asks for. Each game adds what it is made with."""

    kind: str = ""
    bonus: int = 0
    # What is added to its damage.
    power: int = 0
    # A defence that was typed, in place of the target's.
    difficulty: int | None = None
    # Whether it is the free attack that bringing a foe down may give.
    is_follow_up: bool = False
    # A type of damage that was typed, in place of its own.
    element: str | None = None


@dataclass(frozen=True, kw_only=True)
class Use(BaseAttack):
    """The use of a thing that is no weapon and no spell, which is the same in every game."""

    kind: Literal["use"] = "use"
    name: str


AttackIntent = Annotated[BaseAttack, ByKind]


@dataclass(frozen=True, kw_only=True)
class Means:
    """What an attack is made with: a name from the sheet, the terms that describe it, or both."""

    name: str = ""
    # The ids of the locale's terms for its type, and for how it is used.
    sort: str = ""
    details: tuple[str, ...] = ()
    # A spell's PM, which may be 0.
    cost: int | None = None
    # What is left of its uses, if they are counted.
    uses: Uses | None = None

    @property
    def is_spell(self) -> bool:
        return self.cost is not None


@dataclass(frozen=True, slots=True)
class Armour:
    """What a target takes off the damage of each hit, and the code of the score that says so."""

    score: str
    # None for a viewer who may not know it.
    points: int | None

    def reduced(self, damage: int) -> int:
        return max(0, damage - (self.points or 0))


class Guard(NamedTuple):
    """A target's defence, if anything is rolled against it, and the parts the table may know."""

    value: int | None
    named: Modifiers = ()
    armour: Armour | None = None


@dataclass(frozen=True, kw_only=True)
class Strike:
    """An attack that is planned, and has yet to be rolled."""

    # As making the attack leaves them: with the spell paid for, or the aim spent.
    attacker: Character
    # None for what takes no roll.
    roll: Roll | None
    harm: Harm
    means: Means
    # The weapon, spell or other thing that it is made with.
    thing: Thing | None = None
    # The code of the score that it is rolled against, and each target's value of it.
    defence: str = ""
    guards: Sequence[Guard] = ()
    # The pool that its cost was paid from, if it had one.
    paid_from: str | None = None
    # The stack that it draws on, and how many it takes if there are so many.
    stack: str | None = None
    rounds: int = 1
    # The attack that its target makes first, and that foils it by hitting.
    provoked: AttackIntent | None = None

    @property
    def can_miss(self) -> bool:
        return self.roll is not None and not self.harm.heals

    @property
    def is_friendly(self) -> bool:
        """Return whether it is meant for allies, and so is for its user if it has no target."""
        is_hostile = self.harm.effect is not None and self.harm.effect.is_hostile
        return self.harm.heals or (self.roll is None and not is_hostile)

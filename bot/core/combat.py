"""An attack in the terms that every game shares, and what a game with combat must provide."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

from bot.core.stored import ByKind, Roll
from bot.core.table import Character, Table
from mechanics.harm import Harm
from mechanics.refusal import Refusal
from mechanics.sheet import Modifiers

if TYPE_CHECKING:
    from bot.core.context import Attempt, Result
    from bot.core.orders import AttackOrder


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

    @property
    def is_spell(self) -> bool:
        return self.cost is not None


class Guard(NamedTuple):
    """A target's defence, if anything is rolled against it, and the parts the table may know."""

    value: int | None
    named: Modifiers = ()


@dataclass(frozen=True, kw_only=True)
class Strike:
    """An attack that is planned, and has yet to be rolled."""

    # As making the attack leaves them: with the spell paid for, or the aim spent.
    attacker: Character
    # None for what takes no roll.
    roll: Roll | None
    harm: Harm
    means: Means
    # The code of the score that it is rolled against, and each target's value of it.
    defence: str = ""
    guards: Sequence[Guard] = ()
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


class Combat(ABC):
    """A game's rules for attacks and initiative. A game without them has no `Game.combat`."""

    # The code of the score that initiative is rolled with.
    initiative: str

    @abstractmethod
    def plan_strike(
        self, ctx: "Attempt", attacker: Character, targets: Sequence[Character], intent: Any
    ) -> Strike:
        """Return the strike that one of the game's own intents makes, or refuse it."""

    @abstractmethod
    def usual_attacks(self, sheet: Any) -> Iterator[tuple[Means, str]]:
        """Yield what a character can attack with at a tap, and the line that the tap types."""

    def attack_area(self, ctx: "Attempt", attacker: Character, order: "AttackOrder") -> "Result":
        """Carry out an attack on an area, in a game that has them."""
        raise Refusal("not-in-this-game", game=attacker.sheet.kind)

    def after_downing(self, ctx: "Attempt", attacker: Character, foes: int) -> Character:
        """Return an attacker once they have brought some foes down."""
        return attacker

    def may_follow_up(self, table: Table, character: Character) -> bool:
        """Return whether a character has earned a free attack."""
        return False

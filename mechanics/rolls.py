"""What the rolls of every game have in common."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self, TypeVar

from mechanics.dice.source import Dice, Faces
from mechanics.pools import FUNDS
from mechanics.refusal import Refusal
from mechanics.sheet import BaseSheet, Modifiers, Score, add_up

SheetT = TypeVar("SheetT", bound=BaseSheet)


@dataclass(frozen=True, slots=True)
class Stake:
    """Points of a reserve that a player puts into a roll."""

    reserve: str
    points: int


@dataclass(frozen=True, slots=True)
class Boost:
    """A stake once it is paid: a die for each point, or for REC the points themselves."""

    reserve: str
    points: int
    faces: Faces = ()


@dataclass(frozen=True, kw_only=True)
class Intent:
    """What a line asks to roll, whoever rolls it."""

    # The game whose scores it names.
    game: str
    # Plain dice. With none, it is the game's own roll.
    notation: str = ""
    scores: tuple[str, ...] = ()
    # How to get the die, in a game that has ways. With none, as the character usually does.
    mode: str = ""
    bonus: int = 0
    difficulty: int | None = None
    is_damage: bool = False
    ignores_naturals: bool = False
    is_purchase: bool = False


@dataclass(frozen=True, kw_only=True)
class BaseRoll:
    """A roll, either planned or thrown: until `thrown`, it has no faces and no total."""

    # The kind of sheet whose scores it takes.
    game: ClassVar[str | None] = None

    kind: str = ""
    modifiers: Modifiers = ()
    difficulty: int | None = None
    boosts: tuple[Boost, ...] = ()

    @property
    def dice_total(self) -> int:
        raise NotImplementedError

    @property
    def way(self) -> str:
        """The mode that its die is got in, in a game that has modes."""
        return ""

    @property
    def named_modifiers(self) -> Modifiers:
        """Those that come from a score or a rule."""
        return tuple([part for part in self.modifiers if part.source != "bonus"])

    @property
    def bonus(self) -> int:
        """What was added as a bare number."""
        return add_up(self.modifiers) - add_up(self.named_modifiers)

    @property
    def total(self) -> int:
        return self.dice_total + add_up(self.modifiers)

    @property
    def success(self) -> bool | None:
        return None if self.difficulty is None else self.total >= self.difficulty

    def thrown(self, dice: Dice) -> Self:
        raise NotImplementedError

    def unthrown(self) -> Self:
        raise NotImplementedError

    def untested(self) -> Self:
        """The same dice, against nothing."""
        return replace(self, difficulty=None)

    def without_naturals(self) -> Self:
        return self

    @property
    def natural(self) -> bool | None:
        """True or False where the dice alone decide, whatever the total."""
        return None

    @property
    def attribute(self) -> int:
        """The attribute that it adds, which may break a tie."""
        return 0

    def drawn(self) -> Iterator[tuple[int, int]]:
        """(sides, face) of every die drawn, whether or not it counted."""
        return ((6, face) for boost in self.boosts for face in boost.faces)

    def stakes(self) -> tuple[Stake, ...]:
        """What could still be put into this roll, one step of each kind."""
        return ()

    def admit(self, stake: Stake) -> None:
        """Refuses a stake that the rules bar from this roll."""
        raise Refusal("stake-not-here", reserve=Score(stake.reserve))

    def bought(self, reserve: str) -> Faces:
        return tuple([f for boost in self.boosts if boost.reserve == reserve for f in boost.faces])

    def boosted(self, boost: Boost) -> Self:
        return replace(self, boosts=(*self.boosts, boost))


def pay(roll: BaseRoll, stake: Stake, sheet: SheetT) -> SheetT:
    """The sheet once the stake is paid. Every way of boosting a roll comes through here."""
    roll.admit(stake)
    return sheet.spent(stake.reserve, stake.points)


def draw(stake: Stake, dice: Dice) -> Boost:
    faces = () if stake.reserve == FUNDS else dice.roll(stake.points)
    return Boost(stake.reserve, stake.points, faces)

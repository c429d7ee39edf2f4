"""What the rolls of every game have in common."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar, Self, TypeVar

from propcache.api import cached_property

from mechanics.dice.source import Dice, Faces
from mechanics.frozen import frozen
from mechanics.pools import FUNDS
from mechanics.refusal import Refusal
from mechanics.sheet import BaseSheet, Modifiers, Score, add_up

SheetT = TypeVar("SheetT", bound=BaseSheet)


@frozen(slots=True)
class Stake:
    """Points of a pool that a player puts into a roll."""

    # The key of that pool.
    reserve: str
    points: int


@frozen(slots=True)
class Boost:
    """A stake once it is paid: a die for each point, or for REC the points themselves."""

    reserve: str
    points: int
    faces: Faces = ()


@frozen(kw_only=True)
class Intent:
    """What a line asks to roll, whoever rolls it."""

    # The game whose scores it names.
    game: str
    # Plain dice. With none, it is the game's own roll.
    notation: str = ""
    scores: tuple[str, ...] = ()
    # How to get the die, in a game that has modes. With none, as the character usually does.
    mode: str = ""
    bonus: int = 0
    difficulty: int | None = None
    # The name of one of a table's own difficulties, if it changes the scores and is no target.
    grade: str = ""
    # Whether plain dice must come to their difficulty or less, as in `1d100 <= 45`.
    is_under: bool = False
    is_damage: bool = False
    ignores_naturals: bool = False
    is_purchase: bool = False


@frozen(kw_only=True)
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
        """The total of its dice, before any modifier."""
        raise NotImplementedError

    @property
    def way(self) -> str:
        """The mode in which its die is rolled, such as `3d-medio`, in a game that has modes."""
        return ""

    @property
    def named_modifiers(self) -> Modifiers:
        """The modifiers that come from a score or a rule."""
        return tuple([part for part in self.modifiers if part.source != "bonus"])

    @property
    def bonus(self) -> int:
        """The sum of the modifiers that were typed as bare numbers."""
        return add_up(self.modifiers) - add_up(self.named_modifiers)

    @cached_property
    def total(self) -> int:
        return self.dice_total + add_up(self.modifiers)

    @property
    def target(self) -> int | None:
        """The number that its total is compared with, if there is one."""
        return self.difficulty

    @property
    def success(self) -> bool | None:
        """Whether it reached its difficulty, or None if it has none."""
        return None if self.difficulty is None else self.total >= self.difficulty

    @property
    def is_tested(self) -> bool:
        """Whether it will succeed or fail, rather than only give a total."""
        return self.difficulty is not None

    @property
    def standing(self) -> int:
        """What it is compared by in an opposed roll, where the higher wins."""
        return self.total

    @property
    def label(self) -> str:
        """The name that a table's own rules give its result, if they give one."""
        return ""

    def thrown(self, dice: Dice) -> Self:
        """Return the roll with its dice thrown."""
        raise NotImplementedError

    def unthrown(self) -> Self:
        """Return the roll as it was planned, with no faces."""
        raise NotImplementedError

    def untested(self) -> Self:
        """Return the roll without its difficulty."""
        return replace(self, difficulty=None)

    def without_naturals(self) -> Self:
        """Return the roll as one that its dice alone cannot decide."""
        return self

    @property
    def natural(self) -> bool | None:
        """True or False if the dice alone decide the roll, whatever its total. If not, None."""
        return None

    @property
    def attribute(self) -> int:
        """The attribute that it adds, which may break a tie."""
        return 0

    def drawn(self) -> Iterator[tuple[int, int]]:
        """Yield the sides and the face of every die that was rolled, whether or not it counted."""
        return ((6, face) for boost in self.boosts for face in boost.faces)

    def stakes(self) -> tuple[Stake, ...]:
        """Return the smallest stake of each kind that could still be put into the roll."""
        return ()

    def admit(self, stake: Stake) -> None:
        """Refuse a stake that the rules do not allow in this roll."""
        raise Refusal("stake-not-here", reserve=Score(stake.reserve))

    def bought(self, reserve: str) -> Faces:
        """Return the faces of the dice that were bought with one pool's points."""
        return tuple([f for boost in self.boosts if boost.reserve == reserve for f in boost.faces])

    def boosted(self, boost: Boost) -> Self:
        """Return the roll with one more boost."""
        return replace(self, boosts=(*self.boosts, boost))


def pay(roll: BaseRoll, stake: Stake, sheet: SheetT) -> SheetT:
    """Return the sheet once a stake is paid, or refuse the stake. Every boost is paid here."""
    roll.admit(stake)
    return sheet.spent(stake.reserve, stake.points)


def draw(stake: Stake, dice: Dice) -> Boost:
    """Return the boost that a stake buys, with its dice rolled."""
    faces = () if stake.reserve == FUNDS else dice.roll(stake.points)
    return Boost(stake.reserve, stake.points, faces)

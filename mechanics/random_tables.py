"""A table of results that dice choose among. Its dice are named, or follow from its ranges."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Generic, Self, TypeVar

from mechanics.dice.source import Dice, Faces
from mechanics.refusal import Refusal

T = TypeVar("T")

_D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
MOST_SUMMED = 5


@dataclass(frozen=True, slots=True)
class Die:
    """The dice that a table is rolled with."""

    count: int
    sides: int
    # Two dice that are read as tens and units.
    is_paired: bool = False

    @classmethod
    def covering(cls, low: int, high: int) -> Self:
        """Return the dice that span a range: 2d6 for 2-12, d66 for 11-66, or else one die."""
        if (low, high) == (_D66[0], _D66[-1]):
            return cls(2, 6, is_paired=True)
        if 1 < low <= MOST_SUMMED and high == 6 * low:
            return cls(low, 6)
        return cls(1, high)

    @property
    def totals(self) -> Sequence[int]:
        """Every total that the dice can give, in order."""
        return _D66 if self.is_paired else range(self.count, self.count * self.sides + 1)

    def total(self, faces: Faces) -> int:
        return 10 * faces[0] + faces[1] if self.is_paired else sum(faces)

    def chance(self, low: int, high: int) -> Fraction:
        """Return the chance of a total from `low` to `high`, both of which the dice can give."""
        if self.count == 1 or self.is_paired:
            return Fraction(self.totals.index(high) - self.totals.index(low) + 1, len(self.totals))
        ways = _ways_to_roll(self.count, self.sides)
        return Fraction(sum(ways[total] for total in range(low, high + 1)), ways.total())

    def __str__(self) -> str:
        return "d66" if self.is_paired else f"{self.count}d{self.sides}"


@lru_cache(maxsize=32)
def _ways_to_roll(count: int, sides: int) -> Counter[int]:
    """Return in how many ways some dice add up to each total."""
    if count == 0:
        return Counter([0])
    ways: Counter[int] = Counter()
    for total, so_far in _ways_to_roll(count - 1, sides).items():
        for face in range(1, sides + 1):
            ways[total + face] += so_far
    return ways


@dataclass(frozen=True, slots=True)
class Band(Generic[T]):
    """A range of totals, and the result that they give."""

    low: int
    high: int
    result: T

    @property
    def totals(self) -> str:
        """Return its totals as a table lists them: `1-3`, or `6`."""
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


@dataclass(frozen=True)
class RandomTable(Generic[T]):
    """Dice, and a result for each of their totals."""

    die: Die
    bands: Sequence[Band[T]]

    @classmethod
    def of(cls, bands: Sequence[Band[T]], die: Die | None = None) -> Self:
        """Return the table of these bands. Refuse it unless each total is in exactly one."""
        ordered = sorted(bands, key=lambda band: band.low)
        die = die or Die.covering(ordered[0].low, max(band.high for band in ordered))
        totals = die.totals
        covered = 0
        for band in ordered:
            if not (band.low <= band.high and band.low in totals and band.high in totals):
                raise Refusal("table-range", totals=band.totals, die=str(die))
            if totals.index(band.low) < covered:
                raise Refusal("table-overlap", number=band.low)
            if band.low > totals[covered]:
                raise Refusal("table-gap", number=totals[covered])
            covered = totals.index(band.high) + 1
        if covered < len(totals):
            raise Refusal("table-short", number=totals[covered], die=str(die))
        return cls(die, ordered)

    @classmethod
    def listing(cls, results: Sequence[T]) -> Self:
        """Return a table in which these results are equally likely."""
        return cls.of([Band(total, total, result) for total, result in enumerate(results, 1)])

    def draw(self, dice: Dice) -> tuple[Faces, T]:
        """Roll on the table, and return the faces and their result."""
        faces = dice.roll(self.die.count, self.die.sides)
        total = self.die.total(faces)
        return faces, next(band.result for band in self.bands if total <= band.high)

"""The syntax tree of dice notation. Each rule is stated here once, for rolls and for odds."""

import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import Literal

from propcache.api import cached_property

from mechanics.frozen import frozen

# Only inside a function can a value be a fraction.
Number = int | Fraction

_HALF = Fraction(1, 2)
# The sign of a division inside a function. Any other rounds down at each step.
EXACT = "÷"
ARITHMETIC: Mapping[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    EXACT: Fraction,
}
FUNCTIONS: Mapping[str, Callable[[Number], Number]] = {
    "floor": floor,
    "ceil": ceil,
    # Halves go away from zero, and not to the even number as Python's do.
    "round": lambda value: ceil(value - _HALF) if value < 0 else floor(value + _HALF),
    "abs": lambda value: max(value, -value),
}
# The token of a minus that negates, as in `2 * -3`, instead of subtracting.
NEGATIVE = "neg"
# The tokens that a roll puts around a part that its group did not keep.
DROPPED, END_DROPPED = "<", ">"

Part = Literal["high", "middle", "low"]


@frozen()
class Die:
    """A die, and what each of its faces is worth."""

    sides: int
    fudge: bool = False
    minimum: int | None = None
    maximum: int | None = None
    target: int | None = None
    # A d66, whose 36 faces are the ways that two six-sided dice give its tens and its units.
    paired: bool = False

    @cached_property
    def is_plain(self) -> bool:
        """Return whether every face is worth its own number."""
        is_numbered = not (self.fudge or self.paired)
        return is_numbered and self.minimum is self.maximum is self.target is None

    @cached_property
    def extremes(self) -> tuple[int, int]:
        """Return what its lowest and its highest face are worth."""
        return self.worth(1), self.worth(self.sides)

    def printed(self, face: int) -> int:
        """Return the number on a face: −1, 0 or +1 on a Fudge die, and from 11 to 66 on a d66."""
        if self.paired:
            return face + 10 + (face - 1) // 6 * 4
        return face - 2 if self.fudge else face

    def reading(self, face: int) -> int:
        """Return the number that a face stands for, after any minimum or maximum."""
        number = self.printed(face)
        if self.minimum is not None and number < self.minimum:
            return self.minimum
        if self.maximum is not None and number > self.maximum:
            return self.maximum
        return number

    def worth(self, face: int) -> int:
        """Return what a kept face adds to the total. A higher face is never worth less."""
        reading = self.reading(face)
        return reading if self.target is None else int(reading >= self.target)


@frozen(slots=True)
class Trigger:
    """The faces that set off a reroll or an explosion."""

    spans: tuple[range, ...]

    def __contains__(self, face: int) -> bool:
        return any(face in span for span in self.spans)

    @property
    def size(self) -> int:
        """Return how many faces set it off. Its spans may overlap."""
        last, count = 0, 0
        for span in sorted(self.spans, key=lambda span: span.start):
            count += len(range(max(span.start, last), span.stop))
            last = max(last, span.stop)
        return count


@frozen(slots=True)
class Reroll:
    """The faces that are rolled again, either once or until another comes up."""

    on: Trigger
    once: bool


@frozen(slots=True)
class Selection:
    """Which dice count: some are dropped from each end, then some of the rest are kept."""

    drop_lowest: int = 0
    drop_highest: int = 0
    keep: int | None = None
    keep_from: Part = "high"

    def kept(self, count: int) -> range:
        """Return the ranks that count among `count` dice. The lowest die has rank 0."""
        ranks = range(self.drop_lowest, count - self.drop_highest)
        if self.keep is None or self.keep >= len(ranks):
            return ranks
        spare = len(ranks) - self.keep
        first = {"low": 0, "middle": spare // 2, "high": spare}[self.keep_from]
        return ranks[first : first + self.keep]


@frozen(slots=True)
class Pool:
    """A dice term. Its dice are rerolled, then explode, then are selected, then are added up.

    An explosion adds a die of its own to the pool, which may explode but is never rerolled.
    """

    count: int
    die: Die
    reroll: Reroll | None = None
    explode: Trigger | None = None
    selection: Selection | None = None


@frozen(slots=True)
class Operation:
    """An arithmetic operation on two values. A negation is a subtraction from zero."""

    sign: str
    left: "Expression"
    right: "Expression"


@frozen(slots=True)
class Call:
    """A call to one of `FUNCTIONS`."""

    name: str
    argument: "Expression"


@frozen(slots=True)
class Group:
    """The sum of the highest few of several values, or of the lowest."""

    parts: tuple["Expression", ...]
    keep: int
    keeps_highest: bool
    # Where each part is among the notation's tokens.
    places: tuple[range, ...]

    def kept(self, values: Sequence[Number]) -> list[Number]:
        """Return those of its parts' values that count."""
        return sorted(values, reverse=self.keeps_highest)[: self.keep]


Expression = int | Pool | Operation | Call | Group


@frozen(slots=True)
class Notation:
    """An expression, rolled `repeats` times.

    `tokens` is the expression as it was written, brackets and labels included: signs, `NEGATIVE`,
    numbers, `[labels]`, functions, commas, what a group keeps, and one name for each pool, in the
    order in which they are rolled.
    """

    repeats: int
    expression: Expression
    tokens: tuple[str, ...]

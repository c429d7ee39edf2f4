"""Check the size of a roll before any die is drawn."""

from math import ceil, floor

from mechanics.dice.tree import ARITHMETIC, EXACT, FUNCTIONS, Call, Expression, Group, Number, Pool
from mechanics.refusal import Refusal

MAX_LENGTH = 300
MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_DEPTH = 20
MAX_REPEATS = 100
# Short enough to print, and exact in a 64-bit column and in any reader of JSON.
MAX_DIGITS = 12
MAX_NUMBER = 10**MAX_DIGITS - 1


def check_size(repeats: int, dice_each: int) -> None:
    """Refuse a roll with too many dice or repeats."""
    if repeats * dice_each > MAX_DICE:
        raise Refusal("dice-too-many", limit=MAX_DICE)
    if not 1 <= repeats <= MAX_REPEATS:
        raise Refusal("dice-repeats", limit=MAX_REPEATS)


def checked_bounds(expression: Expression) -> tuple[int, int]:
    """Return the lowest and highest totals, or refuse if any roll could break the arithmetic.

    Judging by what could come up means that a line never works only when the dice are kind.
    """
    low, high = _bounds(expression)
    return floor(low), ceil(high)


def _bounds(expression: Expression) -> tuple[Number, Number]:
    low: Number
    high: Number
    if isinstance(expression, int):
        low = high = expression
    elif isinstance(expression, Pool):
        low, high = _pool_bounds(expression)
    elif isinstance(expression, Call):
        low, high = _bounds(expression.argument)
        # `abs` turns at zero.
        ends = [*map(FUNCTIONS[expression.name], (low, high, min(max(low, 0), high)))]
        low, high = min(ends), max(ends)
    elif isinstance(expression, Group):
        lows, highs = zip(*map(_bounds, expression.parts), strict=True)
        low, high = sum(expression.kept(lows)), sum(expression.kept(highs))
    else:
        lefts, rights = _bounds(expression.left), _bounds(expression.right)
        if expression.sign in ("/", EXACT) and rights[0] <= 0 <= rights[1]:
            raise Refusal("dice-zero-divisor")
        corners = [ARITHMETIC[expression.sign](left, right) for left in lefts for right in rights]
        low, high = min(corners), max(corners)
    if low < -MAX_NUMBER or high > MAX_NUMBER:
        raise Refusal("dice-number-too-big", limit=MAX_DIGITS)
    return low, high


def _pool_bounds(pool: Pool) -> tuple[int, int]:
    fewest, most = pool.count, MAX_DICE if pool.explode else pool.count
    if pool.selection:
        fewest, most = len(pool.selection.kept(fewest)), len(pool.selection.kept(most))
    lowest, highest = pool.die.extremes
    return fewest * lowest, most * highest

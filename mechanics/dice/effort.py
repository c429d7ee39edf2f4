"""What the odds of an expression will cost, known before any of them is worked out."""

from math import ceil, inf, log, log2
from typing import NamedTuple

from mechanics.dice.tree import Expression, Operation, Pool

# Explosions have no end, so they are followed until all that is left is less likely than this.
NEGLIGIBLE = 1e-9
# Adding two counts of this many bits takes twice as long as adding two small ones.
_SLOW_BITS = 1500
_STEPS_TO_MAKE_A_DIE = 150
# icepool ranks dice by a recursion as deep as their faces are many.
_MOST_RANKED_FACES = 300


class Effort(NamedTuple):
    """Upper estimates. A step is one pair of values combined."""

    steps: float
    values: int
    # How far from 0 a value may be, and how long a count of ways.
    reach: int
    bits: float
    is_endless: bool = False


def effort(expression: Expression) -> Effort:
    if isinstance(expression, Pool):
        return _pool_effort(expression)
    if not isinstance(expression, Operation):
        return Effort(0, 1, abs(expression), 0)
    left, right = effort(expression.left), effort(expression.right)
    pairs, bits = left.values * right.values, left.bits + right.bits
    reaches = {"*": left.reach * right.reach, "/": left.reach}
    reach = reaches.get(expression.sign, left.reach + right.reach)
    values = min(pairs, 2 * reach + 1)
    steps = (pairs + 8 * values) * (1 + bits / _SLOW_BITS) + _STEPS_TO_MAKE_A_DIE
    is_endless = left.is_endless or right.is_endless
    return Effort(left.steps + right.steps + steps, values, reach, bits, is_endless)


def _pool_effort(pool: Pool) -> Effort:
    die, count, length = pool.die, pool.count, chain_length(pool)
    lowest, highest = die.worth(1), die.worth(die.sides)
    draws = length + 2 if pool.explode else 1
    spread = highest * draws - lowest + 1
    bits = count * log2(die.sides) * (draws + bool(pool.reroll))
    reach = count * draws * highest
    if pool.selection:
        extra = extra_explosions(pool)
        cases, dice = (count * (extra + 1) + 1, 2 * count + extra) if pool.explode else (1, count)
        kept = pool.selection.kept(dice)
        values = len(kept) * (highest - (0 if pool.explode else lowest)) + 1
        reach = len(kept) * highest
        # Dice are ranked from the nearer end, as far as the last one that is kept.
        ranked = min(kept.stop, dice - kept.start)
        each_face = ranked * ranked * (values / 3 + 8) + 60 * dice + 3 * (highest - lowest)
        # The cases share their work, but for the dice that each begins with.
        steps = die.sides * each_face * (count + 1 if pool.explode else 1)
        steps += cases * (20 * (dice + values) + 1000) + 30 * die.sides
        # Rerolled dice and added ones differ, and every mix of the two is ranked.
        steps *= 2 * count if pool.reroll and pool.explode else 1
        steps = steps if highest - lowest < _MOST_RANKED_FACES else inf
    else:
        values = count * (spread - 1) + 1
        exploding = pool.explode.size if pool.explode else 0
        chain = draws * (25 * die.sides + exploding * (5 * spread + _STEPS_TO_MAKE_A_DIE))
        steps = chain + (count - 1) * (values / 2 * (spread + 8) + _STEPS_TO_MAKE_A_DIE)
    return Effort(steps * (1 + bits / _SLOW_BITS), values, reach, bits, bool(pool.explode))


def chain_length(pool: Pool) -> int:
    """How many explosions in a row are followed, after a die's first."""
    if not pool.explode:
        return 0
    return ceil(log(NEGLIGIBLE / pool.count) / log(pool.explode.size / pool.die.sides))


def extra_explosions(pool: Pool) -> int:
    """How many explosions of added dice are followed, in the whole pool."""
    if not pool.explode:
        return 0
    # Chernoff's bound on their number, were every first die to explode.
    chance = pool.explode.size / pool.die.sides
    base = chance**-0.9
    growth = pool.count * log((1 - chance) / (1 - chance * base))
    return ceil((growth - log(NEGLIGIBLE)) / log(base))

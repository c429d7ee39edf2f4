"""Estimate the cost of an expression's odds, so that a heavy one can be moved aside or refused."""

from collections.abc import Sequence
from math import ceil, comb, inf, log, log2
from typing import NamedTuple

from mechanics.dice.tree import EXACT, Call, Expression, Group, Pool

# Explosions have no end, so they are followed until all that is left is less likely than this.
NEGLIGIBLE = 1e-9
# Adding two counts of this many bits takes twice as long as adding two small ones.
_SLOW_BITS = 1500
_STEPS_TO_MAKE_A_DIE = 150
# icepool ranks dice by a recursion as deep as their faces are many.
_MOST_RANKED_FACES = 300
_STEPS_TO_KEEP = 3
# A fraction is slow to make, to hash and to sort.
_STEPS_FOR_A_FRACTION = 12
# Far past any limit, and it keeps the estimates within a float.
_COUNTLESS = 10**15


class Effort(NamedTuple):
    """Upper estimates of the work. A step is one pair of values combined."""

    steps: float
    values: int
    # How far from 0 a value may be, and how long a count of ways.
    reach: int
    bits: float
    is_endless: bool = False
    is_whole: bool = True


def effort(expression: Expression) -> Effort:
    """Return the estimated cost of counting an expression's ways."""
    if isinstance(expression, Pool):
        return _pool_effort(expression)
    if isinstance(expression, int):
        return Effort(0, 1, abs(expression), 0)
    if isinstance(expression, Call):
        inner = effort(expression.argument)
        is_whole = inner.is_whole or expression.name != "abs"
        return _combined_effort([inner], inner.values, inner.values, inner.reach, is_whole)
    if isinstance(expression, Group):
        return _group_effort(expression)
    parts = left, right = effort(expression.left), effort(expression.right)
    pairs = left.values * right.values
    is_whole = left.is_whole and right.is_whole and expression.sign != EXACT
    # Dividing by a fraction makes a value larger.
    quotient = left.reach if right.is_whole else _COUNTLESS
    reaches = {"*": left.reach * right.reach, "/": quotient, EXACT: quotient}
    reach = reaches.get(expression.sign, left.reach + right.reach)
    return _combined_effort(parts, pairs, pairs, reach, is_whole)


def _group_effort(group: Group) -> Effort:
    parts = [*map(effort, group.parts)]
    is_whole = all(part.is_whole for part in parts)
    reach = max(part.reach for part in parts)
    distinct = min(sum(part.values for part in parts), 2 * reach + 1 if is_whole else _COUNTLESS)
    most = min(comb(distinct + group.keep - 1, group.keep), _COUNTLESS)
    held, pairs = 1, 0
    for part in parts:
        pairs += held * part.values
        held = min(held * part.values, most)
    pairs *= _STEPS_TO_KEEP + group.keep // 3
    return _combined_effort(parts, pairs, held, reach * group.keep, is_whole)


def _combined_effort(
    parts: Sequence[Effort], pairs: int, values: int, reach: int, is_whole: bool
) -> Effort:
    """Return the effort of the parts, plus that of combining their values in pairs."""
    reach = min(reach, _COUNTLESS)
    values = min(values, 2 * reach + 1 if is_whole else _COUNTLESS)
    bits = sum([part.bits for part in parts])
    steps = (pairs + 8 * values) * (1 + bits / _SLOW_BITS)
    if not (is_whole and all(part.is_whole for part in parts)):
        steps *= _STEPS_FOR_A_FRACTION
    steps += _STEPS_TO_MAKE_A_DIE + sum([part.steps for part in parts])
    return Effort(steps, values, reach, bits, any(part.is_endless for part in parts), is_whole)


def _pool_effort(pool: Pool) -> Effort:
    die, count, length = pool.die, pool.count, chain_length(pool)
    lowest, highest = die.extremes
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
    """Return how many explosions in a row are followed, after a die's first."""
    if not pool.explode:
        return 0
    return ceil(log(NEGLIGIBLE / pool.count) / log(pool.explode.size / pool.die.sides))


def extra_explosions(pool: Pool) -> int:
    """Return how many explosions of added dice are followed, in the whole pool."""
    if not pool.explode:
        return 0
    # Chernoff's bound on their number, were every first die to explode.
    chance = pool.explode.size / pool.die.sides
    base = chance**-0.9
    growth = pool.count * log((1 - chance) / (1 - chance * base))
    return ceil((growth - log(NEGLIGIBLE)) / log(base))

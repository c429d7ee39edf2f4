"""Count the ways in which an expression comes to each value. Importing this imports icepool."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import reduce
from math import comb
from operator import add

import icepool  # type: ignore[import-untyped]

from mechanics.dice.effort import chain_length, extra_explosions
from mechanics.dice.tree import (
    ARITHMETIC,
    FUNCTIONS,
    Call,
    Expression,
    Group,
    Number,
    Operation,
    Pool,
    Selection,
)

Ways = Mapping[int, int]


def ways(expression: Expression) -> Ways:
    """Return the number of ways to roll each total: `{2: 1, 3: 2, …}` for `2d6`."""
    counted = {int(value): times for value, times in _distribution(expression).items()}
    # icepool keeps every pool that it has ranked, which in a bot would grow without end.
    icepool.generator.pool.PoolSource._new_raw.cache_clear()
    icepool.math.comb_row_cache.clear()
    return counted


def _distribution(expression: Expression) -> icepool.Die[Number]:
    if isinstance(expression, Operation):
        left, right = _distribution(expression.left), _distribution(expression.right)
        return left.binary_operator(right, ARITHMETIC[expression.sign])
    if isinstance(expression, Call):
        return _distribution(expression.argument).unary_operator(FUNCTIONS[expression.name])
    if isinstance(expression, Group):
        return _group_distribution(expression)
    if not isinstance(expression, Pool):
        return icepool.Die([expression])
    if expression.selection:
        cases = list(_selections(expression, expression.selection))
        return icepool.Die([die for die, _ in cases], times=[times for _, times in cases])
    return reduce(add, [_die_with_explosions(expression)] * expression.count)


def _group_distribution(group: Group) -> icepool.Die[Number]:
    """Return a group's totals, going part by part and remembering only what would be kept."""
    held: Mapping[tuple[Number, ...], int] = {(): 1}
    for part in group.parts:
        values = list(_distribution(part).items())
        following: Counter[tuple[Number, ...]] = Counter()
        for kept, count in held.items():
            for value, times in values:
                following[tuple(group.kept((*kept, value)))] += count * times
        held = following
    totals: Counter[Number] = Counter()
    for kept, count in held.items():
        totals[sum(kept)] += count
    return icepool.Die(totals)


def _fair_die(pool: Pool) -> icepool.Die[int]:
    return icepool.Die(range(1, pool.die.sides + 1))


def _first_face(pool: Pool) -> icepool.Die[int]:
    """Return the faces of a die once its rerolls are over."""
    die, reroll = _fair_die(pool), pool.reroll
    if reroll is None:
        return die
    again = [face for face in die if face in reroll.on]
    if not reroll.once:
        return icepool.Die([face for face in die if face not in reroll.on])
    return icepool.Die({face: len(again) + len(die) * (face not in reroll.on) for face in die})


def _die_with_explosions(pool: Pool) -> icepool.Die[int]:
    """Return what one die is worth, with the dice that it explodes into."""
    plain, worth = _fair_die(pool), pool.die.worth

    def followed(die: icepool.Die[int], rest: icepool.Die[int]) -> icepool.Die[int]:
        explode = pool.explode or ()
        return die.map(lambda face: rest + worth(face) if face in explode else worth(face))

    rest = plain.map(worth)
    for _ in range(chain_length(pool)):
        rest = followed(plain, rest)
    return followed(_first_face(pool), rest)


def _selections(pool: Pool, selection: Selection) -> Iterator[tuple[icepool.Die[int], int]]:
    """Yield the kept dice's worth and its ways, for each size that a pool may end with.

    Each first die that explodes is followed by some that explode too, and by one that does not.
    """
    first, first_hot = _split_by_explosion(_first_face(pool), pool)
    later, later_hot = _split_by_explosion(_fair_die(pool), pool)
    most = extra_explosions(pool)
    # The shared one would remember every partial sum for good.
    adder = icepool.evaluator.SumEvaluator()
    for chains in range(pool.count + 1):
        for extra in range(most + 1 if chains else 1):
            counts = [
                (first, pool.count - chains),
                (first_hot, chains),
                (later, chains),
                (later_hot, extra),
            ]
            times = comb(pool.count, chains) * comb(max(chains + extra - 1, 0), extra)
            # Every case is counted as if it had drawn as many dice as the longest.
            times *= pool.die.sides ** (pool.count + most - chains - extra if pool.explode else 0)
            for kind, count in counts:
                times *= kind.denominator() ** count
            if times:
                dice = [kind for kind, count in counts for _ in range(count)]
                kept = selection.kept(len(dice))
                yield adder.evaluate(icepool.Pool(dice)[kept.start : kept.stop]).simplify(), times


def _split_by_explosion(
    die: icepool.Die[int], pool: Pool
) -> tuple[icepool.Die[int], icepool.Die[int]]:
    """Return the worth of the faces that do not explode, and of those that do.

    A higher face is never worth less, so dice rank by their worth as they do by their faces.
    """
    explode = pool.explode or ()
    calm, hot = ([face for face in die if (face in explode) is is_hot] for is_hot in (False, True))

    def worth_of(faces: list[int]) -> icepool.Die[int]:
        return icepool.Die([*map(pool.die.worth, faces)], times=[die[face] for face in faces])

    return worth_of(calm), worth_of(hot)

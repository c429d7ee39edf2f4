"""Count the ways in which dice can fall, keeping apart the naturals of their first term."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial, inf, lcm, prod

from mechanics.dice.effort import effort
from mechanics.dice.source import Faces
from mechanics.dice.tree import Call, Expression, Group, Operation, Pool
from mechanics.odds import count_totals
from mechanics.own.naturals import Naturals, first_pool, kept_faces, naturals_of

_STEPS_PER_SET = 30


def steps_with_naturals(expression: Expression, pool: Pool) -> float:
    """Return an upper estimate of the work of `count_with_naturals`."""
    if pool.explode and pool.selection:
        # Which dice are kept then depends on every explosion, which is not followed here.
        return inf
    sets = comb(pool.count + pool.die.sides - 1, pool.count)
    rest = effort(_with_first_term(expression, _after_explosions(pool, 0, pool.count)))
    cases = min(sets, effort(replace(pool, explode=None)).values * (pool.count + 1))
    return sets * _STEPS_PER_SET + cases * (rest.steps + rest.values * _STEPS_PER_SET)


def count_with_naturals(expression: Expression, pool: Pool) -> Mapping[tuple[int, Naturals], int]:
    """Return the count of each total with each naturals. `pool` is the expression's first term."""
    # By what the term's first faces are worth, and by how many of them explode.
    cases: dict[tuple[int, int], Counter[Naturals]] = {}
    for faces, count in _first_faces(pool):
        worth = sum(map(pool.die.worth, kept_faces(pool, faces)))
        exploding = len([face for face in faces if face in (pool.explode or ())])
        cases.setdefault((worth, exploding), Counter())[naturals_of(pool, faces)] += count

    shares: dict[tuple[int, Naturals], Fraction] = {}
    for (worth, exploding), by_naturals in cases.items():
        rest = _with_first_term(expression, _after_explosions(pool, worth, exploding))
        totals = count_totals(rest)
        whole = sum(totals.values())
        for naturals, count in by_naturals.items():
            for total, ways in totals.items():
                share = Fraction(count * ways, whole)
                shares[total, naturals] = shares.get((total, naturals), 0) + share

    scale = lcm(*[share.denominator for share in shares.values()])
    return {case: int(share * scale) for case, share in shares.items()}


def _first_faces(pool: Pool) -> Iterator[tuple[Faces, int]]:
    """Yield each set of faces that a term may show once its rerolls are over, with its count."""
    sides = range(1, pool.die.sides + 1)
    weights = dict.fromkeys(sides, 1)
    if reroll := pool.reroll:
        again = reroll.on.size if reroll.once else 0
        weights = {face: again + (0 if face in reroll.on else len(sides)) for face in sides}

    for faces in combinations_with_replacement([f for f in sides if weights[f]], pool.count):
        orders = factorial(pool.count) // prod(map(factorial, Counter(faces).values()))
        yield faces, orders * prod(weights[face] for face in faces)


def _after_explosions(pool: Pool, worth: int, exploding: int) -> Expression:
    """Return what a term comes to if its first faces are worth so much, and so many explode."""
    if not (pool.explode and exploding):
        return worth
    return Operation("+", worth, Pool(exploding, pool.die, explode=pool.explode))


def _with_first_term(expression: Expression, term: Expression) -> Expression:
    """Return an expression with another in place of its first dice term."""
    match expression:
        case Operation() if first_pool(expression.left):
            return replace(expression, left=_with_first_term(expression.left, term))
        case Operation():
            return replace(expression, right=_with_first_term(expression.right, term))
        case Call():
            return replace(expression, argument=_with_first_term(expression.argument, term))
        case Group():
            parts = list(expression.parts)
            at = next(at for at, part in enumerate(parts) if first_pool(part))
            parts[at] = _with_first_term(parts[at], term)
            return replace(expression, parts=tuple(parts))
    return term

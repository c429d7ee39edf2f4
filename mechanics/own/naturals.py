"""The naturals of a roll: what the faces of its first dice term show, before any explosion."""

from collections import Counter

from mechanics.dice.source import Faces
from mechanics.dice.tree import Call, Expression, Group, Operation, Pool

# The sum of the kept faces, and each number that two of the dice show.
Naturals = tuple[int, tuple[int, ...]]


def first_pool(expression: Expression) -> Pool | None:
    """Return the dice term that is rolled first, if there is any."""
    parts: tuple[Expression, ...]
    match expression:
        case Pool():
            return expression
        case Operation():
            parts = expression.left, expression.right
        case Call():
            parts = (expression.argument,)
        case Group():
            parts = expression.parts
        case _:
            return None
    return next(filter(None, map(first_pool, parts)), None)


def kept_faces(pool: Pool, faces: Faces) -> list[int]:
    """Return those of a term's faces that count."""
    ranks = pool.selection.kept(len(faces)) if pool.selection else range(len(faces))
    return sorted(faces)[ranks.start : ranks.stop]


def naturals_of(pool: Pool, faces: Faces) -> Naturals:
    """Return the sum of a term's kept faces, and each number that two of its dice show.

    A percentile die stands for two ten-sided dice, so its 33 is a double 3 and its 100 a double 0.
    """
    natural = sum(map(pool.die.printed, kept_faces(pool, faces)))
    if pool.die.sides == 100:
        shown = [face % 100 for face in kept_faces(pool, faces)]
        return natural, tuple([number // 11 for number in shown if number % 11 == 0])
    counts = Counter(map(pool.die.printed, faces))
    return natural, tuple(sorted(number for number, count in counts.items() if count > 1))

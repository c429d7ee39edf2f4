"""Roll parsed notation, and record what each die did."""

from collections.abc import Iterator

from mechanics.dice.limits import MAX_DICE
from mechanics.dice.source import Dice, Faces
from mechanics.dice.tree import (
    ARITHMETIC,
    DROPPED,
    END_DROPPED,
    FUNCTIONS,
    Call,
    Die,
    Expression,
    Group,
    Notation,
    Number,
    Operation,
    Pool,
    Selection,
)
from mechanics.frozen import frozen
from mechanics.refusal import Refusal

Positions = tuple[int, ...]


@frozen(slots=True)
class Throw:
    """The faces of one pool, and the positions of those that were rerolled, exploded or dropped.

    Each face is followed by any that its reroll or explosion added.
    """

    die: Die
    faces: Faces
    rerolled: Positions = ()
    exploded: Positions = ()
    dropped: Positions = ()


@frozen(slots=True)
class Outcome:
    """One roll of an expression: its `Notation.tokens`, and a throw for each pool among them.

    It is flat, however deep the brackets go, so that it is cheap to store and to write out.
    """

    total: int
    tokens: tuple[str, ...]
    throws: tuple[Throw, ...]

    def faces(self) -> Iterator[tuple[int, int]]:
        """Yield the sides and the face of every die drawn, whether or not it counted."""
        for throw in self.throws:
            for face in throw.faces:
                if throw.die.paired:
                    yield from ((6, digit) for digit in divmod(throw.die.printed(face), 10))
                else:
                    yield throw.die.sides, face


def roll(notation: Notation, dice: Dice) -> tuple[Outcome, ...]:
    """Return one outcome for each repeat.

    Pools are drawn left to right: first all of a pool's dice, then, die by die, its rerolls and its
    explosions.
    """
    roller = _Roller(dice)
    return tuple([roller.outcome(notation) for _ in range(notation.repeats)])


class _Roller:
    """The state of one roll: its throws so far, and how many more dice it may draw."""

    __slots__ = ("_allowance", "_dice", "_left_out", "_throws")

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._allowance = MAX_DICE

    def outcome(self, notation: Notation) -> Outcome:
        self._throws: list[Throw] = []
        self._left_out: list[range] = []
        total = int(self._value(notation.expression))
        tokens = (
            _mark_dropped_parts(notation.tokens, self._left_out)
            if self._left_out
            else notation.tokens
        )
        return Outcome(total, tokens, tuple(self._throws))

    def _value(self, expression: Expression) -> Number:
        if isinstance(expression, Pool):
            return self._pool_value(expression)
        if isinstance(expression, int):
            return expression
        if isinstance(expression, Operation):
            left, right = self._value(expression.left), self._value(expression.right)
            return ARITHMETIC[expression.sign](left, right)
        if isinstance(expression, Call):
            return FUNCTIONS[expression.name](self._value(expression.argument))
        return self._group_value(expression)

    def _group_value(self, group: Group) -> Number:
        values = [*map(self._value, group.parts)]
        kept = group.kept(values)
        total = sum(kept)
        for value, place in zip(values, group.places, strict=True):
            if value in kept:
                kept.remove(value)
            else:
                self._left_out.append(place)
        return total

    def _pool_value(self, pool: Pool) -> int:
        die = pool.die
        faces = self._draw(pool.count, die)
        rerolled: Positions = ()
        exploded: Positions = ()
        if pool.reroll or pool.explode:
            faces, rerolled, exploded = self._reroll_and_explode(pool, faces)
        dropped = _dropped_positions(pool.selection, faces, rerolled) if pool.selection else ()
        self._throws.append(Throw(die, faces, rerolled, exploded, dropped))

        total = sum(faces) if die.is_plain else sum(map(die.worth, faces))
        for position in rerolled + dropped:
            total -= die.worth(faces[position])
        return total

    def _reroll_and_explode(
        self, pool: Pool, first_faces: Faces
    ) -> tuple[Faces, Positions, Positions]:
        """Return every face, and the positions of the rerolled and of the exploded ones."""
        faces: list[int] = []
        rerolled: list[int] = []
        exploded: list[int] = []
        for face in first_faces:
            faces.append(face)
            while pool.reroll and faces[-1] in pool.reroll.on:
                rerolled.append(len(faces) - 1)
                faces += self._draw(1, pool.die)
                if pool.reroll.once:
                    break
            while pool.explode and faces[-1] in pool.explode:
                exploded.append(len(faces) - 1)
                faces += self._draw(1, pool.die)
        return tuple(faces), tuple(rerolled), tuple(exploded)

    def _draw(self, count: int, die: Die) -> Faces:
        self._allowance -= 2 * count if die.paired else count
        if self._allowance < 0:
            raise Refusal("dice-ran-away", limit=MAX_DICE)
        if not die.paired:
            return self._dice.roll(count, die.sides)
        digits = self._dice.roll(2 * count, 6)
        return tuple([6 * (digits[at] - 1) + digits[at + 1] for at in range(0, 2 * count, 2)])


def _mark_dropped_parts(tokens: tuple[str, ...], left_out: list[range]) -> tuple[str, ...]:
    """Return the tokens with marks around each dropped part, but not around those inside it."""
    inside = {at for place in left_out for at in place}
    marked: list[str] = []
    for at, token in enumerate(tokens):
        if (at in inside) != (at - 1 in inside):
            marked.append(DROPPED if at in inside else END_DROPPED)
        marked.append(token)
    return tuple(marked)


def _dropped_positions(selection: Selection, faces: Faces, rerolled: Positions) -> Positions:
    ranked = sorted(range(len(faces)), key=faces.__getitem__)
    if replaced := set(rerolled):
        ranked = [position for position in ranked if position not in replaced]
    kept = selection.kept(len(ranked))
    return tuple(ranked[: kept.start] + ranked[kept.stop :])

"""A roll of a table's own game. It carries all that judges it, so later rules never change it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from mechanics.dice.notation import parse
from mechanics.dice.roll import Outcome, roll
from mechanics.dice.source import Dice, Faces
from mechanics.dice.tree import Call, Expression, Group, Operation, Pool
from mechanics.own.rules import Measure
from mechanics.rolls import BaseRoll
from mechanics.sheet import add_up


@dataclass(frozen=True, slots=True)
class Result:
    """An outcome line, with its range worked out for one roll. None leaves an end open."""

    measure: Measure
    low: int | None
    high: int | None
    label: str
    success: bool | None

    def holds(self, value: int) -> bool:
        return (self.low is None or value >= self.low) and (self.high is None or value <= self.high)

    @property
    def is_natural(self) -> bool:
        return self.measure in (Measure.NATURAL, Measure.DOUBLE)


@dataclass(frozen=True, kw_only=True)
class OwnRoll(BaseRoll):
    """Its `modifiers` make up `$`, whether that is added, or is its dice or its target."""

    game = "propio"

    kind: Literal["own"] = "own"
    # Plain notation, with every name worked out.
    notation: str
    # The codes of the scores that its line named, and the name of its roll if it has one.
    scores: tuple[str, ...] = ()
    name: str = ""
    # The name of its difficulty, if that has one.
    grade: str = ""
    # Which of the modifiers join the total.
    adds: Literal["all", "bonus", "none"] = "all"
    # The target that its formula gives. A `difficulty` takes its place.
    own_target: int | None = None
    is_under: bool = False
    results: tuple[Result, ...] = ()

    outcome: Outcome | None = None
    # The natural of the first dice term, and each number that two of its dice show.
    face: int | None = None
    doubles: tuple[int, ...] = ()

    @property
    def way(self) -> str:
        return self.name

    @property
    def dice_total(self) -> int:
        return self.outcome.total if self.outcome else 0

    @property
    def total(self) -> int:
        if self.adds == "all":
            return self.dice_total + add_up(self.modifiers)
        return self.dice_total + (self.bonus if self.adds == "bonus" else 0)

    @property
    def target(self) -> int | None:
        """Return the number that its total is compared with, if there is one."""
        if self.difficulty is None:
            return self.own_target
        # A bonus always helps, so where it would have raised `$` it raises this.
        return self.difficulty + self.bonus if self.is_under else self.difficulty

    @property
    def margin(self) -> int | None:
        if self.target is None:
            return None
        return self.target - self.total if self.is_under else self.total - self.target

    @cached_property
    def result(self) -> Result | None:
        """Return the first outcome line that fits it."""
        if self.outcome is None:
            return None
        for result in self.results:
            if any(result.holds(value) for value in self._measured(result.measure)):
                return result
        return None

    def _measured(self, measure: Measure) -> tuple[int, ...]:
        if measure is Measure.DOUBLE:
            return self.doubles
        if measure is Measure.TOTAL:
            return (self.total,)
        value = self.margin if measure is Measure.MARGIN else self.face
        return () if value is None else (value,)

    @property
    def success(self) -> bool | None:
        if self.result and self.result.success is not None:
            return self.result.success
        return None if self.margin is None else self.margin >= 0

    @property
    def label(self) -> str:
        return self.result.label if self.result else ""

    @property
    def natural(self) -> bool | None:
        return self.result.success if self.result and self.result.is_natural else None

    @property
    def attribute(self) -> int:
        return sum([part.value for part in self.modifiers if part.source in self.scores])

    def thrown(self, dice: Dice) -> Self:
        notation = parse(self.notation)
        [outcome] = roll(notation, dice)
        pool = first_pool(notation.expression)
        if pool is None or not any(result.is_natural for result in self.results):
            return replace(self, outcome=outcome)

        throw = outcome.throws[0]
        # The die that an explosion adds comes right after the one that exploded.
        others = {*throw.rerolled, *(at + 1 for at in throw.exploded)}
        faces = tuple([face for at, face in enumerate(throw.faces) if at not in others])
        face, doubles = naturals_of(pool, faces)
        return replace(self, outcome=outcome, face=face, doubles=doubles)

    def unthrown(self) -> Self:
        return replace(self, outcome=None, face=None, doubles=())

    def untested(self) -> Self:
        return replace(self, difficulty=None, grade="", own_target=None, results=())

    def without_naturals(self) -> Self:
        return replace(self, results=tuple([r for r in self.results if not r.is_natural]))

    def drawn(self) -> Iterator[tuple[int, int]]:
        if self.outcome:
            yield from self.outcome.faces()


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


def naturals_of(pool: Pool, faces: Faces) -> tuple[int, tuple[int, ...]]:
    """Return the sum of a term's kept faces, and each number that two of its dice show.

    A percentile die stands for two ten-sided dice, so its 33 is a double 3 and its 100 a double 0.
    """
    natural = sum(map(pool.die.printed, kept_faces(pool, faces)))
    if pool.die.sides == 100:
        shown = [face % 100 for face in kept_faces(pool, faces)]
        return natural, tuple([number // 11 for number in shown if number % 11 == 0])
    counts = Counter(map(pool.die.printed, faces))
    return natural, tuple(sorted(number for number, count in counts.items() if count > 1))

"""A roll of a table's own game. It carries all that judges it, so later rules never change it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Literal, Self

from mechanics.dice.notation import parse
from mechanics.dice.roll import Outcome, roll
from mechanics.dice.source import Dice
from mechanics.dice.tree import Expression, Pool
from mechanics.frozen import frozen
from mechanics.odds import CountsOwnThrows, count_totals
from mechanics.own.naturals import first_pool, naturals_of
from mechanics.own.odds import count_with_naturals, steps_with_naturals
from mechanics.own.rules import Measure
from mechanics.rolls import BaseRoll
from mechanics.sheet import add_up


@frozen(slots=True)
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


@frozen(kw_only=True)
class OwnRoll(BaseRoll, CountsOwnThrows):
    """Its `modifiers` make up `$`, whether that is added, or is its dice or its target."""

    game = "propio"

    kind: Literal["own"] = "own"
    # Plain notation, with every name worked out.
    notation: str
    # The codes of the scores that its line named, and the name of its roll if it has one.
    scores: tuple[str, ...] = ()
    name: str = ""
    # The name of the difficulty that changed `$`, if one did.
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
        takes_bonus = self.is_under and self.adds != "all"
        return self.difficulty + self.bonus if takes_bonus else self.difficulty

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
        [outcome] = roll(parse(self.notation), dice)
        pool = self._judged_term
        if pool is None:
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
        return replace(self, difficulty=None, own_target=None, results=())

    def without_naturals(self) -> Self:
        return replace(self, results=tuple([r for r in self.results if not r.is_natural]))

    def drawn(self) -> Iterator[tuple[int, int]]:
        if self.outcome:
            yield from self.outcome.faces()

    # Odds.

    @property
    def is_tested(self) -> bool:
        by_total = [each for each in self.results if each.measure is Measure.TOTAL]
        return self.target is not None or any(each.success for each in by_total)

    @property
    def standing(self) -> int:
        return self.total if self.margin is None else self.margin

    @property
    def expression(self) -> Expression:
        return parse(self.notation).expression

    @property
    def _judged_term(self) -> Pool | None:
        """Return its first dice term, if any outcome line looks at that."""
        has_naturals = any(result.is_natural for result in self.results)
        return first_pool(self.expression) if has_naturals else None

    def counting_steps(self) -> float:
        pool = self._judged_term
        return steps_with_naturals(self.expression, pool) if pool else 0

    def possible_throws(self) -> Iterator[tuple[Self, int]]:
        pool = self._judged_term
        if pool is None:
            for total, count in count_totals(self.expression).items():
                yield replace(self, outcome=Outcome(total, (), ())), count
            return
        for (total, (face, doubles)), count in count_with_naturals(self.expression, pool).items():
            yield replace(self, outcome=Outcome(total, (), ()), face=face, doubles=doubles), count

"""A D6 test: one die, an attribute and a technique against a Dif."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, Self

from mechanics.d6.modes import Mode
from mechanics.d6.rules import D6Rules, SaveRule
from mechanics.d6.scores import ATTRIBUTES
from mechanics.d6.sheet import D6Sheet
from mechanics.dice.source import Dice, Faces
from mechanics.frozen import frozen
from mechanics.pools import FORTUNE, FUNDS
from mechanics.refusal import Refusal
from mechanics.rolls import BaseRoll, Stake
from mechanics.sheet import nonzero


@frozen(kw_only=True)
class D6Test(BaseRoll):
    game = "d6"

    kind: Literal["test"] = "test"
    # The scores as they were named: a save stands for the two that make it up.
    scores: tuple[str, ...] = ()
    mode: Mode = Mode.ONE
    faces: Faces = ()
    is_purchase: bool = False

    @property
    def die(self) -> int:
        """The die that counts. Afortunado keeps the better of it and each die that it adds."""
        return max((self.mode.value_of(self.faces), *self.bought(FORTUNE)))

    @property
    def way(self) -> str:
        return self.mode.value

    @property
    def sacrificed(self) -> int:
        return sum([boost.points for boost in self.boosts if boost.reserve == FUNDS])

    @property
    def dice_total(self) -> int:
        return self.die + self.sacrificed

    @property
    def shortfall(self) -> int:
        """The REC that would turn a failed purchase into a success."""
        if not self.is_purchase or self.difficulty is None:
            return 0
        return max(0, self.difficulty - self.total)

    @property
    def attribute(self) -> int:
        return sum([part.value for part in self.modifiers if part.source in ATTRIBUTES])

    def thrown(self, dice: Dice) -> Self:
        return replace(self, faces=self.mode.throw(dice))

    def unthrown(self) -> Self:
        return replace(self, faces=(), boosts=())

    def drawn(self) -> Iterator[tuple[int, int]]:
        yield from ((6, face) for face in self.faces)
        yield from super().drawn()

    def stakes(self) -> tuple[Stake, ...]:
        can_improve = self.mode is not Mode.TAKE and self.die < 6 and not self.sacrificed
        fortune = (Stake(FORTUNE, 1),) if can_improve else ()
        return fortune + ((Stake(FUNDS, self.shortfall),) if self.shortfall else ())

    def admit(self, stake: Stake) -> None:
        if stake.reserve == FORTUNE:
            if self.mode is Mode.TAKE:
                raise Refusal("fortune-on-take")
        elif stake not in self.stakes():
            super().admit(stake)


def plan_test(
    sheet: D6Sheet,
    rules: D6Rules,
    scores: tuple[str, ...],
    mode: Mode | None = None,
    bonus: int = 0,
    difficulty: int | None = None,
) -> D6Test:
    modifiers = tuple([part for code in scores for part in sheet.parts(code)])
    if rules.saves is SaveRule.REPLACES:
        modifiers = tuple([part for part in modifiers if part.source != "base"])
    return D6Test(
        scores=scores,
        mode=mode or sheet.mode,
        modifiers=modifiers + nonzero(bonus=bonus),
        difficulty=difficulty,
    )

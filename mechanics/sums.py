"""A roll of plain dice, which belongs to no game."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, Self

from mechanics.dice.notation import parse
from mechanics.dice.roll import Outcome, roll
from mechanics.dice.source import Dice
from mechanics.frozen import frozen
from mechanics.pools import LUCK_POINTS
from mechanics.refusal import Refusal
from mechanics.rolls import BaseRoll, Stake


@frozen(kw_only=True)
class Sum(BaseRoll):
    """A roll of dice notation, such as `2d6+3`. It has an outcome for each repeat."""

    kind: Literal["sum"] = "sum"
    notation: str
    outcomes: tuple[Outcome, ...] = ()
    # Suerte adds to checks and to damage, and to no other dice.
    is_damage: bool = False

    @property
    def dice_total(self) -> int:
        return self.outcomes[0].total + sum(self.bought(LUCK_POINTS))

    def repeats(self) -> Iterator["Sum"]:
        """Yield each repeat as a roll of its own."""
        return (replace(self, outcomes=(outcome,)) for outcome in self.outcomes)

    def thrown(self, dice: Dice) -> Self:
        return replace(self, outcomes=roll(parse(self.notation), dice))

    def unthrown(self) -> Self:
        return replace(self, outcomes=(), boosts=())

    def drawn(self) -> Iterator[tuple[int, int]]:
        for outcome in self.outcomes:
            yield from outcome.faces()
        yield from super().drawn()

    def stakes(self) -> tuple[Stake, ...]:
        return (Stake(LUCK_POINTS, 1),) if self.is_damage else ()

    def admit(self, stake: Stake) -> None:
        if stake.reserve != LUCK_POINTS:
            super().admit(stake)
        if not self.is_damage:
            raise Refusal("luck-on-plain-dice")

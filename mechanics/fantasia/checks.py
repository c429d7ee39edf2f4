"""A Fantasía check: two dice and an attribute against a GD, with a die for each point of luck."""

from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from typing import Literal, Self

from mechanics.dice.source import Dice, Faces
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.scores import INITIATIVE, LUCK
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.frozen import frozen
from mechanics.pools import LUCK_POINTS
from mechanics.refusal import Refusal
from mechanics.rolls import BaseRoll, Stake
from mechanics.sheet import nonzero

BASE_DICE = 2
_NATURALS: dict[Faces, bool] = {(6, 6): True, (1, 1): False}


class Grade(IntEnum):
    EASY = 5
    NORMAL = 7
    HARD = 9
    VERY_HARD = 11
    EXTREME = 13


@frozen(kw_only=True)
class Check(BaseRoll):
    game = "fantasia"

    kind: Literal["check"] = "check"
    score: str | None = None
    faces: Faces = ()
    naturals: bool = False

    @property
    def dice_total(self) -> int:
        return sum(self.faces) + sum(self.bought(LUCK_POINTS))

    @property
    def natural(self) -> bool | None:
        """True on a natural 12 and False on a natural 2, where the table plays them."""
        return _NATURALS.get(self.faces) if self.naturals else None

    @property
    def success(self) -> bool | None:
        if self.difficulty is None or self.natural is None:
            return super().success
        return self.natural

    def thrown(self, dice: Dice) -> Self:
        return replace(self, faces=dice.roll(BASE_DICE))

    def unthrown(self) -> Self:
        return replace(self, faces=(), boosts=())

    def without_naturals(self) -> Self:
        return replace(self, naturals=False)

    @property
    def attribute(self) -> int:
        return sum([part.value for part in self.modifiers if part.source == self.score])

    def drawn(self) -> Iterator[tuple[int, int]]:
        yield from ((6, face) for face in self.faces)
        yield from super().drawn()

    def stakes(self) -> tuple[Stake, ...]:
        return () if self.score == LUCK or self.natural is False else (Stake(LUCK_POINTS, 1),)

    def admit(self, stake: Stake) -> None:
        if stake.reserve != LUCK_POINTS:
            super().admit(stake)
        if self.score == LUCK:
            raise Refusal("luck-on-luck")
        if self.natural is False:
            raise Refusal("luck-on-natural")


def plan_check(
    sheet: FantasiaSheet,
    rules: FantasiaRules,
    score: str | None,
    bonus: int = 0,
    difficulty: int | None = None,
) -> Check:
    named = sheet.roll_parts(score, rules) if score else ()
    return Check(
        score=score,
        modifiers=named + nonzero(bonus=bonus),
        difficulty=difficulty,
        naturals=rules.naturals and score != INITIATIVE,
    )

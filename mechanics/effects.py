"""A change to a character, whether it is made by hand, by a thing or by an attack."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from mechanics.dice.limits import checked_bounds
from mechanics.dice.notation import parse
from mechanics.dice.source import Dice
from mechanics.pools import HEALTH, MAGIC_POINTS
from mechanics.refusal import Refusal
from mechanics.sheet import DEAD, INSANE, BaseSheet, Score
from mechanics.states import Scale, State, scaled
from mechanics.sums import Sum

SheetT = TypeVar("SheetT", bound=BaseSheet)

_ANYONE_MOVES = frozenset({HEALTH, MAGIC_POINTS})


@dataclass(frozen=True, kw_only=True)
class Amount:
    """So many more or fewer or, with `is_target`, just so many. With no `amount`, all that fit."""

    amount: Sum | None
    is_target: bool = False

    @property
    def subject(self) -> str:
        raise NotImplementedError

    @property
    def is_loss(self) -> bool:
        return self.amount is not None and self.amount.notation.startswith("-")

    @property
    def is_gain(self) -> bool:
        return self.amount is None or not (self.is_loss or self.is_target)

    @property
    def points(self) -> int:
        """The dice never turn a loss into a gain, nor a gain into a loss."""
        assert self.amount is not None
        return (min if self.is_loss else max)(0, self.amount.total)

    @property
    def fixed_points(self) -> int:
        """What it comes to, if no die has a say in that; otherwise 0."""
        low, high = (
            checked_bounds(parse(self.amount.notation).expression) if self.amount else (0, 0)
        )
        return low if low == high else 0

    def thrown(self, dice: Dice) -> Self:
        return replace(self, amount=self.amount and self.amount.thrown(dice))


@dataclass(frozen=True, kw_only=True)
class Shift(Amount):
    reserve: str

    @property
    def subject(self) -> str:
        return self.reserve

    def on(self, sheet: SheetT, *scales: Scale | None) -> SheetT:
        """Only PV are scaled."""
        if self.is_target:
            size = sheet.size(self.reserve) or 0
            return sheet.set_to(self.reserve, self.points if self.amount else size)
        points = scaled(abs(self.points), *(scales if self.reserve == HEALTH else ()))
        return sheet.moved(self.reserve, -points if self.is_loss else points)


@dataclass(frozen=True, kw_only=True)
class Restock(Amount):
    name: str

    @property
    def subject(self) -> str:
        return self.name


@dataclass(frozen=True, kw_only=True)
class Effect:
    shifts: tuple[Shift, ...] = ()
    restocks: tuple[Restock, ...] = ()
    # By their keys on a sheet.
    gains: Mapping[str, State] = field(default_factory=dict)
    lifts: Mapping[str, str] = field(default_factory=dict)

    @property
    def amounts(self) -> tuple[Amount, ...]:
        return *self.shifts, *self.restocks

    @property
    def rolled(self) -> list[Sum]:
        """Those of its amounts that drew dice."""
        return [each.amount for each in self.amounts if each.amount and any(each.amount.drawn())]

    @property
    def is_kind(self) -> bool:
        """Whether it only gives points and lifts states, which nobody needs to be asked about."""
        return not self.gains and all(each.is_gain for each in self.amounts)

    @property
    def is_helpful(self) -> bool:
        """Whether it is kind, but for states that plainly do good."""
        is_good = not any(each.is_label or each.is_hindrance for each in self.gains.values())
        return is_good and all(each.is_gain for each in self.amounts)

    @property
    def is_hostile(self) -> bool:
        """Whether it only hurts or hinders, as nobody would mean for themselves unasked."""
        hinders = [state.is_hindrance for state in self.gains.values()]
        losses = [each.is_loss for each in self.amounts]
        return not self.lifts and all([*hinders, *losses])

    @property
    def needs_gm(self) -> bool:
        """Only the GM grants what is earned, kills, and brings back the dead or the mad."""
        return bool(self._moved - _ANYONE_MOVES or {DEAD, INSANE} & {*self.gains, *self.lifts})

    @property
    def _moved(self) -> set[str]:
        ticks = [reserve for state in self.gains.values() for reserve in state.each_turn]
        return {*ticks, *(each.reserve for each in self.shifts)}

    def damage(self, *scales: Scale | None) -> int:
        """The PV that it takes, once its dice are thrown."""
        losses = [s for s in self.shifts if s.reserve == HEALTH and s.is_loss]
        return sum(scaled(abs(each.points), *scales) for each in losses)

    def check_for(self, sheet: BaseSheet) -> None:
        for reserve in sorted(self._moved.difference(sheet.pools)):
            raise Refusal("no-such-reserve", reserve=Score(reserve), game=sheet.kind)
        for shift in self.shifts:
            if shift.amount is None and sheet.size(shift.reserve) is None:
                raise Refusal("no-maximum", reserve=Score(shift.reserve))

    def thrown(self, dice: Dice) -> Self:
        shifts = tuple([each.thrown(dice) for each in self.shifts])
        return replace(self, shifts=shifts, restocks=tuple([r.thrown(dice) for r in self.restocks]))


def each_turn(state: State) -> Effect:
    shifts = [Shift(reserve=r, amount=Sum(notation=text)) for r, text in state.each_turn.items()]
    return Effect(shifts=tuple(shifts))

"""An effect: a change to a character's pools, stacks and states, whatever causes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from mechanics.dice.limits import checked_bounds
from mechanics.dice.notation import parse
from mechanics.dice.source import Dice
from mechanics.refusal import Refusal
from mechanics.sheet import DEAD, INSANE, BaseSheet, Score
from mechanics.states import Scale, State, scaled
from mechanics.sums import Sum

SheetT = TypeVar("SheetT", bound=BaseSheet)


@dataclass(frozen=True, kw_only=True)
class Amount:
    """A change to a number: a gain (`+2d`), a loss (`-3`), or a new value (`= 5`, `max`)."""

    # None stands for the maximum.
    amount: Sum | None
    # Whether the amount is the new value, rather than added to the old.
    is_target: bool = False

    @property
    def subject(self) -> str:
        """Return the key of its pool, or the name of its stack."""
        raise NotImplementedError

    @property
    def is_loss(self) -> bool:
        return self.amount is not None and self.amount.notation.startswith("-")

    @property
    def is_gain(self) -> bool:
        return self.amount is None or not (self.is_loss or self.is_target)

    @property
    def points(self) -> int:
        """Return its rolled total. Dice never turn a loss into a gain, nor a gain into a loss."""
        assert self.amount is not None
        return min(0, self.amount.total) if self.is_loss else max(0, self.amount.total)

    @property
    def fixed_points(self) -> int:
        """Return its total if no die has a say in it, and otherwise 0."""
        if self.amount is None:
            return 0
        low, high = checked_bounds(parse(self.amount.notation).expression)
        return low if low == high else 0

    def thrown(self, dice: Dice) -> Self:
        """Return it with its dice rolled."""
        return replace(self, amount=self.amount and self.amount.thrown(dice))


@dataclass(frozen=True, kw_only=True)
class Shift(Amount):
    """A change to a pool: `pv -2d`."""

    reserve: str

    @property
    def subject(self) -> str:
        return self.reserve

    def applied_to(self, sheet: SheetT, *scales: Scale | None) -> SheetT:
        """Return a sheet with its pool moved. The scales bear on health alone."""
        if self.is_target:
            size = sheet.size(self.reserve) or 0
            return sheet.set_to(self.reserve, self.points if self.amount else size)
        points = abs(self.points)
        if self.reserve == sheet.health_pool:
            points = scaled(points, *scales)
        return sheet.moved(self.reserve, -points if self.is_loss else points)


@dataclass(frozen=True, kw_only=True)
class Restock(Amount):
    """A change to a stack: `gil +100`."""

    name: str

    @property
    def subject(self) -> str:
        return self.name


@dataclass(frozen=True, kw_only=True)
class Effect:
    """All that a line such as `pv +2d, gil -50, estado -veneno` asks for."""

    shifts: tuple[Shift, ...] = ()
    restocks: tuple[Restock, ...] = ()
    # The states that it gives, and the names of those that it removes, by their keys on a sheet.
    gains: Mapping[str, State] = field(default_factory=dict)
    lifts: Mapping[str, str] = field(default_factory=dict)
    # The dice that fell for the turns of the states that it gives, but for secret ones.
    durations: tuple[Sum, ...] = ()

    @property
    def amounts(self) -> tuple[Amount, ...]:
        return *self.shifts, *self.restocks

    @property
    def rolled(self) -> list[Sum]:
        """Return those of its amounts and durations for which dice were drawn."""
        amounts = [each.amount for each in self.amounts if each.amount]
        return [each for each in (*amounts, *self.durations) if any(each.drawn())]

    @property
    def is_helpful(self) -> bool:
        """Return whether it takes nothing, and any state that it gives plainly does good."""
        is_doubtful = any(state.is_label or state.is_hindrance for state in self.gains.values())
        return not is_doubtful and all(amount.is_gain for amount in self.amounts)

    @property
    def is_hostile(self) -> bool:
        """Return whether it only hurts or hinders, as nobody would mean for themselves unasked."""
        only_hinders = all(state.is_hindrance for state in self.gains.values())
        return only_hinders and not self.lifts and all(amount.is_loss for amount in self.amounts)

    @property
    def gives_secret_state(self) -> bool:
        return any(state.is_secret for state in self.gains.values())

    @property
    def _pools(self) -> set[str]:
        """Return the pools that it moves, at once or on later turns."""
        each_turn = [pool for state in self.gains.values() for pool in state.each_turn]
        return {*each_turn, *(shift.reserve for shift in self.shifts)}

    def needs_gm(self, sheet: BaseSheet) -> bool:
        """Return whether only the GM may apply it, in a sheet's game.

        She alone grants what is earned, kills, and brings back the dead or the mad.
        """
        anyones = {spec.key for spec in sheet.pool_specs.values() if spec.players_may_move}
        is_gms_pool = any(pool in sheet.pool_specs for pool in self._pools - anyones)
        return is_gms_pool or bool({DEAD, INSANE} & {*self.gains, *self.lifts})

    def damage(self, health_pool: str | None, *scales: Scale | None) -> int:
        """Return the health that it takes, once its dice are rolled."""
        losses = [shift for shift in self.shifts if shift.reserve == health_pool and shift.is_loss]
        return sum(scaled(-loss.points, *scales) for loss in losses)

    def with_secret_states(self) -> "Effect":
        """Return it with each state that it gives made secret."""
        gains = self.gains.items()
        return replace(self, gains={at: replace(s, is_secret=True) for at, s in gains})

    def limited_to(self, sheet: BaseSheet) -> Self:
        """Return it without its changes to pools that the sheet's rules no longer have."""
        pools = [sheet.find_pool(shift.reserve) for shift in self.shifts]
        pairs = zip(self.shifts, pools, strict=True)
        shifts = [replace(shift, reserve=pool) for shift, pool in pairs if pool]
        return replace(self, shifts=tuple(shifts))

    def check_for(self, sheet: BaseSheet) -> None:
        """Refuse if it moves a pool of another game, or fills one that has no maximum."""
        if lacking := [pool for pool in self._pools if not sheet.may_have_pool(pool)]:
            raise Refusal("no-such-reserve", reserve=Score(min(lacking)), game=sheet.kind)
        for shift in self.shifts:
            if shift.amount is None and sheet.size(shift.reserve) is None:
                raise Refusal("no-maximum", reserve=Score(shift.reserve))

    def thrown(self, dice: Dice) -> Self:
        """Return it with its dice rolled."""
        shifts = tuple(shift.thrown(dice) for shift in self.shifts)
        restocks = tuple(restock.thrown(dice) for restock in self.restocks)
        gains = dict(self.gains)
        durations = []
        for slot, state in self.gains.items():
            if state.turn_dice:
                duration = Sum(notation=state.turn_dice).thrown(dice)
                gains[slot] = replace(state, turns=duration.total)
                if not state.is_secret:
                    durations.append(duration)
        return replace(
            self, shifts=shifts, restocks=restocks, gains=gains, durations=tuple(durations)
        )


def effect_each_turn(state: State) -> Effect:
    """Return what a state, such as a poison, does as each of its bearer's turns begins."""
    shifts = [Shift(reserve=pool, amount=Sum(notation=n)) for pool, n in state.each_turn.items()]
    return Effect(shifts=tuple(shifts))

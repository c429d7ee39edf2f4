"""Apply an effect to characters, and record what it did to each.

Every hit, explosion, potion, adjustment and turn of poison changes a sheet through `apply_effect`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from bot.core.context import Attempt
from bot.core.events import Event
from bot.core.stored import Sheet
from bot.core.table import Table, Who
from bot.core.view import View
from bot.features.resources.effects.affinities import in_either_gender, is_immune
from bot.features.resources.effects.stacks import Stock, restock
from bot.text.names import EVERY_STATE
from mechanics.effects import Effect
from mechanics.harm import Harm
from mechanics.pools import Gauge
from mechanics.refusal import Refusal
from mechanics.sheet import ALLY, DEAD, INSANE
from mechanics.states import Affinity, State


@dataclass(frozen=True)
class Hit:
    """One character's part of an effect: what is not the same for all of its targets."""

    who: Who
    affinity: Affinity | None = None
    # The damage or healing of an attack, already scaled. The effect's own amounts come on top.
    amount: int | None = None


@dataclass(frozen=True, slots=True)
class Movement:
    """A pool's points before an effect, and its reading afterwards."""

    before: int
    after: Gauge


@dataclass(frozen=True)
class AppliedEffect:
    """What an effect did to one character."""

    who: Who
    movements: tuple[Movement, ...] = ()
    stocks: tuple[Stock, ...] = ()
    gained: tuple[State, ...] = ()
    lifted: tuple[str, ...] = ()
    # The states that it did not gain, being immune. A secret one has no name.
    barred: tuple[str, ...] = ()
    # The affinity that scaled the damage.
    taken: Affinity | None = None
    # Whether it was healed while dead, which does not revive it.
    is_still_dead: bool = False
    # Set by redaction only: it moved a total that the viewer may not see.
    is_veiled: bool = False
    # Who gained what it lost, and how that left their pools. The amount would tell what it had.
    drainer: Who | None = None
    drained: tuple[Gauge, ...] = ()

    @property
    def is_notable(self) -> bool:
        """Return whether it emptied a pool or changed a state, as a fall or a death does."""
        is_emptied = any(movement.after.left == 0 for movement in self.movements)
        return is_emptied or bool(self.gained or self.lifted)

    def is_downed(self, health_pool: str | None) -> bool:
        """Return whether it took the last point of the character's health."""
        health = [movement for movement in self.movements if movement.after.reserve == health_pool]
        return any(movement.after.left == 0 < movement.before for movement in health)

    def redacted_for(self, view: View) -> Self:
        """Return it without hidden totals and secret states. An NPC's pools are left rough."""
        redacted = self._with_own_totals_for(view)
        if not view.controls(self.who):
            redacted = replace(redacted, gained=tuple(state.masked for state in self.gained))
        if (drainer := self.drainer) is None:
            return redacted
        shown = [gauge for gauge in self.drained if not view.hides_pool(drainer, gauge.reserve)]
        return replace(redacted, drained=tuple(view.redact_gauge(drainer, g) for g in shown))

    def _with_own_totals_for(self, view: View) -> Self:
        if not view.can_see_sheet(self.who):
            rough = [view.redact_gauge(self.who, movement.after) for movement in self.movements]
            movements = tuple(Movement(gauge.left, gauge) for gauge in rough)
            return replace(self, movements=movements, stocks=())

        if not view.hides_totals(self.who):
            return self
        shown = [m for m in self.movements if not view.hides_pool(self.who, m.after.reserve)]
        visible = replace(self, movements=tuple(shown), stocks=())
        return replace(visible, is_veiled=visible != self)


class HasEffects(Event):
    """An event that records effects on sheets, so that a recap can tell whom it felled."""

    @property
    def applied(self) -> tuple[AppliedEffect, ...]:
        """Return what it has done so far."""
        raise NotImplementedError

    @property
    def is_notable(self) -> bool:
        return super().is_notable or any(each.is_notable for each in self.applied)


def apply_to_all(
    ctx: Attempt, harm: Harm, hits: Iterable[Hit]
) -> tuple[Table, tuple[AppliedEffect, ...]]:
    """Apply some harm to several characters. Return the new table and what it did to each."""
    results = []
    for hit in hits:
        table, applied = apply_effect(ctx, harm, hit)
        ctx = ctx.with_table(table)
        results.append(applied)
    return ctx.table, tuple(results)


def apply_effect(
    ctx: Attempt, harm: Harm, hit: Hit, start: Table | None = None
) -> tuple[Table, AppliedEffect]:
    """Apply some harm, whose dice are already rolled, to one character.

    Return the new table and what changed. `start` is the table as the action found it, for an
    action that applies several effects to one character.
    """
    character = ctx.table.characters[hit.who.id]
    effect = harm.effect or Effect()
    before = character.sheet

    sheet, pools = _move_pools(before, harm, hit)
    # What one action does to a pool is added up before it is clamped: +3 and −2 give +1.
    sheet = sheet.with_net_moves_since((start or ctx.table).characters[character.id].sheet)

    stocks = []
    for order in effect.restocks:
        sheet, stock = restock(ctx, sheet, order)
        stocks.append(stock)

    lifted = states_to_lift(sheet, effect)
    gained = {slot: state for slot, state in effect.gains.items() if not is_immune(sheet, slot)}
    sheet = sheet.without_condition(*lifted)
    fight = ctx.table.fight_of(character.id)
    is_turn_pending = fight is not None and fight.turn == character.id != fight.begun
    for slot, state in gained.items():
        sheet = sheet.with_condition(slot, state.given(is_turn_pending, sheet.conditions.get(slot)))

    was_healed = sheet.health_pool in pools and sheet.health.left > before.health.left
    return ctx.table.with_sheet(character, sheet), AppliedEffect(
        who=character.who,
        movements=tuple(Movement(before.left(pool), sheet.gauge(pool)) for pool in pools),
        stocks=tuple(stocks),
        gained=tuple(gained.values()),
        lifted=tuple(state.name for state in lifted.values() if state.as_known),
        barred=tuple(s.masked.name for slot, s in effect.gains.items() if slot not in gained),
        taken=hit.affinity,
        is_still_dead=was_healed and DEAD in sheet.conditions,
    )


def drain(
    table: Table, drainer: Who, results: Iterable[AppliedEffect]
) -> tuple[Table, tuple[AppliedEffect, ...]]:
    """Give a character the points that others really lost. Return the table and the results."""
    recorded = []
    for applied in results:
        losses = [each for each in applied.movements if each.after.left < each.before]
        if losses and applied.who.id != drainer.id:
            character = table.characters[drainer.id]
            sheet = character.sheet
            for loss in losses:
                sheet = sheet.moved(loss.after.reserve, loss.before - loss.after.left)
            table = table.with_sheet(character, sheet)
            gauges = tuple(sheet.gauge(loss.after.reserve) for loss in losses)
            recorded.append(replace(applied, drainer=drainer, drained=gauges))
        else:
            recorded.append(applied)
    return table, tuple(recorded)


def _move_pools(sheet: Sheet, harm: Harm, hit: Hit) -> tuple[Sheet, list[str]]:
    """Return the sheet after the damage and the effect's amounts, and the pools that they name."""
    pools = []
    if hit.amount is not None:
        if sheet.health_pool is None:
            raise Refusal("lacks-health")
        sheet = sheet.moved(sheet.health.reserve, hit.amount if harm.heals else -hit.amount)
        pools.append(sheet.health.reserve)
    for shift in (harm.effect or Effect()).limited_to(sheet).shifts:
        sheet = shift.applied_to(sheet, harm.scale, hit.affinity.scale if hit.affinity else None)
        pools.append(shift.reserve)
    return sheet, list(dict.fromkeys(pools))


def states_to_lift(sheet: Sheet, effect: Effect) -> dict[str, State]:
    """Return, by slot, the character's states that an effect removes."""
    slots = {slot for name in effect.lifts for slot in in_either_gender(name)}
    if EVERY_STATE in effect.lifts:
        # Death, permanent madness and an NPC's side go only when they are named.
        slots |= sheet.conditions.keys() - {DEAD, INSANE, ALLY}
    return {slot: state for slot, state in sheet.conditions.items() if slot in slots}

"""Where every effect lands on a character, and the record of what it did there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.core.context import Attempt
from bot.core.games import game_of
from bot.core.table import Table, Who
from bot.core.view import View
from bot.features.resources.effects.affinities import in_either_gender, is_immune
from bot.features.resources.effects.stacks import Stock, find, restocked
from bot.text.names import EVERY_STATE
from mechanics.effects import Effect
from mechanics.harm import Harm
from mechanics.pools import HEALTH, Gauge
from mechanics.sheet import ALLY, DEAD, INSANE
from mechanics.states import Affinity, Scale, State
from mechanics.things import Thing


@dataclass(frozen=True, slots=True)
class Movement:
    before: int
    after: Gauge


@dataclass(frozen=True)
class AppliedEffect:
    who: Who
    movements: tuple[Movement, ...] = ()
    stocks: tuple[Stock, ...] = ()
    gained: tuple[State, ...] = ()
    lifted: tuple[str, ...] = ()
    # The states that it is immune to.
    barred: tuple[str, ...] = ()
    # How it took a hit's type of damage.
    taken: Affinity | None = None
    # Whether it was given PV that do not bring it back.
    is_still_dead: bool = False
    # Only as it is seen: whether it moved a total that the viewer may not read.
    is_veiled: bool = False

    @property
    def is_downed(self) -> bool:
        health = [each for each in self.movements if each.after.reserve == HEALTH]
        return any(each.after.left == 0 < each.before for each in health)

    def seen(self, view: View) -> Self:
        if view.can_see_sheet(self.who):
            movements = [m for m in self.movements if view.can_see_total(self.who, m.after.reserve)]
            stocks = [each for each in self.stocks if view.can_see_total(self.who, each.name)]
            read = replace(self, movements=tuple(movements), stocks=tuple(stocks))
            return replace(read, is_veiled=read != self)
        rough = [view.redact_gauge(self.who, each.after) for each in self.movements]
        return replace(self, movements=tuple(Movement(g.left, g) for g in rough), stocks=())


def apply_effect(
    table: Table,
    character_id: int,
    effect: Effect,
    scales: Sequence[Scale | None] = (),
    health: int | None = None,
    start: Table | None = None,
    copies: Mapping[str, Thing | None] = {},
) -> tuple[Table, AppliedEffect]:
    """`effect` has its dice thrown. `health` is what a blow or a cure moves besides.

    What one action asks of a pool since its `start` is added up first, as an undo will ask for it.
    `copies` has the library's thing for each stack that is new to the character.
    """
    character, game = table.characters[character_id], game_of(table.rules, table.library)
    sheet = before = character.sheet
    sheet = sheet.moved(HEALTH, health or 0)
    for shift in effect.shifts:
        sheet = shift.on(sheet, *scales)
    sheet = sheet.netted((start or table).characters[character_id].sheet)
    moved = [HEALTH] * (health is not None) + [each.reserve for each in effect.shifts]
    stocks = []
    for order in effect.restocks:
        sheet, stock = restocked(game, sheet, order, copies.get(order.name))
        stocks.append(stock)
    lifts = {slot for each in effect.lifts for slot in in_either_gender(each)}
    if EVERY_STATE in effect.lifts:
        lifts |= sheet.conditions.keys() - {DEAD, INSANE, ALLY}
    lifted = [state.name for slot, state in sheet.conditions.items() if slot in lifts]
    gains = {slot: s for slot, s in effect.gains.items() if not is_immune(sheet, slot)}
    sheet = sheet.without_condition(*lifts) if lifted else sheet
    fight = table.fight_of(character_id) if gains else None
    is_unbegun = fight is not None and fight.turn == character_id != fight.begun
    for slot, state in gains.items():
        sheet = sheet.with_condition(slot, state.given(is_unbegun))
    felt = AppliedEffect(
        character.who,
        tuple(Movement(before.left(each), sheet.gauge(each)) for each in dict.fromkeys(moved)),
        tuple(stocks),
        tuple(gains.values()),
        tuple(lifted),
        tuple(state.name for slot, state in effect.gains.items() if slot not in gains),
        is_still_dead=DEAD in sheet.conditions and sheet.health.left > before.health.left,
    )
    return table.with_sheet(character, sheet), felt


def land(
    ctx: Attempt, character_id: int, harm: Harm, amount: int | None, taken: Affinity | None
) -> tuple[Table, AppliedEffect]:
    """A hit, whose `amount` is scaled already."""
    health = amount if harm.heals or amount is None else -amount
    scales = harm.scale, taken.scale if taken else None
    effect, sheet = harm.effect or Effect(), ctx.table.characters[character_id].sheet
    new = [each.name for each in effect.restocks if not find(ctx.game, sheet, each.name)]
    copies = {name: ctx.library_thing(name) for name in new}
    table, felt = apply_effect(ctx.table, character_id, effect, scales, health, copies=copies)
    return table, replace(felt, taken=taken)

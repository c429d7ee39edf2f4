"""Put things on a sheet. It takes copies of the library's, so no later edit there reaches it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.core.games import AnyGame, SheetT
from bot.core.stored import Sheet
from bot.core.things import Belonging, ThingOrder, checked_count
from bot.text.names import is_same
from mechanics.things import Thing


def equip(game: AnyGame, sheet: SheetT, orders: Iterable[ThingOrder[SheetT]]) -> SheetT:
    """Return the sheet with each order carried out, in turn."""
    for order in orders:
        sheet = _equip(game, sheet, order)
    return sheet


def _equip(game: AnyGame, sheet: SheetT, order: ThingOrder[SheetT]) -> SheetT:
    copy = order.copy
    if copy is None:
        return order.apply(sheet)
    held = find_held(game, sheet, copy)
    if order.is_bare:
        # Naming a weapon or an armour that is held takes it up, and adds no second one.
        if order.count is None and held and (held.thing.is_weapon or held.thing.is_worn):
            return replace(order, name=held.thing.label).apply(sheet)
        return take(game, sheet, copy, copy.count if order.count is None else order.count)
    # A spell may share its name with a thing that is carried.
    if held is None and order.is_carried in (None, copy.is_carried):
        sheet = take(game, sheet, copy, 0)
    return order.apply(sheet)


def take(game: AnyGame, sheet: SheetT, thing: Thing, count: int) -> SheetT:
    """Return the sheet with so many more of a thing. A stack that it has keeps its properties."""
    held = find_held(game, sheet, thing)
    had = held.thing.count if held else 0
    total = checked_count(had + count) if thing.is_carried else 1
    taken: SheetT
    # A stack that has run out, or that is only a name, takes the new thing's properties.
    if held and had and replace(held.thing, count=1) != game.plain_thing(held.thing.label):
        taken = game.put(sheet, replace(held.thing, count=total))
    else:
        sheet = game.unequip(sheet, held.slot) if held else sheet
        taken = game.put_on(sheet, replace(thing, count=total))
    return taken


def find_held(game: AnyGame, sheet: Sheet, thing: Thing) -> Belonging | None:
    """Return a sheet's own thing of that name. A spell and an item may share one."""
    for held in game.belongings(sheet):
        if held.thing.is_carried == thing.is_carried and is_same(held.thing.label, thing.label):
            return held
    return None

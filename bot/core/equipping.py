"""Put things on a sheet. It takes copies of the library's, so no later edit there reaches it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.core.games import AnyGame, SheetT
from bot.core.library import Definition, Shelf, find
from bot.core.registry import part_of
from bot.core.stored import Sheet
from bot.core.things import Belonging, ThingOrder, checked_count
from bot.text.names import is_same
from mechanics.things import Thing


class Catalogue(ABC):
    """Turns what a table has stored into things, in the middle of play. Each game has one."""

    @abstractmethod
    def copy(self, game: AnyGame, entry: Definition) -> Thing:
        """Return the thing that an entry of the library defines."""

    @abstractmethod
    def bought(self, game: AnyGame, sheet: Sheet, label: str) -> list[ThingOrder[Any]]:
        """Return the orders that add what a rolled purchase, stored with this label, was for."""


def catalogue(game: AnyGame) -> Catalogue:
    found: Catalogue = part_of(game.rules.kind, "reading.things")
    return found


def from_library(game: AnyGame, name: str) -> Thing | None:
    """Return a copy of the library's thing of that name, or None if it has none."""
    entry = find(game.library, Shelf.THING, name)
    return catalogue(game).copy(game, entry) if entry else None


def equip(game: AnyGame, sheet: SheetT, orders: Iterable[ThingOrder[SheetT]]) -> SheetT:
    """Return the sheet with each order carried out, in turn."""
    for order in orders:
        sheet = _equip(game, sheet, order)
    return sheet


def _equip(game: AnyGame, sheet: SheetT, order: ThingOrder[SheetT]) -> SheetT:
    copy = order.copy
    if copy is None:
        return order.apply(sheet)
    held = _held(game, sheet, copy)
    if order.is_bare:
        if order.count is None and held and (held.thing.is_weapon or held.thing.is_worn):
            return replace(order, name=held.thing.label).apply(sheet)
        return take(game, sheet, copy, copy.count if order.count is None else order.count)
    # A spell may share its name with a thing that is carried.
    if held is None and order.is_carried in (None, copy.is_carried):
        sheet = take(game, sheet, copy, 0)
    return order.apply(sheet)


def take(game: AnyGame, sheet: SheetT, thing: Thing, count: int) -> SheetT:
    """Return the sheet with so many more of a thing. Those that it has say what they all do."""
    held = _held(game, sheet, thing)
    had = held.thing.count if held else 0
    total = checked_count(had + count) if thing.is_carried else 1
    taken: SheetT
    if held and had and replace(held.thing, count=1) != game.plain_thing(held.thing.label):
        taken = game.put(sheet, replace(held.thing, count=total))
    else:
        sheet = game.unequip(sheet, held.slot) if held else sheet
        taken = game.put_on(sheet, replace(thing, count=total))
    return taken


def _held(game: AnyGame, sheet: Sheet, thing: Thing) -> Belonging | None:
    for each in game.belongings(sheet):
        if each.thing.is_carried == thing.is_carried and is_same(each.thing.label, thing.label):
            return each
    return None

"""Carry out an order for a weapon, an armour or an item on a D6 sheet."""

from dataclasses import dataclass, fields, replace

from bot.core.things import ThingOrder
from bot.games.d6 import inventory
from bot.text.line import key
from bot.text.names import is_same
from mechanics.d6.armour import is_on
from mechanics.d6.gear import Armour, Explosive, Gear, Item, Weapon
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal
from mechanics.things import Thing


@dataclass(frozen=True, kw_only=True)
class D6Order(ThingOrder[D6Sheet]):
    """An order for any D6 thing. With no type, a bonus makes it a weapon that the book lacks."""

    type: Weapon | Explosive | Armour | None = None
    # Whether its name is the book's own for that type, and so says nothing more.
    is_of_book: bool = False
    bonus: int | None = None

    @property
    def is_bare(self) -> bool:
        is_typed = self.type is not None and not self.is_of_book
        return not (is_typed or self.bonus is not None or self.modifiers or self.details)

    @property
    def described(self) -> Gear | Item:
        """Return the thing as the order alone describes it."""
        if self.type is None and self.bonus is None:
            return Item(self.name, self.modifiers)
        name = None if self.is_of_book and self.name == self.type else self.name
        return Gear(self.type or Weapon.OTHER, name, self.bonus or 0)

    def apply(self, sheet: D6Sheet) -> D6Sheet:
        thing = self.described
        things: list[Thing] = [*sheet.gear.values(), *sheet.items.values()]
        held = next((each for each in things if _is_about(each, thing)), None)
        if held is None and isinstance(thing, Gear):
            sheet, held = _as_gear(sheet, thing)
        after = self.with_count_and_details(self._updated(held) if held else thing, held)
        is_explosive = isinstance(after, Gear) and isinstance(after.type, Explosive)
        if is_explosive and (after.against or after.uses or after.drains):
            raise Refusal("not-of-an-explosive")
        return inventory.put_on(sheet, after)

    def _updated(self, held: Thing) -> Thing:
        """Return a thing that the sheet has, with the type and the bonuses of the order."""
        if isinstance(held, Item):
            return replace(held, modifiers=self.modifiers_over(held.modifiers))
        assert isinstance(held, Gear)
        kind = self.type or held.type
        # With no type, its number was all that it added, and a type now says that.
        kept = 0 if held.type is Weapon.OTHER and kind is not Weapon.OTHER else held.bonus
        return replace(held, type=kind, bonus=self.bonus or kept)


@dataclass(frozen=True, kw_only=True)
class TakeOffOrder(ThingOrder[D6Sheet]):
    """Leave as a spare the armour or the shield that is worn, by its type or its first words."""

    takes_copy = False

    def apply(self, sheet: D6Sheet) -> D6Sheet:
        wanted = key(self.name)
        for held in inventory.belongings(sheet):
            is_named = wanted in held.aliases or f"{key(held.name)} ".startswith(f"{wanted} ")
            if is_named and isinstance(held.thing, Gear) and is_on(held.thing):
                return inventory.put(sheet, replace(held.thing, is_spare=True))
        raise Refusal("no-such-suit")


def _as_gear(sheet: D6Sheet, gear: Gear) -> tuple[D6Sheet, Gear | None]:
    """Turn an item of that name into gear. Return the sheet without it, and what it becomes.

    One with modifiers stays as it is, since gear cannot hold them.
    """
    for slot, item in sheet.items.items():
        if key(item.name) == key(gear.label) and not item.modifiers:
            kept = replace(gear, **{each.name: getattr(item, each.name) for each in fields(Thing)})
            return inventory.unequip(sheet, slot), kept
    return sheet, None


def _is_about(held: Thing, thing: Gear | Item) -> bool:
    """Return whether an order is about a thing. A bare name is about whatever has that name."""
    is_bare = thing == Item(thing.label)
    return (is_bare or type(held) is type(thing)) and is_same(held.label, thing.label)

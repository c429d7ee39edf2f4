"""Put things on a D6 sheet. Nothing that is added ever pushes something else off it."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.things import Belonging
from bot.text.line import key
from bot.text.words import spellings, word_set
from mechanics.d6 import armour
from mechanics.d6.gear import Gear, Item
from mechanics.d6.sheet import D6Sheet
from mechanics.sheet import without
from mechanics.things import Thing


def put(sheet: D6Sheet, thing: Thing) -> D6Sheet:
    """Return the sheet with a thing added or updated. Whatever was worn stays on."""
    item_slot = _item_slot(thing)
    if isinstance(thing, Item):
        return replace(sheet, items={**sheet.items, item_slot: thing})
    assert isinstance(thing, Gear)
    # An item of that name that has run out gives way to the gear.
    if item_slot in sheet.items and not sheet.items[item_slot].count:
        sheet = unequip(sheet, item_slot)
    gear, slot = sheet.gear, _slot_on(sheet, thing)
    if slot not in gear and thing.is_worn:
        # A slot can be typed, so a bare «armadura» must not pick one of two.
        gear = {_gear_slot(piece): piece for piece in gear.values()}
    return replace(sheet, gear=armour.with_piece(gear, slot, thing))


def put_on(sheet: D6Sheet, thing: Thing) -> D6Sheet:
    """Return the sheet with a thing added or updated, and worn if it is an armour or a shield."""
    sheet = put(sheet, thing)
    if not isinstance(thing, Gear):
        return sheet
    return replace(sheet, gear=armour.wearing(sheet.gear, _slot_on(sheet, thing)))


def still_equipped(sheet: D6Sheet, before: D6Sheet) -> D6Sheet:
    """Return a sheet that has received things, wearing what it wore `before`.

    A new piece is put on only where nothing was worn.
    """
    had = {_gear_slot(piece): piece for piece in before.gear.values() if piece.count}
    new = [piece for piece in sheet.gear.values() if _gear_slot(piece) not in had]
    for piece in [*new, *filter(armour.is_on, had.values())]:
        if (slot := _slot_on(sheet, piece)) in sheet.gear:
            sheet = replace(sheet, gear=armour.wearing(sheet.gear, slot))
    return sheet


def spare_armour(sheet: D6Sheet) -> list[str]:
    """Return the names of the armours and shields that are carried and not worn."""
    spare = {slot for slot, piece in sheet.gear.items() if piece.is_spare and piece.count}
    return [belonging.name for belonging in belongings(sheet) if belonging.slot in spare]


def unequip(sheet: D6Sheet, slot: str) -> D6Sheet:
    return replace(sheet, gear=without(sheet.gear, slot), items=without(sheet.items, slot))


def belongings(sheet: D6Sheet) -> Iterator[Belonging]:
    """Yield what a sheet has. A weapon or an armour also answers to the names of its type."""
    for slot, gear in sheet.gear.items():
        names = spellings("d6-thing.type").get(gear.type, [gear.type.value])
        aliases = [key(name) for name in names if name[0].isalpha()]
        if gear.name is None:
            # A revolver is a pistol, but a plain pistol is no revolver.
            aliases = [name for name in aliases if name not in word_set("d6-thing.models")]
        if armour.place_of(gear) == armour.SUIT:
            aliases.append(armour.SUIT)
        yield Belonging(slot, gear.name or names[0], gear, (*aliases, gear.type.value))
    yield from (Belonging(slot, item.name, item) for slot, item in sheet.items.items())


def _item_slot(thing: Thing) -> str:
    return f"objeto {key(thing.label)}"


def _gear_slot(gear: Gear) -> str:
    return f"{armour.place_of(gear) or 'arma'} {key(gear.label)}"


def _slot_on(sheet: D6Sheet, gear: Gear) -> str:
    """Return the slot that a piece has on a sheet, or would take.

    Older sheets keep their one armour under «armadura», with no name.
    """
    wanted = _gear_slot(gear)
    return next((slot for slot, held in sheet.gear.items() if _gear_slot(held) == wanted), wanted)

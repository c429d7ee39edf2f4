"""Put things on a Fantasía sheet and take them off. One suit is worn, and one weapon wielded."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.things import Belonging
from bot.text.line import key
from bot.text.words import word_set
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import ORIGINS, Spell, Trait
from mechanics.sheet import without
from mechanics.things import Thing

MAX_DAMAGE_DICE = 20


def slot_of(trait: Trait) -> str:
    """Return where a sheet keeps a trait: one tribe, one profession, one item of each name."""
    return trait.role.value if trait.role in ORIGINS else f"{trait.role} {key(trait.name)}"


def with_trait(sheet: FantasiaSheet, trait: Trait) -> FantasiaSheet:
    """Return the sheet with a trait in its slot. What is no longer a weapon leaves the hand."""
    slot = slot_of(trait)
    traits = {**sheet.traits, slot: trait}
    is_disarmed = slot == sheet.in_hand and not (trait.arm and trait.count)
    return replace(sheet, traits=traits, in_hand=None if is_disarmed else sheet.in_hand)


def with_spell(sheet: FantasiaSheet, spell: Spell) -> FantasiaSheet:
    return replace(sheet, spells={**sheet.spells, key(spell.name): spell})


def put(sheet: FantasiaSheet, thing: Thing) -> FantasiaSheet:
    """Return the sheet with a thing added or updated. A new suit leaves the old one as a spare."""
    return _with_thing(sheet, thing).after_edit_of(sheet)


def put_on(sheet: FantasiaSheet, thing: Thing) -> FantasiaSheet:
    """Return the sheet with a thing added or updated, and in hand if it is a weapon.

    A new one with counted uses stays out of hand, or an attack that names no weapon would spend it.
    """
    after = _with_thing(sheet, thing)
    if isinstance(thing, Trait) and thing.arm and thing.count:
        slot = slot_of(thing)
        if thing.uses is None or slot in sheet.traits:
            after = replace(after, in_hand=slot)
    return after.after_edit_of(sheet)


def _with_thing(sheet: FantasiaSheet, thing: Thing) -> FantasiaSheet:
    if isinstance(thing, Spell):
        return with_spell(sheet, thing)
    assert isinstance(thing, Trait)
    had = sheet.traits.get(slot_of(thing))
    was_on = had is not None and had.count > 0 and not had.is_spare
    if _is_worn_suit(thing) and not was_on:
        for suit in filter(is_suit, sheet.traits.values()):
            sheet = with_trait(sheet, replace(suit, is_spare=True))
    return with_trait(sheet, thing)


def still_equipped(sheet: FantasiaSheet, before: FantasiaSheet) -> FantasiaSheet:
    """Return a sheet that has received things, wearing and wielding what it did `before`.

    Whoever wore no suit puts on the one that has come.
    """
    worn = [*filter(_is_worn_suit, before.traits.values())]
    new = [t for slot, t in sheet.traits.items() if is_suit(t) and t != before.traits.get(slot)]
    after = replace(sheet, in_hand=before.in_hand or sheet.in_hand)
    for suit in worn or new:
        after = _with_thing(after, replace(sheet.traits[slot_of(suit)], is_spare=False))
    return after.after_edit_of(sheet)


def unused_gear(sheet: FantasiaSheet) -> list[str]:
    """Return the names of the weapons that are not in hand, and of the spare suits."""
    carried = [t for t in sheet.traits.values() if t.count and t is not sheet.weapon]
    return [trait.name for trait in carried if trait.arm or trait.is_spare]


def _is_worn_suit(trait: Trait) -> bool:
    return is_suit(trait) and trait.count > 0 and not trait.is_spare


def is_suit(trait: Trait) -> bool:
    """Return whether a trait is a suit of armour: it protects, and is PP or is named as one."""
    guards = "de" in trait.modifiers or "dm" in trait.modifiers or bool(trait.affinities)
    is_armour = trait.is_carried and not trait.arm and (trait.is_heavy or guards)
    is_shield = any(word in key(trait.name) for word in word_set("fantasia-thing.shields"))
    return is_armour and (is_named_suit(trait.name) or (trait.is_heavy and not is_shield))


def is_named_suit(name: str) -> bool:
    """Return whether a name begins with a word for a suit of armour, such as «Coraza»."""
    return key(name).partition(" ")[0] in word_set("fantasia-thing.suits")


def belongings(sheet: FantasiaSheet) -> Iterator[Belonging]:
    """Yield a sheet's items, abilities and spells."""
    for slot, trait in sheet.traits.items():
        if trait.role not in ORIGINS:
            yield Belonging(slot, trait.name, trait)
    yield from (Belonging(f"magia {slot}", each.name, each) for slot, each in sheet.spells.items())


def unequip(sheet: FantasiaSheet, slot: str) -> FantasiaSheet:
    if slot not in sheet.traits:
        return replace(sheet, spells=without(sheet.spells, slot.removeprefix("magia ")))
    in_hand = None if sheet.in_hand == slot else sheet.in_hand
    return replace(sheet, traits=without(sheet.traits, slot), in_hand=in_hand).after_edit_of(sheet)

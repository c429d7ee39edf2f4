"""Put things on a Fantasía sheet and take them off. One suit is worn, and one weapon wielded."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.things import Belonging
from bot.text.line import key
from bot.text.words import word_set
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import Role, Spell, Trait
from mechanics.sheet import without
from mechanics.things import Thing

MAX_DAMAGE_DICE = 20


def slot_of(trait: Trait) -> str:
    """Return where a sheet keeps a trait: one tribe, one profession, one item of each name."""
    is_single = trait.role in (Role.TRIBE, Role.PROFESSION)
    return trait.role.value if is_single else f"{trait.role} {key(trait.name)}"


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
    if isinstance(thing, Spell):
        return with_spell(sheet, thing)
    assert isinstance(thing, Trait)
    had = sheet.traits.get(slot_of(thing))
    was_on = had is not None and had.count > 0 and not had.is_spare
    if is_suit(thing) and thing.count and not (thing.is_spare or was_on):
        for worn in [*filter(is_suit, sheet.traits.values())]:
            sheet = with_trait(sheet, replace(worn, is_spare=True))
    return with_trait(sheet, thing)


def put_on(sheet: FantasiaSheet, thing: Thing) -> FantasiaSheet:
    """Return the sheet with a thing added or updated, and in hand if it is a weapon."""
    after = put(sheet, thing)
    if isinstance(thing, Trait) and thing.arm and thing.count:
        after = replace(after, in_hand=slot_of(thing))
    return after.after_edit_of(sheet)


def still_equipped(sheet: FantasiaSheet, before: FantasiaSheet) -> FantasiaSheet:
    """Return a sheet that has received things, wearing and wielding what it did `before`.

    Whoever wore no suit puts on the one that has come.
    """
    worn = [t for t in before.traits.values() if is_suit(t) and t.count and not t.is_spare]
    new = [t for slot, t in sheet.traits.items() if is_suit(t) and t != before.traits.get(slot)]
    for suit in worn or new:
        sheet = put(sheet, replace(sheet.traits[slot_of(suit)], is_spare=False))
    return replace(sheet, in_hand=before.in_hand or sheet.in_hand)


def is_suit(trait: Trait) -> bool:
    """Say whether a trait is a suit of armour: it protects, and is PP or is named as one."""
    guards = "de" in trait.modifiers or "dm" in trait.modifiers
    is_armour = trait.is_carried and not trait.arm and (trait.is_heavy or guards)
    is_shield = any(word in key(trait.name) for word in word_set("fantasia-thing.shields"))
    return is_armour and (is_named_suit(trait.name) or (trait.is_heavy and not is_shield))


def is_named_suit(name: str) -> bool:
    return key(name).partition(" ")[0] in word_set("fantasia-thing.suits")


def belongings(sheet: FantasiaSheet) -> Iterator[Belonging]:
    for slot, trait in sheet.traits.items():
        if trait.role in (Role.ITEM, Role.ABILITY):
            yield Belonging(slot, trait.name, trait)
    yield from (Belonging(f"magia {slot}", each.name, each) for slot, each in sheet.spells.items())


def unequip(sheet: FantasiaSheet, slot: str) -> FantasiaSheet:
    if slot not in sheet.traits:
        return replace(sheet, spells=without(sheet.spells, slot.removeprefix("magia ")))
    in_hand = None if sheet.in_hand == slot else sheet.in_hand
    return replace(sheet, traits=without(sheet.traits, slot), in_hand=in_hand)

"""What a D6 sheet says besides its numbers: dotes, gear and madnesses."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bot.games.d6.inventory import belongings
from bot.text.line import key
from bot.ui.effects import bracketed, describe_modifiers, describe_properties
from bot.ui.facts import Fact, thing_fact, times
from bot.ui.markup import Markup, escape, join, number, signed
from bot.ui.words import say, score_label, score_name, term
from mechanics.d6.feats import ANY_NAME, AnyFeat, Dote, Feat, Hold, HouseFeat
from mechanics.d6.gear import (
    ARMOUR_BONUS,
    BLASTS,
    SHOTGUN_BONUS,
    WEAPON_BONUS,
    Armour,
    Explosive,
    Gear,
    Weapon,
)
from mechanics.d6.madness import Affliction, Madness
from mechanics.d6.sheet import BASE_HEALTH, BASE_SANITY, SANITY_PER_MEN, D6Sheet
from mechanics.pools import HEALTH, SANITY

_WEAPONS_AND_HOLDS: dict[str, Weapon | Hold] = {each: each for each in (*Weapon, *Hold)}


def own_facts(sheet: D6Sheet) -> Iterator[Fact]:
    """Yield a sheet's dotes, gear, madnesses and way of rolling."""
    for feat, rank in Counter(replace(feat, bought=False) for feat in sheet.feats).items():
        yield Fact("feats", feat_name(feat), times(rank))
    for name, rank in Counter(feat.name for feat in sheet.house_feats).items():
        first = next(feat for feat in sheet.house_feats if feat.name == name)
        value = join(times(rank), bracketed(*describe_modifiers(first.modifiers)), by=" ")
        yield Fact("feats", escape(name), value)

    for held in belongings(sheet):
        thing = held.thing
        if isinstance(thing, Gear):
            spare = say("trait-spare") if thing.is_spare else None
            details = gear_effect(thing), bracketed(*describe_properties(thing), spare)
            yield thing_fact("gear", gear_name(thing), held.name, thing.count, *details)
        else:
            does = bracketed(
                *describe_modifiers(sheet.items[held.slot].modifiers), *describe_properties(thing)
            )
            yield thing_fact("gear", escape(held.name), held.name, thing.count, does)

    for madness, count in Counter(sheet.madnesses.values()).items():
        yield Fact("madness", madness_name(madness), times(count), total=SANITY)
    if owed := len(sheet.owed_madness):
        yield Fact("madness", say("sheet-owed-madness"), number(owed), total=SANITY)
    yield Fact("other", say("sheet-mode"), term(sheet.mode))


def pool_formula(sheet: D6Sheet, pool: str) -> Markup | None:
    """Return where the maximum of PV or Cordura comes from: `= 6 + dado 4 × FIS 2 + Recio 3`."""
    if pool in sheet.fixed or pool not in (HEALTH, SANITY):
        return None
    house = [join(each.source, number(each.value), by=" ") for each in sheet.house_bonuses(pool)]
    if pool == SANITY:
        base = say("formula-sanity", base=BASE_SANITY, each=SANITY_PER_MEN, men=sheet.score("men"))
        return join(base, *house, by=" + ")

    base = say("formula-health", base=BASE_HEALTH, die=sheet.health_die, fis=sheet.score("fis"))
    points = sheet.bonus(Dote.TOUGH)
    tough = join(term(Dote.TOUGH), number(points), by=" ") if points else None
    return join(base, tough, *house, by=" + ")


def feat_name(feat: AnyFeat) -> Markup:
    """Return a dote's name with its choice: `Salvación mejorada (Voluntad)`."""
    if isinstance(feat, HouseFeat):
        return escape(feat.name)
    return Markup(f"{term(feat.dote)} ({feat_choice(feat)})") if feat.choice else term(feat.dote)


def feat_choice(feat: Feat) -> Markup:
    """Return what a dote applies to: `Voluntad`, or `rifle, MEN`."""
    assert feat.choice is not None
    if feat.dote in ANY_NAME and feat.choice in _WEAPONS_AND_HOLDS:
        choice = term(_WEAPONS_AND_HOLDS[feat.choice])
    else:
        choice = score_name(feat.choice)
    return join(choice, score_label(feat.attribute) if feat.attribute else None, by=", ")


def gear_name(gear: Gear) -> Markup:
    """Return a piece's name, with its type after it unless the name says it."""
    if gear.name is None:
        return term(gear.type)
    if gear.type is Weapon.OTHER or key(gear.name).startswith(f"{key(term(gear.type))} "):
        return escape(gear.name)
    return say("gear-named", name=gear.name, type=gear.type)


def gear_effect(gear: Gear) -> Markup:
    """Return what a piece adds to an attack or to DEF."""
    match gear.type:
        case Armour():
            return say("gear-armour", bonus=signed(ARMOUR_BONUS[gear.type] + gear.bonus))
        case Explosive():
            blast = BLASTS[gear.type]
            bonus = signed(blast.bonus + gear.bonus)
            return say("gear-blast", bonus=bonus, radius=blast.radius_feet, save=blast.reflexes)
        case Weapon.SHOTGUN:
            return join(*(signed(each + gear.bonus) for each in SHOTGUN_BONUS.values()), by="/")
    return signed(WEAPON_BONUS[gear.type] + gear.bonus)


def affliction_name(option: str) -> Markup:
    """Return the name of one of the book's afflictions, or a table's own text."""
    return term(Affliction(option)) if option in [*Affliction] else escape(option)


def madness_name(madness: Madness) -> Markup:
    """Return a madness with its tier, and with both options if one is still to be chosen."""
    options = join(*map(affliction_name, madness.options), by=f" {say('or')} ")
    return say("madness-name", options=join(options, madness.note, by=": "), tier=madness.tier)

"""What a D6 sheet says."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bot.games.d6.inventory import belongings
from bot.text.line import key
from bot.ui.effects import bonuses, bracketed, particulars
from bot.ui.facts import Fact, aside, condition_facts, formula, pool_fact, thing_fact
from bot.ui.markup import Markup, escape, join, number, signed
from bot.ui.words import has_message, say, score_label, score_name, term
from mechanics.d6.combat import best_weapon
from mechanics.d6.creation import budget, techniques
from mechanics.d6.feats import AnyFeat, Dote, Feat, Hold, HouseFeat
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
from mechanics.d6.rules import D6Rules
from mechanics.d6.scores import ATTACK, ATTRIBUTES, DEFENCE, FORMULAS, SAVES, WILL
from mechanics.d6.sheet import BASE_HEALTH, BASE_SANITY, SANITY_PER_MEN, D6Sheet
from mechanics.pools import FORTUNE, HEALTH, SANITY
from mechanics.sheet import add_up

_STYLES: dict[str, Weapon | Hold] = {**{w.value: w for w in Weapon}, **{h.value: h for h in Hold}}


def facts(sheet: D6Sheet, rules: D6Rules) -> Iterator[Fact]:
    for reserve in sheet.pool_specs:
        if reserve != FORTUNE or sheet.size(reserve):
            yield pool_fact(sheet.gauge(reserve), _pool_formula(sheet, reserve))
    yield from condition_facts(sheet)
    for code in ATTRIBUTES:
        yield _score("attributes", code, sheet)
    for code in techniques(sheet, rules):
        yield _score("techniques", code, sheet)
    for code in FORMULAS:
        is_armed = code == ATTACK and code in sheet.fixed
        parts = sheet.parts(code) + (best_weapon(sheet) if is_armed else ())
        value, source = number(add_up(parts)), formula(parts)
        section, is_key = "saves" if code in SAVES else "derived", code in (DEFENCE, WILL)
        yield Fact(section, score_label(code), value, is_key=is_key, formula=source)
    yield from _belongings(sheet)
    yield Fact("other", say("sheet-mode"), term(sheet.mode))
    left = budget(sheet, rules)
    for name in ("attributes", "techniques", "feats"):
        if getattr(left, name) > 0:
            yield Fact("unspent", say(f"unspent-{name}"), number(getattr(left, name)))


def _belongings(sheet: D6Sheet) -> Iterator[Fact]:
    for feat, rank in Counter(replace(feat, bought=False) for feat in sheet.feats).items():
        yield Fact("feats", feat_name(feat), Markup(f"×{rank}" if rank > 1 else ""))
    for name, rank in Counter(feat.name for feat in sheet.house_feats).items():
        own = next(feat for feat in sheet.house_feats if feat.name == name)
        ranks = Markup(f"×{rank}" if rank > 1 else "")
        yield Fact("feats", escape(name), join(ranks, bracketed(*bonuses(own.modifiers)), by=" "))
    for held in belongings(sheet):
        if isinstance(thing := held.thing, Gear):
            spare = say("trait-spare") if thing.is_spare else None
            details = gear_effect(thing), bracketed(*particulars(thing), spare)
            yield thing_fact("gear", gear_name(thing), held, *details)
        else:
            does = bracketed(*bonuses(sheet.items[held.slot].modifiers), *particulars(thing))
            yield thing_fact("gear", escape(held.name), held, does)
    for madness, times in Counter(sheet.madnesses.values()).items():
        ranks = Markup(f"×{times}" if times > 1 else "")
        yield Fact("madness", madness_name(madness), ranks, total=SANITY)
    if owed := len(sheet.owed_madness):
        yield Fact("madness", say("sheet-owed-madness"), number(owed), total=SANITY)


def _score(section: str, code: str, sheet: D6Sheet) -> Fact:
    value, parts = sheet.value(code), sheet.parts(code)
    word, source = adjective(section, value), formula(parts) if parts[1:] else None
    return Fact(section, score_label(code), number(value), word and aside(word), formula=source)


def adjective(section: str, value: int) -> Markup | None:
    """The book's word for a score among the "attributes" or the "techniques"."""
    message = f"adjective-{section}-{str(value).replace('-', 'minus-')}"
    return say(message) if has_message(message) else None


def _pool_formula(sheet: D6Sheet, reserve: str) -> Markup | None:
    if reserve in sheet.fixed:
        return None
    own = [join(m.source, number(m.value), by=" ") for m in sheet.house_bonuses(reserve)]
    if reserve == SANITY:
        base = say("formula-sanity", base=BASE_SANITY, each=SANITY_PER_MEN, men=sheet.score("men"))
        return join(base, *own, by=" + ")
    if reserve != HEALTH:
        return None
    rolled = say("formula-health", base=BASE_HEALTH, die=sheet.health_die, fis=sheet.score("fis"))
    tough = sheet.bonus(Dote.TOUGH)
    own[:0] = [join(term(Dote.TOUGH), number(tough), by=" ")] if tough else []
    return join(rolled, *own, by=" + ")


def feat_name(feat: AnyFeat) -> Markup:
    if isinstance(feat, HouseFeat):
        return escape(feat.name)
    return Markup(f"{term(feat.dote)} ({feat_choice(feat)})") if feat.choice else term(feat.dote)


def feat_choice(feat: Feat) -> Markup:
    assert feat.choice is not None
    is_style = feat.dote in (Dote.HOLD, Dote.UNCONVENTIONAL)
    choice = (
        term(_STYLES[feat.choice])
        if is_style and feat.choice in _STYLES
        else score_name(feat.choice)
    )
    return join(choice, score_label(feat.attribute) if feat.attribute else None, by=", ")


def gear_name(gear: Gear) -> Markup:
    if gear.name is None:
        return term(gear.type)
    if gear.type is Weapon.OTHER or key(gear.name).startswith(f"{key(term(gear.type))} "):
        return escape(gear.name)
    return say("gear-named", name=gear.name, type=gear.type)


def gear_effect(gear: Gear) -> Markup:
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
    return term(Affliction(option)) if option in [*Affliction] else escape(option)


def madness_name(madness: Madness) -> Markup:
    options = join(*map(affliction_name, madness.options), by=f" {say('or')} ")
    options = join(options, madness.note, by=": ")
    return say("madness-name", options=options, tier=madness.tier)

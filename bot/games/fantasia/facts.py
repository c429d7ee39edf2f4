"""What a Fantasía sheet says."""

from collections.abc import Iterator

from bot.core.things import Belonging
from bot.text.line import key
from bot.ui.effects import bonuses, bracketed, particulars
from bot.ui.facts import Fact, condition_facts, formula, pool_fact, thing_fact
from bot.ui.markup import Markup, escape, join, number, signed
from bot.ui.words import say, score_label, term
from mechanics.fantasia.creation import points_left
from mechanics.fantasia.editing import POOL_DICE
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.scores import DEFENCE, LUCK, MAGIC_DEFENCE, PRIMARIES, SECONDARIES
from mechanics.fantasia.sheet import POOL_ATTRIBUTE, FantasiaSheet
from mechanics.fantasia.traits import Role, Trait
from mechanics.pools import LUCK_POINTS


def facts(sheet: FantasiaSheet, rules: FantasiaRules) -> Iterator[Fact]:
    for reserve in sheet.pool_specs:
        detail = formula(sheet.pool_parts(reserve)) if reserve in POOL_ATTRIBUTE else None
        if reserve == LUCK_POINTS and sheet.score(LUCK) < 1:
            detail = say("formula-no-luck")
        yield pool_fact(sheet.gauge(reserve), detail)
    yield from condition_facts(sheet)
    for section, codes in (("primaries", PRIMARIES), ("secondaries", SECONDARIES)):
        for code in [code for code in codes if code not in POOL_ATTRIBUTE]:
            value, passing = number(sheet.value(code, rules)), sheet.roll_parts(code, rules)[1:]
            source = formula(sheet.parts(code, rules) + passing)
            is_key = code in (DEFENCE, MAGIC_DEFENCE)
            yield Fact(section, score_label(code), value, is_key=is_key, formula=source)
    yield Fact("level", score_label("nivel"), number(sheet.level))
    for code, reserve in POOL_DICE.items():
        growth = sheet.growth[reserve]
        assumed = say("sheet-assumed") if growth.typed_dice is None else None
        yield Fact("level", score_label(code), number(growth.dice), assumed)
    yield from _belongings(sheet)
    if points_left(sheet) > 0:
        yield Fact("unspent", say("unspent-attributes"), number(points_left(sheet)))


def _belongings(sheet: FantasiaSheet) -> Iterator[Fact]:
    for slot, trait in sheet.traits.items():
        if trait.role in (Role.TRIBE, Role.PROFESSION):
            label = Markup(f"{term(trait.role)}:")
            yield Fact("origin", label, join(trait.name, effects(trait)))
        else:
            section = "gear" if trait.role is Role.ITEM else "abilities"
            held = Belonging(slot, trait.name, trait)
            yield thing_fact(section, escape(trait.name), held, bracketed(effects(trait)))
    if sheet.weapon:
        name = sheet.weapon.name
        yield Fact("hand", say("sheet-in-hand"), escape(name), total=key(name))
    for spell in sheet.spells.values():
        kind = "spell-heals" if spell.heals else "spell-harms" if spell.dice else "spell-rolled"
        does = None if spell.is_sure else say(kind, dice=spell.dice)
        cost = say("spell-cost", cost=spell.cost)
        details = bracketed(does, cost, *particulars(spell))
        yield Fact("spells", escape(spell.name), details, total=key(spell.name), left=1)


def effects(trait: Trait) -> Markup:
    arm = None
    if trait.arm:
        bonus = signed(trait.arm.damage_bonus) if trait.arm.damage_bonus else Markup("")
        arm = say("trait-arm", reach=trait.arm.reach, dice=trait.arm.dice, bonus=bonus)
    heavy = say("trait-heavy") if trait.is_heavy else None
    spare = say("trait-spare") if trait.is_spare else None
    return join(arm, *bonuses(trait.modifiers), heavy, spare, *particulars(trait), by=", ")

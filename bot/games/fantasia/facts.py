"""What a Fantasía sheet says besides its attributes: level, origin, gear and spells."""

from collections.abc import Iterator

from bot.text.line import key
from bot.ui.effects import bracketed, describe_modifiers, describe_properties
from bot.ui.facts import Fact, render_formula, thing_fact
from bot.ui.markup import Markup, escape, join, number, signed
from bot.ui.words import say, score_label, term
from mechanics.fantasia.schema import LEVEL, POOL_DICE
from mechanics.fantasia.scores import LUCK
from mechanics.fantasia.sheet import POOL_ATTRIBUTE, FantasiaSheet
from mechanics.fantasia.traits import ORIGINS, Role, Spell, Trait
from mechanics.pools import LUCK_POINTS


def own_facts(sheet: FantasiaSheet) -> Iterator[Fact]:
    """Yield a sheet's level and dice, its traits, what it has in hand, and its spells."""
    yield Fact("level", score_label(LEVEL), number(sheet.level))
    for code, pool in POOL_DICE.items():
        growth = sheet.growth[pool]
        assumed = say("sheet-assumed") if growth.typed_dice is None else None
        yield Fact("level", score_label(code), number(growth.dice), assumed)

    for trait in sheet.traits.values():
        effects = _trait_effects(trait)
        if trait.role in ORIGINS:
            # Whoever names one that the library lacks may well expect a bonus from it.
            value = join(trait.name, effects or say("origin-no-modifiers"))
            yield Fact("origin", Markup(f"{term(trait.role)}:"), value)
        else:
            section = "gear" if trait.role is Role.ITEM else "abilities"
            yield thing_fact(
                section, escape(trait.name), trait.name, trait.count, bracketed(effects)
            )

    if weapon := sheet.weapon:
        yield Fact("hand", say("sheet-in-hand"), escape(weapon.name), total=key(weapon.name))
    for spell in sheet.spells.values():
        cost = say("spell-cost", cost=spell.cost)
        details = bracketed(_spell_dice(spell), cost, *describe_properties(spell))
        yield thing_fact("spells", escape(spell.name), spell.name, 1, details)


def pool_formula(sheet: FantasiaSheet, pool: str) -> Markup | None:
    """Return where the maximum of PV or PM comes from."""
    return render_formula(sheet.pool_parts(pool)) if pool in POOL_ATTRIBUTE else None


def unfilled_pool_note(sheet: FantasiaSheet, pool: str) -> Markup | None:
    """Return why the Suerte of a character with no SUE is empty."""
    if pool == LUCK_POINTS and sheet.score(LUCK) < 1 and not sheet.left(pool):
        return say("sheet-no-luck")
    return None


def _spell_dice(spell: Spell) -> Markup | None:
    if spell.is_sure:
        return None
    if spell.heals:
        return say("spell-heals", dice=spell.dice)
    return say("spell-harms" if spell.dice else "spell-rolled", dice=spell.dice)


def _trait_effects(trait: Trait) -> Markup:
    arm = None
    if trait.arm:
        bonus = signed(trait.arm.damage_bonus) if trait.arm.damage_bonus else Markup("")
        arm = say("trait-arm", reach=trait.arm.reach, dice=trait.arm.dice, bonus=bonus)
    heavy = say("trait-heavy") if trait.is_heavy else None
    spare = say("trait-spare") if trait.is_spare else None
    return join(
        arm,
        *describe_modifiers(trait.modifiers),
        heavy,
        spare,
        *describe_properties(trait),
        by=", ",
    )

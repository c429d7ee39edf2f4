"""Fantasía attacks: AT against DE, MA against DM, and healing."""

from dataclasses import replace

from mechanics.fantasia.checks import Check, plan_check
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.scores import ATTACK, MAGIC
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import HARMS_WITH, Spell, Trait
from mechanics.harm import Harm
from mechanics.sheet import Modifiers, nonzero
from mechanics.sums import Sum

# MEN is added to whatever a spell harms or heals.
_SPELLS_WITH = ("men",)


def plan_blow(
    sheet: FantasiaSheet, rules: FantasiaRules, weapon: Trait, bonus: int, power: int = 0
) -> tuple[Check, Harm]:
    """Return the check and the damage of an attack with a weapon, even one that the sheet lacks."""
    arm = weapon.arm
    assert arm is not None
    armed = replace(
        sheet, traits={**sheet.traits, "wielded": replace(weapon, count=1)}, in_hand="wielded"
    )
    damage = _dice(
        arm.dice, armed.best_of(HARMS_WITH[arm.reach]), arm.damage_bonus + power, is_damage=True
    )
    harm = Harm(dice=damage, element=weapon.element, effect=weapon.effect)
    return plan_check(armed, rules, ATTACK, bonus), harm


def plan_spell(
    sheet: FantasiaSheet,
    rules: FantasiaRules,
    spell: Spell,
    bonus: int,
    power: int = 0,
) -> tuple[Check | Sum | None, Harm]:
    """Return a spell's roll and what it does. `bonus` goes to the roll, and `power` to the dice.

    The roll is a check of MA, the amount itself for a cure, or None for a spell that cannot miss.
    """
    mind = sheet.best_of(_SPELLS_WITH)
    harm = Harm(
        element=spell.element, effect=spell.effect, moves_health=bool(spell.dice), is_magic=True
    )
    if spell.heals:
        return _dice(spell.dice, mind, power + bonus, is_damage=False), replace(harm, heals=True)
    damage = _dice(spell.dice, mind, power, is_damage=True) if spell.dice else None
    check = None if spell.is_sure else plan_check(sheet, rules, MAGIC, bonus)
    return check, replace(harm, dice=damage)


def _dice(count: int, attribute: Modifiers, bonus: int, is_damage: bool) -> Sum:
    modifiers = attribute + nonzero(bonus=bonus)
    return Sum(notation=f"{count}d", modifiers=modifiers, is_damage=is_damage)

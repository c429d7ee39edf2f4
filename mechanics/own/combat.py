"""Initiative, attacks and defences in a table's own game."""

from dataclasses import replace

from mechanics.harm import Harm
from mechanics.own.formulas import name_key, names_in, read_formula, write_notation
from mechanics.own.planning import plan_roll, shape_of
from mechanics.own.rolls import OwnRoll
from mechanics.own.rules import OwnRules, Role
from mechanics.own.sheet import Gear, OwnSheet, Values
from mechanics.rolls import Intent
from mechanics.sheet import Modifier, nonzero
from mechanics.sums import Sum

_SIGNS = "+-−–"
_OPERATORS = _SIGNS + "*/"


def plan_blow(
    rules: OwnRules, sheet: OwnSheet, weapon: Gear, intent: Intent, power: int = 0
) -> tuple[OwnRoll, Harm]:
    """Return the roll and the harm of an attack."""
    scores = _scores_rolled(rules, weapon.scores, intent.scores)
    intent = replace(intent, scores=scores, bonus=weapon.bonus + intent.bonus)
    damage = plan_sum(rules, sheet, weapon.damage, power) if weapon.damage else None
    harm = Harm(
        dice=damage, element=weapon.element, effect=weapon.effect, moves_health=damage is not None
    )
    return plan_roll(rules, sheet, intent, is_attack=True), harm


def _scores_rolled(
    rules: OwnRules, weapons: tuple[str, ...], named: tuple[str, ...]
) -> tuple[str, ...]:
    """Return a weapon's scores and a line's. An attribute that is named replaces the weapon's."""
    if any(map(rules.is_attribute, named)):
        weapons = tuple(code for code in weapons if not rules.is_attribute(code))
    return tuple(dict.fromkeys(weapons + named))


def defence_against(rules: OwnRules, roll: OwnRoll, weapon: Gear) -> str | None:
    """Return the code of the score that an attack must reach: its weapon's, or the rules'.

    A roll that is compared with the attacker's own scores has no place for it.
    """
    shape = shape_of(rules.rolls[name_key(roll.name)].formula)
    if shape.is_under or shape.place == "target":
        return None
    return weapon.against or rules.roles.get(Role.DEFENCE)


def judges_itself(roll: OwnRoll) -> bool:
    """Say whether a roll succeeds or fails with no defence, by its target or its outcome lines."""
    has_bands = any(each.success is not None and not each.is_natural for each in roll.results)
    return roll.own_target is not None or has_bands


def plan_sum(rules: OwnRules, sheet: OwnSheet, formula: str, bonus: int = 0) -> Sum:
    """Return a formula as plain dice: `1d8 + DES` is `1d8`, with Destreza as its modifier."""
    values = Values(rules, sheet, sheet.bonuses)
    dice, *others = addends(formula)
    modifiers = []
    for addend in others:
        key = name_key(addend.removeprefix("+"))
        if key in rules.spellings:
            modifiers.append(Modifier(rules.find(key).name, values.named(key)))
        else:
            dice += f" {addend}"
    notation = write_notation(read_formula(dice), values.named)
    return Sum(notation=notation, modifiers=(*modifiers, *nonzero(bonus=bonus)))


def formula_in_sight(rules: OwnRules, formula: str) -> str:
    """Return a formula without the addends that name a score which the rules no longer have."""
    every = addends(formula)
    kept = [each for each in every if rules.spellings.keys() >= {*names_in(read_formula(each))}]
    if kept == every:
        return formula
    return " ".join(kept).lstrip("+ ") or "0"


def addends(formula: str) -> list[str]:
    """Return a formula's addends with their signs: `1d8`, `+ DES` and `- (Nivel + 1)`."""
    found = [""]
    for character in formula:
        last = found[-1].strip()
        ends_value = last and last[-1] not in _OPERATORS and last.count("(") == last.count(")")
        if character in _SIGNS and ends_value:
            found.append("")
        found[-1] += character
    return [each.strip() for each in found]

"""A Fantasía attack at a table: the weapon comes to hand, and the spell is paid for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.core.combat import BaseAttack, Guard, Means, Strike
from bot.core.context import Attempt
from bot.core.stored import Roll
from bot.core.table import Character
from bot.core.terms import term_id
from mechanics.fantasia.combat import plan_blow, plan_spell
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.scores import DEFENCE, MAGIC_DEFENCE
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import Reach, Spell, Trait
from mechanics.pools import MAGIC_POINTS
from mechanics.sheet import add_up


@dataclass(frozen=True, kw_only=True)
class FantasiaAttack(BaseAttack):
    kind: Literal["fantasia"] = "fantasia"
    means: Trait | Spell
    # Where the sheet keeps the weapon, if it does.
    slot: str | None


def ready(
    ctx: Attempt, attacker: Character, targets: Sequence[Character], intent: FantasiaAttack
) -> Strike:
    sheet, rules = FantasiaSheet.of(attacker.sheet), ctx.rules_of(FantasiaRules)
    means = intent.means
    defence = MAGIC_DEFENCE if isinstance(means, Spell) else DEFENCE
    roll: Roll | None
    if isinstance(means, Spell):
        spell = replace(means, is_sure=True) if _is_welcome(means, attacker, targets) else means
        roll, harm = plan_spell(sheet, rules, spell, intent.bonus, intent.power)
        sheet = sheet.spent(MAGIC_POINTS, means.cost)
    else:
        roll, harm = plan_blow(sheet, rules, means, intent.bonus, intent.power)
        sheet = replace(sheet, in_hand=intent.slot).succeeding(sheet) if intent.slot else sheet
    defences = [FantasiaSheet.of(each.sheet).named(defence, rules) for each in targets]
    return Strike(
        attacker=replace(attacker, sheet=sheet),
        roll=roll,
        harm=harm,
        means=_means(means),
        defence=defence,
        guards=[Guard(add_up(parts), parts[1:]) for parts in defences],
        stack=means.ammo,
    )


def _is_welcome(spell: Spell, caster: Character, targets: Sequence[Character]) -> bool:
    """Nobody sets their DM against an ally's help."""
    is_for_allies = all(each.sides_with(caster) for each in targets)
    return is_for_allies and not spell.dice and spell.effect is not None and spell.effect.is_helpful


def _means(means: Trait | Spell) -> Means:
    if isinstance(means, Spell):
        return Means(name=means.name, cost=means.cost)
    return Means(name=means.name, sort=term_id(means.arm.reach) if means.arm else "")


def usual_attacks(sheet: FantasiaSheet) -> Iterator[tuple[Means, str]]:
    weapons = [trait for trait in sheet.traits.values() if trait.arm and trait.count]
    saved: list[Trait | Spell] = [*weapons, *sheet.spells.values()]
    for means in saved:
        yield _means(means), means.name
    for dice in () if weapons else (1, 2, 3):
        yield Means(name=f"{dice}d", sort=term_id(Reach.MELEE)), f"{Reach.MELEE} {dice}d"

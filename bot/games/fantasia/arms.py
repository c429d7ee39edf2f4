"""Plan a Fantasía attack at a table: the weapon comes to hand, and the spell is paid for."""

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
    """What the line of a Fantasía attack asks for: a weapon, or a spell."""

    kind: Literal["fantasia"] = "fantasia"
    means: Trait | Spell
    # Where the sheet keeps the weapon, if it does.
    slot: str | None


def plan_strike(
    ctx: Attempt, attacker: Character, targets: Sequence[Character], intent: FantasiaAttack
) -> Strike:
    """Return the strike that an intent makes: AT against DE, or MA against DM."""
    sheet = FantasiaSheet.of(attacker.sheet)
    rules = ctx.rules_of(FantasiaRules)
    means = intent.means
    roll: Roll | None
    if isinstance(means, Spell):
        defence = means.against or MAGIC_DEFENCE
        spell = replace(means, is_sure=True) if _is_welcome(means, attacker, targets) else means
        roll, harm = plan_spell(sheet, rules, spell, intent.bonus, intent.power)
        sheet = sheet.spent(MAGIC_POINTS, means.cost)
    else:
        defence = means.against or DEFENCE
        roll, harm = plan_blow(sheet, rules, means, intent.bonus, intent.power)
        if intent.slot:
            sheet = replace(sheet, in_hand=intent.slot).after_edit_of(sheet)

    # A defence's first part is its base. The table may know the others, which come from states.
    defences = [FantasiaSheet.of(each.sheet).roll_parts(defence, rules) for each in targets]
    return Strike(
        attacker=replace(attacker, sheet=sheet),
        roll=roll,
        harm=harm,
        means=_means(means),
        thing=means,
        defence=defence,
        guards=[Guard(add_up(parts), parts[1:]) for parts in defences],
        paid_from=MAGIC_POINTS if isinstance(means, Spell) and means.cost else None,
        stack=means.ammo,
    )


def _is_welcome(spell: Spell, caster: Character, targets: Sequence[Character]) -> bool:
    """Return whether a spell only helps allies, who do not set their DM against it."""
    is_for_allies = all(character.sides_with(caster) for character in targets)
    return is_for_allies and not spell.dice and spell.effect is not None and spell.effect.is_helpful


def _means(means: Trait | Spell) -> Means:
    if isinstance(means, Spell):
        return Means(name=means.name, cost=means.cost)
    return Means(name=means.name, sort=term_id(means.arm.reach) if means.arm else "")


def usual_attacks(sheet: FantasiaSheet) -> Iterator[tuple[Means, str]]:
    """Yield a sheet's weapons and spells, each with the line that uses it."""
    weapons = [trait for trait in sheet.traits.values() if trait.arm and trait.count]
    saved: list[Trait | Spell] = [*weapons, *sheet.spells.values()]
    for means in saved:
        yield _means(means), means.name
    if weapons:
        return
    for dice in (1, 2, 3):
        yield Means(name=f"{dice}d", sort=term_id(Reach.MELEE)), f"{Reach.MELEE} {dice}d"

"""A Fantasía attack at a table: the weapon comes to hand, and the spell is paid for."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.combat import Means, Strike, defence_of, movement, ready, usual_attacks
from bot.core.context import Attempt
from bot.core.table import Character, Table
from bot.games.fantasia.lines.attacks import read_attack
from bot.text.rolls import Order, Roll
from mechanics.fantasia.combat import plan_blow, plan_spell
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.scores import DEFENCE, MAGIC_DEFENCE, MOVEMENT
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import Reach, Spell, Trait
from mechanics.pools import Reserve


@defence_of.register
def fantasia_defence(rules: FantasiaRules, table: Table, target: Character, code: str) -> int:
    return FantasiaSheet.of(target.sheet).value(code, rules)


@ready.register
def _(
    rules: FantasiaRules, ctx: Attempt, attacker: Character, target: Character | None, text: str
) -> Strike:
    sheet = FantasiaSheet.of(attacker.sheet)
    line = read_attack(text, sheet, is_npc=attacker.owner is None)
    means, against = line.means, line.defence
    defence = MAGIC_DEFENCE if isinstance(means, Spell) else DEFENCE
    if against is None and target:
        against = fantasia_defence(rules, ctx.table, target, defence)
    roll: Roll
    if isinstance(means, Spell):
        roll, harm = plan_spell(sheet, rules, means, line.bonus, against, line.power)
        sheet = sheet.spent(Reserve.MAGIC, means.cost)
        target = target or (attacker if means.heals else None)
    else:
        roll, harm = plan_blow(sheet, rules, means, line.bonus, against)
        sheet = replace(sheet, in_hand=line.slot).succeeding(sheet) if line.slot else sheet
    return Strike(
        attacker=replace(attacker, sheet=sheet),
        target=target,
        order=Order(line.phrase, roll, line.stake),
        harm=harm,
        means=_means(means),
        defence=defence,
    )


def _means(means: Trait | Spell) -> Means:
    if isinstance(means, Spell):
        return Means(name=means.name, cost=means.cost)
    return Means(name=means.name, reach=means.arm.reach if means.arm else None)


@usual_attacks.register
def _(rules: FantasiaRules, character: Character) -> Iterator[tuple[Means, str]]:
    sheet = FantasiaSheet.of(character.sheet)
    weapons = [trait for trait in sheet.traits.values() if trait.arm]
    saved: list[Trait | Spell] = [*weapons, *sheet.spells.values()]
    for means in saved:
        yield _means(means), means.name
    for dice in () if weapons else (1, 2, 3):
        yield Means(name=f"{dice}d", reach=Reach.MELEE), f"{Reach.MELEE} {dice}d"


@movement.register
def _(rules: FantasiaRules, character: Character) -> int | None:
    return FantasiaSheet.of(character.sheet).value(MOVEMENT, rules)

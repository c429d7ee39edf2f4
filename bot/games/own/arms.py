"""Plan an attack at a table that has a game of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.core.combat import Armour, BaseAttack, Guard, Means, Strike
from bot.core.context import Attempt
from bot.core.table import Character
from bot.games.own.inventory import gear_in_sight, weapons
from mechanics.own.combat import defence_against, judges_itself, plan_blow
from mechanics.own.planning import with_difficulty
from mechanics.own.rules import OwnRules, Role
from mechanics.own.sheet import Gear, OwnSheet, parts_of
from mechanics.refusal import Refusal
from mechanics.rolls import Intent
from mechanics.sheet import add_up


@dataclass(frozen=True, kw_only=True)
class OwnAttack(BaseAttack):
    """What an attack's line asks for: a weapon, and whatever a roll's line may say."""

    kind: Literal["own"] = "own"
    weapon: Gear
    # As in an `Intent`: more scores, the name of the roll, and that of its difficulty.
    scores: tuple[str, ...] = ()
    mode: str = ""
    grade: str = ""


def plan_strike(
    ctx: Attempt, attacker: Character, targets: Sequence[Character], intent: OwnAttack
) -> Strike:
    """Return the strike that an intent makes: the table's roll, against its `defensa` if any."""
    rules = ctx.rules_of(OwnRules)
    weapon = gear_in_sight(rules, intent.weapon)
    asked = Intent(
        game=rules.kind,
        scores=intent.scores,
        mode=intent.mode,
        bonus=intent.bonus,
    )
    if intent.grade:
        asked = with_difficulty(rules, asked, intent.grade)
    roll, harm = plan_blow(rules, OwnSheet.of(attacker.sheet), weapon, asked, intent.power)
    if not (harm.dice or harm.effect):
        raise Refusal("effect-without-rule", thing=weapon.name)

    defence = defence_against(rules, roll, weapon)
    has_number = intent.difficulty is not None or roll.difficulty is not None
    if targets and not (defence or has_number or judges_itself(roll)):
        raise Refusal("lacks-defence")
    return Strike(
        attacker=attacker,
        roll=roll,
        harm=harm,
        means=Means(name=weapon.name),
        thing=weapon,
        defence=defence or "",
        guards=[_guard_of(rules, OwnSheet.of(each.sheet), defence) for each in targets],
        stack=weapon.ammo,
    )


def _guard_of(rules: OwnRules, sheet: OwnSheet, defence: str | None) -> Guard:
    armour = None
    if score := rules.roles.get(Role.ARMOUR):
        armour = Armour(score, max(0, add_up(parts_of(rules, sheet, score))))
    if defence is None:
        return Guard(None, armour=armour)

    # The table may know what states add, but not what a character carries.
    parts = parts_of(rules, sheet, defence)
    states = {state.name for state in sheet.conditions.values()}
    return Guard(add_up(parts), tuple(each for each in parts[1:] if each.source in states), armour)


def usual_attacks(sheet: OwnSheet) -> Iterator[tuple[Means, str]]:
    """Yield a sheet's weapons, each with the line that uses it."""
    return ((Means(name=name), name) for name in weapons(sheet))

"""Plan a D6 attack at a table: with the stances, cover, bullets and earlier attacks that count."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal

from bot.core.combat import BaseAttack, Guard, Means, Strike
from bot.core.context import Attempt
from bot.core.stored import Sheet
from bot.core.table import Character, Table
from bot.core.terms import term_id
from bot.games.d6 import marks
from bot.games.d6.manoeuvres.play import COVERED, empty_state, is_empty
from bot.games.d6.marks import ATTACKED, DOWNED
from bot.text.line import key
from bot.text.names import is_same
from mechanics.d6 import combat
from mechanics.d6.combat import DISARMED, Attack, Tactic
from mechanics.d6.feats import Dote, Hold
from mechanics.d6.gear import Explosive, Gear, Range, Weapon
from mechanics.d6.rules import D6Rules
from mechanics.d6.scores import ATTACK, DEFENCE, FORMULAS
from mechanics.d6.sheet import D6Sheet
from mechanics.d6.stances import LEANINGS, Stance, defence_only, with_stance
from mechanics.refusal import Refusal
from mechanics.sheet import add_up, nonzero

# The card names these tactics, since no modifier of the roll shows them.
_NAMED_TACTICS = (Tactic.FINISHER, Tactic.OPPORTUNITY, Tactic.TWO_WEAPONS)
# The words of an attack's line that take up a stance.
_STANCES = {
    Tactic.AIMED: Stance.AIMING,
    Tactic.OFFENSIVE: Stance.OFFENSIVE,
    Tactic.DEFENSIVE: Stance.DEFENSIVE,
}


class Notice(Enum):
    """A reminder on an attack's card."""

    DODGE_ENDS = auto()
    WAS_DISARMED = auto()


@dataclass(frozen=True, kw_only=True)
class D6Attack(BaseAttack):
    """What the line of a D6 attack asks for."""

    kind: Literal["d6"] = "d6"
    attack: Attack
    gear: Gear
    # The code of the defence that it is rolled against.
    against: str = DEFENCE
    # Whether the line says which of the turn's attacks this is.
    is_counted: bool = False
    # Whether it says that nobody's cover counts.
    is_open: bool = False


def weapons(sheet: D6Sheet) -> list[Gear]:
    """Return the weapons that a sheet has at least one of."""
    return [gear for gear in sheet.gear.values() if isinstance(gear.type, Weapon) and gear.count]


def own_ways(sheet: D6Sheet) -> dict[str, Dote]:
    """Return the holds and styles that the book does not list, each with the sheet's dote for it.

    A name that is both is a hold.
    """
    known = {*Weapon, *Hold, *(key(gear.label) for gear in sheet.gear.values())}
    return {
        feat.choice: dote
        for dote in (Dote.UNCONVENTIONAL, Dote.HOLD)
        for feat in sheet.feats
        if feat.dote is dote and feat.choice and feat.choice not in known
    }


def armed(attack: Attack, gear: Gear) -> Attack:
    """Return an attack as made with a weapon."""
    style = attack.style or key(gear.name or "")
    return replace(attack, weapon=Weapon(gear.type), quality=gear.bonus, style=style)


def plan_strike(
    ctx: Attempt, attacker: Character, targets: Sequence[Character], intent: D6Attack
) -> Strike:
    """Return the strike that an intent makes on some targets, or refuse it."""
    gear = intent.gear
    sheet = D6Sheet.of(attacker.sheet)
    if is_empty(sheet, gear):
        raise Refusal("no-bullets", weapon=gear.name or gear.type)
    attack = _in_context(ctx.table, attacker, targets, intent)
    if attack.hold and len(targets) > 1:
        raise Refusal("hold-is-for-one")

    for tactic, stance in _STANCES.items():
        if tactic in attack.tactics:
            sheet = with_stance(sheet, stance, ctx.table.is_on_turn(attacker.id))
    harm = combat.plan_harm(attack, ctx.rules_of(D6Rules).damage, intent.power)
    if not attack.hold:
        harm = replace(harm, element=gear.element, effect=gear.effect)

    rivals = [D6Sheet.of(target.sheet) for target in targets]
    is_provoking = rivals and combat.provokes(sheet, attack) and not rivals[0].is_down
    return Strike(
        roll=combat.plan_attack(sheet, attack),
        attacker=after_attacking(ctx, replace(attacker, sheet=sheet), gear, attack),
        harm=harm,
        means=_describe(sheet, gear, attack, is_in_fight=bool(ctx.table.fight_of(attacker.id))),
        thing=None if attack.hold else gear,
        defence=intent.against,
        guards=[_guard(rival, intent, attack) for rival in rivals],
        stack=None if attack.hold else gear.ammo,
        rounds=attack.rounds,
        provoked=_attack_of_opportunity(rivals[0]) if is_provoking else None,
    )


def _in_context(
    table: Table, attacker: Character, targets: Sequence[Character], intent: D6Attack
) -> Attack:
    """Return the typed attack with what the table already knows: cover, and earlier attacks."""
    tactics = intent.attack.tactics
    if intent.is_follow_up:
        tactics |= {Tactic.FINISHER}
    are_covered = targets and all(COVERED in target.sheet.conditions for target in targets)
    if not intent.is_open and (are_covered or COVERED in attacker.sheet.conditions):
        tactics |= {Tactic.COVER}
    earlier = intent.attack.earlier if intent.is_counted else marks.count(table, attacker, ATTACKED)
    return replace(intent.attack, tactics=tactics, earlier=earlier, bonus=intent.bonus)


def _guard(target: D6Sheet, intent: D6Attack, attack: Attack) -> Guard:
    """Return a target's defence.

    Cover counts once: as −1 to the attack or, where only some targets have any, as +1 for those.
    """
    is_counted = intent.is_open or Tactic.COVER in attack.tactics
    cover = nonzero(cover=not is_counted and COVERED in target.conditions)
    code = intent.against
    return Guard(
        target.value(code) + add_up(cover),
        target.condition_modifiers(code, *FORMULAS[code]) + cover,
    )


def _describe(sheet: D6Sheet, gear: Gear, attack: Attack, is_in_fight: bool) -> Means:
    """Return how the card names an attack: its weapon or its hold, its tactics and a reminder."""
    is_unarmed = attack.weapon is Weapon.UNARMED
    details: list[Enum] = [tactic for tactic in _NAMED_TACTICS if tactic in attack.tactics]
    if attack.range and attack.weapon is Weapon.SHOTGUN:
        details.insert(0, attack.range)
    if DISARMED in sheet.conditions and not is_unarmed:
        details.append(Notice.WAS_DISARMED)
    elif Stance.DODGING in sheet.conditions and is_in_fight and not attack.is_free:
        details.append(Notice.DODGE_ENDS)

    name = gear.name or ""
    if not attack.hold:
        name = name or attack.style
        # An NPC whose attack is a typed number is not said to be unarmed.
        sort = "" if is_unarmed and ATTACK in sheet.fixed else term_id(attack.weapon)
    elif attack.hold in list(Hold):
        sort = term_id(Hold(attack.hold))
    else:
        name = attack.hold
        sort = "hold-other"
    return Means(name=name, sort=sort, details=tuple(map(term_id, details)))


def after_attacking(ctx: Attempt, attacker: Character, gear: Gear, attack: Attack) -> Character:
    """Return an attacker as an attack leaves them. Refuse a Remate that they have not earned."""
    sheet = attacker.sheet
    tactics = attack.tactics
    add: list[str] = []
    drop: list[str] = []
    if Tactic.FINISHER in tactics:
        if not may_finish(ctx.table, attacker):
            raise Refusal("no-finisher")
        add.append(Tactic.FINISHER)
    if Tactic.EMPTYING in tactics:
        empty = empty_state(gear)
        sheet = sheet.with_condition(key(empty.name), empty)
    if Tactic.OPPORTUNITY not in tactics:
        sheet = sheet.without_condition(Stance.AIMING, Stance.DODGING)

    if not ctx.table.fight_of(attacker.id):
        # With no turns, each attack that is not free begins one, and ends what the last one left.
        sheet = _stances_outside_fight(sheet, attack)
        drop = [] if attack.is_free else [DOWNED, Tactic.FINISHER]
    elif not attack.is_free:
        add.append(ATTACKED)
    return marks.with_marks(ctx, replace(attacker, sheet=sheet), add, drop)


def _stances_outside_fight(sheet: Sheet, attack: Attack) -> Sheet:
    """Return a sheet with the stance of this attack's line, which lasts until the next attack."""
    for tactic, stance in _STANCES.items():
        if stance in LEANINGS and tactic in attack.tactics:
            sheet = sheet.with_condition(stance.value, defence_only(sheet.conditions[stance]))
        elif not attack.is_free:
            sheet = sheet.without_condition(stance)
    return sheet


def after_downing(ctx: Attempt, attacker: Character, foes: int) -> Character:
    """Return an attacker with a mark for each foe that they have brought down."""
    return marks.with_marks(ctx, attacker, [DOWNED] * foes)


def may_finish(table: Table, character: Character) -> bool:
    """Return whether a Remate is due: one for each foe brought down, once a turn for each rank."""
    rank = D6Sheet.of(character.sheet).rank(Dote.FINISHER)
    earned = min(rank, marks.count(table, character, DOWNED))
    return marks.count(table, character, Tactic.FINISHER) < earned


def _attack_of_opportunity(defender: D6Sheet) -> D6Attack:
    """Return the attack that a hold provokes: with the best weapon ready, at short range."""
    best = max(
        (gear for gear in weapons(defender) if _is_ready(defender, gear)),
        key=lambda gear: combat.weapon_bonus(Weapon(gear.type), Range.SHORT) + gear.bonus,
        default=Gear(Weapon.UNARMED),
    )
    distance = Range.SHORT if best.type is Weapon.SHOTGUN else None
    attack = Attack(range=distance, tactics=frozenset({Tactic.OPPORTUNITY}))
    return D6Attack(attack=armed(attack, best), gear=best)


def _is_ready(sheet: D6Sheet, weapon: Gear) -> bool:
    # Nobody spends a counted use unasked.
    if DISARMED in sheet.conditions or is_empty(sheet, weapon) or weapon.uses:
        return False
    ammo = weapon.ammo
    return not ammo or any(item.count and is_same(ammo, item.name) for item in sheet.items.values())


def usual_attacks(sheet: D6Sheet) -> Iterator[tuple[Means, str]]:
    """Yield a sheet's weapons, holds, styles and explosives, each with the line that uses it."""
    by_label = {gear.label: gear for gear in (*weapons(sheet), Gear(Weapon.UNARMED))}
    for gear in by_label.values():
        line = f"{gear.name or gear.type}"
        if gear.type is Weapon.SHOTGUN:
            for distance in Range:
                yield _means_of(gear, term_id(distance)), f"{line} {distance}"
        else:
            yield _means_of(gear), line

    for hold in Hold:
        yield Means(sort=term_id(hold)), hold
    for way in own_ways(sheet):
        yield Means(name=way), way
    for gear in sheet.gear.values():
        if isinstance(gear.type, Explosive) and gear.count:
            yield _means_of(gear), gear.label


def _means_of(gear: Gear, *details: str) -> Means:
    return Means(name=gear.name or "", sort=term_id(gear.type), details=details)

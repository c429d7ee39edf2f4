"""A D6 attack at a table: its order, with the stances, cover and bullets of both sides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal

from bot.core.combat import BaseAttack, Guard, Means, Strike
from bot.core.context import Attempt
from bot.core.table import Character, Table
from bot.core.terms import term_id
from bot.games.d6 import marks
from bot.games.d6.manoeuvres.play import COVERED, empty_slot
from bot.games.d6.marks import ATTACKED, DOWNED
from bot.text.line import key
from bot.text.names import is_same
from mechanics.d6 import combat
from mechanics.d6.combat import FREE, Attack, Tactic
from mechanics.d6.feats import Dote, Hold
from mechanics.d6.gear import Explosive, Gear, Range, Weapon
from mechanics.d6.rules import D6Rules
from mechanics.d6.scores import ATTACK, DEFENCE, FORMULAS
from mechanics.d6.sheet import D6Sheet
from mechanics.d6.stances import LEANINGS, Stance, spent, taking
from mechanics.refusal import Refusal
from mechanics.sheet import add_up, nonzero

# Those that no modifier of the roll shows.
_NAMED = (Tactic.FINISHER, Tactic.OPPORTUNITY, Tactic.TWO_WEAPONS)
# The dotes whose choice may be any name.
_OPEN_DOTES = (Dote.HOLD, Dote.UNCONVENTIONAL)
_STANCES = {
    Tactic.AIMED: Stance.AIMING,
    Tactic.OFFENSIVE: Stance.OFFENSIVE,
    Tactic.DEFENSIVE: Stance.DEFENSIVE,
}


class Notice(Enum):
    DODGE_ENDS = auto()
    WAS_DISARMED = auto()


@dataclass(frozen=True, kw_only=True)
class D6Attack(BaseAttack):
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
    return [gear for gear in sheet.gear.values() if isinstance(gear.type, Weapon) and gear.count]


def own_ways(sheet: D6Sheet) -> dict[str, Dote]:
    """The holds and the styles that the book does not list, and that a sheet has a dote for."""
    known = {*Weapon, *Hold, *(key(gear.label) for gear in sheet.gear.values())}
    feats = sorted(sheet.feats, key=lambda feat: feat.dote is Dote.HOLD)
    return {
        f.choice: f.dote
        for f in feats
        if f.dote in _OPEN_DOTES and f.choice and f.choice not in known
    }


def armed(attack: Attack, gear: Gear) -> Attack:
    style = attack.style or key(gear.name or "")
    return replace(attack, weapon=Weapon(gear.type), quality=gear.bonus, style=style)


def ready(
    ctx: Attempt, attacker: Character, targets: Sequence[Character], intent: D6Attack
) -> Strike:
    table, gear = ctx.table, intent.gear
    if empty_slot(gear)[0] in attacker.sheet.conditions:
        raise Refusal("no-bullets", weapon=gear.name or gear.type)
    attack = _in_context(table, attacker, targets, intent)
    sheet = _poised(D6Sheet.of(attacker.sheet), attack, table.is_on_turn(attacker.id))
    is_chance = Tactic.OPPORTUNITY in attack.tactics
    roll = combat.plan_attack(
        sheet.without_condition(Stance.AIMING) if is_chance else sheet, attack
    )
    if Tactic.FINISHER in attack.tactics and not may_finish(table, attacker):
        raise Refusal("no-finisher")
    if attack.hold and targets[1:]:
        raise Refusal("hold-is-for-one")
    harm = combat.harm(attack, ctx.rules_of(D6Rules).damage, intent.power)
    is_dodging = Stance.DODGING in sheet.conditions and not attack.tactics & FREE
    notice = Notice.DODGE_ENDS if is_dodging and table.fight_of(attacker.id) else None
    is_armed = attack.weapon is not Weapon.UNARMED
    if is_armed and combat.LEAVES[Hold.DISARM] in sheet.conditions:
        notice = Notice.WAS_DISARMED
    rivals = [D6Sheet.of(each.sheet) for each in targets]
    is_provoking = rivals and combat.provokes(sheet, attack) and not rivals[0].is_down
    return Strike(
        attacker=having_attacked(ctx, replace(attacker, sheet=sheet), gear, attack),
        roll=roll,
        harm=harm if attack.hold else replace(harm, element=gear.element, effect=gear.effect),
        means=_described(sheet, gear, attack, notice),
        defence=intent.against,
        guards=[_guard(each, intent, attack) for each in rivals],
        stack=None if attack.hold else gear.ammo,
        rounds=attack.rounds,
        provoked=_opportunity(rivals[0]) if is_provoking else None,
    )


def _guard(sheet: D6Sheet, intent: D6Attack, attack: Attack) -> Guard:
    """Cover counts once: on the attack or, where only some of its targets have any, for those."""
    is_due = not (intent.is_open or Tactic.COVER in attack.tactics)
    code, cover = intent.against, nonzero(cover=is_due and COVERED in sheet.conditions)
    return Guard(sheet.value(code) + add_up(cover), sheet.passing(code, *FORMULAS[code]) + cover)


def _described(sheet: D6Sheet, gear: Gear, attack: Attack, notice: Notice | None) -> Means:
    distance = attack.range if attack.weapon is Weapon.SHOTGUN else None
    details = distance, *(tactic for tactic in _NAMED if tactic in attack.tactics), notice
    if attack.hold and attack.hold in [*Hold]:
        return _means(gear, Hold(attack.hold), *details)
    if attack.hold:
        return replace(_means(gear, None, *details), name=attack.hold, sort="hold-other")
    is_plain = ATTACK in sheet.fixed and attack.weapon is Weapon.UNARMED
    means = _means(gear, None if is_plain else attack.weapon, *details)
    return replace(means, name=means.name or attack.style)


def _means(gear: Gear, sort: Enum | None, *details: Enum | None) -> Means:
    terms = tuple(term_id(each) for each in details if each)
    return Means(name=gear.name or "", sort=term_id(sort) if sort else "", details=terms)


def _in_context(
    table: Table, attacker: Character, targets: Sequence[Character], intent: D6Attack
) -> Attack:
    """The typed attack, with what the table already knows of it."""
    tactics = intent.attack.tactics | ({Tactic.FINISHER} if intent.is_follow_up else set())
    covered = [COVERED in each.sheet.conditions for each in targets]
    if not intent.is_open and (COVERED in attacker.sheet.conditions or (covered and all(covered))):
        tactics |= {Tactic.COVER}
    earlier = marks.held(table, attacker).count(ATTACKED)
    earlier = intent.attack.earlier if intent.is_counted else earlier
    return replace(intent.attack, tactics=tactics, earlier=earlier, bonus=intent.bonus)


def _poised(sheet: D6Sheet, attack: Attack, is_own_turn: bool) -> D6Sheet:
    for tactic, stance in _STANCES.items():
        sheet = taking(sheet, stance, is_own_turn) if tactic in attack.tactics else sheet
    return sheet


def having_attacked(ctx: Attempt, attacker: Character, gear: Gear, attack: Attack) -> Character:
    table, sheet, tactics = ctx.table, attacker.sheet, attack.tactics
    if Tactic.EMPTYING in tactics:
        sheet = sheet.with_condition(*empty_slot(gear))
    if Tactic.OPPORTUNITY not in tactics:
        sheet = sheet.without_condition(Stance.AIMING, Stance.DODGING)
    in_fight, is_free = bool(marks.now(table, attacker, ATTACKED).fight), bool(tactics & FREE)
    # With no turns, each attack begins one, and ends what the last one left.
    for tactic, stance in [] if in_fight else _STANCES.items():
        if stance in LEANINGS and tactic in tactics:
            sheet = sheet.with_condition(stance.value, spent(sheet.conditions[stance]))
        elif not is_free:
            sheet = sheet.without_condition(stance)
    add = [Tactic.FINISHER] * (Tactic.FINISHER in tactics) + [ATTACKED] * (in_fight and not is_free)
    drop = [] if in_fight or is_free else [DOWNED, Tactic.FINISHER]
    made = [marks.now(table, attacker, what) for what in add]
    return marks.marked(table, replace(attacker, sheet=sheet), ctx.id, made, drop)


def may_finish(table: Table, character: Character) -> bool:
    """Remate follows each foe brought down, once a turn for each rank."""
    held = marks.held(table, character)
    rank = D6Sheet.of(character.sheet).rank(Dote.FINISHER)
    return held.count(Tactic.FINISHER) < min(rank, held.count(DOWNED))


def _opportunity(sheet: D6Sheet) -> D6Attack:
    """The defender strikes with the best weapon that they have ready, at arm's length."""
    held = [] if combat.LEAVES[Hold.DISARM] in sheet.conditions else weapons(sheet)
    stocked = [item.name for item in sheet.items.values() if item.count]
    loaded = [
        gear
        for gear in held
        if empty_slot(gear)[0] not in sheet.conditions
        and (not gear.ammo or any(is_same(gear.ammo, name) for name in stocked))
    ]
    best = max(
        loaded,
        key=lambda gear: combat.weapon_bonus(Weapon(gear.type), Range.SHORT) + gear.bonus,
        default=Gear(Weapon.UNARMED),
    )
    distance = Range.SHORT if best.type is Weapon.SHOTGUN else None
    attack = Attack(range=distance, tactics=frozenset({Tactic.OPPORTUNITY}))
    return D6Attack(attack=armed(attack, best), gear=best)


def usual_attacks(sheet: D6Sheet) -> Iterator[tuple[Means, str]]:
    for gear in {gear.label: gear for gear in (*weapons(sheet), Gear(Weapon.UNARMED))}.values():
        for distance in Range if gear.type is Weapon.SHOTGUN else [None]:
            yield (
                _means(gear, gear.type, distance),
                f"{gear.name or gear.type} {distance or ''}".strip(),
            )
    for hold in Hold:
        yield Means(sort=term_id(hold)), hold
    yield from ((Means(name=way), way) for way in own_ways(sheet))
    for gear in sheet.gear.values():
        if isinstance(gear.type, Explosive) and gear.count:
            yield _means(gear, gear.type), gear.label

"""A D6 attack at a table: its line, with the stances, cover and bullets of both sides."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto

from bot.core.combat import Means, Strike
from bot.core.context import Attempt
from bot.core.table import Character, Table
from bot.core.terms import term_id
from bot.games.d6 import marks
from bot.games.d6.lines.attacks import D6Attack, weapons
from bot.games.d6.manoeuvres.play import COVERED, LEANINGS, empty_slot
from bot.games.d6.marks import ATTACKED, DOWNED, STANCES
from mechanics.d6 import combat
from mechanics.d6.combat import FREE, Attack, Tactic
from mechanics.d6.feats import Dote, Hold
from mechanics.d6.gear import Gear, Range, Weapon
from mechanics.d6.rules import D6Rules
from mechanics.d6.scores import ATTACK, DEFENCE
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal

# Those that no modifier of the roll shows.
_NAMED = (Tactic.FINISHER, Tactic.OPPORTUNITY, Tactic.TWO_WEAPONS)


class Notice(Enum):
    DODGE_ENDS = auto()


def ready(ctx: Attempt, attacker: Character, target: Character | None, intent: D6Attack) -> Strike:
    sheet, table = D6Sheet.of(attacker.sheet), ctx.table
    if empty_slot(intent.gear)[0] in sheet.conditions:
        raise Refusal("no-bullets", weapon=intent.gear.name or intent.gear.type)
    if intent.is_follow_up:
        tactics = intent.attack.tactics | {Tactic.FINISHER}
        intent = replace(intent, attack=replace(intent.attack, tactics=tactics))
    attack, against = _in_context(table, attacker, target, intent), intent.difficulty
    if against is None and target:
        against = combat.defence(D6Sheet.of(target.sheet), marks.tactics(table, target))
    roll = combat.plan_attack(sheet, attack, against)
    if Tactic.FINISHER in attack.tactics and not may_finish(table, attacker):
        raise Refusal("no-finisher")
    is_plain = ATTACK in sheet.fixed and attack.weapon is Weapon.UNARMED
    distance = attack.range if attack.weapon is Weapon.SHOTGUN else None
    details: list[Enum | None] = [
        distance,
        *(tactic for tactic in _NAMED if tactic in attack.tactics),
    ]
    if Tactic.DODGING in marks.tactics(table, attacker) and not attack.tactics & FREE:
        details.append(Notice.DODGE_ENDS if table.fight else None)
    is_provoking = target and combat.provokes(sheet, attack) and not target.sheet.is_down
    return Strike(
        attacker=_after(ctx, attacker, intent, attack),
        target=target,
        roll=roll,
        harm=combat.harm(attack, ctx.rules_of(D6Rules).damage),
        means=_means(intent.gear, attack.hold or (None if is_plain else attack.weapon), *details),
        defence=DEFENCE,
        provoked=_opportunity(D6Sheet.of(target.sheet)) if target and is_provoking else None,
    )


def _means(gear: Gear, sort: Enum | None, *details: Enum | None) -> Means:
    terms = tuple(term_id(each) for each in details if each)
    return Means(name=gear.name or "", sort=term_id(sort) if sort else "", details=terms)


def _in_context(
    table: Table, attacker: Character, target: Character | None, intent: D6Attack
) -> Attack:
    """The typed attack, with what the table already knows of it."""
    held = [m.what for m in marks.current(table, attacker).values() if not m.is_spent]
    tactics = set(intent.attack.tactics)
    if not tactics.intersection(LEANINGS):
        tactics |= {tactic for tactic in LEANINGS if tactic in held}
    if Tactic.AIMED in held and Tactic.OPPORTUNITY not in tactics:
        tactics.add(Tactic.AIMED)
    if any(COVERED in side.sheet.conditions for side in (attacker, target) if side):
        tactics.add(Tactic.COVER)
    earlier = intent.attack.earlier if intent.is_counted else held.count(ATTACKED)
    return replace(intent.attack, tactics=frozenset(tactics), earlier=earlier, bonus=intent.bonus)


def _after(ctx: Attempt, attacker: Character, intent: D6Attack, attack: Attack) -> Character:
    table, typed = ctx.table, intent.attack.tactics
    if Tactic.EMPTYING in typed:
        attacker = replace(attacker, sheet=attacker.sheet.with_condition(*empty_slot(intent.gear)))
    in_fight = bool(marks.now(table, attacker, ATTACKED).fight)
    add: list[str] = [tactic for tactic in (*LEANINGS, Tactic.FINISHER) if tactic in typed]
    drop: list[str] = [*LEANINGS] if typed.intersection(LEANINGS) else []
    if Tactic.OPPORTUNITY not in typed:
        drop += [Tactic.AIMED, Tactic.DODGING]
    if not attack.tactics & FREE:
        add += [ATTACKED] * in_fight
        # With no turns, each attack begins one, and ends what the last one left.
        drop += [] if in_fight else [*STANCES, DOWNED, Tactic.FINISHER]
    made = [replace(marks.now(table, attacker, what), is_spent=not in_fight) for what in add]
    return marks.marked(table, attacker, ctx.id, made, drop)


def may_finish(table: Table, character: Character) -> bool:
    """Remate follows each foe brought down, once a turn for each rank."""
    held = marks.held(table, character)
    rank = D6Sheet.of(character.sheet).rank(Dote.FINISHER)
    return held.count(Tactic.FINISHER) < min(rank, held.count(DOWNED))


def _opportunity(sheet: D6Sheet) -> D6Attack:
    """The defender strikes with the best weapon that they have ready, at arm's length."""
    held = [] if combat.LEAVES[Hold.DISARM] in sheet.conditions else weapons(sheet)
    loaded = [gear for gear in held if empty_slot(gear)[0] not in sheet.conditions]
    best = max(
        loaded,
        key=lambda gear: combat.weapon_bonus(Weapon(gear.type), Range.SHORT),
        default=Gear(Weapon.UNARMED),
    )
    distance = Range.SHORT if best.type is Weapon.SHOTGUN else None
    attack = Attack(
        weapon=Weapon(best.type), range=distance, tactics=frozenset({Tactic.OPPORTUNITY})
    )
    return D6Attack(attack=attack, gear=best)


def usual_attacks(sheet: D6Sheet) -> Iterator[tuple[Means, str]]:
    for gear in dict.fromkeys([*weapons(sheet), Gear(Weapon.UNARMED)]):
        for distance in Range if gear.type is Weapon.SHOTGUN else [None]:
            yield (
                _means(gear, gear.type, distance),
                f"{gear.name or gear.type} {distance or ''}".strip(),
            )
    for hold in Hold:
        yield Means(sort=term_id(hold)), hold

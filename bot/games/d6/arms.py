"""A D6 attack at a table: its line, with the stances, cover and bullets of both sides."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.combat import Means, Strike, defence_of, ready, usual_attacks, usual_manoeuvres
from bot.core.context import Attempt
from bot.core.table import Character, Table
from bot.games.d6 import marks
from bot.games.d6.lines.attacks import AttackLine, read_attack, weapons
from bot.games.d6.manoeuvres.play import COVERED, EMPTY, LEANINGS, Manoeuvre, empty_slot
from bot.games.d6.marks import ATTACKED, DOWNED, STANCES
from bot.text.rolls import Order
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


@defence_of.register
def d6_defence(rules: D6Rules, table: Table, target: Character, code: str = DEFENCE) -> int:
    return combat.defence(D6Sheet.of(target.sheet), marks.tactics(table, target))


@ready.register
def ready_d6(
    rules: D6Rules, ctx: Attempt, attacker: Character, target: Character | None, text: str
) -> Strike:
    sheet, table = D6Sheet.of(attacker.sheet), ctx.table
    line = read_attack(text, sheet)
    if empty_slot(line.gear)[0] in sheet.conditions:
        raise Refusal("no-bullets", weapon=line.gear.name or line.gear.type)
    attack = _in_context(table, attacker, target, line)
    against = line.defence
    if against is None and target:
        against = d6_defence(rules, table, target)
    roll = combat.plan_attack(sheet, attack, against)
    if Tactic.FINISHER in attack.tactics and not may_finish(table, attacker):
        raise Refusal("no-finisher")
    after = _after(ctx, attacker, line, attack)
    is_plain = ATTACK in sheet.fixed and attack.weapon is Weapon.UNARMED
    means = Means(
        name=line.gear.name or "",
        weapon=None if attack.hold or is_plain else attack.weapon,
        range=attack.range if attack.weapon is Weapon.SHOTGUN else None,
        hold=attack.hold,
        tactics=tuple(tactic for tactic in _NAMED if tactic in attack.tactics),
    )
    provoked = None
    if target and combat.provokes(sheet, attack) and not target.sheet.is_down:
        provoked = _opportunity(rules, ctx.at(table.with_characters(after)), target, after)
    return Strike(
        attacker=after,
        target=target,
        order=Order(line.phrase, roll, line.stake),
        harm=combat.harm(attack, rules.damage),
        means=means,
        defence=DEFENCE,
        provoked=provoked,
    )


def _in_context(
    table: Table, attacker: Character, target: Character | None, line: AttackLine
) -> Attack:
    """The typed attack, with what the table already knows of it."""
    held = [m.what for m in marks.current(table, attacker).values() if not m.is_spent]
    tactics = set(line.attack.tactics)
    if not tactics.intersection(LEANINGS):
        tactics |= {tactic for tactic in LEANINGS if tactic in held}
    if Tactic.AIMED in held and Tactic.OPPORTUNITY not in tactics:
        tactics.add(Tactic.AIMED)
    if any(COVERED in side.sheet.conditions for side in (attacker, target) if side):
        tactics.add(Tactic.COVER)
    earlier = line.attack.earlier if line.is_counted else held.count(ATTACKED)
    return replace(line.attack, tactics=frozenset(tactics), earlier=earlier)


def _after(ctx: Attempt, attacker: Character, line: AttackLine, attack: Attack) -> Character:
    table, typed = ctx.table, line.attack.tactics
    if Tactic.EMPTYING in typed:
        attacker = replace(attacker, sheet=attacker.sheet.with_condition(*empty_slot(line.gear)))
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


def _opportunity(rules: D6Rules, ctx: Attempt, defender: Character, against: Character) -> Strike:
    """The defender strikes with the best weapon that they have ready, at arm's length."""
    sheet = D6Sheet.of(defender.sheet)
    loaded = [gear for gear in weapons(sheet) if empty_slot(gear)[0] not in sheet.conditions]
    best = max(
        loaded,
        key=lambda gear: combat.weapon_bonus(Weapon(gear.type), Range.SHORT),
        default=Gear(Weapon.UNARMED),
    )
    return ready_d6(rules, ctx, defender, against, f"{_line(best, Range.SHORT)} oportunidad")


def _line(gear: Gear, distance: Range) -> str:
    return f"{gear.name or gear.type} {distance if gear.type is Weapon.SHOTGUN else ''}".strip()


@usual_attacks.register
def _(rules: D6Rules, character: Character) -> Iterator[tuple[Means, str]]:
    for gear in dict.fromkeys([*weapons(D6Sheet.of(character.sheet)), Gear(Weapon.UNARMED)]):
        for distance in Range if gear.type is Weapon.SHOTGUN else [None]:
            means = Means(name=gear.name or "", weapon=Weapon(gear.type), range=distance)
            yield means, _line(gear, distance or Range.SHORT)
    for hold in Hold:
        yield Means(hold=hold), hold


@usual_manoeuvres.register
def _(rules: D6Rules, character: Character) -> list[Manoeuvre]:
    sheet = D6Sheet.of(character.sheet)
    stances = {Manoeuvre.DEFENSIVE: Dote.DEFENSIVE, Manoeuvre.OFFENSIVE: Dote.OFFENSIVE}
    is_empty = any(slot.startswith(EMPTY) for slot in sheet.conditions)
    return [
        Manoeuvre.AIM,
        Manoeuvre.DODGE,
        *([Manoeuvre.RELOAD] if is_empty else []),
        # A button would give an NPC's dotes away.
        *[move for move, dote in stances.items() if character.owner and sheet.rank(dote)],
    ]

"""A fight: who is in it, and whose turn it is. It informs, and never blocks a roll."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.games import System, read_roll
from bot.core.journal import Event
from bot.core.secrets import appearing, in_public
from bot.core.table import Character, Table, Who
from bot.text.rolls import Roll
from mechanics.initiative import Fight, Seat
from mechanics.pools import Reserve
from mechanics.refusal import Refusal
from mechanics.sheet import add_up, without


@dataclass(frozen=True, slots=True)
class Entrant:
    who: Who
    roll: Roll
    seat: Seat


@dataclass(frozen=True, kw_only=True)
class Entered(Event, kind="fight-entered"):
    """Combatants roll initiative: to begin a fight, or to join one."""

    entrants: tuple[Entrant, ...]
    begins: bool

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(entrant.who for entrant in self.entrants)


@dataclass(frozen=True, kw_only=True)
class Left(Event, kind="fight-left"):
    leavers: tuple[Who, ...]

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.leavers


@dataclass(frozen=True, kw_only=True)
class TurnPassed(Event, kind="turn-passed"):
    round: int
    to: Who


@dataclass(frozen=True, kw_only=True)
class FightEnded(Event, kind="fight-ended"):
    rounds: int


class Moment(NamedTuple):
    """A point of a fight, as a button remembers it."""

    fight: int
    round: int
    turn: int


def ongoing(table: Table) -> Fight:
    """The fight, at the next combatant if the one whose turn it was has left the table."""
    if table.fight is None:
        raise Refusal("no-fight")
    present = [each.id for each in combatants(table)]
    if table.fight.turn in present or not present:
        return table.fight
    return table.fight.stepped(1, _able(table))


def combatants(table: Table) -> list[Character]:
    order = table.fight.order if table.fight else []
    seated = [table.characters[id_] for id_ in order if id_ in table.characters]
    return [character for character in seated if not character.is_retired]


def _able(table: Table) -> set[int]:
    """Turns pass over whoever is down, unless everyone is."""
    present = combatants(table)
    if not present:
        raise Refusal("fight-is-empty")
    return {c.id for c in present if not c.sheet.is_down} or {c.id for c in present}


def _on_turn(table: Table) -> Character | None:
    character = table.characters.get(ongoing(table).turn)
    return None if character is None or character.is_retired else character


def fighter(ctx: Context, name: str | None) -> Character:
    """Who acts: the one named, the actor's own combatant on its turn, or their active one."""
    if name is None and ctx.table.fight:
        character = _on_turn(ctx.table)
        is_gms = character is not None and character.owner is None and ctx.is_gm
        if character and (is_gms or character.owner == ctx.actor.id):
            return character
    return names.own(ctx, name)


def at_the_card(ctx: Context) -> Character:
    """Whom a button of the fight's card acts for. For the GM, that is whoever has the turn."""
    current = _on_turn(ctx.table)
    return current if current and ctx.controls(current) else names.own(ctx)


def require_standing(character: Character) -> None:
    if character.sheet.is_down:
        raise Refusal("is-down", name=character.name, game=character.sheet.kind)


def targets(ctx: Context, attacker: Character) -> list[Character]:
    """Whom to offer: the other side first, and last whoever is down."""
    known = combatants(ctx.table) or [c for c in names.known(ctx) if not c.is_absent]
    may_heal = Reserve.MAGIC in attacker.sheet.pools
    return sorted(
        [character for character in known if may_heal or character is not attacker],
        key=lambda c: (
            c is attacker,
            c.sheet.is_down,
            (c.owner is None) == (attacker.owner is None),
        ),
    )


def begin(ctx: Attempt, text: str | None) -> Result:
    ctx.require_gm()
    if ctx.table.fight:
        raise Refusal("fight-ongoing")
    npcs = [each for each in ctx.table.cast if each.owner is None and not each.sheet.is_down]
    characters = names.several(ctx, text) if text else ctx.table.party + npcs
    if not characters:
        raise Refusal("nobody-here")
    fight, entrants = _seat(ctx, Fight(id=ctx.id, turn=0), characters)
    table = appearing(replace(ctx.table, fight=fight), *characters)
    first = next(id_ for id_ in fight.order if id_ in _able(table))
    table = replace(table, fight=replace(fight, turn=first))
    return Result(table, Entered(entrants=entrants, begins=True))


def join(ctx: Attempt, text: str) -> Result:
    ctx.require_gm()
    fight = ongoing(ctx.table)
    characters = [each for each in names.several(ctx, text) if each.id not in fight.seats]
    if not characters:
        raise Refusal("already-fighting")
    fight, entrants = _seat(ctx, fight, characters)
    table = appearing(replace(ctx.table, fight=fight), *characters)
    return Result(table, Entered(entrants=entrants, begins=False))


def _seat(
    ctx: Attempt, fight: Fight, characters: Sequence[Character]
) -> tuple[Fight, tuple[Entrant, ...]]:
    rules, seats, entrants = ctx.table.rules, dict(fight.seats), []
    first_arrival = max((seat.arrival for seat in seats.values()), default=0) + 1
    for arrival, character in enumerate(characters, first_arrival):
        plan = read_roll("iniciativa", System(rules.kind), rules, character.sheet).roll
        roll = plan.thrown(ctx.dice)
        is_npc = character.owner is None
        seats[character.id] = Seat(roll.total, add_up(roll.modifiers), is_npc, arrival)
        entrants.append(Entrant(in_public(character), roll, seats[character.id]))
    return replace(fight, seats=seats), tuple(entrants)


def leave(ctx: Attempt, text: str) -> Result:
    ctx.require_gm()
    fight = ongoing(ctx.table)
    leavers = [each for each in names.several(ctx, text) if each.id in fight.seats]
    gone = [each.id for each in leavers]
    if not leavers:
        raise Refusal("not-fighting")
    staying = {each.id for each in combatants(ctx.table)} - set(gone)
    if not staying:
        raise Refusal("last-combatant")
    if fight.turn not in staying:
        fight = fight.stepped(1, staying & _able(ctx.table) or staying)
    fight = replace(fight, seats=without(fight.seats, *gone))
    return Result(replace(ctx.table, fight=fight), Left(leavers=tuple(map(in_public, leavers))))


def step(ctx: Attempt, by: int, seen: Moment | None = None) -> Result:
    """To the next turn, which its player may ask for too, or with −1 to the one before."""
    fight, able = ongoing(ctx.table), _able(ctx.table)
    if seen and seen != (fight.id, fight.round, fight.turn):
        raise Refusal("turn-moved")
    if by < 0:
        ctx.require_gm()
    elif not ctx.controls(current := ctx.table.characters[fight.turn]):
        raise Refusal("not-your-turn", name=current.name, game=ctx.table.rules.kind)
    fight = fight.stepped(by, able)
    if fight.round < 1:
        raise Refusal("first-turn")
    event = TurnPassed(round=fight.round, to=in_public(ctx.table.characters[fight.turn]))
    return Result(replace(ctx.table, fight=fight), event)


def end(ctx: Attempt) -> Result:
    ctx.require_gm()
    return Result(replace(ctx.table, fight=None), FightEnded(rounds=ongoing(ctx.table).round))

"""A fight: who is in it, and whose turn it is. It informs, and never blocks a roll."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Self

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.events import Event
from bot.core.games import game_of
from bot.core.journal import Action, Story
from bot.core.secrets import gauge_for, reads_sheet
from bot.core.stored import Rules, Sheet
from bot.core.table import Character, Table, Who
from bot.features.rolls import play as rolls
from bot.features.rolls.play import Rolled
from mechanics.initiative import Fight, Seat
from mechanics.pools import Gauge, Reserve
from mechanics.refusal import Refusal
from mechanics.rolls import Intent
from mechanics.sheet import INSANE, add_up, without


class Entered(Event, kind="fight-entered"):
    """Combatants roll initiative, to begin a fight or to join one. Each roll is a child."""

    shares = "entrants"
    entrants: tuple[Who, ...]
    begins: bool

    def without(self, character_id: int) -> Self:
        raise Refusal("undo-no-shares")

    def settled(self, table: Table, story: Story, part: Action) -> Table:
        fight, rolled = table.fight, part.event_as(Rolled)
        assert rolled.who is not None
        if fight is None or rolled.who.id not in fight.seats:
            raise Refusal("roll-closed", name=rolled.who.name)
        seats = {**fight.seats, rolled.who.id: seat_for(rolled, fight.seats[rolled.who.id].arrival)}
        moved = replace(table, fight=replace(fight, seats=seats))
        return moved if fight.played or fight.round > 1 else _at_first_turn(moved)


def seat_for(rolled: Rolled, arrival: int) -> Seat:
    is_npc = rolled.who is not None and rolled.who.owner is None
    return Seat(rolled.roll.total, add_up(rolled.roll.modifiers), is_npc, arrival)


class Left(Event, kind="fight-left"):
    leavers: tuple[Who, ...]

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.leavers


class TurnPassed(Event, kind="turn-passed"):
    round: int
    to: Who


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


@dataclass(frozen=True, slots=True)
class Combatant:
    """As the whole table may know it."""

    who: Who
    initiative: int
    health: Gauge
    conditions: Sequence[str]
    stances: Sequence[str]
    # An NPC's is blank but for its conditions.
    sheet: Sheet


@dataclass(frozen=True, slots=True)
class Lineup:
    fight: Fight
    rules: Rules
    combatants: Sequence[Combatant]
    # The user whose turn it is.
    player: int | None


def lineup(table: Table) -> Lineup:
    fight, game = ongoing(table), game_of(table.rules)

    def seen(character: Character) -> Combatant:
        sheet = character.sheet
        # Permanent madness may come from a secret horror, and changes nothing in a fight.
        conditions = without(sheet.conditions, INSANE)
        return Combatant(
            character.who,
            fight.seats[character.id].initiative,
            gauge_for(table, None, character, sheet.gauge(Reserve.HEALTH)),
            [*conditions.values()],
            game.stances(table, character),
            sheet if reads_sheet(table, None, character) else type(sheet)(conditions=conditions),
        )

    current = _on_turn(table)
    player = table.member(current.owner) if current else None
    user_id = player.user_id if player else None
    return Lineup(fight, table.rules, [*map(seen, combatants(table))], user_id)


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


def unseen(ctx: Context) -> list[Character]:
    """The NPCs that a fight of everyone would give away."""
    _require_peace(ctx)
    return [each for each in _everyone(ctx.table) if each.is_hidden]


def _everyone(table: Table) -> list[Character]:
    return table.party + [c for c in table.cast if c.owner is None and not c.sheet.is_down]


def _require_peace(ctx: Context) -> None:
    ctx.require_gm()
    if ctx.table.fight:
        raise Refusal("fight-ongoing")


def begin(ctx: Attempt, text: str | None, revealing: Collection[int] = ()) -> Result:
    """With no names it takes everyone, but of the NPCs yet to appear only the `revealing`."""
    _require_peace(ctx)
    everyone = [each for each in _everyone(ctx.table) if not each.is_hidden or each.id in revealing]
    characters = names.several(ctx, text) if text else everyone
    if not characters:
        raise Refusal("nobody-here")
    result = _enter(ctx, Fight(id=ctx.id, turn=0), characters)
    return replace(result, table=_at_first_turn(result.table))


def _at_first_turn(table: Table) -> Table:
    assert table.fight is not None
    first = next(id_ for id_ in table.fight.order if id_ in _able(table))
    return replace(table, fight=replace(table.fight, turn=first))


def join(ctx: Attempt, text: str) -> Result:
    ctx.require_gm()
    fight = ongoing(ctx.table)
    characters = [each for each in names.several(ctx, text) if each.id not in fight.seats]
    if not characters:
        raise Refusal("already-fighting")
    return _enter(ctx, fight, characters)


def _enter(ctx: Attempt, fight: Fight, characters: Sequence[Character]) -> Result:
    intent, seats = (
        Intent(game=ctx.table.rules.kind, scores=(ctx.game.initiative,)),
        {**fight.seats},
    )
    children = [
        ctx.child(partial(rolls.roll, character=each, intent=intent)) for each in characters
    ]
    first = max((seat.arrival for seat in seats.values()), default=0) + 1
    for arrival, (character, child) in enumerate(zip(characters, children, strict=True), first):
        assert isinstance(child.event, Rolled)
        seats[character.id] = seat_for(child.event, arrival)
    event = Entered(entrants=tuple(each.who for each in characters), begins=not fight.seats)
    return Result(
        replace(ctx.table, fight=replace(fight, seats=seats)), event, children=(*children,)
    )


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
    return Result(
        replace(ctx.table, fight=fight), Left(leavers=tuple(each.who for each in leavers))
    )


def step(ctx: Attempt, by: int, seen: Moment | None = None) -> Result:
    """To the next turn, which its player may ask for too, or with −1 to the one before."""
    fight, able = ongoing(ctx.table), _able(ctx.table)
    if seen and seen != (fight.id, fight.round, fight.turn):
        raise Refusal("turn-moved")
    if by < 0:
        ctx.require_gm()
    elif not ctx.controls(current := ctx.table.characters[fight.turn]):
        raise Refusal("not-your-turn", name=current.name, game=ctx.table.rules.kind)
    present = {each.id for each in combatants(ctx.table)}
    moved = fight.advanced(able) if by > 0 else fight.rewound(present, able)
    if moved is None:
        raise Refusal("first-turn")
    event = TurnPassed(round=moved.round, to=ctx.table.characters[moved.turn].who)
    return Result(replace(ctx.table, fight=moved), event)


def end(ctx: Attempt) -> Result:
    ctx.require_gm()
    return Result(replace(ctx.table, fight=None), FightEnded(rounds=ongoing(ctx.table).round))

"""A fight: who is in it, and whose turn it is. It informs, and never blocks a roll."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Self

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.events import Event
from bot.core.journal import Action, Story
from bot.core.secrets import gauge_for, reads_sheet
from bot.core.stored import Rules, Sheet
from bot.core.table import Character, Table, Who
from bot.core.view import View
from bot.features.fights import turns
from bot.features.fights.turns import Tick
from bot.features.rolls import play as rolls
from bot.features.rolls.play import Rolled
from bot.features.undo.play import undo
from mechanics.initiative import Fight, Seat
from mechanics.pools import Gauge, Reserve
from mechanics.refusal import Refusal
from mechanics.rolls import Intent
from mechanics.sheet import DEAD, INSANE, add_up, without
from mechanics.states import State


class Entered(Event, kind="fight-entered"):
    """Combatants roll initiative, to begin a fight or to join one. Each roll is a child."""

    shares = "entrants"
    entrants: tuple[Who, ...]
    begins: bool
    # Of the fight's first turn.
    ticks: tuple[Tick, ...] = ()

    def seen(self, view: View) -> Self:
        return replace(self, ticks=tuple(each.seen(view) for each in self.ticks))

    def without(self, character_id: int) -> Self:
        raise Refusal("undo-no-shares")

    def settled(self, table: Table, story: Story, part: Action) -> Table:
        fight, rolled = table.fight, part.event_as(Rolled)
        assert rolled.who is not None
        if fight is None or rolled.who.id not in fight.seats:
            raise Refusal("roll-closed", name=rolled.who.name)
        seats = {**fight.seats, rolled.who.id: seat_for(rolled, fight.seats[rolled.who.id].arrival)}
        moved = replace(table, fight=replace(fight, seats=seats))
        return moved if fight.passed_by or fight.round > 1 else _at_first_turn(moved)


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
    # The combatant whose turn it ended.
    ended: int | None = None
    ticks: tuple[Tick, ...] = ()

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(dict.fromkeys(each.felt.who for each in self.ticks))

    def seen(self, view: View) -> Self:
        return replace(self, ticks=tuple(each.seen(view) for each in self.ticks))


class FightEnded(Event, kind="fight-ended"):
    rounds: int


class Moment(NamedTuple):
    """A point of a fight, as a button remembers it."""

    fight: int
    round: int
    turn: int


def ongoing(table: Table) -> Fight:
    if (fight := table.ongoing) is None:
        raise Refusal("no-fight")
    return fight


@dataclass(frozen=True, slots=True)
class Combatant:
    """As the whole table may know it."""

    who: Who
    initiative: int
    health: Gauge
    conditions: Sequence[State]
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
    fight = ongoing(table)

    def seen(character: Character) -> Combatant:
        sheet = character.sheet
        # Permanent madness may come from a secret horror, and changes nothing in a fight.
        conditions = without(sheet.conditions, INSANE)
        return Combatant(
            character.who,
            fight.seats[character.id].initiative,
            gauge_for(table, None, character, sheet.gauge(Reserve.HEALTH)),
            [*conditions.values()],
            sheet if reads_sheet(table, None, character) else type(sheet)(conditions=conditions),
        )

    current = _on_turn(table)
    player = table.member(current.owner) if current else None
    user_id = player.user_id if player else None
    return Lineup(fight, table.rules, [*map(seen, table.combatants)], user_id)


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
    if DEAD in character.sheet.conditions:
        raise Refusal("is-dead", name=character.name, game=character.sheet.kind)
    if character.sheet.is_down:
        raise Refusal("is-down", name=character.name, game=character.sheet.kind)


def targets(ctx: Context, attacker: Character, is_friendly: bool = False) -> list[Character]:
    """Whom to offer: for a blow, foes first and the fallen last; for help, friends first."""
    known = ctx.table.combatants or [c for c in names.known(ctx) if not c.is_absent]
    return sorted(
        [character for character in known if is_friendly or character.id != attacker.id],
        key=lambda c: (
            c.sheet.is_down and not is_friendly,
            ((c.owner is None) == (attacker.owner is None)) != is_friendly,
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
    table = _at_first_turn(result.table)
    table, ticks = turns.begin(table, ongoing(table).turn, ctx.dice)
    assert isinstance(result.event, Entered)
    return replace(result, table=table, event=replace(result.event, ticks=(*ticks,)))


def _at_first_turn(table: Table) -> Table:
    assert table.fight is not None
    first = next(id_ for id_ in table.fight.order if id_ in table.able)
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
    staying = {each.id for each in ctx.table.combatants} - set(gone)
    if not staying:
        raise Refusal("last-combatant")
    if fight.turn not in staying:
        fight = fight.stepped(1, staying & ctx.table.able or staying)
    fight = replace(fight, seats=without(fight.seats, *gone))
    table = turns.after_fight(replace(ctx.table, fight=fight), leavers)
    return Result(table, Left(leavers=tuple(each.who for each in leavers)))


def _current(ctx: Context, seen: Moment | None) -> Fight:
    fight = ongoing(ctx.table)
    if not ctx.table.combatants:
        raise Refusal("fight-is-empty")
    if seen and seen != (fight.id, fight.round, fight.turn):
        raise Refusal("turn-moved")
    return fight


def advance(ctx: Attempt, seen: Moment | None = None) -> Result:
    """To the next turn that is played. Whoever has the turn may ask for it too."""
    fight = _current(ctx, seen)
    if not ctx.controls(current := ctx.table.characters[fight.turn]):
        raise Refusal("not-your-turn", name=current.name, game=ctx.table.rules.kind)
    table, moved, ticks = turns.to_next(ctx.table, fight, ctx.dice)
    to = table.characters[moved.turn].who
    event = TurnPassed(round=moved.round, to=to, ended=fight.turn, ticks=(*ticks,))
    return Result(replace(table, fight=replace(moved, passed_by=ctx.id)), event)


def go_back(ctx: Attempt, seen: Moment | None = None) -> Result:
    """Undoes the change of turn or, where that leads to nobody, goes by the order."""
    ctx.require_gm()
    fight = _current(ctx, seen)
    last = ctx.entry.event if ctx.about and ctx.entry.id == fight.passed_by else None
    if isinstance(last, TurnPassed) and last.ended in [each.id for each in ctx.table.combatants]:
        return undo(ctx)
    moved = fight.stepped(-1, ctx.table.able)
    if moved.round < 1:
        raise Refusal("first-turn")
    back = ctx.table.characters[moved.turn]
    # That turn has had all that its beginning brings.
    table = ctx.table.with_sheet(back, back.sheet.with_each_state(lambda s: s.given(True)))
    return Result(replace(table, fight=moved), TurnPassed(round=moved.round, to=back.who))


def end(ctx: Attempt) -> Result:
    ctx.require_gm()
    event = FightEnded(rounds=ongoing(ctx.table).round)
    return Result(turns.after_fight(replace(ctx.table, fight=None), ctx.table.combatants), event)

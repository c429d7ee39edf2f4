"""A fight: who is in it, and whose turn it is. It informs, and never blocks a roll."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Self

from bot.core import names
from bot.core.context import Attempt, Context, Result, UseCase
from bot.core.events import Event
from bot.core.journal import Action, Story
from bot.core.recording import SEQUELS
from bot.core.table import Character, Table, Who
from bot.core.view import View
from bot.features.amendments.undo.play import undo
from bot.features.combat.attacks.fighters import on_turn
from bot.features.combat.fights import turns
from bot.features.combat.fights.turns import Tick, Ticking
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.play import Rolled
from mechanics.initiative import Fight, Seat
from mechanics.refusal import Refusal
from mechanics.rolls import Intent
from mechanics.sheet import add_up, without


class Entered(Event, kind="fight-entered"):
    """Combatants roll initiative, to begin a fight or to join one. Each roll is a child."""

    shares_field = "entrants"
    entrants: tuple[Who, ...]
    begins: bool
    # Of the fight's first turn.
    ticks: tuple[Tick, ...] = ()
    # Those that it left out, for being in another fight.
    busy: tuple[Who, ...] = ()

    def redacted_for(self, view: View) -> Self:
        return replace(self, ticks=tuple(each.seen(view) for each in self.ticks))

    def without_share(self, character_id: int) -> Self:
        raise Refusal("undo-no-shares")

    def after_joined_roll_changes(self, table: Table, story: Story, part: Action) -> Table:
        rolled = part.event_as(Rolled)
        assert rolled.who is not None
        if (fight := table.fight_of(rolled.who.id)) is None:
            raise Refusal("roll-closed", name=rolled.who.name)
        seats = {**fight.seats, rolled.who.id: seat_for(rolled, fight.seats[rolled.who.id].arrival)}
        moved = replace(fight, seats=seats)
        if not (fight.passed_by or fight.round > 1):
            return table.with_fight(_at_first_turn(table, moved))
        # The round would go on from the new place, and so repeat the turns that it jumped.
        if fight.turn == rolled.who.id and moved.order != fight.order:
            raise Refusal("initiative-in-turn")
        return table.with_fight(moved)


def seat_for(rolled: Rolled, arrival: int) -> Seat:
    is_npc = rolled.who is not None and rolled.who.owner is None
    return Seat(rolled.roll.total, add_up(rolled.roll.modifiers), is_npc, arrival)


class Left(Ticking, kind="fight-left"):
    leavers: tuple[Who, ...]

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.leavers

    @property
    def named_characters(self) -> tuple[Who, ...]:
        return *self.leavers, *(each.felt.who for each in self.ticks)


class TurnPassed(Ticking, kind="turn-passed"):
    round: int
    to: Who
    # The combatant whose turn it ended.
    ended: int | None = None


class FightEnded(Event, kind="fight-ended"):
    rounds: int
    ends_states: bool = False


class Moment(NamedTuple):
    """A point of a fight, as a button remembers it."""

    fight: int
    round: int
    place: int


def ongoing(ctx: Context, seen: Moment | None = None) -> Fight:
    """The fight that a button was for, or else the one that is here."""
    table = ctx.table
    scenes = [scene for scene, fight in table.fights.items() if seen and fight.id == seen.fight]
    if (fight := table.fight_in(scenes[0]) if scenes else ctx.fight) is None:
        raise Refusal("no-fight-here" if table.fights else "no-fight")
    return fight


def unseen(ctx: Context) -> list[Character]:
    """The NPCs that a fight of everyone would give away."""
    _require_peace(ctx)
    return [each for each in _everyone(ctx) if each.is_hidden]


def _everyone(ctx: Context) -> list[Character]:
    """An NPC that has yet to appear is in no scene, and so may be in any."""
    here = {each.id for each in ctx.table.in_scene(ctx.scene)}
    npcs = [
        c for c in ctx.table.all_characters if c.owner is None and (c.is_hidden or c.id in here)
    ]
    return ctx.party + [each for each in npcs if not each.sheet.is_down]


def _require_peace(ctx: Context) -> None:
    ctx.require_gm()
    if ctx.fight:
        raise Refusal("fight-ongoing")


def begin(ctx: Attempt, named: Sequence[Character], revealing: Collection[int] = ()) -> Result:
    """With no names it takes everyone, but of the NPCs yet to appear only the `revealing`."""
    _require_peace(ctx)
    everyone = [each for each in _everyone(ctx) if not each.is_hidden or each.id in revealing]
    busy = () if named else tuple(each.who for each in everyone if ctx.table.fight_of(each.id))
    characters = named or [c for c in everyone if c.who not in busy]
    if not characters or (ctx.table.party and not (named or ctx.party)):
        raise Refusal("fighting-elsewhere", name=busy[0].name) if busy else names.nobody_here(ctx)
    result, fight = _enter(ctx, Fight(id=ctx.id, scene=ctx.scene, turn=0), characters)
    table, fight, ticks = turns.begin(result.table, _at_first_turn(result.table, fight), ctx.dice)
    assert isinstance(result.event, Entered)
    event = replace(result.event, ticks=(*ticks,), busy=busy)
    return replace(result, table=table.with_fight(fight), event=event)


def _at_first_turn(table: Table, fight: Fight) -> Fight:
    able = table.able_combatant_ids(fight)
    waiting = [each for each in fight.places if abs(each) in able and each not in fight.forfeited]
    return fight.at(waiting[0]) if waiting else fight


def _hand_over(before: Table, after: Table, is_undo: bool) -> UseCase | None:
    """Return the use case that begins a turn which an action left to someone, if one is needed.

    That happens when a combatant leaves the table, or luck puts another first.
    """
    for scene in before.fights.keys() & after.fights.keys():
        was, fight = before.fight_in(scene), after.fight_in(scene)
        if not (was and fight) or fight.turn in (was.turn, fight.begun):
            continue
        # An undo leaves things as they were, unless it takes away whoever had the turn.
        if is_undo and was.turn in [each.id for each in after.combatants(fight)]:
            continue
        combatant = on_turn(after, fight)
        if combatant and any(each.is_due for each in combatant.sheet.conditions.values()):
            return partial(_begin_turn, fight)
    return None


def _begin_turn(fight: Fight, ctx: Attempt) -> Result:
    table, fight, ticks = turns.begin(ctx.table, fight, ctx.dice)
    to = table.characters[fight.turn].who
    return Result(table.with_fight(fight), TurnPassed(round=fight.round, to=to, ticks=(*ticks,)))


SEQUELS.append(_hand_over)


def join(ctx: Attempt, named: Sequence[Character]) -> Result:
    ctx.require_gm()
    fight = ongoing(ctx)
    characters = [each for each in named if each.id not in fight.seats]
    if not characters:
        raise Refusal("already-fighting")
    return _enter(ctx, fight, characters)[0]


def _enter(ctx: Attempt, fight: Fight, characters: Sequence[Character]) -> tuple[Result, Fight]:
    """Whoever fights in a scene is in it."""
    for busy in [each for each in characters if ctx.table.fight_of(each.id)]:
        raise Refusal("fighting-elsewhere", name=busy.name)
    intent = Intent(game=ctx.table.rules.kind, scores=(ctx.game.require_combat().initiative,))
    seats = {**fight.seats}
    children = [
        ctx.roll_child(partial(rolls.roll, character=each, intent=intent)) for each in characters
    ]
    first = max((seat.arrival for seat in seats.values()), default=0) + 1
    for arrival, (character, child) in enumerate(zip(characters, children, strict=True), first):
        assert isinstance(child.event, Rolled)
        seats[character.id] = seat_for(child.event, arrival)
    event = Entered(entrants=tuple(each.who for each in characters), begins=not fight.seats)
    fight = replace(fight, seats=seats)
    table = ctx.table.with_characters(
        *(c.with_scene(fight.scene) for c in characters if fight.scene)
    )
    return Result(table.with_fight(fight), event, children=(*children,)), fight


def leave(ctx: Attempt, named: Sequence[Character]) -> Result:
    ctx.require_gm()
    fight = ongoing(ctx)
    leavers = [each for each in named if each.id in fight.seats]
    gone = [each.id for each in leavers]
    if not leavers:
        raise Refusal("not-fighting")
    staying = {each.id for each in ctx.table.combatants(fight)} - set(gone)
    if not staying:
        raise Refusal("last-combatant")
    passes_turn = fight.turn not in staying
    if passes_turn:
        fight = fight.following(staying & ctx.table.able_combatant_ids(fight) or staying)
    fight = replace(fight, seats=without(fight.seats, *gone), seconds=without(fight.seconds, *gone))
    table = turns.after_fight(ctx.table, leavers)
    ticks: list[Tick] = []
    if passes_turn:
        table, fight, ticks = turns.begin(table, fight, ctx.dice)
    event = Left(leavers=tuple(each.who for each in leavers), ticks=(*ticks,))
    return Result(table.with_fight(fight), event)


def _current(ctx: Context, seen: Moment | None) -> Fight:
    fight = ongoing(ctx, seen)
    if not ctx.table.combatants(fight):
        raise Refusal("fight-is-empty")
    if seen and seen != (fight.id, fight.round, fight.place):
        raise Refusal("turn-moved")
    return fight


def ending(ctx: Context, seen: Moment | None) -> Fight:
    """The fight, if the actor may end its turn. Whoever has the turn may, besides the GM."""
    fight = _current(ctx, seen)
    if not ctx.controls(current := ctx.table.characters[fight.turn]):
        raise Refusal("not-your-turn", name=current.name, game=ctx.table.rules.kind)
    return fight


def advance(ctx: Attempt, seen: Moment | None = None) -> Result:
    """To the next turn that is played."""
    fight = ending(ctx, seen)
    table, moved, ticks = turns.to_next(ctx.table, fight, ctx.dice)
    to = table.characters[moved.turn].who
    event = TurnPassed(round=moved.round, to=to, ended=fight.turn, ticks=(*ticks,))
    return Result(table.with_fight(replace(moved, passed_by=ctx.id)), event)


def go_back(ctx: Attempt, seen: Moment | None = None) -> Result:
    """Undoes the change of turn or, where that leads to nobody, goes by the order."""
    ctx.require_gm()
    fight = _current(ctx, seen)
    last = ctx.entry.event if ctx.about and ctx.entry.id == fight.passed_by else None
    present = [each.id for each in ctx.table.combatants(fight)]
    if isinstance(last, TurnPassed) and last.ended in present:
        return undo(ctx)
    moved = fight.stepped(-1, ctx.table.able_combatant_ids(fight))
    if moved.round < 1:
        raise Refusal("first-turn")
    back = ctx.table.characters[moved.turn]
    # That turn has had all that its beginning brings.
    table = ctx.table.with_sheet(back, back.sheet.with_each_state(lambda s: s.given(True)))
    return Result(table.with_fight(moved), TurnPassed(round=moved.round, to=back.who))


def end(ctx: Attempt) -> Result:
    ctx.require_gm()
    fight = ongoing(ctx)
    table = replace(ctx.table, fights=without(ctx.table.fights, fight.scene))
    leavers = table.combatants(fight)
    states = [s for each in leavers for s in each.sheet.conditions.values()]
    event = FightEnded(rounds=fight.round, ends_states=any(not s.after_fight() for s in states))
    return Result(turns.after_fight(table, leavers), event)

"""Start a fight, change who is in it, and end it. It never blocks a roll."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Self

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.events import SharedEvent
from bot.core.game_parts import require_fights
from bot.core.games import game_of
from bot.core.journal import Action, Joinable, Story
from bot.core.table import Character, Table, Who
from bot.features.combat.fights.turns import Ticking, Turns
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.play import Rolled
from bot.features.resources.effects.uses import restored
from bot.features.resources.loot.play import HasLoot, with_loot_of
from bot.text.line import key
from bot.text.words import word_set
from mechanics.initiative import Fight, Seat
from mechanics.pools import Period
from mechanics.refusal import Refusal
from mechanics.rolls import Intent
from mechanics.sheet import add_up, without
from mechanics.states import State


class Entered(SharedEvent, Ticking, Joinable, kind="fight-entered"):
    """Combatants roll initiative, to begin a fight or to join one. Each roll is a child."""

    shares_field = "entrants"
    entrants: tuple[Who, ...]
    begins: bool
    # Those that it left out, for being in another fight.
    busy: tuple[Who, ...] = ()
    # Whether its command named an encounter of the library.
    is_encounter: bool = False

    @property
    def has_secret_command(self) -> bool:
        return self.is_encounter

    def without_share(self, character_id: int) -> Self:
        raise Refusal("undo-no-shares")

    def after_joined_roll_changes(self, table: Table, story: Story, part: Action) -> Table:
        """Move a combatant in the order, after luck or a correction changes their initiative."""
        rolled = part.event_as(Rolled)
        who = rolled.subjects[0]
        fight = table.fight_of(who.id)
        if fight is None:
            raise Refusal("roll-closed", name=who.name)

        seat = seat_for(rolled, fight.seats[who.id].arrival)
        moved = replace(fight, seats={**fight.seats, who.id: seat})
        if fight.round == 1 and not fight.passed_by:
            moved = moved.at_first_turn(table.able_combatant_ids(moved))
        elif fight.turn == who.id and moved.order != fight.order:
            # The round would go on from the new place, and so repeat the turns that it jumped.
            raise Refusal("initiative-in-turn")
        return table.with_fight(moved)


class Left(Ticking, kind="fight-left"):
    leavers: tuple[Who, ...]

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.leavers

    @property
    def named_characters(self) -> tuple[Who, ...]:
        return *self.leavers, *super().subjects


class TurnPassed(Ticking, kind="turn-passed"):
    round: int
    to: Who
    # The id of the combatant whose turn it ended.
    ended: int | None = None


class FightEnded(HasLoot, kind="fight-ended"):
    rounds: int
    # Whether any state ended with it.
    ends_states: bool = False
    # Whether the players' side won. None unless exactly one side was left standing.
    is_won: bool | None = None


class Moment(NamedTuple):
    """A point of a fight, as a button remembers it."""

    fight: int
    round: int
    place: int


def seat_for(initiative: Rolled, arrival: int) -> Seat:
    """Return the seat that an initiative roll earns."""
    roll = initiative.roll
    return Seat(roll.total, add_up(roll.modifiers), initiative.subjects[0].owner is None, arrival)


def current_fight(ctx: Context, moment: Moment | None = None) -> Fight:
    """Return the fight that a button was for, or else the one that is here."""
    fight = (moment and fight_by_id(ctx.table, moment.fight)) or ctx.fight
    if fight is None:
        raise Refusal("no-fight-here" if ctx.table.fights else "no-fight")
    return fight


def fight_by_id(table: Table, fight_id: int) -> Fight | None:
    """Return a fight, or None if it has ended."""
    for scene, fight in table.fights.items():
        if fight.id == fight_id:
            return table.fight_in(scene)
    return None


def hidden_npcs(ctx: Context) -> list[Character]:
    """Return the NPCs that a fight of everyone would give away."""
    return [character for character in _candidates(ctx) if character.is_hidden]


def _candidates(ctx: Context) -> list[Character]:
    """Return everyone who could be in a new fight. Refuse if the actor cannot start one here."""
    ctx.require_gm()
    if ctx.fight:
        raise Refusal("fight-ongoing")
    # An NPC that has yet to appear is in no scene, and so may be in any.
    here = {character.id for character in ctx.table.in_scene(ctx.scene)}
    return ctx.party + [
        each
        for each in ctx.table.all_characters
        if each.owner is None and (each.is_hidden or each.id in here) and not each.sheet.is_down
    ]


def begin(ctx: Attempt, named: Sequence[Character], revealing: Collection[int] = ()) -> Result:
    """Start a fight. With no names it takes everyone, but of hidden NPCs only the `revealing`."""
    candidates = [each for each in _candidates(ctx) if not each.is_hidden or each.id in revealing]
    fight = Fight(id=ctx.id, scene=ctx.scene, turn=0)
    if named:
        return _enter(ctx, fight, named)

    busy = tuple(character.who for character in candidates if ctx.table.fight_of(character.id))
    free = [character for character in candidates if character.who not in busy]
    if not free or (ctx.table.party and not ctx.party):
        raise Refusal("fighting-elsewhere", name=busy[0].name) if busy else names.nobody_here(ctx)
    return _enter(ctx, fight, free, busy)


def join(ctx: Attempt, named: Sequence[Character]) -> Result:
    """Add combatants to the fight that is here."""
    ctx.require_gm()
    fight = current_fight(ctx)
    entrants = [character for character in named if character.id not in fight.seats]
    if not entrants:
        raise Refusal("already-fighting")
    return _enter(ctx, fight, entrants)


def _enter(
    ctx: Attempt, fight: Fight, entrants: Sequence[Character], busy: tuple[Who, ...] = ()
) -> Result:
    """Roll the entrants' initiative and seat them. If the fight is new, begin its first turn."""
    for entrant in entrants:
        if ctx.table.fight_of(entrant.id):
            raise Refusal("fighting-elsewhere", name=entrant.name)

    intent = Intent(game=ctx.table.rules.kind, scores=(require_fights(ctx.game).initiative,))
    children = tuple(
        ctx.roll_child(partial(rolls.roll, character=each, intent=intent)) for each in entrants
    )
    seats = dict(fight.seats)
    last_arrival = max((seat.arrival for seat in seats.values()), default=0)
    for arrival, child in enumerate(children, last_arrival + 1):
        assert isinstance(child.event, Rolled)
        seats[child.event.subjects[0].id] = seat_for(child.event, arrival)

    # Whoever fights in a scene is in it.
    arrived = [each.with_scene(fight.scene) if fight.scene else each for each in entrants]
    arrived = [restored(ctx.game, each, Period.FIGHT) for each in arrived]
    turns = Turns(ctx, ctx.table.with_characters(*arrived), replace(fight, seats=seats))
    if not fight.seats:
        turns.fight = turns.fight.at_first_turn(turns.table.able_combatant_ids(turns.fight))
        turns.begin()
    event = Entered(entrants=tuple(c.who for c in entrants), begins=not fight.seats, busy=busy)
    return replace(turns.result(event), children=children)


def leave(ctx: Attempt, named: Sequence[Character]) -> Result:
    """Take combatants out of the fight. If one had the turn, the next one's begins."""
    ctx.require_gm()
    fight = current_fight(ctx)
    leavers = [character for character in named if character.id in fight.seats]
    if not leavers:
        raise Refusal("not-fighting")
    gone = [character.id for character in leavers]
    staying = {character.id for character in ctx.table.combatants(fight)}.difference(gone)
    if not staying:
        raise Refusal("last-combatant")

    passes_turn = fight.turn not in staying
    if passes_turn:
        able = staying & ctx.table.able_combatant_ids(fight)
        fight = fight.at_next_turn(able or staying)
    fight = replace(fight, seats=without(fight.seats, *gone), seconds=without(fight.seconds, *gone))
    turns = Turns(ctx, _out_of_fight(ctx.table, leavers), fight)
    if passes_turn:
        turns.begin()
    return turns.result(Left(leavers=tuple(character.who for character in leavers)))


def end(ctx: Attempt) -> Result:
    """End the fight that is here, and the states that last no longer. Offer the GM its loot."""
    ctx.require_gm()
    fight = current_fight(ctx)
    combatants = ctx.table.combatants(fight)
    sheets = [character.sheet.without_secret_states() for character in combatants]
    states = [state for sheet in sheets for state in sheet.conditions.values()]
    event = FightEnded(rounds=fight.round, ends_states=not all(map(_after_fight, states)))
    event = replace(event, is_won=is_won_by_players(combatants))
    table = replace(ctx.table, fights=without(ctx.table.fights, fight.scene))
    fallen = [each for each in combatants if each.sheet.is_down and not each.is_with_players]
    return Result(_out_of_fight(table, combatants), with_loot_of(ctx, event, fallen))


def is_won_by_players(combatants: Sequence[Character]) -> bool | None:
    """Return whether the players' side is the one left standing, or None if neither is alone."""
    sides = {each.is_with_players for each in combatants}
    standing = {each.is_with_players for each in combatants if not each.sheet.is_down}
    return standing.pop() if len(standing) == 1 and len(sides) == 2 else None


def _after_fight(state: State) -> State | None:
    """Return a state as a fight leaves it. Nobody stays on the ground, though no end was typed."""
    if state.ends is None and key(state.name) in word_set("state.of-fights"):
        return None
    return state.after_fight()


def _out_of_fight(table: Table, leavers: Iterable[Character]) -> Table:
    for character in leavers:
        after = replace(character, sheet=character.sheet.with_each_state(_after_fight))
        table = table.with_characters(restored(game_of(table.rules), after, Period.FIGHT))
    return table

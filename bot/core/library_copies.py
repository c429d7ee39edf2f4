"""Copy the library's things and states, so that no later edit there reaches a sheet."""

from dataclasses import replace

from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf, find
from bot.core.stored import adapter
from bot.text.names import state_key
from mechanics.effects import Effect
from mechanics.states import State
from mechanics.things import Thing


def find_thing(game: AnyGame, name: str) -> Thing | None:
    """Return a copy of the library's thing of a name, or None if it has none."""
    entry = find(game.library, Shelf.THING, name)
    return library_thing(entry, game) if entry else None


def library_thing(entry: Definition, game: AnyGame) -> Thing:
    """Return a copy of an entry's thing, whose states do what the library now says."""
    thing: Thing = adapter(game.thing_type).validate_json(entry.settled().built)
    if thing.effect is None:
        return thing
    return replace(thing, effect=with_library_states(thing.effect, game))


def with_library_states(effect: Effect, game: AnyGame) -> Effect:
    """Return an effect in which each state has what the library says and the effect does not."""
    states = [_completed(state, game) for state in effect.gains.values()]
    return replace(effect, gains={state_key(state.name): state for state in states})


def _completed(typed: State, game: AnyGame) -> State:
    entry = find(game.library, Shelf.STATE, typed.name)
    if entry is None:
        return typed
    defined: State = adapter(State).validate_json(entry.settled().built)
    lasting = typed if typed.ends else defined
    return State(
        defined.name,
        {**defined.modifiers, **typed.modifiers},
        each_turn={**defined.each_turn, **typed.each_turn},
        loses_turn=defined.loses_turn or typed.loses_turn,
        ends=lasting.ends,
        turns=lasting.turns,
        turn_dice=lasting.turn_dice,
        damage=typed.damage or defined.damage,
        bars_magic=defined.bars_magic or typed.bars_magic,
        is_secret=defined.is_secret or typed.is_secret,
    )

"""Give the states of an effect what the library says of them."""

from dataclasses import replace

from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf, find, resembling
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Names
from bot.reading.effects import effect_of
from bot.reading.library import entry_reading
from bot.reading.states import STATE, state_of
from bot.reading.thing_names import is_settled, quoted
from bot.text.names import state_key
from mechanics.effects import Effect
from mechanics.refusal import Fix, Refusal
from mechanics.states import State


def defined_effect(reading: Reading, game: AnyGame, names: Names) -> Effect:
    """Return the effect that a reading describes, with the library's terms for its states."""
    effect = effect_of(reading)
    for term in reading.all("gain"):
        if len(term.value.terms) == 1:
            check_state_slip(reading, term.value.terms[0], game)
    states = [_defined(each, game, names) for each in effect.gains.values()]
    return replace(effect, gains={state_key(each.name): each for each in states})


def library_state(entry: Definition, names: Names) -> State:
    """Return the state that an entry of the library defines."""
    with entry_reading(entry, STATE, names) as reading:
        return state_of(reading)


def _defined(typed: State, game: AnyGame, names: Names) -> State:
    entry = find(game.library, Shelf.STATE, typed.name)
    if entry is None:
        return typed
    own = library_state(entry, names)
    return replace(
        own,
        modifiers={**own.modifiers, **typed.modifiers},
        each_turn={**own.each_turn, **typed.each_turn},
        loses_turn=own.loses_turn or typed.loses_turn,
        ends=typed.ends or own.ends,
        turns=typed.turns if typed.ends else own.turns,
    )


def check_state_slip(reading: Reading, term: Term, game: AnyGame) -> None:
    """Ask about a name that is nearly a state of the library's, and would go without its terms."""
    name = term["name"]
    if is_settled(reading, term) or find(game.library, Shelf.STATE, name):
        return
    if near := resembling(game.library, [Shelf.STATE], name):
        span = term.end - len(Line.of(name).tokens), term.end
        fixes = [Fix(_respelt(reading, span, each), "spelling", each) for each in near[:2]]
        fixes.append(Fix(_respelt(reading, span, quoted(name)), "name", name))
        raise Refusal("library-slip-state", text=name, likely=near[0], fixes=fixes)


def _respelt(reading: Reading, span: tuple[int, int], name: str) -> str:
    """Return the line with another name, which stays as close to its sign as it was."""
    typed, tokens = reading.line.typed, reading.line.tokens
    return typed[: tokens[span[0]].start] + name + typed[tokens[span[1] - 1].end :]

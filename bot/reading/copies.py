"""Give the states of an effect what the library says of them."""

from dataclasses import replace

from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf, find
from bot.grammar.spelling import near_spellings
from bot.grammar.terms import Reading, Term
from bot.grammar.vocabulary import Names
from bot.grammar.writing import spell
from bot.reading.effects import EFFECT, effect_of, effect_terms
from bot.reading.library import entry_reading
from bot.reading.near_entries import resembling
from bot.reading.states import STATE, state_of
from bot.reading.thing_names import check_slip, is_known_state, is_settled, known_start
from bot.text.line import key
from bot.text.names import state_key
from bot.text.words import codes
from mechanics.effects import Effect
from mechanics.refusal import Fix, Refusal
from mechanics.states import State

# As it is written out, so that a sheet's file can hold it.
MAX_EFFECT_LENGTH = 250
# A name this short is one slip away from too many others.
_SHORT_NAME = 3


def defined_effect(reading: Reading, game: AnyGame, names: Names) -> Effect:
    """Return the effect that a reading describes, with the library's terms for its states."""
    effect = effect_of(reading)
    for term in reading.all("gain"):
        _check_unquoted(reading, term, game, names)
    _check_slips(reading, game, names)
    states = [_defined(each, game, names) for each in effect.gains.values()]
    effect = replace(effect, gains={state_key(each.name): each for each in states})
    length = len(spell(EFFECT, effect_terms(effect), names))
    if length > MAX_EFFECT_LENGTH:
        raise Refusal("line-too-long", limit=MAX_EFFECT_LENGTH, length=length)
    return effect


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


def _check_slips(reading: Reading, game: AnyGame, names: Names) -> None:
    """Ask about `estado +envenenado` and `vdia +3`, which would not do what they seem to."""
    labels = [term.value.terms[0] for term in reading.all("gain") if len(term.value.terms) == 1]
    for term in [*labels, *reading.all("lift")]:
        name = term.value
        if not (is_known_state(name, names) or find(game.library, Shelf.STATE, name)):
            check_slip(reading, term, resembling(game.library, [Shelf.STATE], name))
    pools = [spelling for spelling in codes("effect.pools") if len(spelling) > _SHORT_NAME]
    for term in reading.all("stock"):
        if not known_start(term["name"], names):
            check_slip(reading, term, near_spellings(key(term["name"]), pools))


def _check_unquoted(reading: Reading, term: Term, game: AnyGame, names: Names) -> None:
    """Ask about `estado +"veneno"`, whose quotes may be meant to leave out the library's terms."""
    name = term.value.value("name")
    is_quoted = term.end and len(term.value.terms) == 1 and is_settled(reading, term)
    if is_quoted and is_known_state(name, names) and find(game.library, Shelf.STATE, name):
        fix = Fix(reading.replacing(term, spell(EFFECT, [term], names)), "spelling", name)
        raise Refusal("state-is-defined", name=name, fixes=[fix])

"""Give the states of an effect what the library says of them."""

from dataclasses import replace

from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf, find
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Names
from bot.grammar.words import word_set
from bot.grammar.writing import spell
from bot.reading.effects import EFFECT, effect_of, effect_terms
from bot.reading.library import entry_reading
from bot.reading.near_entries import resembling
from bot.reading.states import STATE, state_of
from bot.reading.thing_names import is_settled, quoted, respelt
from bot.text.line import key
from bot.text.names import state_key
from mechanics.effects import Effect
from mechanics.refusal import Fix, Refusal
from mechanics.states import State

# As it is written out, so that a sheet's file can hold it.
MAX_EFFECT_LENGTH = 250


def defined_effect(reading: Reading, game: AnyGame, names: Names) -> Effect:
    """Return the effect that a reading describes, with the library's terms for its states."""
    effect = effect_of(reading)
    for term in reading.all("lift"):
        _check_one_state(reading, term, "-", game)
    labels = []
    for term in reading.all("gain"):
        if len(term.value.terms) == 1:
            _check_one_state(reading, term.value.terms[0], "+", game)
            check_state_slip(reading, term.value.terms[0], game)
            # A name that is typed in quotes, and alone, is only that name.
            if term.end and is_settled(reading, term):
                labels.append(term.value.value("name"))
    states = [s if s.name in labels else _defined(s, game, names) for s in effect.gains.values()]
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


def _check_one_state(reading: Reading, term: Term, sign: str, game: AnyGame) -> None:
    """Ask about `estado -veneno y ceguera`, which may name one state or two."""
    name = Line.of(term["name"])
    if not _is_new(reading, term, game):
        return
    for at, token in enumerate(name.tokens):
        if at and token.text in word_set("common.separators"):
            both = f"{name.text(0, at)}, {sign}{name.text(at + 1, len(name.tokens))}"
            fixes = [Fix(respelt(reading, term, both), "spelling", both), _as_named(reading, term)]
            raise Refusal("one-or-two-things", text=name.typed, fixes=fixes)


def check_state_slip(reading: Reading, term: Term, game: AnyGame) -> None:
    """Ask about a name that is nearly a state of the library's, and would go without its terms."""
    name = term["name"]
    if _is_new(reading, term, game) and (near := resembling(game.library, [Shelf.STATE], name)):
        fixes = [Fix(respelt(reading, term, each), "spelling", each) for each in near[:2]]
        if key(name).startswith(f"{key(near[0])} "):
            # In `estado +veneno por la araña`, a reason has run on from the name.
            rest = len(Line.of(name).tokens) - len(Line.of(near[0]).tokens)
            fixes = [Fix(reading.line.commenting(term.end - rest, term.end), "comment")]
        fixes.append(_as_named(reading, term))
        raise Refusal("library-slip-state", text=name, likely=near[0], fixes=fixes)


def _is_new(reading: Reading, term: Term, game: AnyGame) -> bool:
    return not (is_settled(reading, term) or find(game.library, Shelf.STATE, term["name"]))


def _as_named(reading: Reading, term: Term) -> Fix:
    return Fix(respelt(reading, term, quoted(term["name"])), "name", term["name"])

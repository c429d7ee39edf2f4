"""Each shelf of the library: the grammar of its entries, and what one of them defines."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import ClassVar

from bot.core.adventures import StepKind
from bot.core.context import Context
from bot.core.games import AnyGame, default_game
from bot.core.library import Library, Shelf
from bot.core.random_tables import Rows
from bot.core.registry import part_of
from bot.core.stored import Sheet
from bot.core.validity import check_sheet
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.terms import Reading
from bot.reading import sheets, things
from bot.reading.encounters import ENCOUNTER, members_of
from bot.reading.prices import NO_PRICE, PRICE, price_slots
from bot.reading.states import STATE_ENTRY, state_of
from bot.text.names import state_key
from mechanics.effects import Effect

_EVERY_GAME = (Shelf.NPC, Shelf.THING, Shelf.STATE, Shelf.TABLE, Shelf.ENCOUNTER)
_NOTES = Slot("library.notes")
_NOT_SECRET = Slot("library.not-secret", refused=True)
# The shelves whose entries an entry may name.
_RESTS_ON = {
    Shelf.THING: {Shelf.STATE},
    Shelf.TRIBE: {Shelf.THING, Shelf.STATE},
    Shelf.PROFESSION: {Shelf.THING, Shelf.STATE},
    Shelf.NPC: {Shelf.THING, Shelf.STATE, Shelf.TRIBE, Shelf.PROFESSION, Shelf.FEAT},
}
_RESTS_ON[Shelf.ENCOUNTER] = {Shelf.NPC, *_RESTS_ON[Shelf.NPC]}
_RESTS_ON[Shelf.ADVENTURE] = _RESTS_ON[Shelf.SCENE] = {each for each in Shelf if not each.has_steps}
# An entry only names those of the shelves before its own.
IN_ORDER = sorted(Shelf, key=lambda shelf: len(_RESTS_ON.get(shelf, ())))


@dataclass(frozen=True, slots=True)
class Meaning:
    """What an entry defines: a blank sheet with it or, if no sheet holds it, its dice."""

    name: str
    sheet: Sheet
    dice: str = ""
    # The same sheet at each later level that brings it something.
    later: Mapping[int, Sheet] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class StepLine:
    """The line of a command, as a step of an adventure's scene holds it."""

    grammars: Callable[[AnyGame], Sequence[Grammar]]
    # It refuses whatever the command would refuse at any table.
    read: Callable[[Context, str], Reading]


class ShelfDialect:
    """The shelves that only one game has. Unless it says otherwise, they hold parts of sheets."""

    # The steps that only its scenes have, with the line of each that takes one.
    steps: ClassVar[dict[StepKind, StepLine | None]] = {}

    def grammar(self, system: str, shelf: Shelf) -> Grammar:
        """Return the grammar of a shelf's entries."""
        return sheets.dialect(system).shelves[shelf]

    def meaning(self, game: AnyGame, shelf: Shelf, reading: Reading) -> Meaning:
        """Return what a reading of a shelf's grammar defines."""
        return Meaning(*sheets.dialect(game.rules.kind).defined(shelf, reading, game))

    def adopted(self, name: str, table: Rows) -> tuple[str, Rows]:
        """Return a random table as the game keeps it, if it stands for one of the book's."""
        return name, table


def dialect(system: str) -> ShelfDialect:
    """Return the shelves that are a game's own."""
    found: ShelfDialect = part_of(system, "reading.shelves")
    return found


def shelves_of(game: AnyGame) -> list[Shelf]:
    """Return the shelves that a game's library has."""
    shelves = [
        shelf for shelf in Shelf if shelf.has_steps or shelf in (*_EVERY_GAME, *game.shelves)
    ]
    return [shelf for shelf in shelves if game.has_gear or shelf is not Shelf.THING]


def game_for_shelf(game: AnyGame, library: Library, shelf: Shelf) -> AnyGame:
    """Return a game with only those entries of a library that a shelf's may name."""
    named = _RESTS_ON.get(shelf, set())
    return replace(game, library={s: each for s, each in library.items() if each.shelf in named})


def own_grammar(system: str, shelf: Shelf) -> Grammar:
    """Return the grammar of the terms that are stored for a shelf. A table has rows instead."""
    if shelf is Shelf.THING:
        return things.dialect(system).grammar
    if shelf is Shelf.STATE:
        return STATE_ENTRY
    if shelf is Shelf.ENCOUNTER:
        return ENCOUNTER
    if shelf is Shelf.NPC:
        return sheets.dialect(system).grammars.entry
    return dialect(system).grammar(system, shelf)


@cache
def entry_grammar(system: str, shelf: Shelf) -> Grammar:
    """Return the grammar of what follows a shelf's word: its own, a price and a description."""
    own = own_grammar(system, shelf)
    price = price_slots(default_game(system).rolls_to_buy) if shelf is Shelf.THING else (NO_PRICE,)
    notes = () if "notes" in own.by_name else (_NOTES,)
    secrecy = () if shelf.is_secret else (_NOT_SECRET,)
    return replace(
        own.with_slots(*price, *notes, *secrecy),
        name=f"{system}.library.{shelf.name.lower()}",
        holes={**PRICE.holes, **own.holes},
    )


def meaning_of(game: AnyGame, shelf: Shelf, reading: Reading) -> Meaning:
    """Return what a reading of a shelf's own grammar defines."""
    if shelf is Shelf.ENCOUNTER:
        members_of(reading, game)
        return Meaning(reading.value("name"), game.blank)
    if shelf is Shelf.NPC:
        npc = sheets.described(reading, game).character
        name, sheet = npc.name, npc.sheet
    elif shelf is Shelf.THING:
        sheet = game.put(game.blank, things.defined_thing(reading, game))
        name = things.dialect(game.rules.kind).name_of(reading)
    elif shelf is Shelf.STATE:
        state = state_of(reading)
        Effect(gains={state_key(state.name): state}).check_for(game.blank)
        name, sheet = state.name, game.blank.with_condition(state_key(state.name), state)
    else:
        return dialect(game.rules.kind).meaning(game, shelf, reading)
    check_sheet(game, sheet)
    return Meaning(name, sheet)

"""Read and write an entry of the library, as it follows its shelf's word."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf
from bot.core.random_tables import Rows
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line
from bot.grammar.writing import spell
from bot.reading import random_tables, sheets
from bot.reading.library import entry_reading
from bot.reading.prices import price_of, price_text
from bot.reading.saved import MAX_WRITTEN, read_back, restored, saved
from bot.reading.shelves import Meaning, dialect, entry_grammar, meaning_of, own_grammar, shelves_of
from bot.text.line import tidy
from bot.text.names import checked_name
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal, mending

_NOT_STORED = ("price", "maybe-price", "notes")


@dataclass(frozen=True, slots=True)
class TypedEntry:
    """An entry, and which of its parts were given. The others may stay as the library has them."""

    entry: Definition
    has_terms: bool
    has_price: bool
    has_notes: bool

    def over(self, was: Definition | None) -> Definition:
        """Return the entry, with those parts of an earlier one that were not given."""
        if was is None:
            return self.entry
        return replace(
            self.entry if self.has_terms else was,
            price=self.entry.price if self.has_price else was.price,
            notes=self.entry.notes if self.has_notes else was.notes,
        )


def read_entry(game: AnyGame, shelf: Shelf, text: str, limit: int = MAX_LENGTH) -> TypedEntry:
    """Return the entry that a line defines, or raise the question that it calls for."""
    if shelf not in shelves_of(game):
        raise Refusal("shelf-of-other-game", shelf=shelf)
    if shelf is Shelf.TABLE:
        return _read_table(game, text)
    if shelf is Shelf.STATE:
        text = text.lstrip().removeprefix("+")
    grammar = entry_grammar(game.rules.kind, shelf)
    reading = sheets.read_sheet(Line.of(text, limit), grammar, game)
    price = price_of(reading, game.rolls_to_buy)
    notes = reading.comment
    if term := reading.one("notes"):
        notes = term.values.get("text", notes)
    terms = [each for each in reading.terms if each.slot not in _NOT_STORED]
    stored, meaning = _stored(game, shelf, replace(reading, terms=terms))
    entry = Definition.of_terms(shelf, checked_entry_name(meaning.name), saved(stored.terms))
    entry = replace(entry, price=price, notes=tidy(notes))
    has_notes = bool(notes) or "notes" in reading
    return TypedEntry(entry, len(terms) > 1, "price" in reading, has_notes)


def _stored(game: AnyGame, shelf: Shelf, typed: Reading) -> tuple[Reading, Meaning]:
    """Return the terms to store and what they mean. They go in the grammar's order, if they can."""
    # The questions about a line can only be asked while it is one.
    meaning_of(game, shelf, typed)
    order = list(own_grammar(game.rules.kind, shelf).by_name)
    for terms in sorted(typed.terms, key=lambda term: order.index(term.slot)), typed.terms:
        if stored := _read_back(game, shelf, terms):
            return stored, meaning_of(game, shelf, stored)
    raise Refusal("line-tangled")


def _read_back(game: AnyGame, shelf: Shelf, terms: Sequence[Term]) -> Reading | None:
    """It leaves the library aside, so that what is stored today can be imported any day."""
    names = sheets.sheet_names(replace(game, library={}))
    return read_back(terms, own_grammar(game.rules.kind, shelf), names)


def is_sound_entry(game: AnyGame, entry: Definition) -> bool:
    """Say whether an entry that comes from outside holds what a line could have given it.

    Content that is not even of the right shape raises whatever it does.
    """
    if entry.is_kept:
        limit = random_tables.MAX_WRITTEN if entry.shelf is Shelf.TABLE else MAX_WRITTEN
        return bool(tidy(entry.wording, limit)) and not entry.links
    if entry.shelf is Shelf.TABLE:
        table = random_tables.read_rows(random_tables.write_rows(entry.table))
        again = table_entry(game, entry.name, table)
    else:
        stored = restored(entry.terms, own_grammar(game.rules.kind, entry.shelf))
        reading = _read_back(game, entry.shelf, stored.terms)
        if reading is None:
            return False
        again = Definition.of_terms(entry.shelf, entry.name, saved(reading.terms))
    return replace(again, price=entry.price, notes=entry.notes) == entry


def _read_table(game: AnyGame, text: str) -> TypedEntry:
    name, rows, notes = random_tables.split_table(text)
    entry = Definition(Shelf.TABLE, checked_entry_name(name))
    if notes and not rows and entry.slot in game.library:
        return TypedEntry(replace(entry, notes=notes), False, False, True)
    with mending(lambda fix: f"{name}: {fix}" + (f" # {notes}" if notes else "")):
        table = random_tables.read_rows(rows)
    entry = replace(table_entry(game, name, table), notes=notes)
    return TypedEntry(entry, True, False, bool(notes))


def table_entry(game: AnyGame, name: str, table: Rows) -> Definition:
    """Return a table's entry, as its game keeps it if it stands for one of the book's."""
    return Definition.of_rows(*dialect(game.rules.kind).adopted(name, table))


def checked_entry_name(name: str) -> str:
    if any(mark in checked_name(name) for mark in ":#;"):
        raise Refusal("library-name", text=name)
    return name


def entry_meaning(game: AnyGame, entry: Definition) -> Meaning:
    """Return what an entry defines, with the library and the settings as they now are."""
    with entry_reading(entry, own_grammar(game.rules.kind, entry.shelf), {}) as reading:
        return meaning_of(game, entry.shelf, reading)


def written_terms(game: AnyGame, entry: Definition) -> str:
    """Return the canonical line of an entry's terms or rows. One that is kept is as typed."""
    if entry.is_kept:
        return entry.wording
    if entry.shelf is Shelf.TABLE:
        return random_tables.write_rows(entry.table)
    grammar, names = own_grammar(game.rules.kind, entry.shelf), sheets.sheet_names(game)
    terms = restored(entry.terms, grammar).terms
    plain = spell(grammar, terms, names)
    # Quotes also settle the doubts that a name would raise.
    with suppress(Refusal):
        if read_entry(game, entry.shelf, plain, MAX_WRITTEN).entry.content == entry.content:
            return plain
    return spell(grammar, terms, names, quoted=True)


def entry_line(game: AnyGame, entry: Definition) -> str:
    """Return what saves an entry again, after its shelf's word."""
    parts = [written_terms(game, entry)]
    if entry.shelf is Shelf.TABLE:
        parts.insert(0, f"{entry.name}:")
    if entry.price:
        parts.append(price_text(entry.price))
    if entry.notes:
        parts.append(f"# {entry.notes}")
    return " ".join(parts)

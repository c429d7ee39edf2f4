"""Read and write an entry of the library, as it follows its shelf's word."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pydantic_core import to_json

from bot.core.games import AnyGame
from bot.core.library import Definition, Library, Shelf
from bot.core.random_tables import Rows
from bot.grammar.terms import Term
from bot.grammar.tokens import Line
from bot.grammar.writing import spell
from bot.reading import random_tables, sheets
from bot.reading.effects import with_health_named
from bot.reading.finding_grids import is_markdown
from bot.reading.library import entry_reading
from bot.reading.prices import price_of
from bot.reading.published_tables import read_markdown_table
from bot.reading.saved import MAX_WRITTEN, read_back, restored, saved
from bot.reading.shelves import Meaning, dialect, entry_grammar, meaning_of, own_grammar, shelves_of
from bot.reading.states import state_of
from bot.reading.things import defined_thing
from bot.text.line import tidy
from bot.text.names import checked_name
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal, rewriting_fixes


def read_entry(
    game: AnyGame, shelf: Shelf, text: str, limit: int = MAX_LENGTH, held: Library | None = None
) -> Definition:
    """Return the entry that a line defines, or raise the question that it calls for.

    If `held` has an entry of its name, what the line leaves unsaid stays as it is there.
    """
    held = held or {}
    if shelf not in shelves_of(game):
        raise Refusal("shelf-of-other-game", shelf=shelf)
    if shelf is Shelf.TABLE:
        return _read_table(game, text, held)
    if shelf is Shelf.STATE:
        text = text.lstrip().removeprefix("+")

    reading = sheets.read_sheet(Line.of(text, limit), entry_grammar(game.rules.kind, shelf), game)
    reading = with_health_named(reading, game)
    terms = [term for term in reading.terms if term.slot not in ("price", "notes")]
    name = checked_entry_name(meaning_of(game, shelf, replace(reading, terms=terms)).name)
    # The terms are stored in the grammar's order, unless that reads as something else.
    order = list(own_grammar(game.rules.kind, shelf).by_name)
    in_order = sorted(terms, key=lambda term: order.index(term.slot))
    entry = _entry_of(game, shelf, name, in_order) or _entry_of(game, shelf, name, terms)
    if entry is None:
        raise Refusal("line-tangled")

    was = held.get(entry.slot, entry)
    price = price_of(reading, game.rolls_to_buy) if "price" in reading else was.price
    notes = reading.comment or was.notes
    if term := reading.one("notes"):
        notes = term.values.get("text", reading.comment)
    return replace(entry if len(terms) > 1 else was, price=price, notes=tidy(notes))


def _entry_of(game: AnyGame, shelf: Shelf, name: str, terms: Sequence[Term]) -> Definition | None:
    """Return the entry of some terms, or None if no line would give them.

    It leaves the library aside, so that what is stored today can be imported any day.
    """
    game = replace(game, library={})
    reading = read_back(terms, own_grammar(game.rules.kind, shelf), sheets.sheet_names(game))
    if reading is None:
        return None
    built = b""
    if shelf is Shelf.THING:
        built = to_json(defined_thing(reading, game))
    elif shelf is Shelf.STATE:
        built = to_json(state_of(reading))
    return Definition.of_terms(shelf, name, saved(reading.terms), built.decode())


def _read_table(game: AnyGame, text: str, held: Library) -> Definition:
    name, rows, notes = random_tables.split_table(text)
    entry = held.get(Definition(Shelf.TABLE, checked_entry_name(name)).slot)
    if rows or not (entry and notes):
        with rewriting_fixes(lambda fix: f"{name}: {fix} # {notes}".removesuffix(" # ")):
            read = read_markdown_table if is_markdown(rows) else random_tables.read_rows
            entry = table_entry(game, name, read(rows))
    return replace(entry, notes=notes or held.get(entry.slot, entry).notes)


def table_entry(game: AnyGame, name: str, table: Rows) -> Definition:
    """Return a table's entry, as its game keeps it if it stands for one of the book's."""
    return Definition.of_rows(*dialect(game.rules.kind).adopted(name, table))


def checked_entry_name(name: str) -> str:
    """Return a name that an entry may have, or refuse it."""
    if any(mark in checked_name(name) for mark in ":#;"):
        raise Refusal("library-name", text=name)
    return name


def is_sound_entry(game: AnyGame, entry: Definition) -> bool:
    """Return whether an entry that comes from outside holds what a line could have given it.

    Content that is not even of the right shape raises whatever it does.
    """
    again: Definition | None
    if entry.is_kept:
        limit = random_tables.MAX_WRITTEN if entry.shelf is Shelf.TABLE else MAX_WRITTEN
        return bool(tidy(entry.wording, limit)) and not (entry.links or entry.built)
    if entry.shelf is Shelf.TABLE:
        again = table_entry(game, entry.name, random_tables.read_rows(written_terms(game, entry)))
    else:
        terms = restored(entry.terms, own_grammar(game.rules.kind, entry.shelf)).terms
        again = _entry_of(game, entry.shelf, entry.name, terms)
    return again == replace(entry, price=None, notes="", is_hidden=False)


def entry_meaning(game: AnyGame, entry: Definition) -> Meaning:
    """Return what an entry defines, with the library and the settings as they now are."""
    with entry_reading(entry, own_grammar(game.rules.kind, entry.shelf)) as reading:
        return meaning_of(game, entry.shelf, reading)


def written_terms(game: AnyGame, entry: Definition) -> str:
    """Return the canonical line of an entry's terms or rows. One that is kept is as typed."""
    if entry.is_kept:
        return entry.wording
    if entry.shelf is Shelf.TABLE:
        return random_tables.write_rows(entry.table)

    grammar = own_grammar(game.rules.kind, entry.shelf)
    names = sheets.sheet_names(game)
    terms = restored(entry.terms, grammar).terms
    plain = spell(grammar, terms, names)
    # Quotes also settle the doubts that a name would raise.
    with suppress(Refusal):
        if read_entry(game, entry.shelf, plain, MAX_WRITTEN).content == entry.content:
            return plain
    return spell(grammar, terms, names, quoted=True)


def is_quoted_line_of(game: AnyGame, entry: Definition, text: str) -> bool:
    """Say whether a text is what `written_terms` gives an entry whose plain line reads otherwise.

    That is so of one that names a rule which its table has removed, and which no line can now give.
    """
    if entry.is_kept or entry.shelf is Shelf.TABLE or entry.shelf.has_steps or '"' not in text:
        return False
    grammar = own_grammar(game.rules.kind, entry.shelf)
    terms = restored(entry.terms, grammar).terms
    return text == spell(grammar, terms, sheets.sheet_names(game), quoted=True)

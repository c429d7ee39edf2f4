"""The library as a CSV file: a row for each definition, under a row of titles."""

import csv
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from io import StringIO
from itertools import islice, zip_longest
from typing import NamedTuple

from bot.core.games import AnyGame
from bot.core.library import MAX_DEFINITIONS, Definition, Library, Price, Shelf
from bot.grammar.reader import read as read_line
from bot.grammar.tokens import DICE, Line
from bot.reading.entries import TypedEntry, checked_entry_name, read_entry, written_terms
from bot.reading.kept_entries import answers_for
from bot.reading.prices import PRICE, price_of, price_text
from bot.reading.saved import MAX_WRITTEN
from bot.reading.shelves import IN_ORDER, game_for_shelf, shelves_of
from bot.reading.thing_names import quoted
from bot.text.cells import guarded, is_failed_formula, unguarded
from bot.text.line import fold, key, tidy
from bot.text.names import MAX_NAME
from bot.text.words import codes, phrases, spellings, word_set
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

MAX_MEGABYTES = 10
TITLES = [texts[0] for texts in spellings("library.column").values()]

# In this order, unless a byte order mark tells. The last is that of Excel's plain CSV.
_ENCODINGS = ["utf-8", "windows-1252"]
_LINES_ABOVE_TITLES, _MOST_LINES = 12, 20 * MAX_DEFINITIONS


class Record(NamedTuple):
    number: int
    # By their columns' codes.
    cells: Mapping[str, str]

    @property
    def kind(self) -> str:
        return key(self.cells["shelf"][:MAX_LENGTH])

    @property
    def shelf(self) -> Shelf | None:
        # A spreadsheet has one column for the kind of thing, which its definition then tells.
        if self.kind in word_set("library.column-things"):
            return Shelf.THING
        shelf = codes("library.shelf").get(self.kind)
        return Shelf(shelf) if shelf else None


def lines(game: AnyGame, entries: Iterable[Definition]) -> Iterator[bytes]:
    """Yield the file a row at a time, so that a large one can give way to other work."""
    games = {shelf: game_for_shelf(game, game.library, shelf) for shelf in Shelf}
    # Excel reads UTF-8 only after a byte order mark.
    yield _line(TITLES).encode("utf-8-sig")
    for each in entries:
        price = price_text(each.price).partition(": ")[2] if each.price else ""
        terms = _terms_cell(games[each.shelf], each)
        yield _line([each.shelf, each.name, terms, price, each.notes]).encode()


def _terms_cell(game: AnyGame, entry: Definition) -> str:
    """Return an entry's canonical line, without its name if it reads the same that way."""
    whole = written_terms(game, entry)
    if entry.shelf is not Shelf.TABLE and f"{whole} ".startswith(f"{entry.name} "):
        rest = whole[len(entry.name) + 1 :]
        with suppress(Refusal):
            if (
                entry.is_kept
                or _named(game, entry.shelf, entry.name, rest).entry.content == entry.content
            ):
                return rest
    return whole


def _line(cells: Iterable[str]) -> str:
    text = StringIO()
    # Where decimals take a comma, Excel separates with semicolons.
    csv.writer(text, delimiter=";").writerow(map(guarded, cells))
    return text.getvalue()


def read(game: AnyGame, data: bytes) -> list[Definition]:
    """Return every row's entry, or raise a refusal that names each bad row."""
    found: dict[str, tuple[int, Definition]] = {}
    problems: dict[int, Refusal] = {}
    known, records = dict(game.library), _records(data)
    for shelf in (*IN_ORDER, None):
        own = game_for_shelf(game, known, shelf or Shelf.TABLE)
        for record in [each for each in records if each.shelf is shelf]:
            try:
                entry = _definition(own, record, game.library)
                if entry.slot in found:
                    raise Refusal("row-repeated", name=entry.name, number=found[entry.slot][0])
                found[entry.slot], known[entry.slot] = (record.number, entry), entry
            except Refusal as problem:
                problems[record.number] = Refusal("row", number=record.number, problem=problem)
    if problems:
        listed = [problems[number] for number in sorted(problems)]
        raise Refusal("library-rows", count=len(listed), problems=listed)
    return [entry for _, entry in sorted(found.values(), key=lambda each: each[0])]


def _records(data: bytes) -> list[Record]:
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise Refusal("library-limit", limit=MAX_DEFINITIONS)
    rows, titles = _under_titles(text)
    records = []
    for number, row in rows:
        if not any(cells := [unguarded(cell).strip() for cell in row]):
            continue
        named: dict[str, str] = {}
        for title, cell in zip_longest(titles, cells, fillvalue=""):
            named[title] = cell or named.get(title, "")
        records.append(Record(number, named))
    if not 0 < len(records) <= MAX_DEFINITIONS:
        raise Refusal("library-limit" if records else "library-no-rows", limit=MAX_DEFINITIONS)
    return records


def _under_titles(text: str) -> tuple[list[tuple[int, list[str]]], list[str]]:
    """Return the numbered rows, and each column's code. The titles tell which separator it has."""
    for separator in ";,\t":
        table = csv.reader(StringIO(text, newline=""), delimiter=separator, strict=True)
        rows, titles = enumerate(table, 1), []
        try:
            for _, row in islice(rows, _LINES_ABOVE_TITLES):
                if {"shelf", "name"} <= {*map(_column, row)}:
                    titles = _titles(row)
                    return [*rows], titles
        except csv.Error:
            if titles:
                raise Refusal("library-quotes", number=table.line_num) from None
    raise Refusal("library-titles", titles=TITLES)


def _column(title: str) -> str:
    return codes("library.column").get(key(title[:MAX_NAME]), "")


def _titles(row: list[str]) -> list[str]:
    titles = [*map(_column, row)]
    for cell, title in zip(row, titles, strict=True):
        if cell.strip() and titles.count(title or "?") != 1:
            raise Refusal("library-column", text=cell, titles=TITLES)
    return titles


def _definition(game: AnyGame, record: Record, held: Library) -> Definition:
    """Return a row's entry. What the file has no column for stays as the library has it."""
    cells, shelf = record.cells, record.shelf
    if stray := cells.get(""):
        raise Refusal("row-untitled", text=stray)
    for cell in filter(is_failed_formula, cells.values()):
        raise Refusal("row-formula", text=cell)
    if shelf is None:
        raise Refusal("row-shelf", text=cells["shelf"], all=[s.value for s in shelves_of(game)])
    name = checked_entry_name(tidy(cells["name"]))
    was = held.get(Definition(shelf, name).slot)
    if was and "terms" not in cells:
        read = TypedEntry(Definition(shelf, name), False, False, False)
    else:
        read = _terms(game, record, Definition(shelf, name), was)
    price = _price(game, read.entry, cells.get("price", ""))
    entry = replace(read.entry, price=price, notes=tidy(cells.get("notes", "")) or read.entry.notes)
    has_price, has_notes = read.has_price or "price" in cells, read.has_notes or "notes" in cells
    return TypedEntry(entry, "terms" in cells, has_price, has_notes).over(was)


def _terms(game: AnyGame, record: Record, blank: Definition, was: Definition | None) -> TypedEntry:
    """Return what a row defines. A file has no buttons, so a doubt is kept for the entry's use."""
    shelf, name, terms = blank.shelf, blank.name, record.cells.get("terms", "")
    if (
        record.kind in word_set("library.spells")
        and terms[:1].isdigit()
        and _opens_with_dice(terms)
    ):
        terms = f"{phrases('library.spells')[0]} {terms}"
    if shelf is Shelf.TABLE:
        kept = replace(blank, wording=terms.replace("\r", ""))
    else:
        terms = tidy(terms, MAX_WRITTEN)
        has_name = f" {key(name)} " in f" {fold(terms)} "
        kept = replace(blank, wording=terms if has_name else f"{name} {terms}".strip())
    if was and was.is_kept and was.wording == kept.wording:
        return TypedEntry(kept, True, False, False)
    try:
        return _named(game, shelf, name, terms)
    except Refusal as refusal:
        if refusal.reason != "row-name" and answers_for(game, kept):
            return TypedEntry(kept, True, False, False)
        raise


def _opens_with_dice(terms: str) -> bool:
    return Line.of(terms, MAX_WRITTEN).tokens[0].kind == DICE


def _named(game: AnyGame, shelf: Shelf, name: str, terms: str) -> TypedEntry:
    """Return the entry of a name and its terms, which may hold it: `habilidad: Robar ev+1`."""
    if shelf is Shelf.TABLE:
        return read_entry(game, shelf, f"{name}: {terms}")
    if key(name) in fold(terms):
        with suppress(Refusal):
            if key((whole := read_entry(game, shelf, terms, MAX_WRITTEN)).entry.name) == key(name):
                return whole
    read = read_entry(game, shelf, f"{name} {terms}", MAX_WRITTEN)
    if key(read.entry.name) == key(name):
        return read
    # The column says that all of it is the name, whatever its words may mean elsewhere.
    with suppress(Refusal):
        return read_entry(game, shelf, f"{quoted(name)} {terms}", MAX_WRITTEN)
    raise Refusal("row-name", name=name, text=read.entry.name)


def _price(game: AnyGame, entry: Definition, cell: str) -> Price | None:
    if not cell:
        return entry.price
    if entry.shelf is not Shelf.THING:
        raise Refusal("price-of-no-thing")
    keyword = price_text(Price(0)).partition(" ")[0]
    # Under «precio», a bare number at a table that rolls to buy is a difficulty.
    if game.rolls_to_buy and cell.isdecimal():
        keyword = price_text(Price(0)).rpartition(" ")[0]
    try:
        reading = read_line(f"{keyword} {cell}", PRICE)
    except Refusal as refusal:
        raise (refusal if refusal.reason == "number-too-big" else Refusal("price-form")) from None
    if entry.price or reading.comment:
        raise Refusal("price-form")
    return price_of(reading, game.rolls_to_buy)

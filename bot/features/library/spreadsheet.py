"""The library as a CSV file: a row for each definition, under a row of titles."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from io import StringIO
from itertools import islice, zip_longest
from typing import NamedTuple

from bot.core.context import Context
from bot.core.library import MAX_DEFINITIONS, Definition, Price, Shelf
from bot.features.library import reading
from bot.text.cells import guarded, unguarded
from bot.text.fields import MAX_NAME
from bot.text.library import read_price
from bot.text.line import Line, fold, key, tidy
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

MAX_MEGABYTES = 10
TITLES = ("tipo", "nombre", "definición", "precio", "descripción")

_SYNONYMS = {key(each): each for each in TITLES} | {"notas": "descripción"}
# A spreadsheet has one column for the kind of thing, which its definition then tells.
_SPELLS = ("magia", "hechizo")
_SHELVES = reading.SHELVES | dict.fromkeys(("arma", "armadura", *_SPELLS), Shelf.THING)
# In this order, unless a byte order mark tells. The last is that of Excel's plain CSV.
_ENCODINGS = ["utf-8", "windows-1252"]
_LINES_ABOVE_TITLES, _MOST_LINES = 12, 20 * MAX_DEFINITIONS
_FAILED_FORMULA = re.compile(r"#[¿¡]?[A-Z/0]+[?!]|#N/[AD]$|Err:5[0-9]{2}")
# NPCs may name things, tribes and dotes, and things may name states.
_READ_LAST = {Shelf.THING: 1, Shelf.NPC: 2}


class Record(NamedTuple):
    number: int
    cells: Mapping[str, str]

    @property
    def shelf(self) -> Shelf | None:
        shelf = _SHELVES.get(key(self.cells["tipo"][:MAX_LENGTH]))
        return Shelf(shelf) if shelf else None


def lines(entries: Iterable[Definition]) -> Iterator[bytes]:
    """Yield the file a row at a time, so that a large one can give way to other work."""
    # Excel reads UTF-8 only after a byte order mark.
    yield _line(TITLES).encode("utf-8-sig")
    for each in entries:
        yield _line([each.shelf, each.name, each.terms, _price(each.price), each.notes]).encode()


def _line(cells: Iterable[str]) -> str:
    text = StringIO()
    # Where decimals take a comma, Excel separates with semicolons.
    csv.writer(text, delimiter=";").writerow(map(guarded, cells))
    return text.getvalue()


def _price(price: Price | None) -> str:
    if price is None:
        return ""
    return f"{price.points} {price.money}" if price.money else f"dif {price.points}"


def read(ctx: Context, data: bytes) -> list[Definition]:
    """Every row, or a refusal that names each bad one."""
    found: dict[str, tuple[int, Definition]] = {}
    problems: dict[int, Refusal] = {}
    # It grows as the rows are read, which is why nothing else may hold it.
    known = dict(ctx.table.library)
    ctx = replace(ctx, table=replace(ctx.table, library=known))
    for record in sorted(
        _records(data), key=lambda each: _READ_LAST.get(each.shelf or Shelf.TABLE, 0)
    ):
        try:
            entry = _definition(ctx, record)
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
    """The numbered rows, and each column's title. The titles tell which separator it has."""
    for separator in ";,\t":
        table = csv.reader(StringIO(text, newline=""), delimiter=separator, strict=True)
        rows, titles = enumerate(table, 1), []
        try:
            for _, row in islice(rows, _LINES_ABOVE_TITLES):
                if {*TITLES[:2]} <= {_SYNONYMS.get(key(cell[:MAX_NAME])) for cell in row}:
                    titles = _titles(row)
                    return [*rows], titles
        except csv.Error:
            if titles:
                raise Refusal("library-quotes", number=table.line_num) from None
    raise Refusal("library-titles", titles=TITLES)


def _titles(row: list[str]) -> list[str]:
    titles = [_SYNONYMS.get(key(cell[:MAX_NAME]), "") for cell in row]
    for cell, title in zip(row, titles, strict=True):
        if cell.strip() and titles.count(title or "?") != 1:
            raise Refusal("library-column", text=cell, titles=TITLES)
    return titles


def _definition(ctx: Context, record: Record) -> Definition:
    kind, name, terms, price, notes = (record.cells.get(title, "") for title in TITLES)
    if stray := record.cells.get(""):
        raise Refusal("row-untitled", text=stray)
    for cell in filter(_FAILED_FORMULA.match, (name, terms, price, notes)):
        raise Refusal("row-formula", text=cell)
    if (shelf := record.shelf) is None:
        raise Refusal("row-shelf", text=kind, all=[each.value for each in reading.shelves(ctx)])
    name, notes = reading.checked_entry_name(tidy(name)), tidy(notes)
    if shelf is Shelf.TABLE:
        entry = reading.read(ctx, shelf, f"{name}: {terms}")
    else:
        is_spell = key(kind) in _SPELLS and re.match("[0-9]+ ?d", terms)
        entry = _named(ctx, shelf, name, f"magia {terms}" if is_spell else terms)
    entry = replace(entry, price=_priced(ctx, entry, price), notes=notes or entry.notes)
    # A column that the file lacks is left as it is.
    given = [title in record.cells for title in TITLES[2:]]
    return reading.over(
        ctx, entry, given[0], given[1] or bool(entry.price), given[2] or bool(entry.notes)
    )


def _named(ctx: Context, shelf: Shelf, name: str, terms: str) -> Definition:
    """Its definition may hold its name already, as `habilidad: Robar ev+1` does."""
    if key(name) in fold(tidy(terms)):
        with suppress(Refusal):
            if key((whole := reading.read(ctx, shelf, terms)).name) == key(name):
                return whole
    entry = reading.read(ctx, shelf, f"{name} {terms}")
    if key(entry.name) != key(name):
        raise Refusal("row-name", name=name, text=entry.name)
    return entry


def _priced(ctx: Context, entry: Definition, cell: str) -> Price | None:
    if not cell:
        return entry.price
    if entry.shelf is not Shelf.THING:
        raise Refusal("price-of-no-thing")
    # Under «precio», a bare number at a table that rolls to buy is a difficulty.
    line = Line.read(f"precio: {'dif ' * (ctx.game.rolls_to_buy and cell.isdigit())}{cell}")
    priced = read_price(line, ctx.game.rolls_to_buy)
    if not priced or priced[0] != (0, len(line.typed)) or entry.price:
        raise Refusal("price-form")
    return Price(*priced[1:])

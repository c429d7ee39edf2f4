"""The library as a spreadsheet: a row for each entry, under a row of titles."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from bot.core.adventures import ways_of
from bot.core.games import AnyGame
from bot.core.library import Definition, Library, Price, Shelf, find
from bot.features.inventory.library.csv_file import TITLES, Cells, read_cells, write_line
from bot.features.inventory.library.hiding import hide_surprises
from bot.features.inventory.library.published import Source
from bot.features.inventory.library.scenes import read_scene, write_scene
from bot.grammar.reader import read as read_line
from bot.reading.entries import checked_entry_name, is_quoted_line_of, read_entry, written_terms
from bot.reading.finding_grids import is_markdown
from bot.reading.kept_entries import answers_for
from bot.reading.prices import PRICE, price_of, price_text
from bot.reading.saved import MAX_WRITTEN
from bot.reading.shelves import IN_ORDER, game_for_shelf, shelves_of
from bot.reading.thing_names import quoted
from bot.text.cells import is_failed_formula
from bot.text.decoding import decode_text
from bot.text.line import fold, key, tidy
from bot.text.names import MAX_NAME
from bot.text.words import codes, phrases, word_set
from mechanics.refusal import Refusal

MAX_MEGABYTES = 10


def lines(game: AnyGame, entries: Iterable[Definition]) -> Iterator[bytes]:
    """Yield the file a row at a time, so that a large one can give way to other work."""
    games = {shelf: game_for_shelf(game, game.library, shelf) for shelf in Shelf}
    # Excel reads UTF-8 only after a byte order mark.
    yield write_line(TITLES).encode("utf-8-sig")
    for entry in entries:
        terms = _definition_cell(games[entry.shelf], entry)
        price = price_text(entry.price).partition(": ")[2] if entry.price else ""
        yield write_line([entry.shelf, entry.name, terms, price, entry.notes]).encode()


def _definition_cell(game: AnyGame, entry: Definition) -> str:
    if entry.shelf.has_steps:
        return write_scene(game, entry)
    terms = written_terms(game, entry)
    if entry.shelf is Shelf.TABLE:
        return terms
    return f"{terms} ".removeprefix(_opening(entry)).strip()


def _opening(entry: Definition) -> str:
    """Return how an entry's line opens, which its row says in the column for its name."""
    return f"{entry.name}: " if entry.shelf is Shelf.ENCOUNTER else f"{entry.name} "


def read_any(game: AnyGame, data: bytes, file_name: str) -> list[Definition] | Source:
    """Return the entries of a file that has our titles, or else the file as it was published."""
    try:
        return read(game, data)
    except Refusal as refusal:
        is_foreign = refusal.reason == "library-titles" or refusal.facts.get("is_foreign")
        # A workbook or a picture is no text.
        if not is_foreign or "\0" in (text := decode_text(data)):
            raise
    path = PurePath(file_name)
    name = tidy(path.stem.replace("_", " "))
    return Source(text, name, is_csv=path.suffix.lower() in (".csv", ".tsv"))


def read(game: AnyGame, data: bytes) -> list[Definition]:
    """Return every row's entry, or raise a refusal that names each bad row."""
    rows = read_cells(data)
    entries: dict[int, Definition] = {}
    problems: dict[int, Refusal] = {}
    row_of: dict[str, int] = {}
    known = dict(game.library)
    # An NPC may carry a thing of a later row, so the rows are read shelf by shelf.
    for shelf in (*IN_ORDER, None):
        own = game_for_shelf(game, known, shelf or Shelf.TABLE)
        for number in [number for number, cells in rows.items() if _shelf_of(cells) is shelf]:
            try:
                entry = _entry_of(own, rows[number], game.library)
                if row_of.setdefault(entry.slot, number) != number:
                    raise Refusal("row-repeated", name=entry.name, number=row_of[entry.slot])
                entries[number] = known[entry.slot] = entry
            except Refusal as problem:
                problems[number] = Refusal("row", number=number, problem=problem)
    problems = problems or _dead_ends(entries, known)
    if problems:
        listed = [problems[number] for number in sorted(problems)]
        raise Refusal("library-rows", count=len(listed), problems=listed)
    return hide_surprises([entries[number] for number in rows])


def _dead_ends(entries: dict[int, Definition], known: Library) -> dict[int, Refusal]:
    """Return, by row, the refusal of each scene that leads to one that does not exist."""
    problems = {}
    for number, entry in entries.items():
        if entry.shelf.has_steps:
            for name in ways_of(entry):
                if not find(known, Shelf.SCENE, name):
                    problem = Refusal("no-such-scene", name=name)
                    problems[number] = Refusal("row", number=number, problem=problem)
    return problems


def _shelf_of(cells: Cells) -> Shelf | None:
    word = key(cells["shelf"][:MAX_NAME])
    code = codes("library.shelf").get(word) or codes("library.kind").get(word)
    return Shelf(code) if code else None


def _entry_of(game: AnyGame, cells: Cells, held: Library) -> Definition:
    """Return a row's entry. What the file has no column for stays as the library has it."""
    if stray := cells.get(""):
        raise Refusal("row-untitled", text=stray)
    for cell in filter(is_failed_formula, cells.values()):
        raise Refusal("row-formula", text=cell)
    shelf = _shelf_of(cells)
    if shelf is None:
        raise Refusal("row-shelf", text=cells["shelf"], all=[s.value for s in shelves_of(game)])

    blank = Definition(shelf, checked_entry_name(tidy(cells["name"])))
    was = held.get(blank.slot, blank)
    is_redefined = "terms" in cells and not is_quoted_line_of(game, was, cells["terms"])
    if is_redefined or was is blank:
        terms = cells.get("terms", "")
        if key(cells["shelf"]) in word_set("library.spells") and terms[:1].isdigit():
            terms = f"{cells['shelf']} {terms}"
        entry = _defined_or_kept(game, blank, terms, was)
    else:
        entry = replace(was, price=None, notes="")

    price = _price_of(game, entry, cells["price"]) if cells.get("price") else entry.price
    notes = tidy(cells.get("notes", "")) or entry.notes
    return replace(
        entry,
        price=price if "price" in cells else price or was.price,
        notes=notes if "notes" in cells else notes or was.notes,
    )


def _defined_or_kept(game: AnyGame, blank: Definition, terms: str, was: Definition) -> Definition:
    """Return what a row defines. A file has no buttons, so a doubt is kept for the entry's use."""
    if blank.shelf.has_steps:
        return read_scene(game, blank.shelf, blank.name, terms)
    if blank.shelf is Shelf.TABLE:
        line = f"{blank.name}: {terms}"
        kept = replace(blank, wording=terms.replace("\r", ""))
    else:
        terms = tidy(terms, MAX_WRITTEN)
        line = f"{_opening(blank)}{terms}".strip()
        has_name = f" {key(blank.name)} " in f" {fold(terms)} "
        kept = replace(blank, wording=terms if has_name else line)
    if was.wording and was.wording == kept.wording:
        return kept

    # The definition may hold the name: `habilidad: Robar ev+1`.
    if blank.shelf is not Shelf.TABLE and key(blank.name) in fold(terms):
        with suppress(Refusal):
            return _named(game, blank, terms)
    try:
        return _named(game, blank, line)
    except Refusal as refusal:
        if blank.shelf is Shelf.TABLE and is_markdown(terms):
            raise
        if refusal.reason != "row-name" and answers_for(game, kept):
            return kept
        # The column says that all of it is the name, whatever its words may mean elsewhere.
        with suppress(Refusal):
            return _named(game, blank, f"{quoted(blank.name)} {terms}")
        raise


def _named(game: AnyGame, blank: Definition, line: str) -> Definition:
    """Return the entry of a line, or refuse it if it would have another name than its row's."""
    entry = read_entry(game, blank.shelf, line, MAX_WRITTEN)
    # A game may rename a table that stands for one of its own.
    if entry.slot != blank.slot and blank.shelf is not Shelf.TABLE:
        raise Refusal("row-name", name=blank.name, text=entry.name)
    return entry


def _price_of(game: AnyGame, entry: Definition, cell: str) -> Price | None:
    if entry.shelf is not Shelf.THING:
        raise Refusal("price-of-no-thing")
    # Under «precio», a bare number at a table that rolls to buy is a difficulty.
    is_difficulty = game.rolls_to_buy and cell.isdecimal()
    keyword = phrases("library.difficulty-key" if is_difficulty else "library.price-key")[0]
    with suppress(Refusal):
        reading = read_line(f"{keyword} {cell}", PRICE)
        if not (entry.price or reading.comment):
            return price_of(reading, game.rolls_to_buy)
    raise Refusal("price-form")

"""Read and write the rows of a CSV file as Excel, LibreOffice and Google Sheets save it."""

import csv
from collections.abc import Iterable
from io import StringIO
from itertools import islice, zip_longest

from bot.core.library import MAX_DEFINITIONS
from bot.reading.random_tables import MAX_WRITTEN
from bot.text.cells import guarded, unguarded
from bot.text.decoding import decode_text
from bot.text.line import key
from bot.text.names import MAX_NAME
from bot.text.words import codes, spellings
from mechanics.refusal import Refusal

TITLES = [texts[0] for texts in spellings("library.column").values()]

_LINES_ABOVE_TITLES = 12
_MOST_LINES = 20 * MAX_DEFINITIONS

# A row's cells, by the codes of their columns. One under no title has an empty code.
Cells = dict[str, str]


def write_line(cells: Iterable[str]) -> str:
    """Return one line of a file, in which no cell can be taken for a formula."""
    text = StringIO()
    # Where decimals take a comma, Excel separates with semicolons.
    csv.writer(text, delimiter=";").writerow(map(guarded, cells))
    return text.getvalue()


def read_cells(data: bytes) -> dict[int, Cells]:
    """Return the rows that are under the titles and are not empty, by their numbers."""
    text = decode_text(data)
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise Refusal("library-limit", limit=MAX_DEFINITIONS)

    # A whole table is one cell.
    csv.field_size_limit(MAX_WRITTEN)
    rows, columns = _rows_under_titles(text)
    found: dict[int, Cells] = {}
    for number, row in rows:
        cells: Cells = {}
        for column, cell in zip_longest(columns, row, fillvalue=""):
            cells[column] = unguarded(cell).strip() or cells.get(column, "")
        if any(cells.values()):
            found[number] = cells
    if not 0 < len(found) <= MAX_DEFINITIONS:
        raise Refusal("library-limit" if found else "library-no-rows", limit=MAX_DEFINITIONS)
    return found


def _rows_under_titles(text: str) -> tuple[list[tuple[int, list[str]]], list[str]]:
    """Return the numbered rows, and each column's code. The titles tell which separator it has."""
    for separator in ";,\t":
        reader = csv.reader(StringIO(text, newline=""), delimiter=separator, strict=True)
        rows = enumerate(reader, 1)
        has_titles = False
        try:
            for _, row in islice(rows, _LINES_ABOVE_TITLES):
                columns = [codes("library.column").get(key(cell[:MAX_NAME]), "") for cell in row]
                has_titles = "shelf" in columns and "name" in columns
                if has_titles:
                    _check_titles(row, columns)
                    return list(rows), columns
        except csv.Error:
            if has_titles:
                raise Refusal("library-quotes", number=reader.line_num) from None
    raise Refusal("library-titles", titles=TITLES)


def _check_titles(row: list[str], columns: list[str]) -> None:
    """Refuse a title that is unknown or repeated."""
    for title, column in zip(row, columns, strict=True):
        if title.strip() and (not column or columns.count(column) > 1):
            # Anyone's price list may have a «tipo» and a «nombre», but no «definición».
            is_foreign = "terms" not in columns
            raise Refusal("library-column", text=title, titles=TITLES, is_foreign=is_foreign)

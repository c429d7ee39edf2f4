"""Tell the format of a published text, and find its tables and lists."""

import csv
from collections import Counter
from collections.abc import Sequence
from io import StringIO

from bot.reading.grids import Grid, grid_of, is_totals, tidied
from bot.reading.markdown_grids import markdown_grids
from bot.reading.row_numbers import numbering_of
from bot.text.cells import unguarded
from mechanics.refusal import Refusal

# The characters of a published text.
MAX_DOCUMENT = 1_000_000
_BULLETS = ("- ", "* ", "+ ", "• ")


def is_markdown(text: str) -> bool:
    """Say whether pasted rows are CSV, or have Markdown's headings, bullets or rule."""
    lines = list(filter(None, map(str.strip, text.splitlines())))
    for line in lines:
        bare = line.replace(" ", "").replace(":", "")
        is_rule = "-|-" in bare and (line.startswith("|") or not bare.strip("|-"))
        is_heading = line.lstrip("#").startswith(" ")
        if is_rule or bare.startswith("|--") or (len(lines) > 1 and is_heading):
            return True
    is_bulleted = len(lines) > 1 and all(line.startswith(_BULLETS) for line in lines[1:])
    return is_bulleted or _is_numbered_csv(lines)


def _is_numbered_csv(lines: Sequence[str]) -> bool:
    """Say whether rows are as `1-3,lobos`. `1,2 lobos` is a row of two totals."""
    rows = list(filter(None, lines[1:]))
    has_cells = all("," in row and is_totals(row.partition(",")[0]) for row in rows)
    return has_cells and len(rows) > 1 and 2 * len(list(filter(numbering_of, rows))) < len(rows)


def find_grids(text: str, name: str, is_csv: bool = False) -> list[Grid]:
    """Return the tables and lists of a text. `name` is that of its file."""
    if len(text) > MAX_DOCUMENT:
        raise Refusal("line-too-long", limit=MAX_DOCUMENT, length=len(text))
    # What is copied from a chat comes in a block of code.
    lines = [line for line in text.splitlines() if not line.startswith("```")]
    if is_csv or _is_numbered_csv(lines) or all("\t" in line for line in lines if line.strip()):
        return [_csv_grid("\n".join(lines), name)]
    return markdown_grids(lines, name)


def _csv_grid(text: str, name: str) -> Grid:
    """Return a file's grid, by the separator that cuts most of its rows alike."""
    readings = {}
    for separator in ";\t,":
        reader = csv.reader(StringIO(text, newline=""), delimiter=separator, strict=True)
        try:
            readings[separator] = [row for row in reader if "".join(row).strip()]
        except csv.Error:
            line_number = reader.line_num
    if not readings:
        raise Refusal("library-quotes", number=line_number)

    separator = max(readings, key=lambda each: _rows_cut_alike(readings[each]))
    rows = readings[separator]
    if 2 * _rows_cut_alike(rows) <= len(rows):
        # Its commas are those of its sentences.
        rows = [[separator.join(row).rstrip(separator)] for row in rows]
    return grid_of([[tidied(unguarded(cell)) for cell in row] for row in rows], name)


def _rows_cut_alike(rows: Sequence[Sequence[str]]) -> int:
    """Return how many rows have the usual number of cells. A sentence's comma parts none."""
    widths: Counter[int] = Counter()
    for first, *others in rows:
        is_sentence = all(cell.startswith(" ") and cell[1:2].islower() for cell in others)
        if others and (is_totals(first) or not is_sentence):
            widths[len(others)] += 1
    return max(widths.values(), default=0)

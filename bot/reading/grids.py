"""A published table or list as rows of cells, with its titles told from its rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import filterfalse, zip_longest

from bot.reading.row_numbers import dice_named_in, numbering_of
from bot.text.line import fold, tidy
from bot.text.names import is_same
from bot.text.words import word_set

_LONGEST_CELL = 10_000
_LONGEST_TITLE = 80
_D6_FACES = list("123456")


@dataclass
class Grid:
    """A table or a list, with what stands above it. A list's rows have one cell each."""

    rows: list[list[str]]
    # Of its columns, if it has any.
    titles: list[str] = field(default_factory=list)
    # Those that it is under, outermost first.
    headings: list[str] = field(default_factory=list)
    # The line just above it.
    caption: str = ""
    # Whether it is bare lines, which may as well be prose.
    is_bare: bool = False
    # Its name, if that is not its heading.
    label: str = ""
    # Whether its rows' numbers were worked out from their weights.
    has_weights: bool = False

    @property
    def width(self) -> int:
        """The number of cells of its longest row."""
        return max(map(len, self.rows), default=0)

    @property
    def first_cells(self) -> list[str]:
        """Its first column, which is all of a list."""
        return self.column(0)

    def column(self, number: int) -> list[str]:
        """Return each row's cell in a column, which is empty where a row is too short."""
        return [row[number] if number < len(row) else "" for row in self.rows]


def is_totals(cell: str) -> bool:
    """Say whether a cell holds only a row's numbers, as `01–05` does."""
    numbering = numbering_of(f"{cell} ")
    return bool(numbering and not numbering.text)


def is_title_of(column: str, text: str) -> bool:
    """Say whether a text is one of the locale's titles for a kind of column, such as `price`."""
    return fold(text) in word_set(f"columns.{column}")


def is_weighted(line: str) -> bool:
    """Say whether a line ends in a number that may be its weight, as `lobos,3` does."""
    return "," in line and line.rpartition(",")[2].isdecimal()


def grid_of(rows: list[list[str]], name: str, is_ruled: bool = False) -> Grid:
    """Return the grid of some rows, telling its caption and its titles from the rest.

    The first row of a table that `is_ruled` is its titles, unless it is blank.
    """
    has_titles = is_ruled and any(rows[0])
    rows = list(filter(any, rows))
    if len(rows) == 2 and all(map(is_totals, rows[0])) and not is_totals(rows[1][0]):
        # It is laid across, with each result under its numbers.
        return Grid(list(map(list, zip_longest(*rows, fillvalue=""))))

    filled = [sum(map(bool, row)) for row in rows]
    grid = Grid(rows)
    if max(filled, default=0) < 2:
        grid.rows = [["".join(row)] for row in rows]
        if has_titles or (rows and not is_ruled and opens_with_title(grid.first_cells, name)):
            [grid.caption] = grid.rows.pop(0)
        return grid

    has_columns = 2 * sum(count > 1 for count in filled) >= len(rows)
    while has_columns and filled.pop(0) == 1 and not is_totals(rows[0][0]):
        grid.caption = "".join(rows.pop(0))
    # Titles may be grouped under a row of wider ones.
    if len(rows) > 2 and _has_known_title(rows[1]) and not _has_known_title(rows[0]):
        rows.pop(0)
    first = rows[0]
    has_prices = any(cell[:1].isdigit() for cell in filterfalse(dice_named_in, first))
    may_be_titles = not is_ruled or _has_known_title(first) or is_title_of("result", first[0])
    is_titled = has_titles or (may_be_titles and (dice_named_in(first[0]) or not has_prices))
    if is_titled and not is_totals(first[0]):
        grid.titles = rows.pop(0)
        # A long table repeats its titles on each page.
        grid.rows = [row for row in rows if row != grid.titles]
    if is_title_of("two-dice", first[0]) and first[1:] == grid.first_cells == _D6_FACES:
        grid.titles = ["d66", ""]
        grid.rows = [
            [f"{tens}{units}", cell]
            for tens, *cells in grid.rows
            for units, cell in enumerate(cells, 1)
        ]
    return grid


def _has_known_title(row: Sequence[str]) -> bool:
    first, *others = row
    if first.isalnum() and dice_named_in(first):
        return True
    return not is_totals(first) and any(is_title_of("price", cell) for cell in others)


def opens_with_title(lines: Sequence[str], name: str) -> bool:
    """Say whether the first of some bare rows is their title. `1d4 lobos` may be just a row."""
    first, *others = lines
    if len(first) > _LONGEST_TITLE or numbering_of(first):
        return False
    if first.endswith(":") or is_title_of("result", first) or is_same(first, name):
        return True
    for is_row in numbering_of, is_weighted:
        if len(others) > 1 and not is_row(first) and all(map(is_row, others)):
            return True
    is_marked = first.endswith(")") or first[0] in "dD"
    return any(is_marked or len(die.totals) == len(others) for die in dice_named_in(first))


def tidied(text: str) -> str:
    return tidy(text[:_LONGEST_CELL], _LONGEST_CELL)

"""Turn a published table or list into the rows that `table_of` reads, and name it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse, groupby, pairwise
from operator import itemgetter

from bot.core.random_tables import Rows
from bot.reading.finding_grids import find_grids
from bot.reading.grids import Grid, is_title_of, is_totals, is_weighted
from bot.reading.random_tables import table_of
from bot.reading.row_numbers import dice_named_in, numbering_of
from bot.reading.table_rows import write_prose
from bot.text.line import fold
from bot.text.names import MAX_NAME
from mechanics.random_tables import Die
from mechanics.refusal import Refusal

_QUOTED_ROOM = 60
# What begins the lines of reStructuredText, JSON or HTML.
_CODE_MARKS = (".. ", ":", "{", "<t", "<li")
# The dice that ranges may be taken to cover when no title names one.
_USUAL_SIDES = (3, 4, 6, 8, 10, 12, 20, 100)


def read_markdown_table(text: str) -> Rows:
    """Return the one table of some Markdown, such as a spreadsheet's cell holds."""
    grids = [
        table for grid in find_grids(text, "") for table in tables_in(grid) if not grid.is_bare
    ]
    if len(grids) != 1:
        raise Refusal("table-not-one")
    return read_grid(grids[0])


def names_die(grid: Grid) -> bool:
    """Say whether a grid's titles or heading show that it is rolled on."""
    columns = _total_columns(grid)
    titles = [grid.titles[at] for at in columns if grid.titles]
    is_captioned = columns and dice_named_in(grid.caption)
    is_titled = any(_is_roll_title(title) or is_title_of("outcome", title) for title in titles)
    return bool(is_titled or is_captioned or _named_dice(grid))


def is_numbered(grid: Grid) -> bool:
    """Say whether each row of a grid begins with numbers that may be a die's."""
    return all(map(numbering_of, grid.first_cells))


def numbered_by_weight(grid: Grid) -> list[Grid]:
    """Return a grid with as many totals for each row as its weight: `a,3` and `b,1` get 1-3 and 4.

    A first column that repeats each of its cells, as a region's name, parts it into several.
    """
    if grid.width == 1 and all(map(is_weighted, grid.first_cells)):
        grid = replace(grid, rows=[line.rsplit(",", 1) for line in grid.first_cells])
    at = _weight_column(grid)
    if at is None or not all(cell.removesuffix("%").isdecimal() for cell in grid.column(at)):
        return [grid]

    results = [column for column in range(grid.width) if column != at]
    groups = [list(rows) for _, rows in groupby(grid.rows, itemgetter(0))]
    parts = [grid]
    if at > 0 and len(results) > 1 and min(map(len, groups)) > 1:
        parts = [replace(grid, rows=rows, label=rows[0][0]) for rows in groups]
        results.pop(0)

    tables = []
    for part in parts:
        table = _with_columns(part, [at, *results])
        table.has_weights = True
        total = 0
        for row in table.rows:
            low = total + 1
            total += int(row[0].removesuffix("%"))
            row[0] = f"{low}-{total}"
        tables.append(table)
    return tables


def tables_in(grid: Grid) -> list[Grid]:
    """Return a grid's tables, each with any numbers first. Its halves become one table."""
    starts = _total_columns(grid)
    if len(starts) == 1:
        others = [at for at in range(grid.width) if at not in starts]
        return [_with_columns(grid, starts + others)]

    tables: list[Grid] = []
    for part in cut_at(grid, starts) or [grid]:
        if tables and part.first_cells[0] != tables[-1].first_cells[0]:
            tables[-1].rows += part.rows
        else:
            tables.append(part)
    return tables


def cut_at(grid: Grid, starts: Iterable[int]) -> list[Grid]:
    """Return the parts of a grid that stand side by side, given the first column of each."""
    return [_with_columns(grid, range(*span)) for span in pairwise([*starts, grid.width])]


def split_by_column(table: Grid) -> Iterator[Grid]:
    """Yield a table for each titled column of results, or the table itself if it has only one."""
    numbers = _total_columns(table)[:1]
    results = [at for at, title in enumerate(table.titles) if title and at not in numbers]
    if len(results) < 2:
        yield table
        return
    for at in results:
        name = f"{name_of(table)} {table.titles[at]}"
        yield replace(_with_columns(table, [*numbers, at]), label=name)


def _with_columns(grid: Grid, columns: Sequence[int]) -> Grid:
    rows = [list(row) for row in zip(*map(grid.column, columns), strict=True) if any(row)]
    titles = [grid.titles[at] for at in columns if at < len(grid.titles)]
    return replace(grid, rows=rows, titles=titles)


def _total_columns(grid: Grid) -> list[int]:
    """Return the columns that number the rows: those titled so, or else the first."""
    if grid.width < 2:
        return []
    titled = [
        at
        for at, title in enumerate(grid.titles)
        if _is_roll_title(title) and any(map(is_totals, grid.column(at)))
    ]
    if titled:
        return titled
    if 2 * sum(map(is_totals, grid.first_cells)) < len(grid.rows):
        return []
    twins = [at for at, title in enumerate(grid.titles) if at and title == grid.titles[0]]
    if not grid.titles:
        # With no titles, a second half shows in that its numbers go on from the first's.
        twins = [at for at in range(2, grid.width) if _goes_on(grid, at)]
    return [0, *[at for at in twins if is_totals(grid.column(at)[0])]]


def _goes_on(grid: Grid, column: int) -> bool:
    first = numbering_of(grid.column(column)[0])
    lasts = filter(None, map(numbering_of, grid.rows[-1][:column]))
    return any(first and first.span.start == last.span.stop for last in lasts)


def _is_roll_title(title: str) -> bool:
    return bool(dice_named_in(title)) or is_title_of("roll", title.strip(" ."))


def _named_dice(grid: Grid) -> list[Die]:
    """Return the dice of a grid's first title or, failing that, of a short caption or heading."""
    caption = grid.caption if len(grid.caption) <= MAX_NAME else ""
    for title in *grid.titles[:1], caption, *grid.headings[-1:]:
        if dice := dice_named_in(title):
            return dice
    return []


def read_grid(grid: Grid) -> Rows:
    """Return the random table of one of the grids that `tables_in` gives."""
    rows = _column_rows(grid) if grid.width > 1 else _list_rows(grid)
    dice = _named_dice(grid)
    if len(dice) > 1:
        raise Refusal("table-two-dice", dice=[str(die) for die in dice])
    if dice:
        return table_of(rows, dice[0])

    # A sentence above a table may name its die, or dice for anything else.
    for die in dice_named_in(grid.caption):
        with suppress(Refusal):
            return table_of(rows, die)
    table = table_of(rows)
    # Ranges that end at 151 are those of a smaller die and its modifiers.
    sides = table.die.sides
    if len(rows) < sides and sides not in _USUAL_SIDES and not grid.has_weights:
        raise Refusal("table-no-die", number=sides)
    return table


def _list_rows(grid: Grid) -> list[str]:
    """Return a list's rows, or refuse it if most look numbered and one cannot be read so."""
    lines = grid.first_cells
    if len(code := [line for line in lines if line.startswith(_CODE_MARKS)]) > 1:
        raise Refusal("table-code", text=code[0][:_QUOTED_ROOM])
    if 2 * sum(map(is_weighted, lines)) > len(lines) and not any(map(numbering_of, lines)):
        raise Refusal("table-weights", number=2)

    starts = [(line.lstrip("#[(<>").split() or [""])[0] for line in lines]
    numbered = sum(word[:1].isdigit() for word in filterfalse(dice_named_in, starts))
    rows = []
    for line in lines:
        if numbering := numbering_of(line):
            rows.append(f"{numbering.typed} {_written(numbering.text)}".strip())
        elif 2 * numbered > len(lines):
            raise Refusal("table-unnumbered", text=line[:_QUOTED_ROOM])
        else:
            rows.append(_written(line.removeprefix("• ")))
    return rows


def _column_rows(grid: Grid) -> list[str]:
    """Return a row for each of a grid's. Where it has several results, each follows its title."""
    start = 1 if _total_columns(grid) else 0
    if (weights := _weight_column(grid)) is not None:
        raise Refusal("table-weights", number=weights + 1)
    titles = grid.titles[start:] if sum(map(bool, grid.titles[start:])) > 1 else []
    totals: Sequence[int] = range(1, len(grid.rows) + 1)
    if not start and (dice := _named_dice(grid)) and len(dice[0].totals) == len(totals):
        totals = dice[0].totals

    rows = []
    for total, cells in zip(totals, grid.rows, strict=True):
        numbering = numbering_of(f"{cells[0] if start else total} ")
        results = [
            f"{titles[at]}: {cell}" if 0 < at < len(titles) and titles[at] else cell
            for at, cell in enumerate(cells[start:])
            if cell
        ]
        if numbering is None or numbering.text or not results:
            raise Refusal("table-unnumbered", text=" | ".join(cells)[:_QUOTED_ROOM])
        rows.append(f"{numbering.typed.rstrip('.:)-')}: {_written(' · '.join(results))}")
    return rows


def _weight_column(grid: Grid) -> int | None:
    """Return the column that may say how likely each row is, if they have no numbers."""
    if _total_columns(grid):
        return None
    for at in range(grid.width):
        title = "".join(grid.titles[at : at + 1])
        cells = grid.column(at)
        has_ranges = any("-" in fold(cell) or "%" in cell for cell in cells)
        is_suspect = has_ranges or not title or is_title_of("odds", title)
        if is_suspect and all(map(is_totals, cells)):
            return at
    return None


def _written(prose: str) -> str:
    # A closing semicolon would part rows.
    return write_prose(prose.rstrip("; "))


def name_of(grid: Grid) -> str:
    """Return what a grid is called, without its die: `Clima` for `## Clima (2d6)`."""
    caption = "" if len(grid.caption) > MAX_NAME or grid.caption.endswith(".") else grid.caption
    for title in grid.label, *grid.headings[-1:], caption:
        words = filterfalse(dice_named_in, title.split())
        if name := plain_name(" ".join(words)):
            return name
    return ""


def plain_name(text: str) -> str:
    """Return a text without the marks that the name of an entry cannot have."""
    kept = "".join(letter for letter in text if letter not in ',:;#|"“”«»')
    return " ".join(kept.split()).strip(" .-–—")

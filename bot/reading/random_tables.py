"""Read and write a random table: `Camino: 1-3 nada; 4-5 [[1d]] goblins; 6 tabla Jefes`."""

from collections.abc import Sequence

from bot.core.random_tables import MAX_ROW, MAX_ROWS, MAX_TABLE, Rows
from bot.reading.row_numbers import Numbering, numbering_of
from bot.reading.table_rows import read_row, split_note, write_row
from bot.text.line import tidy
from mechanics.dice.limits import MAX_LENGTH
from mechanics.random_tables import Band, RandomTable
from mechanics.refusal import Fix, Refusal

# Room for a row's numbers, which do not count against its length.
_NUMBERING_ROOM = 13
MAX_WRITTEN = MAX_TABLE + MAX_ROWS * _NUMBERING_ROOM


def split_table(text: str) -> tuple[str, str, str]:
    """Return a table's name, its rows, and the description that follows the last of them."""
    last_row = max(text.rstrip("; \r\n").rfind(separator) for separator in ";\r\n") + 1
    text, description = split_note(text, last_row)
    name, colon, rows = text.partition(":")
    if not (colon or description) or len(name) > MAX_LENGTH:
        raise Refusal("table-form")
    return tidy(name), rows.strip(), tidy(description)


def read_rows(text: str) -> Rows:
    """Return the table that some rows make, or ask about numbers that do not add up to one."""
    rows = _split_rows(text)
    try:
        table = _table_of(rows)
    except Refusal as refusal:
        # The numbers may be quantities, as in `10 gil; 50 gil`.
        refusal.fixes = (Fix(equally_likely(rows), "at-random"),)
        raise

    lengths = [len(write_row(band.result)) for band in table.bands]
    if not 2 <= len(lengths) <= MAX_ROWS:
        raise Refusal("table-rows", limit=MAX_ROWS)
    for length, limit in (max(lengths), MAX_ROW), (sum(lengths), MAX_TABLE):
        if length > limit:
            raise Refusal("line-too-long", limit=limit, length=length)
    return table


def equally_likely(rows: Sequence[str]) -> str:
    """Return the text that gives each row one total, whatever it begins with."""
    return "; ".join(f"{number}: {row}" for number, row in enumerate(rows, 1))


def _split_rows(text: str) -> list[str]:
    """Return a table's rows, which are parted by lines, or by semicolons, or else by commas."""
    if len(text) > MAX_WRITTEN:
        raise Refusal("line-too-long", limit=MAX_TABLE, length=len(text))
    rows = [line.strip() for line in text.strip().splitlines()]
    if len(rows) == 1 or any(row.endswith(";") for row in rows[:-1]):
        text = ";".join(rows)
        rows = text.split(";" if ";" in text else ", ")
    rows = [tidy(row, MAX_ROW + _NUMBERING_ROOM) for row in rows]
    if not any(rows):
        raise Refusal("table-rows", limit=MAX_ROWS)
    return list(filter(None, rows))


def _table_of(rows: Sequence[str]) -> Rows:
    numberings = [numbering_of(row) for row in rows]
    numbered = [each for each in numberings if each]
    if len(numbered) == len(rows) and all(each.text for each in numbered):
        _check_dashes(numbered)
        bands = [Band(*ends, read_row(each.text)) for each in numbered for ends in each.ranges]
        return RandomTable.of(bands)

    # In `3 lobos; un oso` the number only counts. With a mark, or counting up, it numbers a row.
    firsts = [each.typed for each in numbered[:2]]
    if firsts in (["1", "2"], ["1", "3"]) or not all(each.typed.isdigit() for each in numbered):
        for row, numbering in zip(rows, numberings, strict=True):
            if not (numbering and numbering.text):
                raise Refusal("table-unnumbered", text=row)
    return RandomTable.listing([read_row(row) for row in rows])


def _check_dashes(numbered: Sequence[Numbering]) -> None:
    """Refuse `1 - nada; 2 - 5 gil`, whose second dash may make a range or end a number."""
    closed_by_dash = {each.typed.endswith("-") for each in numbered if " -" in each.typed}
    if closed_by_dash == {True, False}:
        raise Refusal("table-dash")


def write_rows(table: Rows) -> str:
    """Return the text that reads as a table. A plain list needs no numbers."""
    rows = [write_row(band.result) for band in table.bands]
    if table.bands[-1].high > len(rows) or any(map(numbering_of, rows)):
        rows = [f"{band.totals}: {row}" for band, row in zip(table.bands, rows, strict=True)]
    return ("\n" if ";" in "".join(rows) else "; ").join(rows)

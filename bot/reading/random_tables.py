"""Read and write a random table: `Camino: 1-3 nada; 4-5 [[1d]] goblins; 6 tabla Jefes`."""

from collections.abc import Sequence
from contextlib import suppress

from bot.core.random_tables import MAX_ROW, MAX_ROWS, MAX_TABLE, Row, Rows
from bot.reading.row_numbers import Numbering, dice_named_in, numbering_of
from bot.reading.table_rows import read_row, split_note, write_row
from bot.text.line import tidy
from mechanics.dice.limits import MAX_LENGTH
from mechanics.random_tables import Band, Die, RandomTable
from mechanics.refusal import Fix, Refusal

# Room for a row's numbers, which do not count against its length.
_NUMBERING_ROOM = 13
# A backslash may go before each character.
MAX_WRITTEN = 2 * MAX_TABLE + MAX_ROWS * _NUMBERING_ROOM
# How much of a row a refusal quotes.
_QUOTED_ROOM = 80
# So many numbers that count up are taken to number their rows.
_RUN = 3
_NUMBERING_REASONS = (
    "table-open",
    "table-gap",
    "table-overlap",
    "table-range",
    "table-dash",
    "table-unnumbered",
)
_USUAL_DICE = [Die(1, 6), Die(2, 6), Die(1, 8), Die(1, 10), Die(1, 12), Die(1, 20), Die(1, 100)]
_USUAL_DICE += [Die(3, 6), Die(2, 4), Die(2, 8), Die(2, 10), Die(2, 12), Die(2, 20)]


def split_table(text: str) -> tuple[str, str, str]:
    """Return a table's name, its rows, and the description that follows the last of them."""
    last_row = max(text.rstrip("; \r\n").rfind(separator) for separator in ";\r\n") + 1
    description = ""
    # Between the bars of a Markdown table, a `#` is its author's.
    if not (text[last_row:].lstrip().startswith("|") and text.rstrip().endswith("|")):
        text, description = split_note(text, last_row)
    name, colon, rows = text.partition(":")
    if not (colon or description) or len(name) > MAX_LENGTH:
        raise Refusal("table-form")
    return tidy(name), rows.strip(), tidy(description)


def read_rows(text: str) -> Rows:
    """Return the table that some rows make, or ask about numbers that do not add up to one.

    Numbered rows may follow a heading that names their die: `2d8; 2-9 nada; 10+ lobos`.
    """
    rows = _split_rows(text)
    heading, *others = rows
    dice = dice_named_in(heading)
    if len(dice) == 1 and not numbering_of(heading) and _are_numbered(others):
        return table_of(others, dice[0])
    try:
        return table_of(rows)
    except Refusal as refusal:
        if refusal.reason in _NUMBERING_REASONS:
            refusal.fixes = _other_readings(rows)
        raise


def _are_numbered(rows: Sequence[str]) -> bool:
    """Say whether some rows all have numbers, and those are not just counts as in `3 lobos`."""
    numbered = [each for each in map(numbering_of, rows) if each]
    return len(numbered) == len(rows) > 1 and _are_totals(numbered)


def _other_readings(rows: Sequence[str]) -> tuple[Fix, ...]:
    """Return the rows under each usual die that they fit or, with none, as equally likely."""
    fixes = []
    if all(map(numbering_of, rows)):
        for die in _USUAL_DICE:
            with suppress(Refusal):
                table_of(rows, die)
                fixes.append(Fix(_joined([str(die), *rows]), "die", str(die)))
    # The numbers may be quantities, as in `10 gil; 50 gil`.
    return tuple(fixes) or (Fix(equally_likely(rows), "at-random"),)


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
    rows = [tidy(row, 2 * MAX_ROW + _NUMBERING_ROOM) for row in rows]
    if not any(rows):
        raise Refusal("table-rows", limit=MAX_ROWS, count=0)
    return list(filter(None, rows))


def table_of(rows: Sequence[str], die: Die | None = None) -> Rows:
    """Return the table of some rows, on the die that their heading names if it names one."""
    if not 2 <= len(rows) <= MAX_ROWS:
        raise Refusal("table-rows", limit=MAX_ROWS, count=len(rows))
    numberings = [numbering_of(row) for row in rows]
    numbered = [each for each in numberings if each]
    if len(numbered) == len(rows) and all(each.text for each in numbered):
        return _numbered_table(numbered, die)

    if _are_totals(numbered):
        for row, numbering in zip(rows, numberings, strict=True):
            if not (numbering and numbering.text):
                raise Refusal("table-unnumbered", text=row[:_QUOTED_ROOM])
    die = die or Die(1, len(rows))
    if len(die.totals) != len(rows):
        raise Refusal("table-count", die=str(die), count=len(rows), totals=len(die.totals))
    results = zip(die.totals, map(_checked_row, rows), strict=True)
    return RandomTable.of([Band(total, total, row) for total, row in results], die)


def _are_totals(numbered: Sequence[Numbering]) -> bool:
    """Say whether numbers have marks or count up. In `3 lobos; un oso` the number only counts."""
    if not all(each.typed.isdigit() for each in numbered):
        return True
    firsts = [int(each.typed) for each in numbered[:_RUN]]
    is_run = len(firsts) == _RUN and firsts == list(range(firsts[0], firsts[0] + _RUN))
    return is_run or firsts[:2] in ([1, 2], [1, 3])


def _numbered_table(numbered: Sequence[Numbering], die: Die | None) -> Rows:
    _check_dashes(numbered)
    bands = []
    for each in numbered:
        if die is None and (each.is_or_less or each.is_or_more):
            raise Refusal("table-open", text=each.typed.rstrip(":"))
        bands += [Band(*ends, _checked_row(each.text)) for ends in each.ranges_on(die)]
    if len(bands) > MAX_ROWS:
        raise Refusal("table-rows", limit=MAX_ROWS, count=len(bands))
    return RandomTable.of(bands, die)


def _checked_row(text: str) -> Row:
    length = len(text) - text.count("\\")
    if length > MAX_ROW or len(text) > 2 * MAX_ROW:
        raise Refusal("table-row-long", text=text[:_QUOTED_ROOM], limit=MAX_ROW, length=length)
    return read_row(text)


def _check_dashes(numbered: Sequence[Numbering]) -> None:
    """Refuse `1 - nada; 2 - 5 gil`, whose second dash may make a range or end a number."""
    closed_by_dash = {each.typed.endswith("-") for each in numbered if " -" in each.typed}
    if closed_by_dash == {True, False}:
        raise Refusal("table-dash")


def write_rows(table: Rows) -> str:
    """Return the text that reads as a table. A plain list needs no numbers, nor most a die."""
    rows = [write_row(band.result) for band in table.bands]
    # On lines of their own, or after a bar, rows might pass for Markdown.
    is_plain = ";" not in "".join(rows) and not rows[0].startswith(("|", "#"))
    if table.die != Die(1, len(rows)) or any(map(numbering_of, rows)) or not is_plain:
        rows = [f"{band.totals}: {row}" for band, row in zip(table.bands, rows, strict=True)]
    if table.die != Die.covering(table.bands[0].low, table.bands[-1].high):
        rows.insert(0, str(table.die))
    return _joined(rows)


def _joined(rows: Sequence[str]) -> str:
    return ("\n" if ";" in "".join(rows) else "; ").join(rows)

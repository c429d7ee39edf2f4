"""Read and write a random table: `Camino: 1-3 nada; 4-5 [[1d]] goblins; 6 tabla Jefes`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from string import digits

from bot.core.random_tables import MAX_ROW, MAX_ROWS, MAX_TABLE, Inline, Link, Piece, Row, Rows
from bot.reading.row_numbers import Numbering, has_unclear_dash, is_open_ended, numbering_of
from bot.text.line import fold, tidy
from bot.text.words import phrases
from mechanics.dice.limits import MAX_LENGTH
from mechanics.dice.notation import parse
from mechanics.random_tables import Band, RandomTable
from mechanics.refusal import Fix, Refusal

# Of inline rolls and of other tables, in one row.
MAX_PIECES = 5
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


def split_note(text: str, start: int = 1) -> tuple[str, str]:
    """Return a text before and after its `#`. That of «Celda #3» or of a channel is part of it."""
    at = text.find("#", start)
    while at >= 0:
        if text[at - 1 : at] != "<" and text[at + 1 : at + 2] not in tuple(digits):
            return text[:at].rstrip(), text[at + 1 :].strip()
        at = text.find("#", at + 1)
    return text, ""


def read_rows(text: str) -> Rows:
    """Return the table that some rows make, or ask about numbers that do not add up to one."""
    rows = _split_rows(text)
    if has_unclear_dash(rows):
        raise Refusal("table-dash")
    if not 2 <= len(rows) <= MAX_ROWS:
        raise Refusal("table-rows", limit=MAX_ROWS)
    found = [numbering_of(row) for row in rows]
    numbered = [each for each in found if each and each.text]
    try:
        for row in filter(is_open_ended, [rows[0], rows[-1]]):
            raise Refusal("table-open-range", text=row)
        if len(numbered) == len(rows):
            return _numbered_table(numbered)
        _check_plain_list(rows, found)
    except Refusal as refusal:
        # Numbers on their own may be quantities, as in `10 gil; 50 gil`.
        if len(numbered) < len(rows) or not any(each.has_range for each in numbered):
            listed = "; ".join(f"{number}: {row}" for number, row in enumerate(rows, 1))
            refusal.fixes = (Fix(listed, "at-random"),)
        raise
    return _checked(RandomTable.listing([read_row(row) for row in rows]))


def _split_rows(text: str) -> list[str]:
    """Return a table's rows, which are parted by lines, or by semicolons, or else by commas."""
    if len(text) > MAX_WRITTEN:
        raise Refusal("line-too-long", limit=MAX_TABLE, length=len(text))
    lines = [line.strip() for line in text.replace("\r", "\n").split("\n") if line.strip()]
    rows = _tidied(";".join(lines).split(";"))
    if len(lines) == 1:
        return rows if ";" in text else _tidied(text.split(", "))
    is_wrapped_list = any(line.endswith(";") for line in lines[:-1])
    return rows if is_wrapped_list or all(map(numbering_of, rows)) else _tidied(lines)


def _tidied(rows: Sequence[str]) -> list[str]:
    return [row for each in rows if (row := tidy(each, MAX_ROW + _NUMBERING_ROOM))]


def _numbered_table(numbered: Sequence[Numbering]) -> Rows:
    bands = [Band(*ends, read_row(each.text)) for each in numbered for ends in each.ranges]
    return _checked(RandomTable.of(bands))


def _check_plain_list(rows: Sequence[str], found: Sequence[Numbering | None]) -> None:
    """Ask about a list in which some rows seem numbered. Elsewhere, a number counts something."""
    firsts = [each.ranges[0][0] for each in found if each]
    # A pasted table may have its die above its rows.
    has_heading = fold(rows[0]).lstrip(digits).removeprefix("d")[:1].isdigit()
    is_counting_up = firsts[:2] in ([1, 2], [1, 3]) and (found[0] or has_heading)
    is_marked = any(each and each.is_marked for each in found)
    if is_counting_up or is_marked:
        for row, numbering in zip(rows, found, strict=True):
            if numbering is None:
                raise Refusal("table-unnumbered", text=row)
            if not numbering.text:
                raise Refusal("table-empty-row", text=row)


def _checked(table: Rows) -> Rows:
    if len(table.bands) > MAX_ROWS:
        raise Refusal("table-rows", limit=MAX_ROWS)
    lengths = [len(write_row(band.result)) for band in table.bands]
    for length, limit in (max(lengths), MAX_ROW), (sum(lengths), MAX_TABLE):
        if length > limit:
            raise Refusal("line-too-long", limit=limit, length=length)
    return table


def read_row(written: str) -> Row:
    """Return a row as its pieces: `[[1d]] gil y tabla Botín` has dice, text and a link."""
    text, note = split_note(written)
    pieces: list[Piece] = []
    end = 0
    for start, piece, stop in _dice_and_links(text):
        pieces += [text[end:start], piece]
        end = stop
    if len(pieces) > 2 * MAX_PIECES:
        raise Refusal("table-pieces", text=text, limit=MAX_PIECES)
    pieces.append(text[end:])
    if any(isinstance(each, str) and ("[[" in each or "]]" in each) for each in pieces):
        raise Refusal("table-brackets", text=text)
    return Row(tuple(filter(None, pieces)), note)


def _dice_and_links(text: str) -> Iterator[tuple[int, Piece, int]]:
    """Yield each inline roll and each link of a row, between its start and its end."""
    folded, at = fold(text), 0
    links = [f"{each} " for each in phrases("table.link")]
    # Anywhere but at the start of a clause, «tabla» is a plank.
    clause_ends = (", ", ": ", ". ", "+ ", f" {phrases('table.and')[0]} ")
    while "[[" in folded[at:] or links[0] in folded[at:]:
        start, at = at, at + 1
        if folded.startswith("[[", start) and (end := folded.find("]]", start + 2)) >= 0:
            at = end + 2
            yield start, _inline(folded[start + 2 : end]), at
        elif start == 0 or folded.endswith(clause_ends, 0, start):
            name = next((start + len(e) for e in links if folded.startswith(e, start)), 0)
            if name and (end := _name_end(folded, name)):
                at = end
                yield start, Link(text[name:end]), end


def _name_end(folded: str, start: int) -> int:
    """Return where the name of a linked table ends, or 0 if it runs into something else."""
    joined = f" {phrases('table.and')[0]} "
    next_pieces = tuple(joined + each for each in (f"{phrases('table.link')[0]} ", "[[", *digits))
    for at in range(start, len(folded)):
        if at > start and folded.startswith((",", ":", ".", ";", " +", *next_pieces), at):
            return at
        if folded[at] in ",:.;+[":
            return 0
    return len(folded)


def _inline(notation: str) -> Inline:
    try:
        parsed = parse(notation.strip())
    except Refusal as refusal:
        raise Refusal("table-dice", text=notation, problem=refusal) from None
    if parsed.repeats > 1:
        raise Refusal("table-dice", text=notation, problem=Refusal("one-roll-only"))
    return Inline(notation.strip())


def without_last_note(table: Rows) -> tuple[Rows, str]:
    """Return a table without its last row's note, and that note, which describes all of it."""
    *others, last = table.bands
    bare = replace(last, result=Row(last.result.pieces))
    return replace(table, bands=[*others, bare]), last.result.note


def write_row(row: Row) -> str:
    """Return the text that reads as a row."""
    texts = []
    for piece in row.pieces:
        if isinstance(piece, Inline):
            texts.append(f"[[{piece.notation}]]")
        elif isinstance(piece, Link):
            texts.append(f"{phrases('table.link')[0]} {piece.name}")
        else:
            texts.append(piece)
    return "".join(texts) + (f" # {row.note}" if row.note else "")


def write_rows(table: Rows) -> str:
    """Return the shortest text that reads as a table."""
    rows = [write_row(band.result) for band in table.bands]
    ranges = ["-".join(map(str, dict.fromkeys([band.low, band.high]))) for band in table.bands]
    between = "\n" if any(";" in row for row in rows) else "; "
    is_list = table.bands[-1].high == len(rows)
    for mark in ("", "{} ", "{}: ") if is_list else ("{} ", "{}: "):
        text = between.join(mark.format(ends) + row for ends, row in zip(ranges, rows, strict=True))
        with suppress(Refusal):
            if read_rows(text) == table:
                break
    return text

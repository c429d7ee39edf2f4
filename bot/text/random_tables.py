"""Reading a random table: `Camino: 1-3 nada; 4-5 [[1d]] goblins; 6 tabla Jefes`."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.text.line import fold, tidy
from mechanics.dice.limits import MAX_LENGTH
from mechanics.dice.notation import parse
from mechanics.random_tables import Band, RandomTable
from mechanics.refusal import Refusal

MAX_TABLE, MAX_ROW, MAX_ROWS = 4_000, 200, 100
# Of inline rolls and of other tables, in one row.
MAX_PIECES = 5

_RANGE = re.compile(r"([0-9]{1,4})(?:(?: ?- ?| a )([0-9]{1,4}))?(?:( ?[:=)] ?|\. | - )| )(?=\S)")
# «Celda #3» and a channel's link are part of a row.
DESCRIPTION_MARK = re.compile(r"(?<!<)#(?![0-9])")
_BETWEEN_ROWS = re.compile(r"[;\r\n]")
# Anywhere but at the start of a clause, «tabla» is a plank.
_PIECE = re.compile(
    r"\[\[(?P<dice>.*?)\]\]"
    r"|(?:^|(?<=[,:.+] )|(?<= y ))(?:tira en (?:la )?)?tabla (?P<table>[^,:.+\[]+?)"
    r"(?=$|[,:.]| \+| y (?:tabla |\[\[|[0-9]))"
)


class Inline(NamedTuple):
    notation: str


class Link(NamedTuple):
    name: str


class Row(NamedTuple):
    text: str
    pieces: tuple[str | Inline | Link, ...]

    @property
    def links(self) -> list[str]:
        return [each.name for each in self.pieces if isinstance(each, Link)]


def split_table(text: str) -> tuple[str, str, str]:
    """Return a table's name, its rows on one line, and the description after its last row."""
    last_row = max(text.rstrip("; \r\n").rfind(separator) for separator in ";\r\n") + 1
    mark = DESCRIPTION_MARK.search(text, last_row)
    text, description = (text[: mark.start()], tidy(text[mark.end() :])) if mark else (text, "")
    name, colon, rows = text.partition(":")
    if not (colon or description) or len(name) > MAX_LENGTH:
        raise Refusal("table-form")
    if len(rows) > MAX_TABLE:
        raise Refusal("line-too-long", limit=MAX_TABLE, length=len(rows))
    parts = _BETWEEN_ROWS.split(rows) if _BETWEEN_ROWS.search(rows.strip()) else rows.split(", ")
    listed = tidy("; ".join(filter(None, (tidy(each, MAX_ROW) for each in parts))), MAX_TABLE)
    return tidy(name), listed, description


@lru_cache(maxsize=2048)
def read_table(rows: str) -> RandomTable[Row]:
    texts = rows.split("; ")
    if not 2 <= len(texts) <= MAX_ROWS:
        raise Refusal("table-rows", limit=MAX_ROWS)
    ranges = [_RANGE.match(fold(text)) for text in texts]
    numbered = [each for each in ranges if each]
    if len(numbered) == len(texts):
        return RandomTable.of([*map(_band, texts, numbered)])
    # In a plain list, a number that opens a row counts something.
    firsts = [int(each[1]) for each in numbered]
    if any(each[2] or each[3] for each in numbered) or (
        ranges[0] and firsts[:2] in ([1, 2], [1, 3])
    ):
        raise Refusal("table-unnumbered", text=texts[ranges.index(None)])
    return RandomTable.listing([*map(_row, texts)])


def _band(text: str, found: re.Match[str]) -> Band[Row]:
    low, high = (100 if each == "00" else int(each) for each in (found[1], found[2] or found[1]))
    return Band(low, high, _row(text[found.end() :]))


def linked_names(rows: str) -> set[tuple[str, ...]]:
    """Return the folded names that each row leads to, many times faster than `read_table`.

    `1 nada; 2 tabla Jefes y tabla Botín` gives `{("jefes", "botin")}`.
    """
    found: set[tuple[str, ...]] = set()
    folded = fold(rows)
    if "tabla " not in folded:
        return found
    texts = folded.split("; ")
    ranges = [_RANGE.match(text) for text in texts]
    if all(ranges):
        texts = [each.string[each.end() :] for each in ranges if each]
    for text in {_shown(text) for text in texts if "tabla " in text}:
        found.add(tuple([name for _, name in _PIECE.findall(text) if name]))
    return found


def _shown(text: str) -> str:
    """Return a row without its description, which is the GM's alone."""
    mark = DESCRIPTION_MARK.search(text, 1)
    return text[: mark.start()].rstrip() if mark else text


def _row(written: str) -> Row:
    text = _shown(written)
    pieces: list[str | Inline | Link] = []
    end = 0
    for found in _PIECE.finditer(fold(text)):
        piece = (
            Link(text[slice(*found.span("table"))]) if found["table"] else _inline(found["dice"])
        )
        pieces += [text[end : found.start()], piece]
        end = found.end()
    if len(pieces) > 2 * MAX_PIECES:
        raise Refusal("table-pieces", text=text, limit=MAX_PIECES)
    pieces.append(text[end:])
    if any(isinstance(each, str) and ("[[" in each or "]]" in each) for each in pieces):
        raise Refusal("table-brackets", text=text)
    return Row(written, tuple(filter(None, pieces)))


def _inline(notation: str) -> Inline:
    try:
        parsed = parse(notation.strip())
    except Refusal as refusal:
        raise Refusal("table-dice", text=notation, problem=refusal) from None
    if parsed.repeats > 1:
        raise Refusal("table-dice", text=notation, problem=Refusal("one-roll-only"))
    return Inline(notation.strip())

"""The rows of a random table, and the JSON that they are stored as."""

from dataclasses import astuple, dataclass
from typing import Any

from pydantic_core import from_json, to_json

from mechanics.random_tables import Band, Die, RandomTable

# The characters of a whole table and of one row, and how many rows it may have.
MAX_TABLE, MAX_ROW, MAX_ROWS = 4_000, 200, 100


@dataclass(frozen=True, slots=True)
class Inline:
    """Dice that are rolled when their row comes up."""

    notation: str


@dataclass(frozen=True, slots=True)
class Link:
    """Another table, which is rolled when its row comes up."""

    name: str


Piece = str | Inline | Link


@dataclass(frozen=True, slots=True)
class Row:
    pieces: tuple[Piece, ...]
    # What only the GM reads.
    note: str = ""

    @property
    def links(self) -> list[str]:
        return [each.name for each in self.pieces if isinstance(each, Link)]


Rows = RandomTable[Row]


def pack_table(table: Rows) -> str:
    """Return a table as JSON: `{"die": [1, 6, false], "rows": ["nada", "oro"], "ends": [5, 6]}`.

    `ends` has each row's highest total. It is left out if each row has just one.
    """
    stored: dict[str, object] = {"die": astuple(table.die)}
    stored["rows"] = [_packed_row(band.result) for band in table.bands]
    if len(table.bands) < len(table.die.totals):
        stored["ends"] = [band.high for band in table.bands]
    return to_json(stored).decode()


def _packed_row(row: Row) -> object:
    """Return a row as the list of its parts or, if it has only one, as that."""
    parts: list[str | dict[str, str]] = []
    for piece in row.pieces:
        if isinstance(piece, Inline):
            parts.append({"dice": piece.notation})
        elif isinstance(piece, Link):
            parts.append({"table": piece.name})
        else:
            parts.append(piece)
    if row.note:
        parts.append({"note": row.note})
    return parts[0] if len(parts) == 1 else parts


def unpack_table(content: str) -> Rows:
    """Return the table that `pack_table` made this JSON of."""
    stored = from_json(content)
    die = Die(*stored["die"])
    totals, bands, at = die.totals, [], 0
    for end, row in zip(stored.get("ends", totals), stored["rows"], strict=True):
        bands.append(Band(totals[at], end, _unpacked_row(row if isinstance(row, list) else [row])))
        at = totals.index(end) + 1
    return RandomTable(die, bands)


def _unpacked_row(parts: list[Any]) -> Row:
    pieces: list[Piece] = []
    note = ""
    for part in parts:
        if isinstance(part, str):
            pieces.append(part)
        elif "dice" in part:
            pieces.append(Inline(part["dice"]))
        elif "table" in part:
            pieces.append(Link(part["table"]))
        else:
            note = part["note"]
    return Row(tuple(pieces), note)

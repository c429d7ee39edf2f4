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
    """Return a table as JSON: `{"die": [1, 6, false], "rows": [[1, 3, "nada"], …]}`."""
    rows = [[band.low, band.high, *_packed_row(band.result)] for band in table.bands]
    return to_json({"die": astuple(table.die), "rows": rows}).decode()


def _packed_row(row: Row) -> list[str | dict[str, str]]:
    parts: list[str | dict[str, str]] = []
    for piece in row.pieces:
        if isinstance(piece, Inline):
            parts.append({"dice": piece.notation})
        elif isinstance(piece, Link):
            parts.append({"table": piece.name})
        else:
            parts.append(piece)
    return [*parts, {"note": row.note}] if row.note else parts


def unpack_table(content: str) -> Rows:
    """Return the table that `pack_table` made this JSON of."""
    stored = from_json(content)
    bands = [Band(low, high, _unpacked_row(parts)) for low, high, *parts in stored["rows"]]
    return RandomTable(Die(*stored["die"]), bands)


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

"""The rows of a random table."""

from dataclasses import dataclass

from mechanics.random_tables import RandomTable

# The characters of a whole table and of one row.
MAX_TABLE = 4_000
MAX_ROW = 200
MAX_ROWS = 100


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
    """One result of a table."""

    pieces: tuple[Piece, ...]
    # What only the GM reads.
    note: str = ""

    @property
    def links(self) -> list[str]:
        """Return the names of the tables that it leads to."""
        return [piece.name for piece in self.pieces if isinstance(piece, Link)]


Rows = RandomTable[Row]

"""The rows of a random table."""

from dataclasses import dataclass

from mechanics.random_tables import RandomTable

MAX_ROWS = 300
# The characters of one row, of a whole table, and of what one roll comes to.
MAX_ROW = 1_000
MAX_TABLE = MAX_ROWS * MAX_ROW
MAX_RESULT = 4_000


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

    @property
    def words(self) -> str:
        """Return its plain text, without its dice and its links."""
        return "".join(piece for piece in self.pieces if isinstance(piece, str))


Rows = RandomTable[Row]

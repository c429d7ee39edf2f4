"""A line that a player has saved under a name."""

from dataclasses import dataclass
from enum import StrEnum

from bot.core.saved import SavedTerms

MAX_MACROS = 25
# Leaves room, within a line's limit, for the name and for what is typed after it.
MAX_LINE = 200


class Kind(StrEnum):
    """What calling a macro does."""

    ROLL = "roll"
    ATTACK = "attack"
    USE = "use"
    TABLE = "table"


@dataclass(frozen=True, slots=True, kw_only=True)
class Macro:
    kind: Kind
    # The name of the grammar that read it. Its secrecy, roller and targets are among its terms.
    grammar: str
    terms: SavedTerms
    # What its rolls say, which is its name unless it was given a comment with `#`.
    comment: str
    # As it was typed, to be shown. It is never read.
    line: str


def line_of(macro: Macro | str) -> str:
    """Return a macro as it was typed. One that an earlier version saved may be only that."""
    return macro if isinstance(macro, str) else macro.line

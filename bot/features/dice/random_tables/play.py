"""Roll on a table of the library."""

from dataclasses import dataclass, field, replace
from typing import Self

from bot.core.context import Attempt, Result
from bot.core.dice import Tray
from bot.core.library import Library, Shelf, TableIndex
from bot.core.random_tables import MAX_RESULT, Inline, Link, Row
from bot.core.table_rolls import Find, TableOrder
from bot.core.view import View
from bot.features.resources.loot.play import HasLoot
from bot.text.line import SPOILER
from mechanics.dice.source import Dice, Faces
from mechanics.random_tables import Die
from mechanics.sums import Sum


@dataclass(frozen=True, slots=True)
class Draw:
    """The dice that picked a row of one table."""

    table: str
    die: Die
    faces: Faces


@dataclass
class Drawing:
    """A result as it is put together, with all the dice that went into it."""

    pieces: list[str] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)
    sums: list[Sum] = field(default_factory=list)
    # The tables that it leads to, and that the library lacks.
    missing: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces)


class TableRolled(HasLoot, kind="table-rolled"):
    """A table was rolled. `wording` is its result, with every die and link resolved."""

    draws: tuple[Draw, ...]
    sums: tuple[Sum, ...]
    wording: str
    comment: str = ""
    missing: tuple[str, ...] = ()
    npcs: tuple[Find, ...] = ()

    def redacted_for(self, view: View) -> Self:
        return self if view.is_gm else replace(self, npcs=(), missing=())


def roll(ctx: Attempt, order: TableOrder) -> Result:
    """Roll a table, and each one that its result leads to."""
    ctx.require_gm()
    secrecy = ctx.roll_secrecy(order.is_secret)
    drawing = draw_row(ctx.table.library, Row((Link(order.entry.name),)), ctx.dice)
    # Cut short, a spoiler would be left open.
    text = SPOILER.sub("…", drawing.text) if len(drawing.text) > MAX_RESULT else drawing.text
    event = TableRolled(
        draws=tuple(drawing.draws),
        sums=tuple(drawing.sums),
        wording=text[:MAX_RESULT],
        comment=order.comment,
        missing=tuple(drawing.missing),
        loot=order.loot_in(drawing.text),
        npcs=order.npcs_in(text[:MAX_RESULT]),
    )
    return Result(ctx.table, event, secrecy)


def draw_row(library: Library, row: Row, dice: Dice) -> Drawing:
    """Return a row with its dice thrown, and each table that it leads to rolled in its place."""
    drawing = Drawing()
    _draw_into(drawing, TableIndex(library), row, Tray(dice))
    return drawing


def _draw_into(drawing: Drawing, tables: TableIndex, row: Row, dice: Tray) -> None:
    for piece in row.pieces:
        if isinstance(piece, Inline):
            drawing.sums.append(Sum(notation=piece.notation).thrown(dice))
            drawing.pieces.append(str(drawing.sums[-1].total))
        elif not isinstance(piece, Link):
            drawing.pieces.append(piece)
        elif entry := tables.find(piece.name):
            table = entry.table
            faces, result = table.draw(dice)
            drawing.draws.append(Draw(entry.name, table.die, faces))
            _draw_into(drawing, tables, result, dice)
        else:
            drawing.pieces.append(f"{Shelf.TABLE} {piece.name}")
            drawing.missing.append(piece.name)
        dice.check_limit()

"""Show a random table, and what was rolled on it."""

from collections.abc import Sequence
from functools import partial

from bot.core.library import Library, TableIndex
from bot.core.random_tables import Inline, Link, Row, Rows
from bot.core.view import View
from bot.features.dice.random_tables.play import Draw, TableRolled
from bot.features.resources.loot.cards import with_loot
from bot.grammar.tokens import has_dice
from bot.ui import throws
from bot.ui.actions import Run, render_event, reveal_buttons
from bot.ui.card import Button, Card, Tone
from bot.ui.effects import describe_stack
from bot.ui.markup import Markup, bold, escape, join, number
from bot.ui.pictures import Pictures
from bot.ui.words import quoted, say
from mechanics.random_tables import Band, Die

_MOST_NPC_BUTTONS = 5
_GIST_ROWS = 6


@render_event.register
def render_table_rolled(event: TableRolled, view: View) -> Card:
    """Return a table's result, with buttons to pick up its loot and to create its NPCs."""
    lines = [
        say("table-result", name=event.draws[0].table),
        bold(event.wording),
        quoted(event.comment),
        _dice_line(event, None),
        _missing_tables_note(event.missing),
    ]

    buttons = []
    for npc in event.npcs[:_MOST_NPC_BUTTONS]:
        create = Run("pnj crear", f"{npc.name} x{npc.count}" if npc.count > 1 else npc.name)
        if create.fits:
            label = say("table-create", npcs=describe_stack(npc.name, npc.count))
            buttons.append(Button(label, create, "primary"))
    card = Card(
        lines,
        [*buttons, *reveal_buttons(view)],
        tone=Tone.NEUTRAL,
        pictured=throws.pictured_line(partial(_dice_line, event)),
    )
    return with_loot(card, event, view)


def _dice_line(event: TableRolled, pictures: Pictures | None) -> Markup:
    """Return the dice of each table that was rolled on, and those that its row called for."""
    draws = join(*[_describe_draw(draw, pictures) for draw in event.draws], by=" → ")
    return join(Markup(f"🎲 {draws}"), *map(throws.workings, event.sums))


def _describe_draw(draw: Draw, pictures: Pictures | None) -> Markup:
    """Return `Jefes (2d6) 1 + 3 = 4`."""
    faces = number(draw.die.total(draw.faces))
    if pictures and draw.die.sides == 6:
        faces = Markup(f"{throws.faces_or_pictures(draw.faces, pictures)} = {faces}")
    elif len(draw.faces) > 1 and not draw.die.is_paired:
        faces = Markup(f"{throws.sum_of_faces(draw.faces)} = {faces}")
    return say("table-draw", name=draw.table, die=die_name(draw.die), faces=faces)


def die_name(die: Die) -> Markup:
    """Return `2d6`, or `d66`."""
    return Markup("d66" if die.is_paired else f"{die.count}d{die.sides}")


def _missing_tables_note(names: Sequence[str]) -> Markup | None:
    distinct = list(dict.fromkeys(names))
    return say("table-missing", names=distinct, count=len(distinct)) if distinct else None


def table_lines(table: Rows, library: Library) -> list[Markup | None]:
    """Return a table's die and rows, with a note on missing tables and on unbracketed dice."""
    rows = [band.result for band in table.bands]
    tables = TableIndex(library)
    missing = [name for row in rows for name in row.links if not tables.find(name)]
    words = " ".join(piece for row in rows for piece in row.pieces if isinstance(piece, str))
    return [
        say("table-die", die=die_name(table.die)),
        _missing_tables_note(missing),
        say("table-loose-dice") if has_dice(words) else None,
        *(join(bold(_totals(band)), _describe_row(band.result), by=" ") for band in table.bands),
    ]


def table_gist(table: Rows) -> Markup:
    """Return a table's die and its first rows, on one line."""
    first = table.bands[:_GIST_ROWS]
    rows = [join(_totals(band), _describe_row(band.result), by=": ") for band in first]
    return join(die_name(table.die), *rows, "…" if len(table.bands) > _GIST_ROWS else None)


def _totals(band: Band[Row]) -> str:
    return band.totals.replace("-", "–")


def _describe_row(row: Row) -> Markup:
    text = ""
    for piece in row.pieces:
        if isinstance(piece, Inline):
            text += f"🎲{piece.notation}"
        elif isinstance(piece, Link):
            text += f"↪ {piece.name}"
        else:
            text += piece
    # It is escaped whole, since a spoiler may cover several pieces.
    return join(escape(text), quoted(row.note), by=" ")

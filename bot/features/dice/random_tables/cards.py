"""Show a random table, and what was rolled on it."""

from collections.abc import Sequence
from functools import partial

from bot.core.library import Library, TableIndex
from bot.core.random_tables import MAX_RESULT, Inline, Link, Row, Rows
from bot.core.view import View
from bot.features.dice.random_tables.play import Draw, TableRolled
from bot.features.resources.loot.cards import with_loot
from bot.grammar.tokens import has_dice
from bot.ui import throws
from bot.ui.actions import Run, render_event, reveal_buttons
from bot.ui.card import Button, Card, Tone
from bot.ui.chances import percent
from bot.ui.effects import describe_stack
from bot.ui.markup import Markup, bold, brief, escape, join, number
from bot.ui.pictures import Pictures
from bot.ui.words import quoted, say
from mechanics.random_tables import Band

_MOST_NPC_BUTTONS = 5
_GIST_ROWS = 6
_PREVIEW_ROOM = 110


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
    return say("table-draw", name=draw.table, die=str(draw.die), faces=faces)


def _missing_tables_note(names: Sequence[str]) -> Markup | None:
    distinct = list(dict.fromkeys(names))
    return say("table-missing", names=distinct, count=len(distinct)) if distinct else None


def table_lines(table: Rows, library: Library) -> list[Markup | None]:
    """Return a table's die, odds and rows, with notes on missing tables and unbracketed dice."""
    rows = [band.result for band in table.bands]
    tables = TableIndex(library)
    missing = [name for row in rows for name in row.links if not tables.find(name)]
    words = " ".join(row.words for row in rows)
    return [
        _describe_die(table),
        _missing_tables_note(missing),
        say("table-loose-dice") if has_dice(words[:MAX_RESULT]) else None,
        *_row_lines(table, table.bands),
    ]


def table_preview(name: str, table: Rows) -> list[Markup | None]:
    """Return a table's die, odds and first rows, and which rows are more than their words."""
    first = _row_lines(table, table.bands[:_GIST_ROWS])
    special = [_totals(band) for band in table.bands if band.result.links or band.result.note]
    return [
        join(say("table-preview", name=name, count=len(table.bands)), _describe_die(table)),
        *[brief(line, _PREVIEW_ROOM) for line in first],
        Markup("…") if len(table.bands) > _GIST_ROWS else None,
        say("table-special", rows=special, count=len(special)) if special else None,
    ]


def table_gist(table: Rows) -> Markup:
    """Return a table's die and its first rows, on one line."""
    first = table.bands[:_GIST_ROWS]
    rows = [join(_totals(band), _describe_row(band.result), by=": ") for band in first]
    return join(str(table.die), *rows, "…" if len(table.bands) > _GIST_ROWS else None)


def table_odds(table: Rows) -> Markup:
    """Return a table's die, with the odds of its first rows: `1d6 · 1–3 50 % nada · …`."""
    rows = [
        join(_totals(band), _odds(table, band), _describe_row(band.result), by=" ")
        for band in table.bands[:_GIST_ROWS]
    ]
    return join(str(table.die), *rows)


def _describe_die(table: Rows) -> Markup:
    even = say("table-even", odds=_odds(table, table.bands[0])) if _is_even(table) else None
    return join(say("table-die", die=str(table.die)), even)


def _row_lines(table: Rows, bands: Sequence[Band[Row]]) -> list[Markup]:
    """Return a line for each of these rows, with its odds unless all are equally likely."""
    is_even = _is_even(table)
    lines = []
    for band in bands:
        odds = None if is_even else Markup(f"({_odds(table, band)})")
        lines.append(join(bold(_totals(band)), odds, _describe_row(band.result), by=" "))
    return lines


def _is_even(table: Rows) -> bool:
    return len({table.die.chance(band.low, band.high) for band in table.bands}) == 1


def _odds(table: Rows, band: Band[Row]) -> Markup:
    return percent(table.die.chance(band.low, band.high))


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

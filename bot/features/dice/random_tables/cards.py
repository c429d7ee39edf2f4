"""A random table, and what was rolled on it."""

from collections.abc import Sequence

from bot.core.library import Library, TableIndex
from bot.core.random_tables import Inline, Link, Row, Rows
from bot.core.view import View
from bot.features.dice.random_tables.play import Draw, TableRolled
from bot.grammar.tokens import has_dice
from bot.ui import throws
from bot.ui.actions import Run, render_event, reveal_buttons
from bot.ui.card import Button, Card
from bot.ui.effects import stack
from bot.ui.markup import Markup, bold, escape, join, number
from bot.ui.presses import Press
from bot.ui.words import quoted, say
from mechanics.random_tables import Band, Die

_MOST_NPC_BUTTONS, _GIST_ROWS = 5, 6


class Loot(Press, code="loot"):
    """As a menu, its value is the character."""

    entry: int


@render_event.register
def render_table_rolled(event: TableRolled, view: View) -> Card:
    finds = join(*[stack(each.name, each.count) for each in event.loot], by=", ")
    lines = [
        say("table-result", name=event.draws[0].table),
        bold(event.wording),
        quoted(event.comment),
        join(
            Markup(f"🎲 {join(*map(_draw, event.draws), by=' → ')}"),
            *map(throws.workings, event.sums),
        ),
        _missing(event.missing),
        say("loot-taken", name=event.taken_by.name, things=finds) if event.taken_by else None,
    ]
    is_open = view.is_public
    is_on_offer = event.loot and is_open and not event.taken_by
    buttons = (
        [Button(say("loot-take", things=finds), Loot(view.id), "success")] if is_on_offer else []
    )
    for each in event.npcs[:_MOST_NPC_BUTTONS]:
        press = Run("pnj crear", f"{each.name} x{each.count}" if each.count > 1 else each.name)
        buttons.append(
            Button(say("table-create", npcs=stack(each.name, each.count)), press, "primary")
        )
    return Card(lines, [each for each in (*buttons, *reveal_buttons(view)) if each.press.fits])


def _draw(draw: Draw) -> Markup:
    total = number(draw.die.total(draw.faces))
    is_summed = draw.faces[1:] and not draw.die.is_paired
    faces = Markup(f"{throws.added(draw.faces)} = {total}") if is_summed else total
    return say("table-draw", name=draw.table, die=die_name(draw.die), faces=faces)


def die_name(die: Die) -> Markup:
    return Markup("d66" if die.is_paired else f"{die.count}d{die.sides}")


def _missing(names: Sequence[str]) -> Markup | None:
    return (
        say("table-missing", names=[*dict.fromkeys(names)], count=len({*names})) if names else None
    )


def table_lines(table: Rows, library: Library) -> list[Markup | None]:
    rows = [band.result for band in table.bands]
    tables = TableIndex(library)
    missing = _missing([name for row in rows for name in row.links if not tables.find(name)])
    texts = [each for row in rows for each in row.pieces if isinstance(each, str)]
    loose = say("table-loose-dice") if has_dice(" ".join(texts)) else None
    lines = [join(bold(_totals(band)), row_text(band.result), by=" ") for band in table.bands]
    return [say("table-die", die=die_name(table.die)), missing, loose, *lines]


def table_gist(table: Rows) -> Markup:
    """Return a table's die and its first rows, on one line."""
    rows = [
        join(_totals(band), row_text(band.result), by=": ") for band in table.bands[:_GIST_ROWS]
    ]
    return join(die_name(table.die), *rows, "…" if table.bands[_GIST_ROWS:] else None)


def _totals(band: Band[Row]) -> str:
    return "–".join(map(str, dict.fromkeys([band.low, band.high])))


def row_text(row: Row) -> Markup:
    parts = []
    for piece in row.pieces:
        if isinstance(piece, Inline):
            parts.append(f"🎲{piece.notation}")
        elif isinstance(piece, Link):
            parts.append(f"↪ {piece.name}")
        else:
            parts.append(piece)
    # A spoiler may cover several pieces.
    return join(escape("".join(parts)), quoted(row.note), by=" ")

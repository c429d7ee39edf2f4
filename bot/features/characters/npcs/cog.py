"""`/pnj`."""

from collections.abc import Iterator

from bot.core.context import Attempt, Result
from bot.core.library import Shelf
from bot.core.registry import System
from bot.features.characters.npcs import play as npcs
from bot.features.characters.npcs.cards import npcs_card
from bot.features.characters.sheets.cards import glance
from bot.gateway import suggestions
from bot.gateway.declaring import action_command, list_command
from bot.gateway.suggestions import Suggestion, Typing, previews
from bot.gateway.syntax import Syntax
from bot.reading.npcs import npc_order
from bot.reading.sheets import dialect, name_of, read_sheet
from bot.reading.targets import read_name_list
from bot.text.line import key
from bot.text.words import word_set


def create(ctx: Attempt, text: str) -> Result:
    ctx.require_gm()
    reading = read_sheet(text, dialect(ctx.game.rules.kind).grammars.npc, ctx.game)
    has_twin = npcs.twin_of(ctx, name_of(reading)) is not None
    return npcs.create(ctx, npc_order(reading, ctx.game, has_twin))


def remove(ctx: Attempt, text: str) -> Result:
    everyone = npcs.listed(ctx)
    if everyone and key(text) in word_set("sheet.every-npc"):
        return npcs.remove(ctx, everyone)
    return npcs.remove(ctx, read_name_list(ctx, text))


def npc_syntax(game: System) -> list[Syntax]:
    return [Syntax([dialect(game).grammars.npc], is_gms=True, shelves={"sheet.name": Shelf.NPC})]


def suggest_npc(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    ctx.require_gm()

    def preview_line(line: str) -> str:
        made = create(ctx.dry_run(), line).event
        assert isinstance(made, npcs.NpcsCreated)
        return glance(made.first, ctx.table.rules)

    return previews(typing.text, preview_line, found=typing.completions)


action_command("pnj crear", create, "datos", suggest={"datos": suggest_npc}, syntax=npc_syntax)
list_command("pnj lista", lambda ctx: npcs_card(npcs.listed(ctx), ctx.table.rules), code="npcs")
action_command(
    "pnj quitar", remove, "personaje", suggest={"personaje": suggestions.suggest_name_list}
)

"""`/pnj`."""

from collections.abc import Iterator

from bot.core.library import Shelf
from bot.features.npcs import play as npcs
from bot.features.npcs.cards import npcs_card
from bot.features.sheets.cards import glance
from bot.gateway import suggestions
from bot.gateway.declaring import action, listing
from bot.gateway.suggestions import Suggestion, Typing, from_library, previews


def suggest_npc(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    ctx.require_gm()

    def read(line: str) -> str:
        made = npcs.create(ctx.trial(), line).event
        assert isinstance(made, npcs.NpcsCreated)
        return glance(made.first, ctx.table.rules)

    return previews(typing.text, read, found=from_library(typing, Shelf.NPC))


action("pnj crear", npcs.create, "datos", suggest={"datos": suggest_npc})
listing("pnj lista", "npcs", lambda ctx: npcs_card(npcs.listed(ctx), ctx.table.rules))
action("pnj quitar", npcs.remove, "personaje", suggest={"personaje": suggestions.several})

"""`/ficha exportar` and `/ficha importar`."""

import discord

from bot.core import names
from bot.core.context import Context
from bot.features.characters.sheet_files import commands as imports
from bot.features.characters.sheet_files.cards import export_card
from bot.features.characters.sheets.cog import EVEN_RETIRED
from bot.features.table.tables.cog import require_person
from bot.gateway.attachments import download
from bot.gateway.declaring import card_command
from bot.gateway.registry import command
from bot.gateway.sending import Interaction
from bot.gateway.showing import run_and_show
from bot.text.documents import read_document
from bot.ui.card import Card
from mechanics.refusal import Refusal


def export_sheet(ctx: Context, name: str | None) -> Card:
    return export_card(names.find_own(ctx, name, retired=True), ctx.game)


card_command("ficha exportar", export_sheet, "personaje", suggest=EVEN_RETIRED)


@command("ficha importar")
async def import_sheet(
    interaction: Interaction,
    archivo: discord.Attachment,
    personaje: str | None = None,
    jugador: discord.User | None = None,
) -> None:
    if personaje and jugador:
        raise Refusal("import-for-whom")
    player = require_person(jugador) if jugador else None
    document = read_document(await download(archivo, imports.MAX_MEGABYTES))

    if personaje:
        await run_and_show(interaction, lambda ctx: imports.overwrite(ctx, document, personaje))
    else:
        await run_and_show(interaction, lambda ctx: imports.add(ctx, document, player))

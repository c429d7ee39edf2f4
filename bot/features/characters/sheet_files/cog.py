"""`/ficha exportar` and `/ficha importar`."""

import discord

from bot.core import names
from bot.features.characters.sheet_files import play as imports
from bot.features.characters.sheet_files.cards import export_card
from bot.features.characters.sheets.cog import EVEN_RETIRED
from bot.features.table.tables.cog import person
from bot.gateway.asking import load_context
from bot.gateway.attachments import download
from bot.gateway.registry import command
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import run_and_show
from bot.text.documents import read_document
from mechanics.refusal import Refusal


@command("ficha exportar", suggest=EVEN_RETIRED)
async def exportar(interaction: Interaction, personaje: str | None = None) -> None:
    character = names.own(await load_context(interaction), personaje, retired=True)
    await reply(interaction, export_card(character), private=True)


@command("ficha importar")
async def importar(
    interaction: Interaction,
    archivo: discord.Attachment,
    personaje: str | None = None,
    jugador: discord.User | None = None,
) -> None:
    if personaje is not None and jugador is not None:
        raise Refusal("import-for-whom")
    player = person(jugador) if jugador else None
    document = read_document(await download(archivo, imports.MAX_MEGABYTES))
    if personaje is None:
        await run_and_show(interaction, lambda ctx: imports.add(ctx, document, player))
    else:
        await run_and_show(interaction, lambda ctx: imports.overwrite(ctx, document, personaje))

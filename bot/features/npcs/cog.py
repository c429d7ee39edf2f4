"""`/pnj`."""

from bot.features.npcs import play as npcs
from bot.features.npcs.cards import NpcPage, npcs_card
from bot.gateway import suggestions
from bot.gateway.asking import look
from bot.gateway.registry import command, on
from bot.gateway.sending import Interaction, reply, turn_page
from bot.gateway.showing import act


@command("pnj crear")
async def crear(interaction: Interaction, datos: str) -> None:
    await act(interaction, lambda ctx: npcs.create(ctx, datos))


@command("pnj lista")
async def lista(interaction: Interaction) -> None:
    ctx = await look(interaction)
    await reply(interaction, npcs_card(npcs.listed(ctx), ctx.table.rules), private=True)


@on(NpcPage)
async def page(interaction: Interaction, press: NpcPage) -> None:
    ctx = await look(interaction)
    await turn_page(interaction, npcs_card(npcs.listed(ctx), ctx.table.rules), press.page)


@command("pnj quitar", suggest={"personaje": suggestions.several})
async def quitar(interaction: Interaction, personaje: str) -> None:
    await act(interaction, lambda ctx: npcs.remove(ctx, personaje))

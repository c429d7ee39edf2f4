"""`/suerte`."""

from discord.app_commands import Range

from bot.features.attacks import play as attacks
from bot.games.fantasia.lines.rolls import MAX_LUCK
from bot.games.fantasia.luck import play as luck
from bot.games.fantasia.luck.cards import LuckPage, luck_card
from bot.gateway import suggestions
from bot.gateway.asking import look
from bot.gateway.registry import command, on
from bot.gateway.sending import Interaction, reply, turn_page
from bot.gateway.showing import act


@command("suerte ver")
async def ver(interaction: Interaction) -> None:
    ctx = await look(interaction)
    await reply(interaction, luck_card(ctx.table.session, luck.holders(ctx)), private=True)


@on(LuckPage)
async def page(interaction: Interaction, press: LuckPage) -> None:
    ctx = await look(interaction)
    await turn_page(interaction, luck_card(ctx.table.session, luck.holders(ctx)), press.page)


@command("suerte gastar")
async def gastar(
    interaction: Interaction, puntos: Range[int, 1, MAX_LUCK], personaje: str | None = None
) -> None:
    last_roll = luck.last_roll(await look(interaction), personaje)
    await act(interaction, lambda ctx: attacks.add_luck(ctx, puntos), last_roll)


@command("suerte premiar", suggest={"personaje": suggestions.anyone})
async def premiar(interaction: Interaction, personaje: str, motivo: str = "") -> None:
    await act(interaction, lambda ctx: luck.award(ctx, personaje, motivo))

"""«Recoger», on what a table turned up."""

from bot.features.dice.random_tables import play as random_tables
from bot.features.dice.random_tables.cards import Loot
from bot.gateway.asking import look
from bot.gateway.registry import chosen, on
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import amend
from bot.ui.people import chooser


@on(Loot)
async def loot(interaction: Interaction, press: Loot) -> None:
    ctx, picked = await look(interaction, press.entry), chosen(interaction)
    takers = [each.who for each in random_tables.takers(ctx, picked)]
    if ctx.is_gm and not picked:
        await reply(interaction, chooser(press, takers), private=True)
    else:
        await amend(interaction, lambda ctx: random_tables.loot(ctx, takers[0]), press.entry)

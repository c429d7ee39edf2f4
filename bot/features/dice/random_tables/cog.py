"""«Recoger», which takes what a random table turned up."""

from bot.features.dice.random_tables import play as random_tables
from bot.features.dice.random_tables.cards import Loot
from bot.gateway.asking import load_context
from bot.gateway.registry import on_press
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import run_and_redraw
from bot.ui.people import character_picker


@on_press(Loot)
async def take_loot(interaction: Interaction, press: Loot) -> None:
    ctx = await load_context(interaction, press.entry)
    takers = [character.who for character in random_tables.takers(ctx, press.values)]
    if ctx.is_gm and not press.values:
        await reply(interaction, character_picker(press, takers), private=True)
    else:
        await run_and_redraw(
            interaction, lambda ctx: random_tables.loot(ctx, takers[0]), press.entry
        )

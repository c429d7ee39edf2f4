"""`/suerte`."""

from discord.app_commands import Range

from bot.features.combat.attacks.luck import add_luck
from bot.games.fantasia.luck import play as luck
from bot.games.fantasia.luck.cards import luck_card
from bot.games.fantasia.reading.rolls import MAX_LUCK
from bot.gateway import suggestions
from bot.gateway.asking import load_context
from bot.gateway.declaring import action_command, list_command
from bot.gateway.registry import command
from bot.gateway.sending import Interaction
from bot.gateway.showing import run_and_show


@command("suerte gastar")
async def spend_luck(
    interaction: Interaction, puntos: Range[int, 1, MAX_LUCK], personaje: str | None = None
) -> None:
    last_roll = luck.last_roll(await load_context(interaction), personaje)
    await run_and_show(interaction, lambda ctx: add_luck(ctx, puntos), last_roll)


list_command("suerte ver", lambda ctx: luck_card(ctx.table.session, luck.holders(ctx)), code="luck")
action_command(
    "suerte premiar",
    luck.award,
    "personaje",
    "motivo",
    suggest={"personaje": suggestions.suggest_anyone},
)

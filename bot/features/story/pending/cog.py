"""`/pendientes`."""

from bot.features.story.pending.cards import pending_card
from bot.features.story.pending.finding import find_waits, known_waits
from bot.gateway.asking import load_context, store_of
from bot.gateway.declaring import paged_command
from bot.gateway.sending import Interaction
from bot.ui.card import Card


@paged_command("pendientes", code="pending")
async def load_pending(interaction: Interaction) -> Card:
    ctx = await load_context(interaction)
    waits = await find_waits(store_of(interaction), ctx.table)
    return pending_card(ctx, known_waits(ctx.table, waits, ctx.actor, ctx.place))

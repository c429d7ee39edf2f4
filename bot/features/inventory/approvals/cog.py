"""«Aprobar» and «Rechazar»."""

from bot.core.secrets import is_public
from bot.features.inventory.approvals import play as approvals
from bot.features.inventory.approvals.cards import Approve, Decline
from bot.gateway.registry import on_press
from bot.gateway.sending import Interaction, post
from bot.gateway.showing import run_and_redraw
from bot.ui.card import Card
from bot.ui.people import some_names
from bot.ui.words import say


@on_press(Approve)
@on_press(Decline)
async def review(interaction: Interaction, press: Approve | Decline) -> None:
    is_approved = isinstance(press, Approve)
    decide = approvals.approve if is_approved else approvals.decline
    ctx = await run_and_redraw(interaction, decide, press.entry)

    # An edit notifies nobody. Of what is secret, its player is told by direct message.
    player = ctx.table.member(ctx.action.entry.actor)
    is_news = player and player.id != ctx.actor.id and not ctx.is_card_elsewhere
    if player and is_news and is_public(ctx.action.secrecy):
        news = "approval-news.approved" if is_approved else "approval-news.declined"
        line = say(news, by=ctx.actor.name, names=some_names(ctx.action.event.subjects))
        await post(interaction, Card([line], pings=[player.user_id]))

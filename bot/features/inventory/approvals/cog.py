"""«Aprobar» and «Rechazar», and what a player is told while her sheet waits."""

from bot.core.secrets import is_public
from bot.features.inventory.approvals import play as approvals
from bot.features.inventory.approvals.cards import Approve, Decline
from bot.features.inventory.approvals.play import Submitted
from bot.gateway.asking import load_context, store_of
from bot.gateway.errors import asks_about
from bot.gateway.registry import on_press
from bot.gateway.sending import Interaction, post
from bot.gateway.showing import run_and_redraw
from bot.store import journal
from bot.store.journal import Only, Search
from bot.ui.card import Card
from bot.ui.people import some_names
from bot.ui.refusals import refusal_card
from bot.ui.words import say
from mechanics.refusal import Refusal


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


@asks_about("no-sheet")
async def explain_waiting_sheet(interaction: Interaction, refusal: Refusal) -> Card | None:
    """Return the refusal for a player whose new sheet still waits, or she would make it again."""
    ctx = await load_context(interaction)
    if not ctx.table.rules.needs_approval:
        return None
    search = Search(ctx.table.id, only=Only.WAITING)
    async for entry, _ in journal.read(store_of(interaction).database, search):
        event = entry.event
        if entry.actor == ctx.actor.id and isinstance(event, Submitted) and event.is_new_sheet:
            return refusal_card(Refusal("sheet-awaits-approval", name=event.subjects[0].name))
    return None

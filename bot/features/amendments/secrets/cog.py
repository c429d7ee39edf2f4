"""«Revelar», and telling the GM what a player changes in secret."""

from bot.core.secrets import is_confided
from bot.core.view import View
from bot.features.amendments.secrets import play as secrets
from bot.features.inventory.approvals.play import Submitted
from bot.gateway import sending
from bot.gateway.declaring import amend_press
from bot.gateway.sending import Interaction
from bot.gateway.showing import WATCHERS, render_or_refuse
from bot.store.batch import Outcome
from bot.ui.actions import Reveal
from bot.ui.card import Card
from bot.ui.words import say


async def tell_gms(interaction: Interaction, ctx: Outcome) -> None:
    """Send each GM a change of a player's that the table does not see."""
    is_change = ctx.entry.changes or isinstance(ctx.entry.event, Submitted)
    if is_confided(ctx.action.secrecy) and is_change and not ctx.is_gm:
        await send_to_gms(interaction, ctx, "secret-change-by-player")


async def send_to_gms(interaction: Interaction, ctx: Outcome, heading: str) -> None:
    """Send an action's card to each GM but its actor, under the message `heading`."""
    title = say(heading, table=ctx.table.name, by=ctx.actor.name)
    # A GM whose own character it touches is told as its player.
    owners = {who.owner for who in ctx.action.event.subjects}
    for gm in map(ctx.table.member, ctx.table.gms):
        if gm is None or gm.id in (*owners, ctx.actor.id):
            continue
        own = render_or_refuse(View.of(ctx, gm))
        card = Card([title, *own.lines], picture=own.picture)
        if not await sending.send_direct_message(interaction, gm.user_id, card):
            untold = Card([say("secret-change-untold", name=gm.name)])
            await sending.reply(interaction, untold, private=True)


amend_press(Reveal, lambda ctx, _: secrets.reveal(ctx))
WATCHERS.append(tell_gms)

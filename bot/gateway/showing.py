"""Showing what was done to each audience, and keeping the table's copy of a card current."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.core.context import Context, UseCase
from bot.core.events import Secrecy
from bot.core.journal import Location
from bot.core.secrets import reads_sheet
from bot.core.view import View
from bot.gateway import sending
from bot.gateway.asking import load_context, run_use_case, store_of
from bot.gateway.memory import memory_of
from bot.gateway.redrawing import redraw_private_copies
from bot.gateway.sending import Interaction
from bot.store.batch import Outcome
from bot.ui.actions import Publish, render_action, render_private_copy
from bot.ui.card import Button, Card
from bot.ui.markup import Markup
from bot.ui.words import say
from mechanics.refusal import Refusal

Watcher = Callable[[Interaction, Outcome], Awaitable[None]]
# Each is told of everything that was shown, to redraw a card of its own.
WATCHERS: list[Watcher] = []


async def run_and_show(
    interaction: Interaction, use_case: UseCase, entry_id: int | None = None
) -> None:
    """Does something, and answers with a new card."""
    await show_outcome(interaction, await run_use_case(interaction, use_case, entry_id=entry_id))


async def show_outcome(interaction: Interaction, ctx: Outcome) -> None:
    is_open = ctx.action.secrecy is Secrecy.OPEN
    if is_open and not (ctx.entry.event.has_secret_command or ctx.is_card_elsewhere):
        card = render_or_refuse(View.of(ctx, None))
        await set_live_message(
            interaction, ctx, await sending.reply(interaction, card, private=False)
        )
        rollers = [
            part.event.roller for part in ctx.story.actions.values() if part.whole is ctx.action
        ]
        has_npc = any(who and not reads_sheet(ctx.table, None, who) for who in rollers)
        if has_npc or ctx.action.event.has_gm_buttons:
            await _offer_more(interaction, ctx, card)
        if ctx.table.totals_hidden_since and not has_npc:
            await _tell_totals(interaction, ctx, card)
    else:
        # Anyone can read the options of a command that is answered in public.
        await show_in_private(interaction, ctx)
        await (redraw_amended_card if ctx.entry.card else post_public_card)(interaction, ctx)
    await notify_watchers(interaction, ctx)
    for other in ctx.others:
        await show_outcome(interaction, other)


async def _offer_more(interaction: Interaction, ctx: Context, public: Card) -> None:
    """What an NPC can add to its roll is the GM's alone to see."""
    own = render_or_refuse(View.of(ctx, ctx.actor))
    if not ctx.action.parent and not {*own.buttons} <= {*public.buttons}:
        await sending.reply(interaction, own, private=True)


async def _tell_totals(interaction: Interaction, ctx: Context, public: Card) -> None:
    """Tell the actor, in private, the totals that the table's setting kept off a public card."""
    if ctx.action.whole is not ctx.story.root:
        return
    whole = render_or_refuse(View.of(ctx, ctx.actor))
    own = [line for line in whole.lines if line not in public.lines]
    if any(own):
        sent = await sending.reply(interaction, Card(own, source=whole.source), private=True)
        if copy := memory_of(interaction).private_copies.by_message.get(sent or 0):
            # It stands for the whole card, and is redrawn as that once the action changes.
            copy.card = replace(whole, pictured=None)


async def run_and_redraw(
    interaction: Interaction, use_case: UseCase, entry_id: int | None
) -> Outcome:
    """Does something to the card that was pressed, and redraws it."""
    ctx = await run_use_case(interaction, use_case, entry_id=entry_id)
    assert interaction.message is not None
    if sending.is_on_private_message(interaction):
        await sending.update_message(interaction, render_or_refuse(View.of(ctx, ctx.actor)))
        # An edit notifies nobody, so what is disclosed is posted anew.
        is_news = ctx.entry.event.new_secrecy and not ctx.is_card_elsewhere
        await (post_public_card if is_news else redraw_amended_card)(interaction, ctx)
    else:
        await _draw_latest(interaction, ctx, partial(sending.update_message, interaction))
        if ctx.story.location != (interaction.channel_id, interaction.message.id):
            await set_live_message(interaction, ctx, interaction.message.id)
    await notify_watchers(interaction, ctx)
    # Luck on an initiative, for one, may begin a turn.
    for other in ctx.others:
        await show_outcome(interaction, other)
    return ctx


async def show_in_private(interaction: Interaction, ctx: Context) -> None:
    """Shows the actor, in private, what they may see of the action."""
    await sending.reply(interaction, render_or_refuse(View.of(ctx, ctx.actor)), private=True)


async def post_public_card(interaction: Interaction, ctx: Context) -> None:
    """Tells the table its part of something that was answered in private."""
    if card := render_action(View.of(ctx, None)):
        publish = Button(say("publish"), Publish(ctx.action.id), "primary")
        if message_id := await post_or_offer_button(interaction, card, publish):
            await set_live_message(interaction, ctx, message_id)
        elif ctx.story.location:
            await _draw_latest(
                interaction, ctx, partial(sending.edit, interaction, ctx.story.location)
            )


async def post_or_offer_button(interaction: Interaction, card: Card, instead: Button) -> int | None:
    """Posts a card or, where the bot may not, offers a button whose answer will."""
    message_id = await sending.post(interaction, card)
    if message_id is None:
        told = say("card-unposted", cause=sending.why_not_posted(interaction, card))
        await sending.reply(interaction, Card([told], [instead]), private=True)
    return message_id


async def redraw_amended_card(interaction: Interaction, ctx: Outcome) -> None:
    """Redraws the copies of the card that an entry was added to."""
    earlier = View.at(ctx.before, ctx.story.before(ctx.entry), ctx.story.root.id, None)
    # An imported card has no copy yet, and the table would never learn how it ended.
    is_unposted = not (ctx.story.location or ctx.is_card_elsewhere)
    if is_unposted and earlier.truth.story.awaited and _has_changed(ctx, earlier):
        await post_public_card(interaction, ctx)
        await redraw_private_copies(interaction, ctx.story.root.id)
    else:
        await redraw_if_changed(interaction, ctx, earlier)


async def redraw_if_changed(interaction: Interaction, ctx: Context, earlier: View) -> None:
    """Only if it reads otherwise than it did: an edit shows, and would give a secret one away."""
    if (location := ctx.story.location) and _has_changed(ctx, earlier):
        await _draw_latest(interaction, ctx, partial(sending.edit, interaction, location))
    await redraw_private_copies(interaction, ctx.story.root.id)


def _has_changed(ctx: Context, earlier: View) -> bool:
    return render_action(earlier) != render_action(View.of(ctx, None))


async def _draw_latest(
    interaction: Interaction, ctx: Context, put: Callable[[Card], Awaitable[None]]
) -> None:
    """Edits may land out of order, so whoever finds that the card has moved on draws it again."""
    while True:
        await put(render_action(View.of(ctx, None)) or Card([say("card-withdrawn")]))
        latest = await load_context(interaction, ctx.entry.id)
        if len(latest.story.entries) == len(ctx.story.entries):
            return
        ctx = latest


async def set_live_message(interaction: Interaction, ctx: Context, message_id: int | None) -> None:
    """Makes a message its card's one live copy. The one before is left pointing at it."""
    if not (message_id and interaction.channel_id):
        return
    here, story = Location(interaction.channel_id, message_id), ctx.story
    if story.location or len(story.entries) > 1:
        # Somebody else may have moved or changed the card meanwhile.
        ctx = await load_context(interaction, story.root.id)
    old = store_of(interaction).locate((story.root.id, "location"), here) or ctx.story.location
    if old and old != here:
        link = Markup(f"https://discord.com/channels/{interaction.guild_id}/{here[0]}/{here[1]}")
        pointer = Card(
            [say("card-moved", link=link)], is_framed=render_or_refuse(View.of(ctx, None)).is_framed
        )
        await sending.edit(interaction, old, pointer)
    if len(ctx.story.entries) > len(story.entries):
        await _draw_latest(interaction, ctx, partial(sending.edit, interaction, here))


async def notify_watchers(interaction: Interaction, ctx: Outcome) -> None:
    for watcher in WATCHERS:
        await watcher(interaction, ctx)
    if ctx.entry.card:
        await redraw_private_copies(interaction, ctx.story.root.id)


def render_or_refuse(view: View) -> Card:
    card = render_private_copy(view) if view.viewer else render_action(view.whole)
    if card is None:
        raise Refusal("secret")
    # Only the table's own copy, when it is first sent, notifies anyone.
    is_first = len(view.truth.story.entries) == 1
    return card if is_first or not card.pings else replace(card, pings=())

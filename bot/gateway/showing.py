"""Showing an outcome to each audience, and keeping a card's one public message current."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.core.context import Context, UseCase
from bot.core.journal import Entry, Location
from bot.core.roll_facts import CountedRoll
from bot.core.secrets import can_see_sheet, is_public
from bot.core.view import View
from bot.gateway import sending
from bot.gateway.asking import load_context, run_use_case, store_of
from bot.gateway.memory import memory_of
from bot.gateway.redrawing import redraw_private_copies
from bot.gateway.sending import Interaction, reply, update_message
from bot.store.batch import Outcome
from bot.ui.actions import Publish, render_action, render_private_copy
from bot.ui.card import Button, Card
from bot.ui.markup import Markup
from bot.ui.words import say
from mechanics.refusal import Refusal

Watcher = Callable[[Interaction, Outcome], Awaitable[None]]
# Each is given an outcome once it is shown, so that it can redraw a card of its own.
WATCHERS: list[Watcher] = []
# A plain roll goes to these alone, so that it costs nothing to add one of the others.
PLAIN_ROLL_WATCHERS: list[Watcher] = []
# Each is given a card and the id of the message that has just become its public copy.
AT_PLACING: list[Callable[[Interaction, Context, int], Awaitable[None]]] = []


def render_or_refuse(view: View) -> Card:
    """Return an action's card for a viewer, or refuse one who may see nothing of it."""
    card = render_private_copy(view) if view.viewer else render_action(view.whole)
    if card is None:
        raise Refusal("secret")
    # A card notifies people only when it is first sent.
    return replace(card, pings=()) if card.pings and not view.is_new_card else card


def own_card(ctx: Context) -> Card:
    """Return the card of the context's action as its actor may see it."""
    return render_or_refuse(View.of(ctx, ctx.actor))


async def notify_watchers(interaction: Interaction, ctx: Outcome) -> None:
    """Bring up to date every other message that an outcome touches."""
    for watcher in PLAIN_ROLL_WATCHERS if _is_plain_roll(ctx.entry) else WATCHERS:
        await watcher(interaction, ctx)
    if ctx.entry.card:
        await redraw_private_copies(interaction, ctx.story.root.id)


def _is_plain_roll(entry: Entry) -> bool:
    """Return whether an entry is a public roll that has a card of its own and changes nothing."""
    is_quiet = not (entry.card or entry.changes) and is_public(entry.secrecy)
    return is_quiet and isinstance(entry.event, CountedRoll)


async def show_consequences(interaction: Interaction, ctx: Outcome) -> None:
    """Notify the watchers, and show the other cards that were made along with an outcome's own."""
    await notify_watchers(interaction, ctx)
    for other in ctx.others:
        await show_outcome(interaction, other)


# A new card


async def run_and_show(
    interaction: Interaction, use_case: UseCase, entry_id: int | None = None
) -> None:
    """Run a use case, and answer with its card."""
    await show_outcome(interaction, await run_use_case(interaction, use_case, entry_id=entry_id))


async def show_outcome(interaction: Interaction, ctx: Outcome) -> None:
    """Answer with an outcome's card: in public or, if anything of it is secret, in private."""
    # Anyone can read the options of a command that is answered in public.
    is_discreet = ctx.entry.event.has_secret_command or ctx.is_card_elsewhere
    if is_public(ctx.action.secrecy) and not is_discreet:
        await _show_in_public(interaction, ctx)
    elif ctx.entry.card:
        await show_in_private(interaction, ctx)
        await redraw_amended_card(interaction, ctx)
    else:
        await _show_without_repeating(interaction, ctx)
        await post_public_card(interaction, ctx)
    await show_consequences(interaction, ctx)


async def show_in_private(interaction: Interaction, ctx: Context) -> None:
    await reply(interaction, own_card(ctx), private=True)


async def _show_without_repeating(interaction: Interaction, ctx: Outcome) -> None:
    """Answer in private, with only what the table's card will lack if the two are alike."""
    own = own_card(ctx)
    public = render_action(View.of(ctx, None)) if is_public(ctx.action.secrecy) else None
    if public and replace(own, lines=public.lines, pings=public.pings) == public:
        await _send_excerpt(interaction, own, _lines_apart(own, public) or [say("late")])
    else:
        await reply(interaction, own, private=True)


async def _show_in_public(interaction: Interaction, ctx: Outcome) -> None:
    """Answer with the table's card. Follow it in private with whatever it keeps from the actor."""
    card = render_or_refuse(View.of(ctx, None))
    await set_live_message(interaction, ctx, await reply(interaction, card, private=False))

    has_npc = ctx.is_gm and _has_npc_roll(ctx)
    if (has_npc or ctx.action.event.has_gm_buttons) and not ctx.action.parent:
        # What an NPC can add to its roll is the GM's alone to see.
        own = own_card(ctx)
        if any(button not in card.buttons for button in own.buttons):
            await reply(interaction, own, private=True)

    # A plain roll changes no character, and so has no total to tell.
    hides_totals = ctx.table.totals_hidden_since and ctx.table.characters != ctx.before.characters
    if hides_totals and not has_npc and ctx.action.whole is ctx.story.root:
        await _tell_hidden_totals(interaction, own_card(ctx), card)


def _has_npc_roll(ctx: Context) -> bool:
    rollers = [each.event.roller for each in ctx.story.actions.values() if each.whole is ctx.action]
    return any(who and not can_see_sheet(ctx.table, None, who) for who in rollers)


async def _tell_hidden_totals(interaction: Interaction, own: Card, public: Card) -> None:
    """Send the actor the lines that the table's setting for totals kept off a public card."""
    if lines := _lines_apart(own, public):
        await _send_excerpt(interaction, own, lines)


def _lines_apart(own: Card, public: Card) -> list[str]:
    return [line for line in own.lines if line and line not in public.lines]


async def _send_excerpt(interaction: Interaction, own: Card, lines: Sequence[str]) -> None:
    """Send the actor some lines in private, in place of their whole card."""
    message_id = await reply(interaction, Card(lines, source=own.source), private=True)
    if copy := memory_of(interaction).private_copies.by_message.get(message_id or 0):
        # It stands for the whole card, and is redrawn as that once the action changes.
        copy.card = replace(own, pictured=None)


async def post_public_card(interaction: Interaction, ctx: Context) -> None:
    """Post the table's part, if any, of something that was answered in private."""
    card = render_action(View.of(ctx, None))
    if card is None:
        return
    publish = Button(say("publish"), Publish(ctx.action.id), "primary")
    if message_id := await post_or_offer_button(interaction, card, publish):
        await set_live_message(interaction, ctx, message_id)
    elif ctx.story.location:
        await _redraw_message(interaction, ctx, ctx.story.location)


async def post_or_offer_button(interaction: Interaction, card: Card, button: Button) -> int | None:
    """Post a card and return its id or, where the bot may not, offer a button whose answer will."""
    message_id = await sending.post(interaction, card)
    if message_id is None:
        explanation = say("card-unposted", cause=sending.why_not_posted(interaction, card))
        await reply(interaction, Card([explanation], [button]), private=True)
    return message_id


async def set_live_message(interaction: Interaction, ctx: Context, message_id: int | None) -> None:
    """Make a message its card's one public copy. The one before becomes a link to it."""
    if not (message_id and interaction.channel_id):
        return
    here = Location(interaction.channel_id, message_id)
    shown = ctx.story
    if shown.location or len(shown.entries) > 1:
        # Somebody else may have moved or changed the card meanwhile.
        ctx = await load_context(interaction, shown.root.id)

    old = store_of(interaction).locate((shown.root.id, "location"), here) or ctx.story.location
    for job in AT_PLACING:
        await job(interaction, ctx, message_id)
    if old and old != here:
        link = f"https://discord.com/channels/{interaction.guild_id}/{here.channel}/{here.message}"
        is_framed = render_or_refuse(View.of(ctx, None)).is_framed
        pointer = Card([say("card-moved", link=Markup(link))], is_framed=is_framed)
        await sending.edit(interaction, old, pointer)
    if len(ctx.story.entries) > len(shown.entries):
        await _redraw_message(interaction, ctx, here)


# A card that has changed


async def run_and_redraw(
    interaction: Interaction, use_case: UseCase, entry_id: int | None
) -> Outcome:
    """Run a use case about the card that was pressed, and redraw it."""
    ctx = await run_use_case(interaction, use_case, entry_id=entry_id)
    pressed = sending.pressed_message(interaction)

    if pressed.flags.ephemeral:
        await update_message(interaction, own_card(ctx))
        if ctx.entry.event.new_secrecy and not ctx.is_card_elsewhere:
            # An edit notifies nobody, so what is revealed is posted anew.
            await post_public_card(interaction, ctx)
        else:
            await redraw_amended_card(interaction, ctx)
    else:
        await _draw_until_current(interaction, ctx, partial(update_message, interaction))
        if ctx.story.location != (interaction.channel_id, pressed.id):
            await set_live_message(interaction, ctx, pressed.id)

    await show_consequences(interaction, ctx)
    return ctx


async def redraw_amended_card(interaction: Interaction, ctx: Outcome) -> None:
    """Redraw every copy of the card that an outcome's entry was added to."""
    story_before = ctx.story.before(ctx.entry)
    earlier = View.at(ctx.before, story_before, ctx.story.root.id, None)

    # An imported card has no message yet, and the table would never learn how it ended.
    is_unposted = not (ctx.story.location or ctx.is_card_elsewhere)
    if is_unposted and story_before.awaited and _has_changed(ctx, earlier):
        await post_public_card(interaction, ctx)
    await redraw_if_changed(interaction, ctx, earlier)


async def redraw_if_changed(interaction: Interaction, ctx: Context, earlier: View) -> None:
    """Edit the copies of a card that read otherwise now. Any other edit would betray a secret."""
    if ctx.story.location and _has_changed(ctx, earlier):
        await _redraw_message(interaction, ctx, ctx.story.location)
    await redraw_private_copies(interaction, ctx.story.root.id)


def _has_changed(ctx: Context, earlier: View) -> bool:
    return render_action(earlier) != render_action(View.of(ctx, None))


async def _redraw_message(interaction: Interaction, ctx: Context, location: Location) -> None:
    await _draw_until_current(interaction, ctx, partial(sending.edit, interaction, location))


async def _draw_until_current(
    interaction: Interaction, ctx: Context, edit: Callable[[Card], Awaitable[None]]
) -> None:
    """Draw the table's card, and again if it has changed meanwhile: edits may land out of order."""
    while True:
        await edit(render_action(View.of(ctx, None)) or Card([say("card-withdrawn")]))
        latest = await load_context(interaction, ctx.entry.id)
        if len(latest.story.entries) == len(ctx.story.entries):
            return
        ctx = latest

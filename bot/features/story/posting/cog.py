"""`/escena orden` and `/escena pasar`, and counting the posts of the chat."""

import discord

from bot.core.context import Attempt, Result
from bot.core.table import Table
from bot.features.story.posting import play as posting
from bot.features.story.posting import reading
from bot.features.story.posting.cards import EndOrder, PassPost, order_card, turn_card
from bot.features.story.telling.play import Spoken
from bot.gateway import notices, sending
from bot.gateway.asking import is_chat, load_context, store_of
from bot.gateway.chat import HEARERS, Hearer
from bot.gateway.declaring import action_command, action_press
from bot.gateway.registry import command
from bot.gateway.sending import Interaction
from bot.gateway.showing import WATCHERS, run_and_show
from bot.gateway.suggestions import suggest_name_list
from bot.reading.posts import speaker_label, without_label
from bot.store.batch import Outcome
from bot.store.listening import INTERESTS, Interest
from bot.text.prose import asks_for_form
from bot.ui.card import Card
from mechanics.refusal import Refusal


@command("escena orden", suggest={"orden": suggest_name_list})
async def set_order(interaction: Interaction, orden: str | None = None) -> Card | None:
    if not orden or asks_for_form(orden):
        return order_card(await load_context(interaction))
    await run_and_show(interaction, lambda ctx: reading.set_order(ctx, orden))
    return None


def pass_by_button(ctx: Attempt, press: PassPost) -> Result:
    """Pass the turn that a button was drawn for, so that a double tap skips nobody else."""
    turn = posting.current_turn(ctx)
    is_free = ctx.table.orders[ctx.place].is_free
    is_owed = is_free or press.character in [each.id for each in turn.owing]
    if press.round != turn.round or not is_owed:
        raise Refusal("turn-moved")
    return posting.pass_turn(ctx, None)


action_command("escena pasar", posting.pass_turn, "personaje")
action_press(PassPost, pass_by_button)
action_press(EndOrder, lambda ctx, press: posting.end_order(ctx, int(press.value)))


def _may_count(table: Table, message: discord.Message) -> bool:
    """Return whether a message is a member's, where there is an order, and is no aside."""
    is_ordered = message.channel.id in table.orders and message.author.id in table.members
    return is_ordered and not _is_aside(message.content)


def _is_aside(text: str) -> bool:
    """Return whether a text is all out of character: `((hola))`, `Aria: ((hola))` or `// hola`."""
    if speaker_label(text):
        text = without_label(text)
    return text.startswith("//") or (text.startswith("((") and text.endswith("))"))


async def _hear_post(interaction: Interaction, message: discord.Message) -> bool:
    await _count_post(interaction)
    return False


async def _count_post(interaction: Interaction) -> None:
    """Count what the user has just written, if it was her turn."""
    while True:
        ctx = await load_context(interaction)
        after = posting.after_post(ctx.table, ctx.place, ctx.actor, ctx.at)
        if after is None:
            return
        if await store_of(interaction).update(ctx.table, after):
            await _announce_turns(interaction, ctx.table, after)
            return


async def _follow_orders(interaction: Interaction, ctx: Outcome) -> None:
    """Count a `/decir`, and announce each turn that an action has moved."""
    if ctx.entry.changes:
        await _announce_turns(interaction, ctx.before, ctx.table)
    # A post that came from the chat was counted there.
    event = ctx.entry.event
    if is_chat(interaction) or ctx.place not in ctx.table.orders:
        return
    if isinstance(event, Spoken) and not _is_aside(event.prose):
        await _count_post(interaction)


async def _announce_turns(interaction: Interaction, before: Table, after: Table) -> None:
    for place in posting.places_with_new_turn(before, after):
        card = turn_card(after, place)
        if place == interaction.channel_id:
            await sending.post(interaction, card)
        else:
            await notices.post_in(interaction.client, after.guild_id, place, card)


INTERESTS.append(Interest('"orders":{"', posting.orders_in_force))
HEARERS.append(Hearer(_may_count, _hear_post))
WATCHERS.append(_follow_orders)

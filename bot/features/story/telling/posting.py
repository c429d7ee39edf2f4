"""Put a new post in the channel under its character's name.

The words go through the channel's webhook, and the results on a card of the bot's own. Whatever
fails, the words stay in the channel once: as that post, as the author's message, or on the card.
"""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import cast

import discord

from bot.core.journal import Location
from bot.features.story.telling import copies, play, rights
from bot.gateway import sending, unsaid
from bot.gateway.asking import run_use_case, store_of
from bot.gateway.chat import Refused, find_refused_message
from bot.gateway.chat_interaction import ChatInteraction
from bot.gateway.memory import memory_of
from bot.gateway.sending import UNDELIVERED, Interaction, reply
from bot.gateway.showing import show_consequences, show_outcome
from bot.gateway.webhooks import Channel
from bot.reading.finding_rolls import MAX_TEXT
from bot.store import posts
from bot.store.batch import Outcome
from bot.store.posts import Role
from bot.ui.card import Card
from bot.ui.markup import Markup, channel_link
from bot.ui.splitting import split_message
from bot.ui.words import say


async def show_speech(interaction: Interaction, ctx: Outcome) -> None:
    """Answer `/decir` through the webhook or, where that cannot be, with a card."""
    who = copies.post_of(ctx).who
    # The card says who spoke for another player's character.
    is_own = who is not None and who.owner in (None, ctx.actor.id)
    if ctx.was_done_before or not is_own or rights.webhook_obstacle(interaction):
        if who:
            # The card's portrait needs a link too.
            await copies.appearance(interaction, ctx)
        await show_outcome(interaction, ctx)
        return

    await sending.stop_clock(interaction)
    await sending.defer(interaction)
    if refused := await find_refused_post(interaction):
        with suppress(*UNDELIVERED):
            await refused.notice.delete()
        await _replace_message(interaction, ctx, refused.original)
        return

    try:
        copy_ids = await _post_words(interaction, ctx, copies.post_of(ctx).prose)
    except UNDELIVERED as error:
        await show_outcome(interaction, ctx)
        notice = say("voice-as-card", cause=rights.explain_error(error))
        await reply(interaction, Card([notice]), private=True)
        return
    await posts.save(store_of(interaction), ctx, dict.fromkeys(copy_ids, Role.COPY))
    await _show_results(interaction, ctx, copy_ids[0])


async def show_voiced_message(interaction: Interaction, ctx: Outcome) -> None:
    """Answer a chat message that is written in a character's voice."""
    await _replace_message(interaction, ctx, cast(ChatInteraction, interaction).source)


async def find_refused_post(interaction: Interaction) -> Refused | None:
    """Return the voiced message that the user is fixing, unless `/decir` could not hold it all."""
    refused = await find_refused_message(interaction, "decir")
    return refused if refused and len(refused.original.content) <= MAX_TEXT else None


async def explain_unvoiced(interaction: Interaction, cause: Markup) -> None:
    """Tell a message's author, in private and once a day, why it stays as it was written."""
    text = say("voice-unposted", channel=channel_link(interaction.channel_id or 0), cause=cause)
    await unsaid.say_when_possible(interaction, Card([text]))


async def _replace_message(
    interaction: Interaction, ctx: Outcome, original: discord.Message
) -> None:
    """Put a post in the place of the chat message that it was written in, and show its rolls."""
    store = store_of(interaction)
    messages = {original.id: Role.KEPT}
    cause = rights.chat_obstacle(interaction, original)
    if not cause:
        await posts.save(store, ctx, {original.id: Role.UNFINISHED})
        try:
            copy_ids = await _copy_message(interaction, ctx, original)
            messages = await copies.remove_original(interaction.client, original, copy_ids)
        except UNDELIVERED as error:
            cause = rights.explain_error(error)

    await posts.save(store, ctx, messages)
    if original.id not in messages:
        interaction.extras["is_source_gone"] = True
    await _show_results(interaction, ctx, min(messages, default=original.id))
    if not messages:
        # A moderator took the message away, so its words leave the history too.
        await run_use_case(interaction, play.delete_post, entry_id=ctx.entry.id, keyed=False)
    if cause:
        await explain_unvoiced(interaction, cause)


async def _copy_message(
    interaction: Interaction, ctx: Outcome, original: discord.Message
) -> list[int]:
    """Post a chat message's words with its files, and return the ids of the copies."""
    text = copies.reply_line(original) + copies.post_of(ctx).prose
    async with memory_of(interaction).file_copiers if original.attachments else nullcontext():
        files = [await each.to_file(spoiler=each.is_spoiler()) for each in original.attachments]
        return await _post_words(interaction, ctx, text, files, original.flags.silent)


async def _post_words(
    interaction: Interaction,
    ctx: Outcome,
    text: str,
    files: Sequence[discord.File] = (),
    is_silent: bool = False,
) -> list[int]:
    """Post a text with its author's rights, in parts if it is long, and return their ids."""
    channel = cast(Channel, interaction.channel)
    options = await copies.appearance(interaction, ctx) | rights.mirrored(interaction, text)
    options["silent"] = is_silent
    return await copies.send_parts(interaction, channel, split_message(text), options, files)


async def _show_results(interaction: Interaction, ctx: Outcome, words_id: int) -> None:
    """Show a post's rolls, if any, now that its words are in the message `words_id`."""
    story = replace(ctx.story, board=Location(ctx.story.root.entry.place, words_id))
    show = show_outcome if story.joined else show_consequences

    # Anyone could read the command's text in a public answer, even after an edit.
    interaction.extras["began_in_private"] = True
    has_placeholder = interaction.extras.pop("placeholder", False)
    await show(interaction, replace(ctx, about=(story, ctx.entry.id)))
    if has_placeholder:
        with suppress(*UNDELIVERED):
            await interaction.delete_original_response()

"""Put a post in the channel under its character's name, and keep it as the journal has it.

The words go through the channel's webhook, and the results on a card of the bot's own. Whatever
fails, the words stay in the channel once: as that post, as the author's message, or on the card.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

import discord

from bot.core.context import Context
from bot.core.journal import Location
from bot.core.view import View
from bot.features.story.telling import play, rights
from bot.features.story.telling.play import Spoken
from bot.gateway import sending, unsaid
from bot.gateway.asking import load_context, run_use_case, store_of
from bot.gateway.chat_interaction import ChatInteraction
from bot.gateway.client import Cubilete
from bot.gateway.memory import memory_of
from bot.gateway.messages import message, unframed
from bot.gateway.portraits import portrait_url
from bot.gateway.registry import AT_READY
from bot.gateway.sending import UNDELIVERED, Interaction, describe_error, reply
from bot.gateway.showing import WATCHERS, render_or_refuse, show_consequences, show_outcome
from bot.gateway.webhooks import Channel
from bot.store import posts
from bot.store.batch import Job, Origin, Outcome
from bot.store.posts import Role
from bot.ui.card import Card
from bot.ui.markup import Markup, channel_link, mention
from bot.ui.splitting import split_message
from bot.ui.words import say
from mechanics.refusal import Refusal

log = logging.getLogger(__name__)

_REPLY_MARK = "-# ↩️ "
# How many of the messages that follow an original are searched for its copies.
_MOST_SEARCHED = 100


async def show_speech(interaction: Interaction, ctx: Outcome) -> None:
    """Answer `/decir` through the webhook or, where that cannot be, with a card."""
    who = _post_of(ctx).who
    # The card says who spoke for another player's character.
    is_own = who is not None and who.owner in (None, ctx.actor.id)
    if ctx.was_done_before or not is_own or rights.webhook_obstacle(interaction):
        if who:
            # The card's portrait needs a link too.
            await _appearance(interaction, ctx)
        await show_outcome(interaction, ctx)
        return

    await sending.stop_clock(interaction)
    await sending.defer(interaction)
    try:
        copies = await _post_words(interaction, ctx, _post_of(ctx).prose)
    except UNDELIVERED as error:
        await show_outcome(interaction, ctx)
        await reply(interaction, Card([say("voice-as-card", cause=_cause(error))]), private=True)
        return

    await posts.save(store_of(interaction).database, ctx, dict.fromkeys(copies, Role.COPY))
    # Anyone could read the command's text in a public answer, even after an edit.
    interaction.extras["began_in_private"] = True
    has_placeholder = interaction.extras.pop("placeholder", False)
    await _show_results(interaction, ctx, copies[0])
    if has_placeholder:
        with suppress(*UNDELIVERED):
            await interaction.delete_original_response()


async def show_voiced_message(interaction: Interaction, ctx: Outcome) -> None:
    """Put a post in the place of the chat message that it was written in, and show its rolls."""
    chat = cast(ChatInteraction, interaction)
    original, database = chat.source, store_of(interaction).database
    messages = {original.id: Role.KEPT}
    cause = rights.chat_obstacle(interaction, original)
    if not cause:
        await posts.save(database, ctx, {original.id: Role.UNFINISHED})
        try:
            files = [await each.to_file(spoiler=each.is_spoiler()) for each in original.attachments]
            text = _reply_line(original) + _post_of(ctx).prose
            copies = await _post_words(interaction, ctx, text, files, original.flags.silent)
            messages = await _remove_original(interaction.client, original, copies)
        except UNDELIVERED as error:
            cause = _cause(error)

    await posts.save(database, ctx, messages)
    chat.is_source_gone = original.id not in messages
    await _show_results(interaction, ctx, min(messages, default=original.id))
    if not messages:
        # A moderator took the message away, so its words leave the history too.
        await run_use_case(interaction, play.delete_post, entry_id=ctx.entry.id, keyed=False)
    if cause:
        await explain_unvoiced(interaction, cause)


async def explain_unvoiced(interaction: Interaction, cause: Markup) -> None:
    """Tell a message's author, in private and once a day, why it stays as it was written."""
    text = say("voice-unposted", channel=channel_link(interaction.channel_id or 0), cause=cause)
    await unsaid.say_when_possible(interaction, Card([text]))


def _post_of(ctx: Context) -> Spoken:
    """Return the post that began the context's card, as the table may read it now."""
    return cast(Spoken, View.of(ctx, None).event)


def _cause(error: Exception) -> Markup:
    log.info("A post could not go through a webhook: %s", describe_error(error))
    return rights.explain_error(error)


def _reply_line(original: discord.Message) -> str:
    """Return the line that links a post to what it answers, since a webhook cannot reply."""
    reference, channel = original.reference, cast(Channel, original.channel)
    if not (reference and reference.message_id):
        return ""
    link = channel.get_partial_message(reference.message_id).jump_url
    line = _REPLY_MARK + say("voice-reply", link=Markup(link))

    # In a private thread, a mention would bring back someone who has left it.
    is_private = channel.type is discord.ChannelType.private_thread
    if isinstance(reference.resolved, discord.Message) and not is_private:
        author = reference.resolved.author
        if author in original.mentions and not author.bot:
            line += f" {mention(author.id)}"
    return f"{line}\n"


async def _appearance(interaction: Interaction, ctx: Outcome) -> dict[str, Any]:
    """Return the name and the portrait that a post appears under."""
    post = _post_of(ctx)
    assert post.who is not None
    character = ctx.table.characters.get(post.who.id)
    portrait = await portrait_url(interaction, ctx.table.id, character) if character else ""
    return {"name": post.who.name, "avatar_url": portrait or None}


async def _post_words(
    interaction: Interaction,
    ctx: Outcome,
    text: str,
    files: Sequence[discord.File] = (),
    is_silent: bool = False,
) -> list[int]:
    """Post a text, in parts if it is long, and return their ids. If one fails, none stays."""
    client: Cubilete = interaction.client
    channel = cast(Channel, interaction.channel)
    options = await _appearance(interaction, ctx) | rights.mirrored(interaction, text)
    options["silent"] = is_silent
    copies: list[int] = []
    try:
        for part in split_message(text):
            # The first part is the one that no edit removes.
            attached = [] if copies else files
            sent = await client.webhooks.send(channel, content=part, files=attached, **options)
            copies.append(sent.id)
    except UNDELIVERED as error:
        if not _is_refusal(error):
            with suppress(*UNDELIVERED):
                copies = await _find_copies(client, channel, interaction.id) or copies
        await _delete_copies(client, channel, copies)
        raise
    return copies


def _is_refusal(error: Exception) -> bool:
    """Return whether Discord said no. After any other error, the request may have been done."""
    return isinstance(error, discord.HTTPException) and error.status < 500


async def _find_copies(client: Cubilete, channel: Channel, after: int) -> list[int]:
    """Return the webhook's messages since some id that belong to no finished post."""
    webhook = await client.webhooks.find(channel)
    later = channel.history(limit=_MOST_SEARCHED, after=discord.Object(after))
    ids = [each.id async for each in later if each.webhook_id == webhook.id]
    known = await posts.find_posts(client.store.database, ids)
    return [each for each in ids if each not in known]


async def _delete_copies(client: Cubilete, channel: Channel, copies: Sequence[int]) -> None:
    for message_id in copies:
        with suppress(*UNDELIVERED):
            await client.webhooks.delete(channel, message_id)


async def _remove_original(
    client: Cubilete, original: discord.Message, copies: list[int]
) -> dict[int, Role]:
    """Delete a message that has been posted again, and return the messages that are left.

    If it was already gone, the copies go too. If Discord refuses, they go and this raises.
    """
    try:
        await original.delete()
    except UNDELIVERED as error:
        if not _is_refusal(error):
            # It may be gone, so the copies must stay. The next connection tries again.
            return {original.id: Role.UNFINISHED} | dict.fromkeys(copies, Role.COPY)
        await _delete_copies(client, cast(Channel, original.channel), copies)
        if isinstance(error, discord.NotFound):
            return {}
        raise
    return dict.fromkeys(copies, Role.COPY)


def _with_words_apart(ctx: Outcome, message_id: int) -> Outcome:
    """Return a post's outcome once its words are in a message apart from its card."""
    story = replace(ctx.story, board=Location(ctx.story.root.entry.place, message_id))
    return replace(ctx, about=(story, ctx.entry.id))


async def _show_results(interaction: Interaction, ctx: Outcome, message_id: int) -> None:
    show = show_outcome if ctx.story.joined else show_consequences
    await show(interaction, _with_words_apart(ctx, message_id))


# After a crash


async def finish_interrupted_posts(client: Cubilete) -> None:
    """Leave once in its channel each post that was being made when the process died."""
    for original_id, entry_id, place, guild_id in await posts.unfinished(client.store.database):
        # Another server may be another shard's.
        if client.get_guild(guild_id):
            job = Job(Origin(guild_id, place, None, 0, "", 0), entry_id=entry_id)
            try:
                async with client.memory.channel_lock(place):
                    await _finish(client, await client.store.submit(job), original_id)
            except (Refusal, *UNDELIVERED) as error:
                log.info("An interrupted post stays as it is: %s", describe_error(error))


async def _finish(client: Cubilete, ctx: Outcome, original_id: int) -> None:
    """Remove a post's original if all of it was posted, or else whatever part was."""
    database = client.store.database
    stored = await posts.messages_of(database, ctx)
    if stored.pop(original_id, None) is not Role.UNFINISHED:
        return
    channel = await client.webhooks.channel(ctx.place)
    copies = list(stored) or await _find_copies(client, channel, original_id)

    try:
        original = await channel.fetch_message(original_id)
    except discord.NotFound:
        messages = dict.fromkeys(copies, Role.COPY)
    else:
        messages = {original_id: Role.KEPT}
        parts = split_message(_reply_line(original) + _post_of(ctx).prose)
        if len(copies) == len(parts) and original.edited_at is None:
            with suppress(discord.HTTPException):
                messages = await _remove_original(client, original, copies)
        else:
            await _delete_copies(client, channel, copies)
    await posts.save(database, ctx, messages)

    if ctx.story.joined and not stored:
        card = await channel.send(**message(unframed(render_or_refuse(View.of(ctx, None)))))
        client.store.locate((ctx.entry.id, "location"), Location(channel.id, card.id))


AT_READY.append(finish_interrupted_posts)


# After an edit, a deletion or an undo


async def update_posted_words(interaction: Interaction, ctx: Outcome) -> None:
    """Make a post's messages say what the journal now does, or tell the actor why they do not."""
    story = ctx.story
    if not (story.board and play.is_post(story) and ctx.entry.amends == story.root.id):
        return
    async with memory_of(interaction).channel_lock(ctx.story.root.entry.place):
        ctx = await load_context(interaction, ctx.entry.id)
        stored = await posts.messages_of(store_of(interaction).database, ctx)
        cause = say("voice-own-message") if Role.KEPT in stored.values() else None
        try:
            if not cause:
                await _rewrite(interaction, ctx, stored)
        except UNDELIVERED as error:
            cause = _cause(error)
    if cause:
        await reply(interaction, Card([say("voice-stays", cause=cause)]), private=True)


async def _rewrite(interaction: Interaction, ctx: Outcome, stored: dict[int, Role]) -> None:
    """Edit a post's messages, delete those that it no longer needs, and post any that it lacks."""
    client: Cubilete = interaction.client
    channel = await client.webhooks.channel(ctx.story.root.entry.place)
    copies = [id_ for id_, role in stored.items() if role is Role.COPY]
    post, parts = _post_of(ctx), []
    if not (post.is_deleted or ctx.story.root.is_undone) and (post.prose or copies):
        parts = split_message(await _posted_reply_line(channel, copies) + post.prose)

    try:
        for message_id, part in zip(copies, parts, strict=False):
            await client.webhooks.edit(channel, message_id, part)
        for message_id in copies[len(parts) :]:
            await client.webhooks.delete(channel, message_id)
            del stored[message_id]
        for part in parts[len(copies) :]:
            # The actor may not be the author, whose rights are then unknown.
            options = await _appearance(interaction, ctx) | rights.FEWEST
            stored[(await client.webhooks.send(channel, content=part, **options)).id] = Role.COPY
    finally:
        await posts.save(client.store.database, ctx, stored)


async def _posted_reply_line(channel: Channel, copies: Sequence[int]) -> str:
    """Return the `_reply_line` that a post has in the channel, which the journal does not keep."""
    if not copies:
        return ""
    first_line, _, _ = (await channel.fetch_message(copies[0])).content.partition("\n")
    return f"{first_line}\n" if first_line.startswith(_REPLY_MARK) else ""


WATCHERS.append(update_posted_words)

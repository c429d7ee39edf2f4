"""Keep a post's messages and the journal in step: after a crash, an edit or a deletion."""

import logging
from collections.abc import Collection
from contextlib import suppress
from typing import cast

import discord

from bot.core.context import Context
from bot.core.journal import Location, Story
from bot.core.view import View
from bot.features.story.telling import copies, play, rights
from bot.gateway import clock
from bot.gateway.asking import load_context, store_of
from bot.gateway.client import Cubilete
from bot.gateway.memory import memory_of
from bot.gateway.messages import message, unframed
from bot.gateway.registry import AT_DELETION, AT_READY
from bot.gateway.sending import UNDELIVERED, Interaction, describe_error, reply
from bot.gateway.showing import AT_PLACING, WATCHERS, post_public_card, render_or_refuse
from bot.gateway.webhooks import Channel
from bot.store import posts
from bot.store.batch import Job, Origin, Outcome
from bot.store.posts import Role
from bot.ui.card import Card
from bot.ui.splitting import split_message
from bot.ui.words import say
from mechanics.refusal import Refusal

log = logging.getLogger(__name__)


async def _load_post(client: Cubilete, guild_id: int, place: int, entry_id: int) -> Outcome:
    """Return the context of a post, on behalf of nobody."""
    return await client.store.submit(
        Job(Origin(guild_id, place, None, 0, "", 0), entry_id=entry_id)
    )


def _has_words(story: Story) -> bool:
    return not (story.root.is_undone or cast(play.Spoken, story.root.event).is_deleted)


def _copies_among(messages: dict[int, Role]) -> list[int]:
    return [message_id for message_id, role in messages.items() if role is Role.COPY]


async def follow_card(interaction: Interaction, ctx: Context, message_id: int) -> None:
    """Store which message has a post's words, if those are on its card."""
    if play.is_post(ctx.story) and not ctx.story.board:
        await posts.save(store_of(interaction), ctx, {message_id: Role.CARD})


AT_PLACING.append(follow_card)


# After a crash


async def finish_interrupted_posts(client: Cubilete) -> None:
    """Leave once in its channel each post that was being made when the process died."""
    for original_id, entry_id, place, guild_id in await posts.unfinished(client.store.database):
        # Another server may be another shard's.
        if client.get_guild(guild_id):
            try:
                async with client.memory.channel_lock(place):
                    ctx = await _load_post(client, guild_id, place, entry_id)
                    await _finish(client, ctx, original_id)
            except (Refusal, *UNDELIVERED) as error:
                log.info("An interrupted post stays as it is: %s", describe_error(error))


async def _finish(client: Cubilete, ctx: Outcome, original_id: int) -> None:
    """Remove a post's original if all of it was posted, or else whatever part was."""
    stored = await posts.messages_of(client.store.database, ctx)
    role = stored.pop(original_id, None)
    if role is Role.UNSENT:
        await _finish_command(client, ctx, original_id)
    if role is not Role.UNFINISHED:
        return
    channel = await client.webhooks.channel(ctx.place)
    copy_ids = list(stored) or await copies.find_unrecorded(client, channel, original_id)

    try:
        original = await channel.fetch_message(original_id)
    except discord.NotFound:
        messages = dict.fromkeys(copy_ids, Role.COPY)
    else:
        messages = {original_id: Role.KEPT}
        parts = split_message(copies.reply_line(original) + copies.post_of(ctx).prose)
        if len(copy_ids) == len(parts) and original.edited_at is None:
            with suppress(discord.HTTPException):
                messages = await copies.remove_original(client, original, copy_ids)
        else:
            await copies.delete(client, channel, copy_ids)
    await posts.save(client.store, ctx, messages)

    if ctx.story.joined and not stored:
        await _send_card(client, ctx, channel)


async def _finish_command(client: Cubilete, ctx: Outcome, command_id: int) -> None:
    """Post the words of a `/decir` on a card, unless all of them had reached the channel."""
    channel = await client.webhooks.channel(ctx.place)
    copy_ids: list[int] = []
    # Without Manage Webhooks there are no copies, and no way to look for them.
    with suppress(discord.Forbidden):
        copy_ids = await copies.find_unrecorded(client, channel, command_id)

    if len(copy_ids) == len(split_message(copies.post_of(ctx).prose)):
        await posts.save(client.store, ctx, dict.fromkeys(copy_ids, Role.COPY))
        if ctx.story.joined:
            await _send_card(client, ctx, channel)
        return

    await copies.delete(client, channel, copy_ids)
    card_id = await copies.find_answer(channel, command_id)
    if card_id:
        client.store.locate((ctx.entry.id, "location"), Location(channel.id, card_id))
    else:
        card_id = await _send_card(client, ctx, channel)
    await posts.save(client.store, ctx, {card_id: Role.CARD})


async def _send_card(client: Cubilete, ctx: Outcome, channel: Channel) -> int:
    """Post the card of a post, with the words only if no other message has them. Return its id."""
    ctx = await _load_post(client, ctx.table.guild_id, ctx.place, ctx.entry.id)
    card = await channel.send(**message(unframed(render_or_refuse(View.of(ctx, None)))))
    client.store.locate((ctx.entry.id, "location"), Location(channel.id, card.id))
    return card.id


AT_READY.append(finish_interrupted_posts)


# After an edit, a deletion or an undo in the journal


async def update_posted_words(interaction: Interaction, ctx: Outcome) -> None:
    """Make a post's messages say what the journal now does, or tell the actor why they do not."""
    story = ctx.story
    if not (play.is_post(story) and ctx.entry.amends == story.root.id):
        return
    if not story.board:
        await _restore_card(interaction, ctx)
        return
    async with memory_of(interaction).channel_lock(ctx.story.root.entry.place):
        ctx = await load_context(interaction, ctx.entry.id)
        stored = await posts.messages_of(store_of(interaction).database, ctx)
        cause = say("voice-own-message") if Role.KEPT in stored.values() else None
        try:
            if not cause:
                await _rewrite(interaction, ctx, stored)
        except UNDELIVERED as error:
            cause = rights.explain_error(error)
    if cause:
        await reply(interaction, Card([say("voice-stays", cause=cause)]), private=True)


async def _restore_card(interaction: Interaction, ctx: Outcome) -> None:
    """Post again a card that was deleted in Discord, if its words have just come back."""
    is_back = _has_words(ctx.story) and not _has_words(ctx.story.before(ctx.entry))
    if not (is_back and ctx.story.location) or ctx.is_card_elsewhere:
        return
    if not await posts.messages_of(store_of(interaction).database, ctx):
        await post_public_card(interaction, ctx)


async def _rewrite(interaction: Interaction, ctx: Outcome, stored: dict[int, Role]) -> None:
    """Edit a post's messages, delete those that it no longer needs, and post any that it lacks."""
    client: Cubilete = interaction.client
    channel = await client.webhooks.channel(ctx.story.root.entry.place)
    copy_ids = _copies_among(stored)
    parts = await _wanted_parts(client, ctx, channel, copy_ids)

    try:
        for message_id, part in zip(copy_ids, parts, strict=False):
            await client.webhooks.edit(channel, message_id, part)
        for message_id in copy_ids[len(parts) :]:
            await client.webhooks.delete(channel, message_id)
            del stored[message_id]
        if lacking := parts[len(copy_ids) :]:
            # The actor may not be the author, whose rights are then unknown.
            options = await copies.appearance(interaction, ctx) | rights.FEWEST
            sent = await copies.send_parts(interaction, channel, lacking, options)
            stored.update(dict.fromkeys(sent, Role.COPY))
    finally:
        await posts.save(client.store, ctx, stored)


async def _wanted_parts(
    client: Cubilete, ctx: Outcome, channel: Channel, copy_ids: list[int]
) -> list[str]:
    """Return the text that each copy of a post should now have."""
    post, is_undone = copies.post_of(ctx), ctx.story.root.is_undone
    if post.is_deleted:
        return []
    if not copy_ids:
        return split_message(post.prose) if post.prose and not is_undone else []

    first = await client.webhooks.read(channel, copy_ids[0])
    start = _posted_reply_line(ctx, first)
    if not is_undone:
        return split_message(start + post.prose)
    # Its files are nowhere else, so that message stays for a redo to find.
    return [start + say("post-undone")] if first.attachments else []


def _posted_reply_line(ctx: Outcome, first: discord.Message) -> str:
    """Return the `reply_line` that a post's first copy has, which the journal does not keep."""
    line, _, _ = first.content.partition("\n")
    if line.startswith(copies.REPLY_MARK) and not play.ever_began_with(ctx.story, line):
        return f"{line}\n"
    return ""


WATCHERS.append(update_posted_words)


# After a deletion in Discord


async def withdraw_deleted_posts(
    client: Cubilete, guild_id: int, place: int, message_ids: Collection[int]
) -> None:
    """Do as «Borrar» does to each post that has lost one of these messages."""
    if guild_id not in client.store.guilds_with_posts:
        return
    # By the time that the lock is free, no post counts a message that the bot itself deleted.
    async with client.memory.channel_lock(place):
        found = await posts.find_posts(client.store.database, message_ids)
        for entry_id in set(found.values()):
            try:
                ctx = await _load_post(client, guild_id, place, entry_id)
                await _withdraw(client, ctx, message_ids)
            except (Refusal, *UNDELIVERED) as error:
                log.info("A deleted post stays as it is: %s", describe_error(error))


async def _withdraw(client: Cubilete, ctx: Outcome, deleted_ids: Collection[int]) -> None:
    """Delete a post's words from the journal, and whatever copies of them are left."""
    stored = await posts.messages_of(client.store.database, ctx)
    lost = [role for message_id, role in stored.items() if message_id in deleted_ids]
    author = ctx.table.member(ctx.entry.actor)
    # An original that was being replaced is meant to go.
    if author is None or lost in ([Role.UNFINISHED], [Role.UNSENT]):
        return

    # Discord does not say who deleted a message, so it goes down as its author's doing.
    origin = Origin(ctx.table.guild_id, ctx.place, None, author.user_id, author.name, clock.now())
    if _has_words(ctx.story):
        await client.store.submit(Job(origin, play.delete_post, entry_id=ctx.entry.id))
    await posts.save(client.store, ctx, {})
    if left := [each for each in _copies_among(stored) if each not in deleted_ids]:
        await copies.delete(client, await client.webhooks.channel(ctx.place), left)


AT_DELETION.append(withdraw_deleted_posts)

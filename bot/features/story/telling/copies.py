"""Send, find and delete a post's copies: the webhook's messages that hold its words."""

import asyncio
import logging
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Any, cast

import discord

from bot.core.context import Context
from bot.core.view import View
from bot.features.story.telling.play import Spoken
from bot.gateway.client import Cubilete
from bot.gateway.obstacles import is_refusal
from bot.gateway.portraits import portrait_url
from bot.gateway.sending import UNDELIVERED, Interaction, describe_error
from bot.gateway.webhooks import Channel
from bot.store import posts
from bot.store.posts import Role
from bot.ui.markup import Markup, mention
from bot.ui.words import say

log = logging.getLogger(__name__)

REPLY_MARK = "-# ↩️ "
# How many of the messages that follow an original are searched for its copies.
_MOST_SEARCHED = 100
# After a 5xx, discord.py waits a second or more and asks again, and tells nobody that it did.
_RETRY_SECONDS = 0.9


def post_of(ctx: Context) -> Spoken:
    """Return the post that began the context's card, as the table may read it now."""
    return cast(Spoken, View.of(ctx, None).event)


async def appearance(interaction: Interaction, ctx: Context) -> dict[str, Any]:
    """Return the name and the portrait that a post appears under."""
    post = post_of(ctx)
    assert post.who is not None
    character = ctx.table.characters.get(post.who.id)
    portrait = await portrait_url(interaction, ctx.table.id, character) if character else ""
    return {"name": post.who.name, "avatar_url": portrait or None}


def reply_line(original: discord.Message) -> str:
    """Return the line that links a post to what it answers, since a webhook cannot reply."""
    reference, channel = original.reference, cast(Channel, original.channel)
    if not (reference and reference.message_id):
        return ""
    link = channel.get_partial_message(reference.message_id).jump_url
    line = REPLY_MARK + say("voice-reply", link=Markup(link))

    # In a private thread, a mention would bring back someone who has left it.
    is_private = channel.type is discord.ChannelType.private_thread
    if isinstance(reference.resolved, discord.Message) and not is_private:
        author = reference.resolved.author
        if author in original.mentions and not author.bot:
            line += f" {mention(author.id)}"
    return f"{line}\n"


async def send_parts(
    interaction: Interaction,
    channel: Channel,
    parts: Sequence[str],
    options: dict[str, Any],
    files: Sequence[discord.File] = (),
) -> list[int]:
    """Post each part of a text once, and return their ids. If one fails, none stays."""
    client: Cubilete = interaction.client
    may_have_retried = _start_retry_watch()
    sent: list[int] = []
    try:
        for part in parts:
            # The first part is the one that no edit removes.
            attached = [] if sent else files
            copy = await client.webhooks.send(channel, content=part, files=attached, **options)
            sent.append(copy.id)
    except UNDELIVERED as error:
        await delete(client, channel, sent)
        if may_have_retried() or not is_refusal(error):
            await _delete_strays(interaction, channel, ())
        raise

    if may_have_retried():
        await _delete_strays(interaction, channel, sent)
    return sent


async def _delete_strays(interaction: Interaction, channel: Channel, kept: Collection[int]) -> None:
    """Delete what Discord posted for an interaction, though it answered with an error."""
    try:
        found = await find_unrecorded(interaction.client, channel, interaction.id)
    except UNDELIVERED as error:
        log.info("A post may have been repeated: %s", describe_error(error))
    else:
        await delete(interaction.client, channel, [each for each in found if each not in kept])


async def find_unrecorded(client: Cubilete, channel: Channel, after: int) -> list[int]:
    """Return the webhook's messages since some id that belong to no finished post."""
    webhook = await client.webhooks.find(channel)
    later = channel.history(limit=_MOST_SEARCHED, after=discord.Object(after))
    ids = [each.id async for each in later if each.webhook_id == webhook.id]
    known = await posts.find_posts(client.store.database, ids)
    return [each for each in ids if each not in known]


async def find_answer(channel: Channel, command_id: int) -> int | None:
    """Return the id of the public answer to a command, if the bot can find one."""
    with suppress(discord.Forbidden):
        async for each in channel.history(limit=_MOST_SEARCHED, after=discord.Object(command_id)):
            if each.interaction_metadata and each.interaction_metadata.id == command_id:
                return each.id
    return None


async def delete(client: Cubilete, channel: Channel, copy_ids: Collection[int]) -> None:
    """Delete as many of these copies as Discord allows."""
    for message_id in copy_ids:
        with suppress(*UNDELIVERED):
            await client.webhooks.delete(channel, message_id)


async def remove_original(
    client: Cubilete, original: discord.Message, copy_ids: list[int]
) -> dict[int, Role]:
    """Delete a message that has been posted again, and return the messages that are left.

    If someone else had deleted it, the copies go too. If Discord refuses, they go and this raises.
    """
    copies = dict.fromkeys(copy_ids, Role.COPY)
    may_have_retried = _start_retry_watch()
    try:
        await original.delete()
    except UNDELIVERED as error:
        is_gone = isinstance(error, discord.NotFound)
        if is_gone and may_have_retried():
            # It may be an earlier try that deleted it.
            return copies
        if not is_refusal(error):
            # It may be gone, so the copies must stay. The next connection tries again.
            return {original.id: Role.UNFINISHED} | copies
        await delete(client, cast(Channel, original.channel), copy_ids)
        if is_gone:
            return {}
        raise
    return copies


def _start_retry_watch() -> Callable[[], bool]:
    """Return a function that says whether a request since now has had time to be made twice."""
    now = asyncio.get_running_loop().time
    start = now()
    return lambda: now() - start >= _RETRY_SECONDS

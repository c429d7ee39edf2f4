"""What a post needs of the bot's permissions, and what it may do with its author's."""

import logging
from typing import Any, cast

import discord

from bot.gateway import obstacles
from bot.gateway.asking import is_chat
from bot.gateway.sending import Interaction, describe_error
from bot.ui.markup import Markup
from bot.ui.words import say
from mechanics.refusal import Refusal

log = logging.getLogger(__name__)

# Files are held in memory while they are copied.
MOST_MEGABYTES = 25
# The options of a post that does the least: no mentions, and no previews of its links.
FEWEST: dict[str, Any] = {
    "allowed_mentions": discord.AllowedMentions.none(),
    "suppress_embeds": True,
}

_CAUSE_BY_CODE = {
    30007: "lacks-webhook-room",
    30058: "lacks-server-webhook-room",
    10008: "lacks-same-webhook",
    10015: "lacks-same-webhook",
}
# Discord takes no longer a list of the roles that a message may notify.
_MOST_ROLES = 100


def _author_permissions(interaction: Interaction) -> discord.Permissions:
    if is_chat(interaction):
        channel = cast(discord.abc.GuildChannel, interaction.channel)
        return channel.permissions_for(cast(discord.Member, interaction.user))
    return interaction.permissions


def require_may_write(interaction: Interaction) -> None:
    """Refuse someone who could not write a message of their own here."""
    author, channel = interaction.user, interaction.channel
    if not isinstance(author, discord.Member):
        return
    allowed = _author_permissions(interaction)
    may_write = allowed.send_messages
    if isinstance(channel, discord.Thread):
        may_write = allowed.send_messages_in_threads and (
            allowed.manage_threads or not channel.locked
        )
    until = author.timed_out_until
    if not may_write or (until and until > interaction.created_at):
        raise Refusal("may-not-write")


def mirrored(interaction: Interaction, text: str) -> dict[str, Any]:
    """Return the options that keep a post's mentions and previews within its author's rights."""
    allowed = _author_permissions(interaction)
    roles = [
        role
        for role in (interaction.guild.roles if interaction.guild else ())
        if role.mention in text and (role.mentionable or allowed.mention_everyone)
    ]
    # A mention adds someone to a private thread, which may be closed to that.
    thread = obstacles.private_thread(interaction)
    may_add = thread is None or thread.invitable or allowed.manage_threads
    mentions = discord.AllowedMentions(
        everyone=allowed.mention_everyone,
        users=may_add,
        roles=roles[:_MOST_ROLES] if may_add else False,
    )
    return {"allowed_mentions": mentions, "suppress_embeds": not allowed.embed_links}


def webhook_obstacle(interaction: Interaction) -> Markup | None:
    """Return why the bot cannot post here under another name, if it cannot."""
    if missing := obstacles.missing_permission(interaction):
        return say(missing)
    return None if interaction.app_permissions.manage_webhooks else say("lacks-webhooks")


def chat_obstacle(interaction: Interaction, original: discord.Message) -> Markup | None:
    """Return why a message cannot be replaced by a post without some loss, if it cannot."""
    if obstacle := webhook_obstacle(interaction):
        return obstacle
    if not interaction.app_permissions.manage_messages:
        return say("lacks-manage-messages")
    # The first message of a forum's thread has the thread's own id.
    is_first = original.id == original.channel.id
    if (
        is_first
        or original.stickers
        or original.poll
        or original.message_snapshots
        or original.flags.voice
    ):
        return say("voice-uncopiable")

    assert original.guild is not None
    room = min(original.guild.filesize_limit, MOST_MEGABYTES << 20)
    if sum(each.size for each in original.attachments) > room:
        return say("voice-files-too-big", limit=room >> 20)
    return None


def explain_error(error: Exception) -> Markup:
    """Log why Discord did not take a post, or a change to one, and return how to say so."""
    log.info("A post could not go through a webhook: %s", describe_error(error))
    if isinstance(error, discord.HTTPException) and error.code in _CAUSE_BY_CODE:
        return say(_CAUSE_BY_CODE[error.code])
    return say("lacks-unknown" if obstacles.is_barred(error) else "lacks-webhook-answer")

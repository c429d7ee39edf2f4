"""What keeps the bot from sending or editing a message, and how to say so."""

from typing import Any

import aiohttp
import discord

from bot.ui.card import Card
from bot.ui.markup import Markup
from bot.ui.words import say
from mechanics.refusal import Refusal

Interaction = discord.Interaction[Any]
# Discord said no, or could not be reached.
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)

_MISSING_ACCESS = 50001
_DIRECT_MESSAGES_OFF = 50007
_THREAD_IS_CLOSED = (50083, 160005)


class DirectMessagesOff(Exception):
    """Someone has told the bot to send them no direct messages."""


def private_thread(interaction: Interaction) -> discord.Thread | None:
    """Return the interaction's channel if it is a private thread."""
    channel = interaction.channel
    return channel if isinstance(channel, discord.Thread) and channel.is_private() else None


def require_answerable(interaction: Interaction) -> None:
    """Refuse before anything is rolled, in a thread where Discord would reject the answer."""
    channel = interaction.channel
    if isinstance(channel, discord.Thread) and channel.archived and channel.locked:
        raise Refusal("thread-closed")


def is_refusal(error: Exception) -> bool:
    """Return whether the answer was no. After any other error, Discord may be down."""
    if isinstance(error, discord.HTTPException):
        return error.status < 500
    return isinstance(error, DirectMessagesOff)


def is_barred(error: Exception) -> bool:
    """Return whether Discord forbade the request, so that repeating it would not help."""
    return isinstance(error, discord.Forbidden) or _code(error) in _THREAD_IS_CLOSED


def missing_permission(interaction: Interaction, card: Card | None = None) -> str | None:
    """Return the id of the sentence that names what the bot lacks to post here, if anything."""
    allowed, channel = interaction.app_permissions, interaction.channel
    if not allowed.view_channel:
        return "lacks-view"
    if isinstance(channel, discord.Thread):
        if channel.locked and not allowed.manage_threads:
            return "lacks-unlocked-thread"
        if not allowed.send_messages_in_threads:
            return "lacks-send-in-threads"
    elif not allowed.send_messages:
        return "lacks-send"
    if card and card.files and not allowed.attach_files:
        return "lacks-files"
    if card and card.portrait and not (card.is_framed or card.tone or allowed.embed_links):
        return "lacks-embeds"
    return None


def post_cause(
    interaction: Interaction, card: Card | None = None, error: Exception | None = None
) -> Markup:
    """Return why a message could not be posted in the interaction's channel."""
    if error and _code(error) in _THREAD_IS_CLOSED:
        return say("lacks-open-thread")
    if missing := missing_permission(interaction, card):
        return say(missing)
    return _forbidden_cause(interaction, error)


def edit_cause(interaction: Interaction, channel_id: int, error: Exception) -> Markup:
    """Return why a message of that channel could not be edited or deleted."""
    if _code(error) in _THREAD_IS_CLOSED:
        return say("lacks-open-thread")
    if not isinstance(error, discord.Forbidden):
        return say("lacks-answer")
    if channel_id != interaction.channel_id:
        return say("lacks-access")
    if not interaction.app_permissions.view_channel:
        return say("lacks-view")
    return _forbidden_cause(interaction, error)


def direct_message_cause(error: Exception) -> Markup:
    """Return why a direct message did not reach someone."""
    if isinstance(error, DirectMessagesOff):
        return say("lacks-direct-wanted")
    return say("lacks-direct" if _code(error) == _DIRECT_MESSAGES_OFF else "lacks-delivery")


def _forbidden_cause(interaction: Interaction, error: Exception | None) -> Markup:
    """Name a refusal that the bot's permissions do not explain."""
    if error and _code(error) == _MISSING_ACCESS and private_thread(interaction):
        return say("lacks-thread")
    return say("lacks-unknown")


def _code(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None

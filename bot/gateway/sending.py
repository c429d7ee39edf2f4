"""Getting cards to Discord: as an interaction's answer, or as messages of the channel."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache

from bot.core.journal import Location
from bot.gateway.messages import message, replacement, with_pictures
from bot.ui.card import Card
from bot.ui.words import say

log = logging.getLogger(__name__)
Interaction = discord.Interaction[Any]
# Discord said no, or could not be reached.
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)
PATIENCE_SECONDS = 2.0
_THREAD_IS_CLOSED = (50083, 160005)


class Tried(Exception):
    """A command that was only being tried got as far as its answer."""


def end_trial(interaction: Interaction) -> None:
    if "is_trial" in interaction.extras:
        raise Tried


def _in_step() -> Awaitable[None]:
    """A batch is answered faster a stage at a time, since that stays in the CPU's cache."""
    return asyncio.sleep(0)


async def reply(
    interaction: Interaction, card: Card, *, private: bool, page: int = 0
) -> int | None:
    """Answers with a new message, and returns its id."""
    end_trial(interaction)
    await stop_clock(interaction)
    await _in_step()
    if "answer" in interaction.extras:
        answer: Callable[[Card, bool], Awaitable[int | None]] = interaction.extras["answer"]
        card = _for_channel(interaction, card)
        await _in_step()
        return await answer(card, private)
    # Others would see a public answer hang from a private message, as from one that was deleted.
    goes_apart = not private and _is_in_private(interaction) and may_post(interaction, card)
    if card.files:
        # An upload can outlast the three seconds.
        await defer(interaction)
    elif goes_apart or _is_private_menu(interaction):
        await acknowledge(interaction)
    own = with_pictures(card, interaction.client.pictures)
    parts = message(own, page)
    await _in_step()
    if not interaction.response.is_done():
        interaction.extras["began_in_private"] = private
        return (await interaction.response.send_message(ephemeral=private, **parts)).message_id
    if interaction.extras.pop("placeholder", False):
        # A late answer was deferred in private, and its first follow-up would be private too.
        shown = own if private else Card([say("late")])
        edited = await interaction.edit_original_response(**replacement(shown, page))
        if private:
            return edited.id
    if goes_apart and (posted := await post(interaction, card, page)):
        return posted
    sent: discord.Message = await interaction.followup.send(ephemeral=private, wait=True, **parts)
    return sent.id


async def update(interaction: Interaction, card: Card, page: int = 0) -> None:
    """Makes the message that was pressed show a card."""
    end_trial(interaction)
    await stop_clock(interaction)
    if interaction.message and interaction.message.flags.components_v2:
        card = replace(card, is_framed=True)
    card = with_pictures(card, interaction.client.pictures)
    if card.files:
        await defer(interaction)
    if interaction.response.is_done():
        await interaction.edit_original_response(**replacement(card, page))
    else:
        await interaction.response.edit_message(**replacement(card, page))


async def turn_page(interaction: Interaction, card: Card, page: int) -> None:
    """A private card turns in place. A public one is everyone's, so the reader gets their own."""
    if is_on_private_message(interaction):
        await update(interaction, card, page)
    else:
        await reply(interaction, card, private=True, page=page)


async def step_aside(interaction: Interaction, card: Card) -> None:
    """The next of some private steps. A framed card is not one of them, and stays as it is."""
    if interaction.message and interaction.message.flags.components_v2:
        await reply(interaction, card, private=True)
    else:
        await turn_page(interaction, card, 0)


def is_on_private_message(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def _is_in_private(interaction: Interaction) -> bool:
    began = interaction.extras.get("placeholder") or interaction.extras.get("began_in_private")
    return is_on_private_message(interaction) or bool(began)


async def acknowledge(interaction: Interaction) -> None:
    """Answers a press with nothing. Discord takes one answer, so a press sent twice stops here."""
    await stop_clock(interaction)
    if not interaction.response.is_done():
        # Until its message is edited, a menu keeps its choice, which cannot then be made again.
        response = interaction.response
        await (response.edit_message() if _is_private_menu(interaction) else response.defer())


def _is_private_menu(interaction: Interaction) -> bool:
    return is_on_private_message(interaction) and "values" in (interaction.data or ())


def start_clock(interaction: Interaction) -> None:
    """Discord waits three seconds, so whatever is still unanswered after two is deferred."""

    def begin_deferral() -> None:
        interaction.extras["deferral"] = asyncio.create_task(defer(interaction))

    loop = asyncio.get_running_loop()
    interaction.extras["clock"] = loop.call_later(PATIENCE_SECONDS, begin_deferral)


async def stop_clock(interaction: Interaction) -> None:
    """Before any answer, since Discord takes only one first response."""
    if clock := interaction.extras.pop("clock", None):
        clock.cancel()
    if deferral := interaction.extras.pop("deferral", None):
        await deferral


async def defer(interaction: Interaction) -> None:
    """If this fails the work goes on all the same, and its answer may yet get through."""
    if interaction.response.is_done():
        return
    needs_placeholder = interaction.message is None
    try:
        await interaction.response.defer(ephemeral=True, thinking=needs_placeholder)
    except UNDELIVERED as error:
        log.warning("An answer could not be deferred: %s", describe(error))
    else:
        interaction.extras["placeholder"] = needs_placeholder


def describe(error: Exception) -> str:
    """For the log. The text of a network error can hold a URL, with an interaction's token."""
    return type(error).__name__ if isinstance(error, aiohttp.ClientError) else str(error)


def may_post(interaction: Interaction, card: Card) -> bool:
    """As far as permissions tell. An interaction's own answer needs none of them."""
    allowed = interaction.app_permissions
    return (
        interaction.guild_id is not None
        and interaction.is_guild_integration()
        and _lacking(interaction) is None
        and (allowed.attach_files or not card.files)
        and (allowed.embed_links or not card.portrait or card.is_framed or bool(card.tone))
    )


def _for_channel(interaction: Interaction, card: Card) -> Card:
    """An interaction's answer may have an embed anywhere; any other message needs a permission."""
    if not (card.is_framed or interaction.app_permissions.embed_links):
        card = replace(card, tone=None, portrait="")
    return with_pictures(card, interaction.client.pictures)


def _lacking(interaction: Interaction) -> str | None:
    allowed = interaction.app_permissions
    if not allowed.view_channel:
        return "view"
    if isinstance(interaction.channel, discord.Thread):
        if interaction.channel.locked and not allowed.manage_threads:
            return "unlocked-thread"
        return None if allowed.send_messages_in_threads else "send-in-threads"
    return None if allowed.send_messages else "send"


def why_not_posted(interaction: Interaction) -> str:
    """With every permission, what is left is a private thread that the bot is not in."""
    return say(f"lacks-{_lacking(interaction) or 'thread'}")


async def post(interaction: Interaction, card: Card, page: int = 0) -> int | None:
    """A message that is no answer, so nobody can open the command behind it. None if barred."""
    channel = interaction.client.get_partial_messageable(interaction.channel_id)
    with suppress(discord.Forbidden):
        if may_post(interaction, card):
            sent: discord.Message = await channel.send(
                **message(_for_channel(interaction, card), page)
            )
            return sent.id
    return None


async def whisper(interaction: Interaction, user_id: int, card: Card) -> bool:
    """A direct message. False if its reader takes none."""
    try:
        channel = await interaction.client.create_dm(discord.Object(user_id))
        for lines in card.pages():
            await channel.send(**message(Card(lines)))
    except UNDELIVERED:
        return False
    return True


async def edit(interaction: Interaction, location: Location, card: Card | None) -> None:
    """Redraws an earlier message or, with no card, deletes it. It may be gone or out of reach."""
    channel = interaction.client.get_partial_messageable(location.channel)
    earlier, told = channel.get_partial_message(location.message), _told(interaction.client)
    card = card and _for_channel(interaction, card)
    try:
        await (earlier.edit(**replacement(card)) if card else earlier.delete())
    except discord.NotFound:
        return
    except UNDELIVERED as error:
        log.info("An earlier card stays as it was: %s", describe(error))
        if told.get(location.channel) != (cause := _obstacle(interaction, location, error)):
            told[location.channel] = cause
            await reply(interaction, Card([say("card-stays", cause=say(cause))]), private=True)
    else:
        told.pop(location.channel, None)


@lru_cache(maxsize=1)
def _told(_: discord.Client) -> LRUCache[int, str]:
    """By channel, the obstacle that was named there, so that it is named once."""
    return LRUCache(maxsize=2048)


def _obstacle(interaction: Interaction, location: Location, error: Exception) -> str:
    if getattr(error, "code", None) in _THREAD_IS_CLOSED:
        return "lacks-open-thread"
    if not isinstance(error, discord.Forbidden):
        return "lacks-answer"
    if location.channel != interaction.channel_id:
        return "lacks-access"
    return "lacks-thread" if interaction.app_permissions.view_channel else "lacks-view"

"""Getting cards to Discord: as an interaction's answer, or as messages of a channel."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import aiohttp
import discord

from bot.core.journal import Location
from bot.gateway import notices, obstacles
from bot.gateway.kept_pictures import as_shown, with_attached_picture
from bot.gateway.memory import memory_of
from bot.gateway.messages import message, replacement, unframed
from bot.gateway.obstacles import UNDELIVERED as UNDELIVERED
from bot.gateway.obstacles import Interaction as Interaction
from bot.gateway.private_copies import Editor
from bot.gateway.threads import without_outsiders
from bot.ui.card import ROOM, Card
from bot.ui.markup import width
from bot.ui.words import say

log = logging.getLogger(__name__)

# Discord waits three seconds for a first response.
PATIENCE_SECONDS = 2.0


class Tried(Exception):
    """Raised when a command that is only being tried gets as far as its answer."""

    def __init__(self, is_public: bool) -> None:
        self.is_public = is_public


def end_trial(interaction: Interaction, is_public: bool = False) -> None:
    """Stop a command that is only being tried. `is_public` says that everyone would read it."""
    if "is_trial" in interaction.extras:
        raise Tried(is_public)


def pressed_message(interaction: Interaction) -> discord.Message:
    """Return the message whose button or menu was pressed."""
    assert interaction.message is not None
    return interaction.message


def is_on_private_message(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def _is_on_framed_message(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.components_v2


def _is_private_menu(interaction: Interaction) -> bool:
    return is_on_private_message(interaction) and "values" in (interaction.data or ())


def describe_error(error: Exception) -> str:
    """Return an error's text for the log, unless it may hold a URL with an interaction's token."""
    return type(error).__name__ if isinstance(error, aiohttp.ClientError) else str(error)


# Answering an interaction


async def reply(
    interaction: Interaction, card: Card, *, private: bool, page: int = 0
) -> int | None:
    """Answer with a new message, and return its id."""
    end_trial(interaction, is_public=not private)
    if card.picture:
        card = await with_attached_picture(interaction, card)
    # Discord may be slow to say who is in a thread, so the clock is still running.
    card = await without_outsiders(interaction, card)
    await stop_clock(interaction)
    await _yield_to_other_answers()

    if "answer" in interaction.extras:
        return await _reply_to_message(interaction, card, private)

    if card.files:
        # An upload can outlast the three seconds.
        await defer(interaction)
    elif _is_private_menu(interaction):
        await acknowledge(interaction)

    if private:
        return await _reply_in_private(interaction, card, page)
    return await _reply_in_public(interaction, card, page)


def _yield_to_other_answers() -> Awaitable[None]:
    """Let a batch of answers advance a stage at a time, which keeps each in the CPU's cache."""
    return asyncio.sleep(0)


async def _reply_to_message(interaction: Interaction, card: Card, private: bool) -> int | None:
    """Answer a chat message that stands in for an interaction."""
    answer: Callable[[Card, bool], Awaitable[int | None]] = interaction.extras["answer"]
    message_id = await answer(_as_new_post(interaction, card), private)
    if message_id:
        interaction.extras["answered_in_chat"] = True
    return message_id


async def _reply_in_private(interaction: Interaction, card: Card, page: int) -> int | None:
    shown = as_shown(interaction, card)
    editor: Editor = interaction.edit_original_response

    if not interaction.response.is_done():
        interaction.extras["began_in_private"] = True
        response = await interaction.response.send_message(ephemeral=True, **message(shown, page))
        message_id = response.message_id
    elif interaction.extras.pop("placeholder", False):
        message_id = (await interaction.edit_original_response(**replacement(shown, page))).id
    else:
        sent = await interaction.followup.send(ephemeral=True, wait=True, **message(shown, page))
        message_id = sent.id
        editor = partial(interaction.followup.edit_message, sent.id)

    if message_id:
        memory_of(interaction).private_copies.remember(interaction, message_id, card, page, editor)
    return message_id


async def _reply_in_public(interaction: Interaction, card: Card, page: int) -> int | None:
    has_placeholder = interaction.extras.pop("placeholder", False)
    if has_placeholder:
        # A late answer was deferred in private, and its first follow-up would be private too.
        await interaction.edit_original_response(**replacement(Card([say("late")])))

    # Others would see an answer hang from a private message as from one that was deleted.
    follows_private = (
        has_placeholder
        or "began_in_private" in interaction.extras
        or is_on_private_message(interaction)
    )
    if follows_private and may_post(interaction, card):
        await acknowledge(interaction)
        if message_id := await _post(interaction, card, page):
            return message_id

    parts = message(as_shown(interaction, unframed(card)), page)
    await _yield_to_other_answers()
    if interaction.response.is_done():
        return (await interaction.followup.send(wait=True, **parts)).id
    return (await interaction.response.send_message(**parts)).message_id


async def update_message(interaction: Interaction, card: Card, page: int = 0) -> None:
    """Make the message that was pressed show a card."""
    end_trial(interaction)
    if card.picture:
        card = await with_attached_picture(interaction, card)
    await stop_clock(interaction)
    if card.files:
        await defer(interaction)

    is_framed = card.is_framed or _is_on_framed_message(interaction)
    shown = as_shown(interaction, replace(card, is_framed=is_framed))
    if interaction.response.is_done():
        await interaction.edit_original_response(**replacement(shown, page))
    else:
        await interaction.response.edit_message(**replacement(shown, page))

    if is_on_private_message(interaction):
        message_id = pressed_message(interaction).id
        copies = memory_of(interaction).private_copies
        copies.remember(interaction, message_id, card, page, interaction.edit_original_response)
        if copy := copies.by_message.get(message_id):
            copy.is_framed = is_framed


async def turn_page(interaction: Interaction, card: Card, page: int = 0) -> None:
    """Show a card in place of the pressed one if that is private, or else in a private reply."""
    if is_on_private_message(interaction):
        await update_message(interaction, card, page)
    else:
        await reply(interaction, card, private=True, page=page)


async def show_next_step(interaction: Interaction, card: Card) -> None:
    """Show a card as `turn_page` does, but never in place of a framed one, such as a sheet."""
    if _is_on_framed_message(interaction):
        await reply(interaction, card, private=True)
    else:
        await turn_page(interaction, card)


async def acknowledge(interaction: Interaction) -> None:
    """Answer a press with nothing. Discord takes one answer, so a press sent twice stops here."""
    await stop_clock(interaction)
    if interaction.response.is_done():
        return
    if _is_private_menu(interaction):
        # Until its message is edited, a menu keeps its choice, which cannot then be made again.
        await interaction.response.edit_message()
    else:
        await interaction.response.defer()


# Answering in time


def start_clock(interaction: Interaction) -> None:
    """Have the interaction deferred if it is still unanswered after `PATIENCE_SECONDS`."""

    def begin_deferral() -> None:
        interaction.extras["deferral"] = asyncio.create_task(defer(interaction))

    loop = asyncio.get_running_loop()
    interaction.extras["clock"] = loop.call_later(PATIENCE_SECONDS, begin_deferral)


async def stop_clock(interaction: Interaction) -> None:
    """Cancel the deferral, or wait for it. Discord takes only one first response."""
    if clock := interaction.extras.pop("clock", None):
        clock.cancel()
    if deferral := interaction.extras.pop("deferral", None):
        await deferral


async def defer(interaction: Interaction) -> None:
    """Ask Discord for more time, in private. If that fails, the answer may yet get through."""
    if interaction.response.is_done():
        return
    needs_placeholder = interaction.message is None
    try:
        await interaction.response.defer(ephemeral=True, thinking=needs_placeholder)
    except UNDELIVERED as error:
        log.warning("An answer could not be deferred: %s", describe_error(error))
    else:
        interaction.extras["placeholder"] = needs_placeholder


# Messages that are not an interaction's answer, and so need permissions


def may_post(interaction: Interaction, card: Card) -> bool:
    """Return whether the bot's permissions let it post a card in the interaction's channel."""
    return (
        interaction.guild_id is not None
        and interaction.is_guild_integration()
        and obstacles.missing_permission(interaction, card) is None
    )


async def post(interaction: Interaction, card: Card) -> int | None:
    """Post a card that shows no command. Return its id, or None: `why_not_posted` says why."""
    if card.picture:
        card = await with_attached_picture(interaction, card)
    return await _post(interaction, await without_outsiders(interaction, card), 0)


async def _post(interaction: Interaction, card: Card, page: int) -> int | None:
    if not may_post(interaction, card):
        return None
    channel = interaction.client.get_partial_messageable(interaction.channel_id)
    try:
        sent: discord.Message = await channel.send(**message(_as_new_post(interaction, card), page))
    except discord.HTTPException as error:
        if not obstacles.is_barred(error):
            raise
        interaction.extras["post_error"] = error
        return None
    return sent.id


def why_not_posted(interaction: Interaction, card: Card | None = None) -> str:
    """Return the cause of the interaction's last failure to post."""
    return obstacles.post_cause(interaction, card, interaction.extras.get("post_error"))


def _as_new_post(interaction: Interaction, card: Card) -> Card:
    """Return a card fit for a new message of the channel."""
    # With no embed to run over into, only a frame holds a long card.
    if interaction.app_permissions.embed_links or width(card.text) <= ROOM:
        card = unframed(card)
    return _within_permissions(interaction, card)


def _within_permissions(interaction: Interaction, card: Card) -> Card:
    """Return a card with its pictures, and with no embed where the bot may not send one."""
    if not (card.is_framed or interaction.app_permissions.embed_links):
        card = replace(card, tone=None, portrait="", overflows=False)
    return as_shown(interaction, card)


async def edit(interaction: Interaction, location: Location, card: Card | None) -> None:
    """Redraw an earlier message or, with no card, delete it. Say once why that cannot be done."""
    if card and card.picture:
        card = await with_attached_picture(interaction, card)
    channel = interaction.client.get_partial_messageable(location.channel)
    earlier = channel.get_partial_message(location.message)
    named_obstacles = memory_of(interaction).edit_obstacles
    try:
        if card:
            await earlier.edit(**replacement(_within_permissions(interaction, card)))
        else:
            await earlier.delete()
    except discord.NotFound:
        return
    except UNDELIVERED as error:
        log.info("An earlier card stays as it was: %s", describe_error(error))
        cause = obstacles.edit_cause(interaction, location.channel, error)
        if named_obstacles.get(location.channel) != cause:
            named_obstacles[location.channel] = cause
            await reply(interaction, Card([say("card-stays", cause=cause)]), private=True)
    else:
        named_obstacles.pop(location.channel, None)


async def send_direct_message(interaction: Interaction, user_id: int, card: Card) -> bool:
    """Send a card's text and picture. Return False if it failed: `why_not_whispered` says why."""
    plain = Card(card.lines, picture=card.picture)
    if card.picture:
        plain = await with_attached_picture(interaction, plain)
    if error := await notices.send_direct(interaction.client, user_id, plain):
        interaction.extras["direct_message_error"] = error
        if user_id == interaction.user.id:
            interaction.extras.setdefault("undelivered", []).append(card)
        return False
    return True


def why_not_whispered(interaction: Interaction) -> str:
    """Return the cause of the interaction's last failure to send a direct message."""
    return obstacles.direct_message_cause(interaction.extras["direct_message_error"])

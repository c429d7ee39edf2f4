"""Getting cards to Discord: as an interaction's answer, or as messages of the channel."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import lru_cache, partial

import aiohttp
import discord
from cachetools import LRUCache

from bot.core.journal import Location
from bot.gateway import obstacles
from bot.gateway.messages import message, replacement, unframed, with_pictures
from bot.gateway.obstacles import UNDELIVERED as UNDELIVERED
from bot.gateway.obstacles import Interaction as Interaction
from bot.gateway.private_copies import Editor, PrivateCopy, copies_of
from bot.gateway.threads import without_outsiders
from bot.ui.card import ROOM, Card
from bot.ui.markup import width
from bot.ui.words import say

log = logging.getLogger(__name__)
PATIENCE_SECONDS = 2.0


class Tried(Exception):
    """A command that was only being tried got as far as its answer."""

    def __init__(self, is_public: bool) -> None:
        super().__init__()
        self.is_public = is_public


def end_trial(interaction: Interaction, is_public: bool = False) -> None:
    """Stop a command that is only being tried. `is_public` says that everyone would read it."""
    if "is_trial" in interaction.extras:
        raise Tried(is_public)


def _in_step() -> Awaitable[None]:
    """A batch is answered faster a stage at a time, since that stays in the CPU's cache."""
    return asyncio.sleep(0)


async def reply(
    interaction: Interaction, card: Card, *, private: bool, page: int = 0
) -> int | None:
    """Answers with a new message, and returns its id."""
    end_trial(interaction, is_public=not private)
    # Discord may be slow to say who is in a thread, so the clock is still running.
    card = await without_outsiders(interaction, card)
    await stop_clock(interaction)
    await _in_step()
    if "answer" in interaction.extras:
        return await _answer_chat(interaction, card, private)
    # Others would see a public answer hang from a private message, as from one that was deleted.
    goes_apart = not private and _is_in_private(interaction) and may_post(interaction, card)
    if card.files:
        # An upload can outlast the three seconds.
        await defer(interaction)
    elif goes_apart or _is_private_menu(interaction):
        await acknowledge(interaction)
    own = with_pictures(card if private else unframed(card), interaction.client.pictures)
    parts = message(own, page)
    await _in_step()
    editor: Editor = interaction.edit_original_response
    if not interaction.response.is_done():
        interaction.extras["began_in_private"] = private
        message_id = (
            await interaction.response.send_message(ephemeral=private, **parts)
        ).message_id
    elif private and interaction.extras.pop("placeholder", False):
        message_id = (await interaction.edit_original_response(**replacement(own, page))).id
    else:
        if interaction.extras.pop("placeholder", False):
            # A late answer was deferred in private, and its first follow-up would be private too.
            await interaction.edit_original_response(**replacement(Card([say("late")])))
        if goes_apart and (posted := await _post(interaction, card, page)):
            return posted
        sent = await interaction.followup.send(ephemeral=private, wait=True, **parts)
        message_id, editor = sent.id, partial(interaction.followup.edit_message, sent.id)
    if private and message_id:
        copies_of(interaction.client).note(interaction, message_id, card, page, editor)
    return message_id


async def _answer_chat(interaction: Interaction, card: Card, private: bool) -> int | None:
    answer: Callable[[Card, bool], Awaitable[int | None]] = interaction.extras["answer"]
    card = _new_in_channel(interaction, card)
    await _in_step()
    message_id = await answer(card, private)
    if message_id:
        interaction.extras["answered_in_chat"] = True
    return message_id


async def update_message(interaction: Interaction, card: Card, page: int = 0) -> None:
    """Makes the message that was pressed show a card."""
    end_trial(interaction)
    await stop_clock(interaction)
    pressed = interaction.message
    shown = replace(card, is_framed=True) if pressed and pressed.flags.components_v2 else card
    shown = with_pictures(shown, interaction.client.pictures)
    if card.files:
        await defer(interaction)
    if interaction.response.is_done():
        await interaction.edit_original_response(**replacement(shown, page))
    else:
        await interaction.response.edit_message(**replacement(shown, page))
    if pressed and pressed.flags.ephemeral:
        editor = interaction.edit_original_response
        copies_of(interaction.client).note(interaction, pressed.id, card, page, editor)


async def turn_page(interaction: Interaction, card: Card, page: int) -> None:
    """A private card turns in place. A public one is everyone's, so the reader gets their own."""
    if is_on_private_message(interaction):
        await update_message(interaction, card, page)
    else:
        await reply(interaction, card, private=True, page=page)


async def show_next_step(interaction: Interaction, card: Card) -> None:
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
        log.warning("An answer could not be deferred: %s", describe_error(error))
    else:
        interaction.extras["placeholder"] = needs_placeholder


def describe_error(error: Exception) -> str:
    """For the log. The text of a network error can hold a URL, with an interaction's token."""
    return type(error).__name__ if isinstance(error, aiohttp.ClientError) else str(error)


def may_post(interaction: Interaction, card: Card) -> bool:
    """As far as permissions tell. An interaction's own answer needs none of them."""
    return (
        interaction.guild_id is not None
        and interaction.is_guild_integration()
        and obstacles.missing_permission(interaction, card) is None
    )


def _new_in_channel(interaction: Interaction, card: Card) -> Card:
    """Return a card fit for a new message that is not an interaction's answer."""
    # With no embed to run over into, only a frame holds a long card.
    if card.is_framed and (interaction.app_permissions.embed_links or width(card.text) <= ROOM):
        card = unframed(card)
    return _for_channel(interaction, card)


def _for_channel(interaction: Interaction, card: Card) -> Card:
    """An interaction's answer may have an embed anywhere; any other message needs a permission."""
    if not (card.is_framed or interaction.app_permissions.embed_links):
        card = replace(card, tone=None, portrait="", overflows=False)
    return with_pictures(card, interaction.client.pictures)


def why_not_posted(interaction: Interaction, card: Card | None = None) -> str:
    """Return the cause of the interaction's last failure to post."""
    return obstacles.post_cause(interaction, card, interaction.extras.get("post_error"))


async def post(interaction: Interaction, card: Card) -> int | None:
    """A message that is no answer, so nobody can open the command behind it. None if barred."""
    return await _post(interaction, await without_outsiders(interaction, card), 0)


async def _post(interaction: Interaction, card: Card, page: int) -> int | None:
    if not may_post(interaction, card):
        return None
    channel = interaction.client.get_partial_messageable(interaction.channel_id)
    try:
        sent: discord.Message = await channel.send(
            **message(_new_in_channel(interaction, card), page)
        )
    except discord.HTTPException as error:
        if not obstacles.is_barred(error):
            raise
        interaction.extras["post_error"] = error
        return None
    return sent.id


async def send_direct_message(interaction: Interaction, user_id: int, card: Card) -> bool:
    """Send a direct message. Return False if it did not arrive: `why_not_whispered` says why."""
    try:
        channel = await interaction.client.create_dm(discord.Object(user_id))
        for lines in card.pages():
            await channel.send(**message(Card(lines)))
    except UNDELIVERED as error:
        interaction.extras["whisper_error"] = error
        if user_id == interaction.user.id:
            interaction.extras.setdefault("undelivered", []).append(card)
        return False
    return True


def why_not_whispered(interaction: Interaction) -> str:
    return obstacles.direct_message_cause(interaction.extras["whisper_error"])


async def edit_private(
    interaction: Interaction, copy: PrivateCopy, editor: Editor, card: Card
) -> None:
    """Redraw a private copy. One that cannot be edited is left until its next tap."""
    shown = replace(card, is_framed=card.is_framed or copy.is_framed)
    parts = replacement(with_pictures(shown, interaction.client.pictures), copy.page)
    try:
        await editor(**parts)
    except UNDELIVERED as error:
        log.debug("A private copy stays as it was: %s", describe_error(error))
        copies_of(interaction.client).give_up(copy)
    else:
        copy.card, copy.is_framed = replace(card, pictured=None), shown.is_framed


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
        log.info("An earlier card stays as it was: %s", describe_error(error))
        cause = obstacles.edit_cause(interaction, location.channel, error)
        if told.get(location.channel) != cause:
            told[location.channel] = cause
            await reply(interaction, Card([say("card-stays", cause=cause)]), private=True)
    else:
        told.pop(location.channel, None)


@lru_cache(maxsize=1)
def _told(_: discord.Client) -> LRUCache[int, str]:
    """By channel, the obstacle that was named there, so that it is named once."""
    return LRUCache(maxsize=2048)

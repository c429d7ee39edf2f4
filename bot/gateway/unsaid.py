"""What could not be said where it was due, kept for when the bot can next answer that person."""

from functools import lru_cache

import discord
from cachetools import TTLCache

from bot.gateway import obstacles, sending
from bot.gateway.sending import Interaction
from bot.ui.card import Card
from bot.ui.markup import channel_link
from bot.ui.words import say

_A_DAY = 86_400


@lru_cache(maxsize=1)
def _kept(_: discord.Client) -> TTLCache[tuple[int, int | None], Card | None]:
    """By person and channel. None is what has been said, and is not to be said over and over."""
    return TTLCache(maxsize=4096, ttl=_A_DAY)


async def say_when_possible(interaction: Interaction, card: Card) -> None:
    kept, key = _kept(interaction.client), (interaction.user.id, interaction.channel_id)
    if key not in kept:
        kept[key] = (
            None
            if await sending.send_direct_message(interaction, interaction.user.id, card)
            else card
        )


async def say_elsewhere(interaction: Interaction, card: Card, error: Exception) -> None:
    """Send by direct message an answer that Discord barred, with the cause."""
    channel = channel_link(interaction.channel_id or 0)
    cause = obstacles.post_cause(interaction, error=error)
    told = Card([say("unanswered", channel=channel, cause=cause), *card.lines])
    if not await sending.send_direct_message(interaction, interaction.user.id, told):
        _kept(interaction.client)[interaction.user.id, interaction.channel_id] = told


async def say_now(interaction: Interaction) -> None:
    """After a command, say what was kept for its author. After chat, keep what did not arrive."""
    if "answer" in interaction.extras:
        await _keep_undelivered(interaction)
        return
    kept, key = _kept(interaction.client), (interaction.user.id, interaction.channel_id)
    # A form is no message to follow up.
    if key not in kept or interaction.response.type is discord.InteractionResponseType.modal:
        return
    if card := kept.pop(key):
        for lines in card.pages():
            await sending.reply(interaction, Card(lines), private=True)


async def _keep_undelivered(interaction: Interaction) -> None:
    """Keep the private answers to a chat message whose direct messages failed."""
    cards: list[Card] = interaction.extras.pop("undelivered", [])
    if not cards:
        return
    name, cause = interaction.user.display_name, sending.why_not_whispered(interaction)
    lines = [say("undelivered-kept"), *(card.text for card in cards)]
    _kept(interaction.client)[interaction.user.id, interaction.channel_id] = Card(lines)
    # Beside a public answer, this would tell the table that there is more than it shows.
    if "answered_in_chat" not in interaction.extras:
        notice = Card([say("undelivered", name=name, cause=cause)])
        await sending.reply(interaction, notice, private=False)

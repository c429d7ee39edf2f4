"""What could not be said where it was due, kept for when the bot can next answer that person."""

import discord

from bot.gateway import obstacles, sending
from bot.gateway.memory import memory_of
from bot.gateway.sending import Interaction, reply, send_direct_message
from bot.ui.card import Card
from bot.ui.markup import channel_link
from bot.ui.words import say


def _key(interaction: Interaction) -> object:
    return interaction.user.id, interaction.channel_id


async def say_when_possible(interaction: Interaction, card: Card) -> None:
    """Send a card by direct message, or keep it for the next command. Do so only once a day."""
    unsaid = memory_of(interaction).unsaid
    if _key(interaction) not in unsaid:
        has_arrived = await send_direct_message(interaction, interaction.user.id, card)
        unsaid[_key(interaction)] = None if has_arrived else card


async def say_elsewhere(interaction: Interaction, card: Card, error: Exception) -> None:
    """Send by direct message an answer that Discord barred, with the cause, or else keep it."""
    channel = channel_link(interaction.channel_id or 0)
    cause = obstacles.post_cause(interaction, error=error)
    explained = Card([say("unanswered", channel=channel, cause=cause), *card.lines])
    if not await send_direct_message(interaction, interaction.user.id, explained):
        memory_of(interaction).unsaid[_key(interaction)] = explained


async def say_now(interaction: Interaction) -> None:
    """Say what was kept for a command's author or, after chat, keep what did not arrive."""
    if "answer" in interaction.extras:
        await _keep_undelivered(interaction)
        return

    unsaid = memory_of(interaction).unsaid
    if _key(interaction) not in unsaid:
        return
    # A form is no message to follow up.
    is_form = interaction.response.type is discord.InteractionResponseType.modal
    if not is_form and (card := unsaid.pop(_key(interaction))):
        for lines in card.pages():
            await reply(interaction, Card(lines), private=True)


async def _keep_undelivered(interaction: Interaction) -> None:
    """Keep the private answers to a chat message whose direct messages failed."""
    cards = interaction.extras.pop("undelivered", None)
    if not cards:
        return
    lines = [say("undelivered-kept"), *(card.text for card in cards)]
    memory_of(interaction).unsaid[_key(interaction)] = Card(lines)

    # Beside a public answer, this would tell the table that there is more than it shows.
    if "answered_in_chat" not in interaction.extras:
        cause = sending.why_not_whispered(interaction)
        notice = say("undelivered", name=interaction.user.display_name, cause=cause)
        await reply(interaction, Card([notice]), private=False)

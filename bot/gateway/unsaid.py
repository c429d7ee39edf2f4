"""What could not be said where it was due, kept for when the bot can next answer that person."""

from functools import lru_cache

import discord
from cachetools import TTLCache

from bot.gateway import sending
from bot.gateway.sending import Interaction
from bot.ui.card import Card

_A_DAY = 86_400


@lru_cache(maxsize=1)
def _kept(_: discord.Client) -> TTLCache[tuple[int, int | None], Card | None]:
    """By person and channel. None is what has been said, and is not to be said over and over."""
    return TTLCache(maxsize=4096, ttl=_A_DAY)


async def say_when_possible(interaction: Interaction, card: Card) -> None:
    kept, key = _kept(interaction.client), (interaction.user.id, interaction.channel_id)
    if key not in kept:
        kept[key] = None if await sending.whisper(interaction, interaction.user.id, card) else card


async def say_now(interaction: Interaction) -> None:
    kept, key = _kept(interaction.client), (interaction.user.id, interaction.channel_id)
    if key not in kept or "answer" in interaction.extras:
        return
    # A form is no message to follow up.
    if interaction.response.type is not discord.InteractionResponseType.modal and (
        card := kept.pop(key)
    ):
        await sending.reply(interaction, card, private=True)

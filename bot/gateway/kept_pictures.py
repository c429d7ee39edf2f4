"""Giving a card the uploaded pictures that it names: as an attached file, or as a known link."""

from dataclasses import replace

from cachetools import TTLCache

from bot.gateway.messages import with_pictures
from bot.gateway.obstacles import Interaction
from bot.store import pictures
from bot.store.pictures import Link
from bot.ui.card import Card, File
from bot.ui.words import say_plain

# A message may be lost with no word of it, as when its thread is deleted.
_SECONDS_TRUSTED = 600


class PortraitLinks:
    """Where each uploaded portrait was last posted. With this in memory, a roll needs no query."""

    def __init__(self) -> None:
        # By server and key.
        self.links: dict[tuple[int, str], Link] = {}
        # The messages that were lately seen to exist.
        self.seen: TTLCache[int, bool] = TTLCache(4096, _SECONDS_TRUSTED)
        self._by_message: dict[int, tuple[int, str]] = {}

    def remember(self, guild_and_key: tuple[int, str], link: Link) -> None:
        self.links[guild_and_key] = link
        self._by_message[link.location.message] = guild_and_key

    def forget_message(self, message_id: int) -> None:
        if guild_and_key := self._by_message.pop(message_id, None):
            self.links.pop(guild_and_key, None)


def as_shown(interaction: Interaction, card: Card) -> Card:
    """Return a card with pictures for its dice, and with the link of an uploaded portrait."""
    client = interaction.client
    if card.portrait:
        link = client.portraits.links.get((interaction.guild_id, card.portrait))
        if link:
            card = replace(card, portrait=link.url)
    return with_pictures(card, client.pictures)


async def with_attached_picture(interaction: Interaction, card: Card) -> Card:
    """Return a card with its `picture` as a file, unless that has been deleted."""
    content = await pictures.load(interaction.client.store.database, card.picture)
    if content is None:
        return card
    return replace(card, files=[File(f"{say_plain('picture-file')}.webp", content)])

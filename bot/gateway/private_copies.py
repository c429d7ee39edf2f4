"""Remembering which private messages show a card, and how each can be edited."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

import discord
from cachetools import LRUCache, TTLCache

from bot.gateway.obstacles import Interaction
from bot.ui.card import Card, Source

# Edits one private message through an interaction's token, which is the only way to.
Editor = Callable[..., Awaitable[object]]

_TOKEN_SECONDS = 15 * 60
_MOST_KEPT, _MOST_TOKENS = 8192, 2048
# For one card. Each is a call to Discord, and an older copy is redrawn when it is next tapped.
_MOST_FOLLOWED = 25


@dataclass(slots=True)
class PrivateCopy:
    message_id: int
    source: Source
    # What it shows now.
    card: Card
    page: int
    # A framed message cannot go back to being an ordinary one.
    is_framed: bool
    expires_at: datetime


class PrivateCopies:
    """One client's copies. They are kept in memory only, since a token is a credential."""

    def __init__(self) -> None:
        self._by_message: LRUCache[int, PrivateCopy] = LRUCache(_MOST_KEPT)
        self._by_card: LRUCache[int, list[int]] = LRUCache(_MOST_KEPT)
        self._editors: TTLCache[int, Editor] = TTLCache(_MOST_TOKENS, _TOKEN_SECONDS)
        self._first_interaction: int | None = None

    def note(
        self, interaction: Interaction, message_id: int, card: Card, page: int, editor: Editor
    ) -> None:
        """Record what a private message has just been made to show, be it a copy or not."""
        if self._first_interaction is None:
            self._first_interaction = interaction.id
        if card.source is None:
            self._by_message.pop(message_id, None)
            return
        pressed = interaction.message
        was_framed = bool(pressed and pressed.id == message_id and pressed.flags.components_v2)
        self._by_message[message_id] = PrivateCopy(
            message_id,
            card.source,
            # Its pictures hold on to the rolls, and play no part in comparing cards.
            replace(card, pictured=None),
            page,
            card.is_framed or was_framed,
            interaction.expires_at,
        )
        self._editors[message_id] = editor
        earlier = self._by_card.get(card.source.card_id, [])
        message_ids = [each for each in earlier if each != message_id] + [message_id]
        self._by_card[card.source.card_id] = message_ids[-_MOST_FOLLOWED:]

    def in_message(self, message_id: int) -> PrivateCopy | None:
        return self._by_message.get(message_id)

    def editable(self, card_id: int, now: datetime) -> list[tuple[PrivateCopy, Editor]]:
        """Return the copies of a card whose tokens still work."""
        found = []
        for message_id in self._by_card.get(card_id, ()):
            copy, editor = self._by_message.get(message_id), self._editors.get(message_id)
            if copy and editor and copy.source.card_id == card_id and now < copy.expires_at:
                found.append((copy, editor))
        return found

    def give_up(self, copy: PrivateCopy) -> None:
        """Leave a copy as it is until its next tap."""
        self._editors.pop(copy.message_id, None)

    def is_from_earlier_run(self, message_id: int) -> bool:
        """Return whether a private message was sent before the bot last started."""
        # Discord's ids grow with time.
        return self._first_interaction is None or message_id < self._first_interaction


@lru_cache(maxsize=1)
def copies_of(_: discord.Client) -> PrivateCopies:
    return PrivateCopies()

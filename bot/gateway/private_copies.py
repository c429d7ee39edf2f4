"""Remembering which private messages show a card, and how each can be edited."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import datetime

from cachetools import LRUCache, TTLCache

from bot.gateway.obstacles import Interaction
from bot.ui.card import Card, Source

# Edits one private message through an interaction's token, which is the only way to.
Editor = Callable[..., Awaitable[object]]

_TOKEN_SECONDS = 15 * 60
# Each edit is a call to Discord. An older copy is redrawn when it is next tapped.
_MOST_EDITED_PER_CARD = 25


@dataclass(slots=True)
class PrivateCopy:
    """A private message that shows one person's view of an action."""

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
        self.by_message: LRUCache[int, PrivateCopy] = LRUCache(8192)
        self.editors: TTLCache[int, Editor] = TTLCache(2048, _TOKEN_SECONDS)
        self._messages_of_card: LRUCache[int, list[int]] = LRUCache(8192)
        self._first_interaction_id = 0

    def remember(
        self, interaction: Interaction, message_id: int, card: Card, page: int, editor: Editor
    ) -> None:
        """Record what a private message has just been made to show, be it a copy or not."""
        self._first_interaction_id = self._first_interaction_id or interaction.id
        if card.source is None:
            self.by_message.pop(message_id, None)
            return

        # Its pictures hold on to the rolls, and play no part in comparing cards.
        shown = replace(card, pictured=None)
        self.by_message[message_id] = PrivateCopy(
            message_id, card.source, shown, page, card.is_framed, interaction.expires_at
        )
        self.editors[message_id] = editor

        earlier = self._messages_of_card.get(card.source.card_id, [])
        message_ids = [each for each in earlier if each != message_id] + [message_id]
        self._messages_of_card[card.source.card_id] = message_ids[-_MOST_EDITED_PER_CARD:]

    def editable(self, card_id: int, now: datetime) -> list[tuple[PrivateCopy, Editor]]:
        """Return the copies of a card whose tokens still work, each with its editor."""
        found = []
        for message_id in self._messages_of_card.get(card_id, ()):
            copy = self.by_message.get(message_id)
            editor = self.editors.get(message_id)
            if copy and editor and copy.source.card_id == card_id and now < copy.expires_at:
                found.append((copy, editor))
        return found

    def is_from_earlier_run(self, message_id: int) -> bool:
        """Return whether a private message was sent before the bot last started."""
        # Discord's ids grow with time.
        return not self._first_interaction_id or message_id < self._first_interaction_id

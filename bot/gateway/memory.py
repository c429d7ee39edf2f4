"""What the gateway remembers between interactions. A restart forgets all of it."""

import asyncio
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from bot.gateway.obstacles import Interaction
from bot.gateway.private_copies import PrivateCopies
from bot.ui.card import Card

_A_DAY = 86_400
_MOST_FILE_COPIERS = 4


class Memory:
    def __init__(self) -> None:
        self.private_copies = PrivateCopies()
        # The id and the time of the last tap, by its user, message, button and values.
        self.last_taps: LRUCache[object, tuple[int, float]] = LRUCache(2048)
        # Why a card could not be edited, by channel, so that the cause is named only once.
        self.edit_obstacles: LRUCache[int, str] = LRUCache(2048)
        # What is still to be said, by user and channel. None marks what has been said already.
        self.unsaid: TTLCache[object, Card | None] = TTLCache(4096, _A_DAY)
        # Held while a message's files are in memory, on their way to its post.
        self.file_copiers = asyncio.Semaphore(_MOST_FILE_COPIERS)
        self._channel_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def channel_lock(self, channel_id: int) -> asyncio.Lock:
        """Return the lock that keeps the posts of a channel in the order in which they came."""
        return self._channel_locks.setdefault(channel_id, asyncio.Lock())


def memory_of(interaction: Interaction) -> Memory:
    memory: Memory = interaction.client.memory
    return memory

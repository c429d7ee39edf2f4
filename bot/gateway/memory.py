"""What the gateway remembers between interactions. A restart forgets all of it."""

from cachetools import LRUCache, TTLCache

from bot.gateway.obstacles import Interaction
from bot.gateway.private_copies import PrivateCopies
from bot.ui.card import Card

_A_DAY = 86_400


class Memory:
    def __init__(self) -> None:
        self.private_copies = PrivateCopies()
        # The id and the time of the last tap, by its user, message, button and values.
        self.last_taps: LRUCache[object, tuple[int, float]] = LRUCache(2048)
        # Why a card could not be edited, by channel, so that the cause is named only once.
        self.edit_obstacles: LRUCache[int, str] = LRUCache(2048)
        # What is still to be said, by user and channel. None marks what has been said already.
        self.unsaid: TTLCache[object, Card | None] = TTLCache(4096, _A_DAY)


def memory_of(interaction: Interaction) -> Memory:
    memory: Memory = interaction.client.memory
    return memory

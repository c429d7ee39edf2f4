"""How often one person may ask, and whose turn it is to do heavy work."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import wraps
from typing import Any, Literal
from weakref import WeakValueDictionary

from cachetools import LRUCache
from discord.app_commands import Cooldown

from bot.gateway.sending import Interaction
from mechanics.refusal import Refusal

Kind = Literal["action", "typing", "heavy"]
Handler = Callable[..., Coroutine[Any, Any, Any]]

# How many requests of each kind a person may make, and in how many seconds.
RATES: dict[Kind, tuple[int, int]] = {"action": (120, 30), "typing": (300, 30), "heavy": (15, 60)}
HEAVY_AT_ONCE = 2


class Limits:
    def __init__(self) -> None:
        self._allowances: LRUCache[tuple[int, Kind], Cooldown] = LRUCache(20_000)
        self._server_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._heavy_slots = asyncio.Semaphore(HEAVY_AT_ONCE)

    def count(self, interaction: Interaction, kind: Kind) -> None:
        """Count a request against its author's allowance, and refuse it if that is used up."""
        key = interaction.user.id, kind
        allowance = self._allowances.get(key)
        if allowance is None:
            allowance = self._allowances[key] = Cooldown(*RATES[kind])

        # By Discord's clock, so that a backlog which arrives all at once is nobody's flood.
        if wait := allowance.update_rate_limit(interaction.created_at.timestamp()):
            raise Refusal("too-fast", count=math.ceil(wait))

    @asynccontextmanager
    async def heavy(self, interaction: Interaction) -> AsyncIterator[None]:
        """Wait for a turn at heavy work. A server takes one place in the queue at most."""
        self.count(interaction, "heavy")
        server_id = interaction.guild_id or interaction.user.id
        async with self._server_locks.setdefault(server_id, asyncio.Lock()), self._heavy_slots:
            yield


def limits_of(interaction: Interaction) -> Limits:
    limits: Limits = interaction.client.limits
    return limits


def heavy(handler: Handler) -> Handler:
    """Make a handler whose cost grows with a journal wait for its turn."""

    @wraps(handler)
    async def in_turn(interaction: Interaction, *press: object, **options: object) -> object:
        async with limits_of(interaction).heavy(interaction):
            return await handler(interaction, *press, **options)

    return in_turn

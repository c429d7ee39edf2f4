"""How often one person may ask, and whose turn it is to read a whole journal."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Literal
from weakref import WeakValueDictionary

from cachetools import LRUCache
from discord.app_commands import Cooldown

from bot.gateway.sending import Interaction
from mechanics.refusal import Refusal

Kind = Literal["action", "typing", "heavy"]

# How many, and in how many seconds.
RATES: dict[Kind, tuple[int, int]] = {"action": (120, 30), "typing": (300, 30), "heavy": (15, 60)}
# The commands, and the codes of the presses, whose cost grows with a journal.
HEAVY = {
    "mesa exportar",
    "mesa importar",
    "biblioteca importar",
    "estadisticas",
    "sesion cerrar",
    "download",
    "stats",
}
HEAVY_AT_ONCE = 2
_ALLOWANCES_REMEMBERED = 20_000


class Limits:
    def __init__(self) -> None:
        self._allowances: LRUCache[tuple[int, Kind], Cooldown] = LRUCache(_ALLOWANCES_REMEMBERED)
        self._servers: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._heavy = asyncio.Semaphore(HEAVY_AT_ONCE)

    def count(self, interaction: Interaction, kind: Kind) -> None:
        """By Discord's clock, so that a backlog which arrives all at once is nobody's flood."""
        key = interaction.user.id, kind
        if (allowance := self._allowances.get(key)) is None:
            allowance = self._allowances[key] = Cooldown(*RATES[kind])
        if wait := allowance.update_rate_limit(interaction.created_at.timestamp()):
            raise Refusal("too-fast", count=math.ceil(wait))

    @asynccontextmanager
    async def heavy(self, interaction: Interaction) -> AsyncIterator[None]:
        """A server takes one place in the line at most, so it cannot keep the others out.

        What is listed in `HEAVY` already runs within this, and must not enter it again.
        """
        self.count(interaction, "heavy")
        own = self._servers.setdefault(interaction.guild_id or interaction.user.id, asyncio.Lock())
        async with own, self._heavy:
            yield


def limits_of(interaction: Interaction) -> Limits:
    limits: Limits = interaction.client.limits
    return limits

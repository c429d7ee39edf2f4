"""Counting a double tap once, for buttons that may rightly be pressed again later."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import discord
from cachetools import LRUCache

from bot.gateway.sending import Interaction
from mechanics.refusal import Refusal

_DOUBLE_TAP_SECONDS = 2


@lru_cache(maxsize=1)
def _last_taps(_: discord.Client) -> LRUCache[tuple[int, int, str], tuple[int, float]]:
    return LRUCache(maxsize=2048)


def ignore_double_tap(interaction: Interaction) -> None:
    assert interaction.message is not None
    taps = _last_taps(interaction.client)
    data: Mapping[str, Any] = interaction.data or {}
    tap = interaction.user.id, interaction.message.id, f"{data['custom_id']} {data.get('values')}"
    at = interaction.created_at.timestamp()
    last_id, last_at = taps.get(tap, (0, 0))
    # Refusing a tap that Discord delivered twice would take the one answer that it can have.
    if last_id != interaction.id and abs(at - last_at) < _DOUBLE_TAP_SECONDS:
        raise Refusal("double-tap")
    taps[tap] = interaction.id, at

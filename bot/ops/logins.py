"""Staying within Discord's daily limit on gateway logins, past which it resets the token.

Discord keeps the count, so this holds however often the bot is restarted, and by whatever.
"""

import asyncio
import logging
from math import ceil

import discord

from bot.ui.words import say_plain

log = logging.getLogger(__name__)

# For the reconnections that discord.py makes by itself.
_SPARE_LOGINS = 20


def seconds_before_login(remaining: int, total: int, seconds_left: float, shards: int) -> float:
    """Return how long to wait. Once half the day's logins are gone, the rest are spread out."""
    if remaining > total // 2:
        return 0
    logins_for_each_shard = (remaining - _SPARE_LOGINS) // shards
    return seconds_left / max(logins_for_each_shard, 1)


async def wait_for_login(client: discord.Client) -> None:
    """Wait as long as it takes for today's remaining logins to last."""
    # Undocumented, but only the auto-sharded client offers this request in public.
    _, _, limit = await client.http.get_bot_gateway()
    remaining, seconds_left = limit["remaining"], limit["reset_after"] / 1000
    seconds = seconds_before_login(remaining, limit["total"], seconds_left, client.shard_count or 1)
    if seconds:
        log.warning(say_plain("terminal-few-logins", remaining=remaining, count=ceil(seconds / 60)))
        await asyncio.sleep(seconds)

"""The time, for whatever no interaction asks for. A command goes by the time of its own."""

import discord


def now() -> int:
    """Return the Unix time. The simulated Discords move this clock along with their own."""
    return int(discord.utils.utcnow().timestamp())

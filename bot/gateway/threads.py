"""Keeping pings from adding people to a private thread."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.gateway.messages import MOST_PINGS
from bot.gateway.obstacles import UNDELIVERED, Interaction, private_thread
from bot.ui.card import Card


async def without_outsiders(interaction: Interaction, card: Card) -> Card:
    """Return the card with, in a private thread, only the pings of that thread's members.

    Discord adds whoever is mentioned to the thread, and they can then read all of it.
    """
    if not card.pings or not (thread := private_thread(interaction)):
        return card
    return replace(card, pings=await members_among(thread, card.pings))


async def members_among(thread: discord.Thread, user_ids: Sequence[int]) -> list[int]:
    """Return those of some users whom Discord confirms as members of a thread."""
    # Asked every time, since without a privileged intent the bot is not told who is removed.
    users = list(dict.fromkeys(user_ids))[:MOST_PINGS]
    answers = await asyncio.gather(*(_is_member(thread, user_id) for user_id in users))
    return [user_id for user_id, is_member in zip(users, answers, strict=True) if is_member]


async def _is_member(thread: discord.Thread, user_id: int) -> bool:
    """Return False also when Discord will not say, as for a thread that the bot is not in."""
    try:
        await thread.fetch_member(user_id)
    except UNDELIVERED:
        return False
    return True

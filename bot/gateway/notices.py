"""Messages that answer no interaction: to a person, or to a channel where nobody has asked."""

import logging
from dataclasses import replace
from typing import Any

import discord

from bot.gateway.messages import message
from bot.gateway.obstacles import UNDELIVERED, DirectMessagesOff
from bot.gateway.threads import members_among
from bot.gateway.webhooks import Channel
from bot.store import preferences
from bot.ui.card import Card

log = logging.getLogger(__name__)


async def send_direct(client: Any, user_id: int, card: Card) -> Exception | None:
    """Send someone a card's text, buttons and files. Return what kept it from them, if anything."""
    if await preferences.is_quiet(client.store.database, user_id):
        return DirectMessagesOff()
    *pages, last = card.pages()
    try:
        channel = await client.create_dm(discord.Object(user_id))
        for lines in pages:
            await channel.send(**message(Card(lines)))
        await channel.send(**message(Card(last, card.buttons, files=card.files)))
    except UNDELIVERED as error:
        return error
    return None


async def post_in(client: discord.Client, guild_id: int, place: int, card: Card) -> None:
    """Post a card in a channel or a thread of a server, if the bot can.

    In a private thread it pings only the members, and is not posted if it was for none of them.
    """
    try:
        # An archived thread is in no cache, and another shard may have the server.
        channel = await client.fetch_channel(place)
        if not isinstance(channel, Channel) or channel.guild.id != guild_id:
            return
        if card.pings and isinstance(channel, discord.Thread) and channel.is_private():
            card = replace(card, pings=await members_among(channel, card.pings))
            if not card.pings:
                return
        await channel.send(**message(card))
    except UNDELIVERED as error:
        log.info("A notice could not be posted: %s", type(error).__name__)

"""Finding the link by which Discord can show a character's portrait.

An uploaded one has a link only while some message carries it. So the bot posts it in a message of
its own, which is never edited, and posts it again if that is gone.
"""

import logging

import discord

from bot.core.journal import Location
from bot.core.table import Character
from bot.gateway import sending
from bot.gateway.asking import store_of
from bot.gateway.kept_pictures import PortraitLinks, with_attached_picture
from bot.gateway.messages import message
from bot.gateway.sending import UNDELIVERED, Interaction
from bot.store import pictures
from bot.store.pictures import Link
from bot.text.portraits import is_upload
from bot.ui.card import Card
from bot.ui.words import say

log = logging.getLogger(__name__)


async def portrait_url(interaction: Interaction, table_id: int, character: Character) -> str:
    """Return a link to a character's portrait that is fit for an avatar, or "" if there is none.

    A hidden NPC's upload is a secret, so it is not posted, and has no link.
    """
    if not is_upload(character.portrait):
        return character.portrait
    if character.is_hidden or interaction.guild_id is None:
        return ""

    known: PortraitLinks = interaction.client.portraits
    guild_and_key = interaction.guild_id, character.portrait
    if link := known.links.get(guild_and_key):
        if await _still_exists(interaction, known, link.location):
            return link.url
        known.forget_message(link.location.message)

    link = await _post_portrait(interaction, character)
    if link is None:
        return ""
    known.remember(guild_and_key, link)
    known.seen[link.location.message] = True
    await pictures.save_link(store_of(interaction).database, table_id, character.portrait, link)
    return link.url


async def _still_exists(interaction: Interaction, known: PortraitLinks, where: Location) -> bool:
    """Return False if Discord says that a message is gone. In doubt, nothing is posted again."""
    if where.message not in known.seen:
        channel = interaction.client.get_partial_messageable(where.channel)
        try:
            await channel.fetch_message(where.message)
        except discord.NotFound:
            return False
        except UNDELIVERED as error:
            log.info("A portrait's message was not checked: %s", sending.describe_error(error))
        known.seen[where.message] = True
    return True


async def _post_portrait(interaction: Interaction, character: Character) -> Link | None:
    """Post a portrait in the interaction's channel and return its link, or None if that fails."""
    card = Card([say("portrait-posted", name=character.name)], picture=character.portrait)
    card = await with_attached_picture(interaction, card)
    if not (card.files and sending.may_post(interaction, card)):
        return None
    channel = interaction.client.get_partial_messageable(interaction.channel_id)
    try:
        sent: discord.Message = await channel.send(**message(card), silent=True)
    except UNDELIVERED as error:
        log.info("A portrait was not posted: %s", sending.describe_error(error))
        return None
    # Its signature expires in a day, and Discord signs anew a link that has none.
    return Link(sent.attachments[0].url.partition("?")[0], Location(channel.id, sent.id))

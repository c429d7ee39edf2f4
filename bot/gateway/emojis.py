"""The application's emojis, which are the faces of its dice. They are uploaded once."""

import asyncio
import logging

import discord

from bot.gateway.sending import UNDELIVERED, describe
from bot.ui.pictures import FACES, Pictures, png

log = logging.getLogger(__name__)


async def load(client: discord.Client, may_upload: bool) -> Pictures:
    """Every face or none, so that no card mixes pictures with digits."""
    try:
        held = {each.name: each for each in await client.fetch_application_emojis()}
        for face in [each for each in FACES if may_upload and each.name not in held]:
            image = await asyncio.to_thread(png, face)
            held[face.name] = await client.create_application_emoji(name=face.name, image=image)
    except UNDELIVERED as error:
        log.info("Dice stay as digits: %s", describe(error))
        return {}
    pictures: Pictures = {face: str(held[face.name]) for face in FACES if face.name in held}
    return pictures if len(pictures) == len(FACES) else {}

"""The application's emojis, which are the faces of its dice. They are uploaded once."""

import asyncio
from collections.abc import Iterator

import discord

from bot.ui.pictures import FACES, Pictures, png

FIRST_RETRY_SECONDS = 15
_LONGEST_RETRY_SECONDS = 900


async def load(client: discord.Client, may_upload: bool) -> Pictures:
    """Return every face or none, so that no card mixes pictures with digits."""
    held = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
    missing = [face for face in FACES if face.name not in held]
    if missing and not may_upload:
        return {}
    for face in missing:
        image = await asyncio.to_thread(png, face)
        held[face.name] = await client.create_application_emoji(name=face.name, image=image)
    return {face: str(held[face.name]) for face in FACES}


def retry_pauses() -> Iterator[float]:
    """Yield the seconds to wait after each failed try, without end."""
    seconds = FIRST_RETRY_SECONDS
    while True:
        yield seconds
        seconds = min(2 * seconds, _LONGEST_RETRY_SECONDS)

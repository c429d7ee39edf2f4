"""Downloading the files that people attach, and fitting the bot's own to Discord's limit."""

import asyncio
from collections.abc import Iterable
from io import BytesIO
from pathlib import PurePath
from zipfile import ZIP_DEFLATED, ZipFile

import discord

from bot.gateway.sending import Interaction
from bot.ui.card import File
from mechanics.refusal import Refusal


async def download(file: discord.Attachment, most_megabytes: int) -> bytes:
    """Return an attachment's content, or refuse one that is too big or out of reach."""
    if file.size > most_megabytes << 20:
        raise Refusal("file-too-big", limit=most_megabytes)
    try:
        return await file.read()
    except discord.HTTPException:
        raise Refusal("file-unreachable") from None


async def fit_to_upload(interaction: Interaction, file: File, too_large: Refusal) -> File:
    """Return a file as it is or, if Discord would not take that, zipped."""
    if len(file.content) > interaction.filesize_limit:
        file = await asyncio.to_thread(zipped, f"{PurePath(file.name).stem}.zip", [file])
    if len(file.content) > interaction.filesize_limit:
        raise too_large
    return file


def zipped(name: str, files: Iterable[File]) -> File:
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(file.name, file.content)
    return File(name, buffer.getvalue())

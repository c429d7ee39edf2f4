"""Files that people attach."""

import discord

from bot.gateway.asking import in_time
from bot.gateway.sending import Interaction
from mechanics.refusal import Refusal


async def download(interaction: Interaction, file: discord.Attachment) -> bytes:
    try:
        return await in_time(interaction, file.read())
    except discord.HTTPException:
        raise Refusal("file-unreachable") from None

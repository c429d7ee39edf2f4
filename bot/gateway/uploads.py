"""Taking in a picture that someone has attached. A link that someone types is never fetched."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord

from bot.core.context import Attempt, Result
from bot.gateway.asking import load_context, store_of
from bot.gateway.attachments import download
from bot.gateway.limits import limits_of
from bot.gateway.sending import Interaction
from bot.store import pictures
from bot.text.portraits import UPLOAD_PREFIX
from bot.ui import uploads
from bot.workers import DECODER
from mechanics.refusal import Refusal


async def keep_upload(
    interaction: Interaction,
    file: discord.Attachment,
    longest_side: int,
    use: Callable[[Attempt, str], Result],
    entry_id: int | None = None,
) -> str:
    """Store an attached picture at the table, and return its key.

    `use` is the use case that it is for. That is tried first, so a refused command keeps nothing.
    """
    ctx = await load_context(interaction, entry_id)
    try:
        use(replace(ctx.dry_run(), about=ctx.about), UPLOAD_PREFIX)
    except Refusal as refusal:
        # No button can attach the file again.
        refusal.fixes = ()
        raise

    limits_of(interaction).count(interaction, "heavy")
    content = await download(file, uploads.MAX_MEGABYTES)
    scaling = partial(uploads.scaled_down, content, longest_side)
    picture = await DECODER.run(interaction.user.id, scaling)
    return await pictures.keep(store_of(interaction).database, ctx.table, picture)

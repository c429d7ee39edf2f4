"""`/mesa exportar` and `/mesa importar`."""

import asyncio

import discord

from bot.features.data.campaigns import campaign_file, parts
from bot.features.data.campaigns.cards import export_cards
from bot.features.data.campaigns.packing import pack, unpack
from bot.gateway.asking import load_context, mark_saved, server_origin, store_of
from bot.gateway.attachments import download
from bot.gateway.limits import heavy
from bot.gateway.registry import command
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import post_public_card
from bot.store.importing import check_place
from bot.store.listening import listened_channels
from bot.store.unplaced import LONGEST_STAY_SECONDS
from bot.ui.card import Card
from bot.ui.words import say
from mechanics.refusal import Refusal


@command("mesa exportar")
@heavy
async def export_table(interaction: Interaction) -> None:
    ctx = await load_context(interaction)
    ctx.require_gm()
    content = await pack(store_of(interaction).database, ctx, campaign_file.MAX_MEGABYTES << 20)
    room = min(interaction.filesize_limit, parts.PART_BYTES)
    for card in export_cards(ctx.table, await asyncio.to_thread(parts.split, content, room)):
        await reply(interaction, card, private=True)


@command("mesa importar")
@heavy
async def import_table(interaction: Interaction, archivo: discord.Attachment) -> Card | None:
    here = server_origin(interaction)
    database = store_of(interaction).database
    async with database.reader.connect() as connection:
        await check_place(connection, here)
    try:
        async with asyncio.timeout(LONGEST_STAY_SECONDS) as patience:
            content = await download(archivo, campaign_file.MAX_MEGABYTES)
            if parts.is_part(content):
                gathering = await parts.gather(here.user_id, content)
                if missing := gathering.missing:
                    return _missing_parts_card(missing, gathering.total)
                content = await asyncio.to_thread(gathering.joined)
            ctx = await unpack(database, content, here, interaction.id)
    except TimeoutError:
        if not patience.expired():
            raise
        raise Refusal("campaign-too-slow", minutes=LONGEST_STAY_SECONDS // 60) from None
    mark_saved(interaction)
    parts.discard(here.user_id)
    store_of(interaction).listening |= listened_channels(ctx.table)
    # Anyone can open the file of a command that is answered in public.
    await reply(interaction, Card([say("campaign-imported", name=ctx.table.name)]), private=True)
    await post_public_card(interaction, ctx)
    return None


def _missing_parts_card(missing: list[int], total: int) -> Card:
    facts = {"have": total - len(missing), "total": total, "minutes": parts.MINUTES_HELD}
    return Card([say("campaign-parts-missing", next=missing[0], **facts)])

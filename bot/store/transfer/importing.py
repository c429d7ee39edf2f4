"""Storing an imported campaign: its journal out of sight and in pieces, then the table at once."""

from contextlib import suppress

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.journal import Entry, Story
from bot.core.table import Table
from bot.store import unplaced
from bot.store.batch import Origin
from bot.store.caps import Census
from bot.store.database import Database
from bot.store.faults import Outage
from bot.store.rows import load
from bot.store.schema import channels, tables
from bot.store.transfer.staging import Staging
from bot.store.writing import Writes, write_rows
from mechanics.refusal import Refusal


async def check_place(connection: AsyncConnection, origin: Origin) -> None:
    holder = select(tables.c.data).join(channels).where(channels.c.id == origin.channel_id)
    if data := await connection.scalar(holder):
        raise Refusal("channel-taken", name=load(Table, data).name)
    census = await Census.read(connection, {origin.guild_id}, {origin.user_id})
    census.require_room(origin.guild_id, origin.user_id)


async def store(
    database: Database, staging: Staging, table: Table, entry: Entry, origin: Origin, key: int
) -> None:
    """`entry` is the table's arrival. Unless it is stored too, nothing of the rest stays."""
    await unplaced.sweep(database)
    async with database.writer.begin() as connection:
        await unplaced.enter(connection, table)
    try:
        for piece in staging.pieces():
            async with database.writer.begin() as connection:
                for name, rows in zip(("add entry", "add subject"), piece, strict=True):
                    await write_rows(connection, name, rows)
        await _finish(database, table, entry, origin, key)
    finally:
        # This must not hide how the arrival ended, and the sweep takes what it leaves.
        with suppress(Outage):
            await unplaced.discard(database, table.id)


async def _finish(database: Database, table: Table, entry: Entry, origin: Origin, key: int) -> None:
    """The one transaction after which the table is there, whole."""
    writes = Writes()
    writes.add_table(unplaced.emptied(table), table)
    writes.add_entry(table.id, None, Story((entry,)), key)
    async with database.writer.begin() as connection:
        await check_place(connection, origin)
        await writes.run(connection)
        placed = update(tables).where(tables.c.id == table.id).values(guild_id=table.guild_id)
        await connection.execute(placed)

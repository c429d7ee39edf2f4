"""Storing an imported campaign: its journal out of sight and in pieces, then the table at once."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.context import Context
from bot.core.table import Table
from bot.store import pictures, unplaced
from bot.store.batch import Origin
from bot.store.caps import Census
from bot.store.database import Database
from bot.store.faults import Outage
from bot.store.rows import load
from bot.store.schema import channels, tables
from bot.store.writing import Writes, emptied
from mechanics.refusal import Refusal


async def check_place(connection: AsyncConnection, origin: Origin) -> None:
    """Refuse an import into a channel that has a table, or past a limit on tables."""
    holder = select(tables.c.data).join(channels).where(channels.c.id == origin.channel_id)
    if data := await connection.scalar(holder):
        raise Refusal("channel-taken", name=load(Table, data).name)
    census = await Census.read(connection, {origin.guild_id}, {origin.user_id})
    census.require_room(origin.guild_id, origin.user_id)


@asynccontextmanager
async def out_of_sight(database: Database, table_id: int) -> AsyncIterator[None]:
    """Delete whatever is stored of a table meanwhile, unless it ends up in its channel."""
    await unplaced.sweep(database)
    try:
        yield
    finally:
        # This must not hide how the import ended, and the sweep takes what it leaves.
        with suppress(Outage):
            await unplaced.discard(database, table_id)


async def store_piece(database: Database, piece: Writes) -> None:
    async with database.writer.begin() as connection:
        await piece.run(connection)


async def place_table(database: Database, arrival: Context, origin: Origin, key: int) -> None:
    """Run the one transaction after which the table is in its channel, whole."""
    writes = Writes()
    writes.add_table(emptied(arrival.table), arrival.table)
    writes.add_latest_entry(arrival.table, arrival.story, key)
    async with database.writer.begin() as connection:
        await check_place(connection, origin)
        await pictures.require_server_room(connection, arrival.table)
        await writes.run(connection)

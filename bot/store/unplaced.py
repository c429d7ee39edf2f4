"""Tables that no server holds: one that is still being imported, or is being deleted.

Either takes many short transactions. Meanwhile the table has no channel and no member, so nothing
leads to it. Its `guild_id` is minus the time when that began, so that one left by a crash is found.
"""

import asyncio
import time

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.table import Table
from bot.store.database import Database
from bot.store.rows import Values, dump
from bot.store.schema import channels, characters, definitions, entries, members, tables
from bot.store.writing import Writes, emptied

# No import lasts longer, since Discord gives an interaction fifteen minutes.
LONGEST_STAY_SECONDS = 12 * 60
_DELETED_AT_ONCE = 2_000
# Whoever waits for SQLite's lock only polls for it, so it must stay free for a while.
_PAUSE_SECONDS = 0.03


def _unplaced_row(table: Table) -> Values:
    # The new sequence makes every process drop the table from its cache.
    sequence = table.sequence + 1
    return {"guild_id": -int(time.time()), "sequence": sequence, "data": dump(emptied(table))}


def creation(table: Table) -> Writes:
    """Return the writes of an empty row for a table, after which its journal can be written."""
    writes = Writes()
    writes.insert("tables", {"id": table.id, **_unplaced_row(table)})
    return writes


async def withdraw(connection: AsyncConnection, table: Table) -> None:
    """Take a table out of play at once. Its journal is left for `discard`."""
    await connection.execute(tables.update().filter_by(id=table.id).values(_unplaced_row(table)))
    for part in (channels, members, characters, definitions):
        await connection.execute(part.delete().filter_by(table_id=table.id))


async def give_way() -> None:
    """Let other writers take the lock, between two transactions of a long job."""
    await asyncio.sleep(_PAUSE_SECONDS)


async def discard(database: Database, table_id: int) -> None:
    """Delete a table a piece at a time, unless a server holds it."""
    is_unplaced = (tables.c.id == table_id) & (tables.c.guild_id < 0)
    locking = select(tables.c.id).where(is_unplaced).with_for_update()
    piece = select(entries.c.id).filter_by(table_id=table_id).limit(_DELETED_AT_ONCE)
    while True:
        async with database.writer.begin() as connection:
            if not await connection.scalar(locking):
                return
            deleted = await connection.execute(entries.delete().where(entries.c.id.in_(piece)))
            if not deleted.rowcount:
                await connection.execute(tables.delete().where(is_unplaced))
                return
        await give_way()


async def sweep(database: Database) -> None:
    """Delete the tables that a process left unplaced when it died."""
    latest_start = int(time.time()) - LONGEST_STAY_SECONDS - 60
    query = select(tables.c.id).where(tables.c.guild_id.between(-latest_start, -1))
    async with database.reader.connect() as connection:
        abandoned = await connection.scalars(query)
    for table_id in abandoned:
        await discard(database, table_id)

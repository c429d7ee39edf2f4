"""Tables that no server holds: one that is still being imported, or is being deleted.

Either takes many short transactions. Meanwhile the table has no channel and no member, so nothing
leads to it, and its `guild_id` is minus the time since when, so that one left by a crash is found.
"""

import asyncio
import time
from dataclasses import replace

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.table import Table
from bot.store.database import Database
from bot.store.rows import Values, dump
from bot.store.schema import channels, characters, definitions, entries, members, tables

# No import lasts longer, since Discord gives an interaction fifteen minutes.
LONGEST_STAY_SECONDS = 12 * 60
_DELETED_AT_ONCE = 2_000
# Whoever waits for SQLite's lock only polls for it, so it must stay free for a while.
_TURN_SECONDS = 0.03


def emptied(table: Table) -> Table:
    return Table(id=table.id, guild_id=0, name="", rules=table.rules, sequence=table.sequence)


def _row(table: Table) -> Values:
    return {"guild_id": -int(time.time()), "sequence": table.sequence, "data": dump(emptied(table))}


async def enter(connection: AsyncConnection, table: Table) -> None:
    await connection.execute(insert(tables).values(id=table.id, **_row(table)))


async def withdraw(connection: AsyncConnection, table: Table) -> None:
    """Takes a table out of play at once. What is left of it is for `discard`."""
    row = _row(replace(table, sequence=table.sequence + 1))
    await connection.execute(update(tables).where(tables.c.id == table.id).values(row))
    for part in (channels, members, characters, definitions):
        await connection.execute(delete(part).where(part.c.table_id == table.id))


async def give_way() -> None:
    await asyncio.sleep(_TURN_SECONDS)


async def discard(database: Database, table_id: int) -> None:
    """Deletes a table, unless a server holds it."""
    is_unplaced = (tables.c.id == table_id) & (tables.c.guild_id < 0)
    its = entries.c.table_id == table_id
    while True:
        async with database.writer.begin() as connection:
            if not await connection.scalar(
                select(tables.c.id).where(is_unplaced).with_for_update()
            ):
                return
            first = await connection.scalar(select(func.min(entries.c.sequence)).where(its))
            if first is None:
                await connection.execute(delete(tables).where(is_unplaced))
                return
            piece = entries.c.sequence < first + _DELETED_AT_ONCE
            await connection.execute(delete(entries).where(its, piece))
        await give_way()


async def sweep(database: Database) -> None:
    """Deletes what a process that died left unplaced."""
    is_stale = tables.c.guild_id.between(LONGEST_STAY_SECONDS + 60 - int(time.time()), -1)
    async with database.reader.connect() as connection:
        stale = list(await connection.scalars(select(tables.c.id).where(is_stale)))
    for table_id in stale:
        await discard(database, table_id)

"""Moving to another database."""

from sqlalchemy import insert, select

from bot.store.database import Database
from bot.store.schema import metadata, servers, tables

_ROWS_AT_ONCE = 2_000


async def is_empty(database: Database) -> bool:
    async with database.reader.connect() as connection:
        return await connection.scalar(select(tables.c.id).limit(1)) is None


async def copy(source: Database, target: Database) -> dict[str, int]:
    """One snapshot into one transaction, so all of it or nothing. Returns the rows of each kind."""
    copied = dict.fromkeys(metadata.tables, 0)
    async with source.reader.connect() as reader, target.writer.begin() as writer:
        # A bot that was tried out on the target has noted where it is.
        await writer.execute(servers.delete())
        for table in metadata.sorted_tables:
            rows = (await reader.stream(select(table))).mappings()
            async for some in rows.partitions(_ROWS_AT_ONCE):
                await writer.execute(insert(table), [dict(row) for row in some])
                copied[table.name] += len(some)
    return copied

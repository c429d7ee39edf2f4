"""Moving every campaign to another database."""

from bot.store.database import Database
from bot.store.schema import metadata, servers

_ROWS_AT_ONCE = 2_000


async def copy(source: Database, target: Database) -> dict[str, int]:
    """Copy one snapshot in one transaction, and return how many rows each SQL table had."""
    copied = dict.fromkeys(metadata.tables, 0)
    async with source.reader.connect() as reader, target.writer.begin() as writer:
        # A bot that was tried out on the target has noted which servers it is in.
        await writer.execute(servers.delete())
        for table in metadata.sorted_tables:
            result = await reader.stream(table.select())
            async for rows in result.mappings().partitions(_ROWS_AT_ONCE):
                await writer.execute(table.insert(), list(map(dict, rows)))
                copied[table.name] += len(rows)
    return copied

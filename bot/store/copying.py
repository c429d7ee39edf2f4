"""Moving every campaign to another database."""

from bot.store.database import Database
from bot.store.schema import metadata, pictures, servers

_ROWS_AT_ONCE = 2_000
_PICTURES_AT_ONCE = 20


async def copy(source: Database, target: Database) -> dict[str, int]:
    """Copy one snapshot in one transaction, and return how many rows each SQL table had."""
    copied = dict.fromkeys(metadata.tables, 0)
    async with source.reader.connect() as reader, target.writer.begin() as writer:
        # A bot that was tried out on the target has noted which servers it is in.
        await writer.execute(servers.delete())
        for table in metadata.sorted_tables:
            result = await reader.stream(table.select())
            at_once = _PICTURES_AT_ONCE if table is pictures else _ROWS_AT_ONCE
            async for rows in result.mappings().partitions(at_once):
                await writer.execute(table.insert(), list(map(dict, rows)))
                copied[table.name] += len(rows)
    return copied

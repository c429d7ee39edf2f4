"""Finding the tables that cannot be played, by loading every one."""

from sqlalchemy import select

from bot.store import journal, reading
from bot.store.database import Database
from bot.store.schema import tables

# The oldest schema that has every column that the store reads.
READABLE_SINCE = "0003"


async def table_servers(database: Database) -> dict[int, int]:
    """Return the server of each table, by the table's id."""
    # One that is being imported or deleted has no server, and may be incomplete.
    query = select(tables.c.id, tables.c.guild_id).where(tables.c.guild_id > 0)
    async with database.reader.connect() as connection:
        return {row.id: row.guild_id for row in await connection.execute(query)}


async def loads(database: Database, table_id: int) -> bool:
    """Return whether a table and its whole journal can be read. The events must be imported."""
    async with database.reader.connect() as connection:
        found = await reading.table_rows(connection, {table_id})
    try:
        for rows in found.values():
            rows.parse()
        async for card in journal.cards(database, journal.Search(table_id)):
            reading.story_of(card)
    except (ValueError, KeyError):
        return False
    return True

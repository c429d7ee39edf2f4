"""What the operator's commands ask of a database: which tables it has, and whether they load."""

from sqlalchemy import select

from bot.store import journal, reading
from bot.store.database import Database
from bot.store.rows import parse_story
from bot.store.schema import tables

# The oldest schema that has every column that a table and its journal are loaded from.
READABLE_SINCE = "0003"


async def is_empty(database: Database) -> bool:
    async with database.reader.connect() as connection:
        return await connection.scalar(select(tables.c.id).limit(1)) is None


async def table_servers(database: Database) -> dict[int, int]:
    """Return the server of each table, by the table's id."""
    # One that is being imported or deleted has no server, and may be incomplete.
    query = select(tables.c.id, tables.c.guild_id).where(tables.c.guild_id > 0)
    async with database.reader.connect() as connection:
        return {row.id: row.guild_id for row in await connection.execute(query)}


async def can_load(database: Database, table_id: int) -> bool:
    """Return whether a table and its whole journal can be read. The events must be imported."""
    try:
        async with database.reader.connect() as connection:
            await reading.load_table(connection, table_id)
        async for rows in journal.cards(database, journal.Search(table_id)):
            parse_story(rows)
    except (ValueError, KeyError):
        return False
    return True

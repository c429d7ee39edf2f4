"""Finding the tables at which something is due. It reads an index, and no other table."""

from sqlalchemy import select

from bot.store.database import Database
from bot.store.schema import tables


async def due_tables(database: Database, now: int) -> dict[int, int]:
    """Return the time of each alarm that is due, by the id of its table, earliest first."""
    query = select(*tables.c["id", "guild_id", "alarm"]).where(tables.c.alarm <= now)
    async with database.reader.connect() as connection:
        rows = await connection.execute(query.order_by(tables.c.alarm))
    # One that no server holds is being deleted.
    return {row.id: row.alarm for row in rows if row.guild_id > 0}

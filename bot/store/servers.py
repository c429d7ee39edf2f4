"""Which servers the bot has been in, and deleting what those that removed it left behind."""

import time
from collections.abc import Collection

from sqlalchemy import bindparam, delete, func, insert, select

from bot.store.database import Database
from bot.store.schema import servers, tables


def days_ago(days: int) -> int:
    """Return the Unix time of that many days ago."""
    return int(time.time()) - days * 86_400


async def note_present(
    database: Database, application_id: int, guild_ids: Collection[int], at: int
) -> None:
    """Record that this application is in these servers at that time."""
    rows = [{"id": each, "application_id": application_id, "seen_at": at} for each in guild_ids]
    if rows:
        async with database.writer.begin() as connection:
            await connection.execute(delete(servers).where(servers.c.id == bindparam("id")), rows)
            await connection.execute(insert(servers), rows)


async def unseen_since(database: Database, application_id: int, at: int) -> dict[int, int]:
    """Return how many tables each server has that this application was last in before then."""
    query = (
        select(servers.c.id, func.count(tables.c.id).label("held"))
        .outerjoin(tables, tables.c.guild_id == servers.c.id)
        .where(servers.c.application_id == application_id, servers.c.seen_at < at)
        .group_by(servers.c.id)
        .order_by(servers.c.id)
    )
    async with database.reader.connect() as connection:
        return {row.id: row.held for row in await connection.execute(query)}


async def purge(database: Database, guild_id: int, unseen_at: int) -> bool:
    """Delete a server's tables and return True, unless it has taken the bot back meanwhile."""
    is_still_gone = (servers.c.id == guild_id) & (servers.c.seen_at < unseen_at)
    async with database.writer.begin() as connection:
        if not (await connection.execute(delete(servers).where(is_still_gone))).rowcount:
            return False
        await connection.execute(delete(tables).where(tables.c.guild_id == guild_id))
    return True

"""Which servers the bot has been in, and deleting what those that removed it left behind."""

import time
from collections.abc import Collection

from sqlalchemy import bindparam, delete, func, insert, select

from bot.store.database import Database
from bot.store.schema import servers, tables


def days_ago(days: int) -> int:
    return int(time.time()) - days * 86_400


async def note_present(
    database: Database, application_id: int, guild_ids: Collection[int], at: int
) -> None:
    rows = [{"id": each, "application_id": application_id, "seen_at": at} for each in guild_ids]
    if rows:
        async with database.writer.begin() as connection:
            await connection.execute(delete(servers).where(servers.c.id == bindparam("id")), rows)
            await connection.execute(insert(servers), rows)


async def unseen_since(database: Database, application_id: int, at: int) -> dict[int, int]:
    """The servers that this application was last in before then, with how many tables each has."""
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
    """Deletes a server's tables, unless it has taken the bot back since it was listed."""
    is_still_gone = (servers.c.id == guild_id) & (servers.c.seen_at < unseen_at)
    async with database.writer.begin() as connection:
        if not (await connection.execute(delete(servers).where(is_still_gone))).rowcount:
            return False
        await connection.execute(delete(tables).where(tables.c.guild_id == guild_id))
    return True

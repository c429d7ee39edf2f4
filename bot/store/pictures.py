"""Uploaded pictures: keeping them within a table's room, and deleting those that nothing shows.

A picture goes by the hash of its content. Only a campaign's file tells that, and it has the content
too, so a key is enough to find one. An unwanted picture stays for some days, in case of an undo.
"""

import hashlib
import time
from collections.abc import AsyncIterator, Collection
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.journal import Location
from bot.core.table import Table
from bot.store import journal, reading
from bot.store.database import Database
from bot.store.journal import Only, Search
from bot.store.rows import Values
from bot.store.schema import pictures, tables
from bot.text.portraits import UPLOAD_PREFIX, is_upload
from mechanics.refusal import Refusal

ROOM_MEGABYTES = 25
SERVER_MEGABYTES = 250
_SERVER_ROOM = SERVER_MEGABYTES << 20
MAX_PICTURES = 500
DAYS_UNWANTED = 7


class Link(NamedTuple):
    """Where Discord has a picture, for as long as the message that carries it lasts."""

    url: str
    location: Location


def key_of(content: bytes) -> str:
    return UPLOAD_PREFIX + hashlib.sha256(content).hexdigest()


def keys_in(text: str) -> set[str]:
    """Return the key of each picture that some stored JSON names."""
    return {UPLOAD_PREFIX + rest.partition('"')[0] for rest in text.split(UPLOAD_PREFIX)[1:]}


def row_of(table_id: int, content: bytes) -> Values:
    return {"table_id": table_id, "key": key_of(content), "size": len(content), "content": content}


def has_room(sizes: list[int]) -> bool:
    """Return whether one table may keep pictures of these sizes."""
    return len(sizes) <= MAX_PICTURES and sum(sizes) <= ROOM_MEGABYTES << 20


def no_room() -> Refusal:
    return Refusal("pictures-no-room", limit=MAX_PICTURES, megabytes=ROOM_MEGABYTES)


async def require_server_room(connection: AsyncConnection, table: Table) -> None:
    """Refuse if a table's stored pictures, with the rest of its server's, pass the limit."""
    # A table that is being imported is not in its server yet.
    is_counted = (tables.c.guild_id == table.guild_id) | (tables.c.id == table.id)
    query = select(func.sum(pictures.c.size)).join_from(pictures, tables).where(is_counted)
    if (await connection.scalar(query) or 0) > _SERVER_ROOM:
        raise Refusal("pictures-no-server-room", megabytes=SERVER_MEGABYTES)


async def load(database: Database, key: str) -> bytes | None:
    """Return a picture's content, or None if it has been deleted."""
    async with database.reader.connect() as connection:
        content: bytes | None = await connection.scalar(
            select(pictures.c.content).filter_by(key=key).limit(1)
        )
    return content


async def wanted_keys(database: Database, table: Table, member_id: int | None = None) -> set[str]:
    """Return the pictures that a table's characters and cards show or, given one, a member's."""
    keys = {c.portrait for c in table.characters.values() if member_id in (None, c.owner)}
    for only in (Only.NOTES, Only.WAITING):
        async for entry, story in journal.read(database, Search(table.id, only=only)):
            if member_id in (None, entry.actor) and not story.root.is_undone:
                keys.update(story.root.event.pictures)
    return set(filter(is_upload, keys))


async def load_wanted(
    database: Database, table: Table, member_id: int | None = None
) -> AsyncIterator[bytes]:
    """Yield the content of each of the `wanted_keys`."""
    if await _has_any(database, table.id):
        for key in sorted(await wanted_keys(database, table, member_id)):
            if content := await load(database, key):
                yield content


async def _has_any(database: Database, table_id: int) -> bool:
    async with database.reader.connect() as connection:
        return bool(await connection.scalar(select(pictures.c.key).filter_by(table_id=table_id)))


async def keep(database: Database, table: Table, content: bytes) -> str:
    """Store a picture and return its key. Unwanted ones make room for it, the oldest first."""
    row = row_of(table.id, content)
    key: str = row["key"]
    wanted = await wanted_keys(database, table)
    own = pictures.c.table_id == table.id
    async with database.writer.begin() as connection:
        await reading.lock_tables(connection, {table.id})
        await _mark_unwanted(connection, table.id, wanted | {key}, int(time.time()))
        query = select(pictures.c.key, pictures.c.size).where(own)
        sizes = {
            each.key: each.size
            for each in await connection.execute(query.order_by(pictures.c.unwanted_since))
        }
        if key in sizes:
            return key

        spare = [each for each in sizes if each not in wanted]
        while not has_room([*sizes.values(), len(content)]):
            if not spare:
                raise no_room()
            oldest = spare.pop(0)
            del sizes[oldest]
            await connection.execute(pictures.delete().where(own, pictures.c.key == oldest))
        await connection.execute(pictures.insert().values(row))
        await require_server_room(connection, table)
    return key


async def _mark_unwanted(
    connection: AsyncConnection, table_id: int, wanted: set[str], now: int
) -> None:
    """Note since when each of a table's pictures has been unwanted, if that has changed."""
    marking = pictures.update().filter_by(table_id=table_id)
    is_wanted, since = pictures.c.key.in_(wanted), pictures.c.unwanted_since
    await connection.execute(marking.where(is_wanted, since > 0).values(unwanted_since=None))
    await connection.execute(marking.where(~is_wanted, since.is_(None)).values(unwanted_since=now))


async def sweep_table(
    database: Database, table_id: int, days: int = DAYS_UNWANTED, spared: Collection[str] = ()
) -> None:
    """Delete a table's pictures that have been unwanted for that many days, but the `spared`."""
    if not await _has_any(database, table_id):
        return
    async with database.reader.connect() as connection:
        table = await reading.load_table(connection, table_id)
    if table is None or table.guild_id < 0:
        return
    wanted = await wanted_keys(database, table)
    now = int(time.time())
    is_due = (pictures.c.unwanted_since <= now - days * 86_400) & pictures.c.key.not_in(spared)
    async with database.writer.begin() as connection:
        await _mark_unwanted(connection, table_id, wanted, now)
        await connection.execute(pictures.delete().filter_by(table_id=table_id).where(is_due))


async def table_ids(database: Database) -> list[int]:
    """Return the tables that keep any picture."""
    async with database.reader.connect() as connection:
        return list(await connection.scalars(select(pictures.c.table_id).distinct()))


async def load_links(database: Database) -> dict[tuple[int, str], Link]:
    """Return the link of each picture that has been posted, by its server and its key."""
    columns = pictures.c["key", "url", "channel_id", "message_id"]
    query = select(tables.c.guild_id, *columns).join_from(pictures, tables)
    async with database.reader.connect() as connection:
        rows = await connection.execute(query.where(pictures.c.url.is_not(None)))
    return {(r.guild_id, r.key): Link(r.url, Location(r.channel_id, r.message_id)) for r in rows}


async def save_link(database: Database, table_id: int, key: str, link: Link) -> None:
    channel_id, message_id = link.location
    saving = pictures.update().filter_by(table_id=table_id, key=key)
    async with database.writer.begin() as connection:
        await connection.execute(
            saving.values(url=link.url, channel_id=channel_id, message_id=message_id)
        )

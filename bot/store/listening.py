"""Which channels' chat the bot listens to. It follows from the state of each table."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import or_, select

from bot.core.table import Table
from bot.store.database import Database
from bot.store.rows import load
from bot.store.schema import post_messages, tables


class Interest(NamedTuple):
    """A reason to listen to some of a table's channels, and so to their threads."""

    # A text that the stored JSON of every such table holds, by which it is found at start-up.
    stored_mark: str
    # The table may come without its characters, members and library.
    channels_of: Callable[[Table], Iterable[int]]


INTERESTS = [
    Interest('"reads_chat":true', lambda table: table.channels if table.reads_chat else ())
]


def listened_channels(table: Table) -> dict[int, int]:
    """Return a table's id by each channel or thread in which it listens."""
    if not table.channels:
        return {}
    return {channel: table.id for each in INTERESTS for channel in each.channels_of(table)}


async def find_listened_channels(database: Database) -> dict[int, int]:
    """Return the `listened_channels` of every stored table."""
    marks = [tables.c.data.contains(each.stored_mark, autoescape=True) for each in INTERESTS]
    async with database.reader.connect() as connection:
        rows = await connection.execute(select(tables.c.data).where(or_(*marks)))
    found: dict[int, int] = {}
    for row in rows:
        # A table that cannot be read says so at its next command, and holds up no other.
        with suppress(ValueError):
            found |= listened_channels(load(Table, row.data))
    return found


async def find_guilds_with_posts(database: Database) -> set[int]:
    """Return the servers in which a deleted message may be that of a character's post."""
    has_posts = select(post_messages.c.id).where(post_messages.c.table_id == tables.c.id).exists()
    async with database.reader.connect() as connection:
        return set(await connection.scalars(select(tables.c.guild_id).where(has_posts)))

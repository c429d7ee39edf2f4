"""Which of Discord's messages hold the words of each post."""

from collections.abc import Collection, Mapping
from enum import StrEnum

from sqlalchemy import select, text

from bot.core.context import Context
from bot.core.journal import Location
from bot.store.database import Database
from bot.store.schema import IS_UNFINISHED, entries, post_messages, tables
from bot.store.tables import Store
from bot.store.writing import Writes


class Role(StrEnum):
    """What a message is to its post."""

    # A part of it, from the webhook.
    COPY = "copy"
    # The author's own message, while it is being replaced. After a crash, the work goes on.
    UNFINISHED = "unfinished"
    # The author's own message, which could not be replaced.
    KEPT = "kept"
    # The bot's own card, where that has the words.
    CARD = "card"
    # No message, but the command whose words have yet to be posted. After a crash, they are.
    UNSENT = "unsent"


async def save(store: Store, ctx: Context, messages: Mapping[int, Role]) -> None:
    """Store the messages of the context's post, in place of those that it had."""
    post = ctx.story.root.entry
    writes = Writes()
    writes.delete("post_messages", {"table_id": ctx.table.id, "entry_id": post.id})
    for message_id, role in messages.items():
        row = {"id": message_id, "table_id": ctx.table.id, "entry_id": post.id, "role": role.value}
        writes.insert("post_messages", row)
    if messages and Role.CARD not in messages.values():
        writes.add_locations({(post.id, "board"): Location(post.place, min(messages))})
    store.guilds_with_posts.add(ctx.table.guild_id)
    async with store.database.writer.begin() as connection:
        await writes.run(connection)


async def messages_of(database: Database, ctx: Context) -> dict[int, Role]:
    """Return the role of each message of the context's post, by its id and in order."""
    query = select(post_messages).filter_by(table_id=ctx.table.id, entry_id=ctx.story.root.id)
    async with database.reader.connect() as connection:
        rows = await connection.execute(query.order_by(post_messages.c.id))
    return {row.id: Role(row.role) for row in rows}


async def find_posts(database: Database, message_ids: Collection[int]) -> dict[int, int]:
    """Return the entry of the post that each of these messages belongs to, if it does."""
    query = select(post_messages).where(post_messages.c.id.in_(message_ids))
    async with database.reader.connect() as connection:
        return {row.id: row.entry_id for row in await connection.execute(query)}


async def unfinished(database: Database) -> list[tuple[int, int, int, int]]:
    """Return each unfinished message or unsent command, with its entry, place and server."""
    query = (
        select(*post_messages.c["id", "entry_id"], entries.c.place, tables.c.guild_id)
        .join_from(post_messages, tables)
        .join(entries, entries.c.id == post_messages.c.entry_id)
        .where(text(IS_UNFINISHED))
    )
    async with database.reader.connect() as connection:
        return sorted(map(tuple, await connection.execute(query)))

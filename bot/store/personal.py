"""Finding one person at every table, and erasing them."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import Row, bindparam, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.context import Attempt, Context, Result
from bot.core.erasure import Eraser, Record, is_alone, unseated
from bot.core.events import Secrecy
from bot.core.table import Member, Table
from bot.store import reading, unplaced
from bot.store.batch import Job, Origin
from bot.store.database import Database
from bot.store.engines import LOCK_SECONDS
from bot.store.schema import entries, members, tables
from bot.store.tables import Store
from bot.store.writing import Writes
from mechanics.refusal import Refusal

_PIECE = 200
_LOG_TRIES = 120
_LINKS = ("interaction_id", "channel_id", "message_id", "board_channel_id", "board_message_id")


async def seats(store: Store, user_id: int) -> AsyncIterator[Context]:
    """Each table that knows this person, as they find it."""
    query = select(tables.c.id, tables.c.sequence).join(members).where(members.c.user_id == user_id)
    async with store.database.reader.connect() as connection:
        found = (await connection.execute(query)).all()
    for table_id, sequence in found:
        if not (table := store.cached(table_id)) or table.sequence != sequence:
            async with store.database.reader.connect() as connection:
                table = await _table(connection, table_id)
        if table and user_id in table.members:
            yield Context(table=table, actor=table.members[user_id])


async def count_actions(database: Database, ctx: Context) -> int:
    theirs = entries.c.table_id == ctx.table.id, entries.c.actor == ctx.actor.id
    async with database.reader.connect() as connection:
        return await connection.scalar(select(func.count()).where(*theirs)) or 0


async def erase(store: Store, user_id: int) -> int:
    """Returns at how many tables. If it is cut short, running it again finishes it."""
    database, count = store.database, 0
    async for ctx in seats(store, user_id):
        await _flush_locations(store, ctx)
        await _Erasure(database, ctx.table, ctx.actor).run()
        count += 1
    await unplaced.sweep(database)
    await _empty_log(database)
    return count


async def _flush_locations(store: Store, ctx: Context) -> None:
    """The ids of the latest messages ride the next write, which must not come after the erasure."""

    def nothing(ctx: Attempt) -> Result:
        raise Refusal("nothing-changes")

    origin = Origin(ctx.table.guild_id, 0, None, ctx.actor.user_id, ctx.actor.name, 0)
    with suppress(Refusal):
        await store.submit(Job(origin, nothing, table_id=ctx.table.id))


class _Erasure:
    def __init__(self, database: Database, table: Table, member: Member) -> None:
        self._database, self._table_id, self._member = database, table.id, member
        self._eraser = Eraser(table, member)
        self._its = entries.c.table_id == table.id
        self._entries = select(entries).where(self._its).order_by(entries.c.sequence)
        self._read_through = 0

    async def run(self) -> None:
        marked: list[int] = []
        while True:
            async with self._database.reader.connect() as connection:
                page = await self._next_page(connection)
            rows = self._database.pacer.paced(page)
            marked += [row.sequence async for row in rows if self._learn(row)]
            if len(page) < _PIECE:
                break
        # Copies go before originals, and the member last: those are what a second try goes by.
        if await self._settle(is_last=False):
            for end in range(len(marked), 0, -_PIECE):
                await self._rewrite_piece(marked[max(0, end - _PIECE) : end])
                await unplaced.give_way()
            await self._settle(is_last=True)
        await unplaced.discard(self._database, self._table_id)

    async def _next_page(self, connection: AsyncConnection) -> Sequence[Row[Any]]:
        unread = self._entries.where(entries.c.sequence > self._read_through)
        page = (await connection.execute(unread.limit(_PIECE))).all()
        self._read_through = page[-1].sequence if page else self._read_through
        return page

    def _learn(self, row: Row[Any]) -> bool:
        """Whether the entry will have to be rewritten."""
        self._eraser.learn(record := _record(row))
        return row.actor == self._member.id or self._eraser.blank(record) != record

    async def _settle(self, is_last: bool) -> bool:
        """Blanks the table's state, and whatever was played meanwhile. False if it is gone."""
        async with self._database.writer.begin() as connection:
            await reading.sequences(connection, {self._table_id}, (), lock=True)
            before = await _table(connection, self._table_id)
            if before is None or self._member.user_id not in before.members:
                return False
            if is_alone(before, self._member):
                await unplaced.withdraw(connection, before)
                return False
            while page := await self._next_page(connection):
                await self._rewrite(connection, [row for row in page if self._learn(row)])
            after = self._eraser.blank_table(before)
            after = unseated(after, self._member) if is_last else after
            writes = Writes()
            writes.add_table(before, replace(after, sequence=before.sequence + 1))
            await writes.run(connection)
        return True

    async def _rewrite_piece(self, sequences: list[int]) -> None:
        async with self._database.writer.begin() as connection:
            # Read again under the lock, since someone else may be erasing themselves too.
            await reading.sequences(connection, {self._table_id}, (), lock=True)
            rows = await connection.execute(self._entries.where(entries.c.sequence.in_(sequences)))
            await self._rewrite(connection, rows.all())

    async def _rewrite(self, connection: AsyncConnection, rows: Sequence[Row[Any]]) -> None:
        dropped, rewritten = [], []
        for row in rows:
            is_theirs = row.actor == self._member.id
            key = {"its_sequence": row.sequence}
            if is_theirs and row.secrecy == Secrecy.OWN:
                dropped.append(key)
                continue
            record = self._eraser.blank(_record(row))
            texts = {name: to_json(getattr(record, name)).decode() for name in ("event", "changes")}
            links = {name: None if is_theirs else getattr(row, name) for name in _LINKS}
            rewritten.append(key | texts | links)
        one = self._its & (entries.c.sequence == bindparam("its_sequence"))
        for statement, values in ((delete(entries), dropped), (update(entries), rewritten)):
            if values:
                await connection.execute(statement.where(one), values)


def _record(row: Row[Any]) -> Record:
    return Record(row.card or row.id, row.actor, from_json(row.event), from_json(row.changes))


async def _table(connection: AsyncConnection, table_id: int) -> Table | None:
    rows = (await reading.table_rows(connection, {table_id})).get(table_id)
    return rows.parse() if rows else None


async def _empty_log(database: Database) -> None:
    """SQLite zeroes what it deletes, but older copies of those pages are still in its log."""
    for _ in range(_LOG_TRIES if database.writer.dialect.name == "sqlite" else 0):
        if await _checkpoint(database):
            return
        await asyncio.sleep(1)


async def _checkpoint(database: Database) -> bool:
    """It fails at once under a reader, such as a backup: to wait would hold up every writer."""
    async with database.writer.connect() as connection:
        # Through the driver, since a checkpoint cannot run inside a transaction.
        driver = (await connection.get_raw_connection()).driver_connection
        assert driver is not None
        await driver.execute_fetchall("PRAGMA busy_timeout=50")
        try:
            [(is_busy, _, _)] = await driver.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            await driver.execute_fetchall(f"PRAGMA busy_timeout={LOCK_SECONDS * 1000}")
        return not is_busy

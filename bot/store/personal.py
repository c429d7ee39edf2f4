"""Finding one person at every table, and erasing them."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Row, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.context import Attempt, Context, Result
from bot.core.erasure import Eraser, is_only_member, without_member
from bot.core.events import Secrecy
from bot.core.secrets import is_personal
from bot.core.table import Member, Table
from bot.store import pictures, reading, unplaced
from bot.store.batch import Job, Origin
from bot.store.database import Database
from bot.store.engines import LOCK_SECONDS
from bot.store.rows import MESSAGE_COLUMNS, SELECT_ENTRIES, entry_record
from bot.store.schema import POST_KIND, entries, members, tables
from bot.store.tables import Store
from bot.store.writing import Writes
from mechanics.refusal import Refusal

_ENTRIES_AT_ONCE = 200
_CHECKPOINT_TRIES = 120
# Discord's ids would still lead from an entry to the person who made it.
_NO_DISCORD_IDS = dict.fromkeys(("interaction_id", *MESSAGE_COLUMNS))


async def seats(store: Store, user_id: int) -> AsyncIterator[Context]:
    """Yield a context for each table that this person is a member of, with them as its actor."""
    query = select(tables.c.id, tables.c.sequence).join(members).filter_by(user_id=user_id)
    async with store.database.reader.connect() as connection:
        found = await connection.execute(query)
    for table_id, sequence in found:
        table = store.cached(table_id)
        if table is None or table.sequence != sequence:
            async with store.database.reader.connect() as connection:
                table = await reading.load_table(connection, table_id)
        if table and user_id in table.members:
            yield Context(table=table, actor=table.members[user_id])


async def erase(store: Store, user_id: int) -> int:
    """Erase a person, and return at how many tables. If it is cut short, a second run finishes."""
    count = 0
    async for ctx in seats(store, user_id):
        await _flush_locations(store, ctx)
        await _Erasure(store.database, ctx.table, ctx.actor).run()
        count += 1
    await unplaced.sweep(store.database)
    if store.database.writer.dialect.name == "sqlite":
        await _empty_log(store.database)
    return count


async def _flush_locations(store: Store, ctx: Context) -> None:
    """Force a write, so that the ids of messages that wait for one do not follow the erasure."""

    def change_nothing(ctx: Attempt) -> Result:
        raise Refusal("nothing-changes")

    origin = Origin(ctx.table.guild_id, 0, None, ctx.actor.user_id, ctx.actor.name, 0)
    with suppress(Refusal):
        await store.submit(Job(origin, change_nothing, table_id=ctx.table.id))


class _Erasure:
    """Erases one member from one table, in short transactions, while the others play on."""

    def __init__(self, database: Database, table: Table, member: Member) -> None:
        self._database = database
        self._table_id = table.id
        self._member = member
        self._eraser = Eraser(table, member)
        self._journal = SELECT_ENTRIES.filter_by(table_id=table.id).order_by(entries.c.sequence)
        self._last_read = 0
        # Whether each picture is someone else's, going by the entry that first has it.
        self._is_spared: dict[str, bool] = {}

    async def run(self) -> None:
        to_rewrite: list[int] = []
        while True:
            async with self._database.reader.connect() as connection:
                page = await self._next_page(connection)
            async for row in self._database.pacer.paced(page):
                if self._learn(row):
                    to_rewrite.append(row.sequence)
            if len(page) < _ENTRIES_AT_ONCE:
                break

        # Copies go before originals, and the member last, since a second run goes by those.
        if await self._blank_table(remove_member=False):
            while to_rewrite:
                await self._rewrite_piece(to_rewrite[-_ENTRIES_AT_ONCE:])
                del to_rewrite[-_ENTRIES_AT_ONCE:]
                await unplaced.give_way()
            spared = {key for key, is_spared in self._is_spared.items() if is_spared}
            await pictures.sweep_table(self._database, self._table_id, days=0, spared=spared)
            await self._blank_table(remove_member=True)
        await unplaced.discard(self._database, self._table_id)

    async def _next_page(self, connection: AsyncConnection) -> Sequence[Row[Any]]:
        unread = self._journal.where(entries.c.sequence > self._last_read)
        page = (await connection.execute(unread.limit(_ENTRIES_AT_ONCE))).all()
        if page:
            self._last_read = page[-1].sequence
        return page

    def _learn(self, row: Row[Any]) -> bool:
        """Show the eraser the next entry, and return whether it will have to be rewritten."""
        record = entry_record(row)
        self._eraser.learn(record)
        blanked = self._eraser.blank(record)
        for key in pictures.keys_in(row.event + row.changes) - self._is_spared.keys():
            self._is_spared[key] = key.encode() in to_json(blanked)
        return row.actor == self._member.id or blanked != record

    async def _blank_table(self, remove_member: bool) -> bool:
        """Blank the table's state and what was played meanwhile. Return whether to go on."""
        async with self._database.writer.begin() as connection:
            await reading.lock_tables(connection, {self._table_id})
            before = await reading.load_table(connection, self._table_id)
            if before is None or self._member.user_id not in before.members:
                return False
            if is_only_member(before, self._member):
                await unplaced.withdraw(connection, before)
                return False

            while page := await self._next_page(connection):
                await self._rewrite(connection, [row for row in page if self._learn(row)])
            after = self._eraser.blank_table(before)
            if remove_member:
                after = without_member(after, self._member)
            writes = Writes()
            writes.add_table(before, replace(after, sequence=before.sequence + 1))
            await writes.run(connection)
        return True

    async def _rewrite_piece(self, sequences: list[int]) -> None:
        async with self._database.writer.begin() as connection:
            # They are read again under the lock, since someone else may be erasing themselves too.
            await reading.lock_tables(connection, {self._table_id})
            rows = await connection.execute(self._journal.where(entries.c.sequence.in_(sequences)))
            await self._rewrite(connection, rows)

    async def _rewrite(self, connection: AsyncConnection, rows: Iterable[Row[Any]]) -> None:
        writes = Writes()
        for row in rows:
            where = {"table_id": self._table_id, "sequence": row.sequence}
            if row.actor == self._member.id:
                if is_personal(Secrecy(row.secrecy)):
                    writes.delete("entries", where)
                writes.update("entries", _NO_DISCORD_IDS, where)
                if row.kind == POST_KIND:
                    writes.delete("post_messages", {"table_id": self._table_id, "entry_id": row.id})
            record = self._eraser.blank(entry_record(row))
            texts = {column: to_json(record[column]).decode() for column in ("event", "changes")}
            writes.update("entries", texts, where)
        await writes.run(connection)


async def _empty_log(database: Database) -> None:
    """Empty SQLite's log, which still has older copies of the pages that it has zeroed."""
    for _ in range(_CHECKPOINT_TRIES):
        async with database.writer.connect() as connection:
            # It goes through the driver, since a checkpoint cannot run inside a transaction.
            driver = (await connection.get_raw_connection()).driver_connection
            assert driver is not None
            # Under a reader, such as a backup, it fails at once: to wait would hold up all writes.
            await driver.execute_fetchall("PRAGMA busy_timeout=50")
            try:
                [(is_busy, _, _)] = await driver.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await driver.execute_fetchall(f"PRAGMA busy_timeout={LOCK_SECONDS * 1000}")
        if not is_busy:
            return
        await asyncio.sleep(1)

"""The store: one writer and one reader, which each take whatever is queued as a batch."""

import asyncio
from dataclasses import replace
from itertools import pairwise
from typing import Self

from cachetools import LRUCache
from sqlalchemy import select

from bot.core.journal import Location, Spot, Story
from bot.core.table import Table
from bot.store import reading
from bot.store.batch import Batch, Job, NoTable, Outcome
from bot.store.database import Database
from bot.store.faults import StorageFailure, UnknownOutcome, driver_error, is_outage
from bot.store.listening import find_guilds_with_posts, find_listened_channels, listened_channels
from bot.store.queue import FairQueue, Waiting
from bot.store.schema import entries, tables
from bot.store.writing import Writes
from mechanics.dice.source import Dice

# The total `_weight` of the tables that are kept in memory.
_CACHE_WEIGHT = 20_000
_CHANNELS_REMEMBERED = 20_000
# Seconds before each try at learning what became of a commit that got no answer.
_PAUSES = (0, 1, 2, 4)

Results = list[Outcome | Exception]


class Store:
    """Runs jobs against the database. Leaving its `async with` waits for those that are queued."""

    def __init__(self, database: Database, dice: Dice) -> None:
        self.database = database
        self.dice = dice
        # The table id of each channel whose chat is read, so that other chat costs no query.
        self.listening: dict[int, int] = {}
        # In any other server, a deleted message costs no query.
        self.guilds_with_posts: set[int] = set()
        self._cache: LRUCache[int, Table] = LRUCache(_CACHE_WEIGHT, getsizeof=_weight)
        # A hint of where a job is worth the write lock.
        self._channels_with_table: LRUCache[int, None] = LRUCache(_CHANNELS_REMEMBERED)
        self._unwritten_locations: dict[Spot, Location] = {}
        self._reads = FairQueue(self._serve_reads)
        self._writes = FairQueue(self._serve_writes)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._reads.join()
        await self._writes.join()
        if self._unwritten_locations:
            await self._run([])

    @property
    def is_busy(self) -> bool:
        """Whether any command is waiting for the database."""
        return self._writes.is_busy or self._reads.is_busy

    def submit(self, job: Job) -> asyncio.Future[Outcome]:
        """Return the job's outcome once it is committed.

        Any error but `UnknownOutcome` means that nothing changed.
        """
        waiting = Waiting(job, asyncio.get_running_loop().create_future())
        self.database.pacer.note_command()
        has_table = job.founds or job.origin.channel_id in self._channels_with_table
        queue = self._writes if job.writes and has_table else self._reads
        queue.put(waiting)
        return waiting.future

    def locate(self, spot: Spot, location: Location) -> Location | None:
        """Note which message shows a card. It is only for redraws, so it waits for the next write.

        Return the location that it replaces, if that one had not been written yet.
        """
        replaced = self._unwritten_locations.get(spot)
        self._unwritten_locations[spot] = location
        return replaced

    def located(self, story: Story) -> Story:
        """Return a story that was read from the journal, with any message not yet written there."""
        return story.relocated(self._unwritten_locations)

    async def update(self, before: Table, after: Table) -> bool:
        """Store a change that makes no entry, unless the table has moved on since it was `before`.

        Return whether it was stored. Of several processes that try the same, only one succeeds.
        """
        after = replace(after, updates=before.updates + 1)
        writes = Writes()
        writes.add_table(before, after)
        async with self.database.writer.begin() as connection:
            versions = await reading.table_versions(connection, {before.id}, (), lock=True)
            if versions.get(before.id) != before.version:
                return False
            await writes.run(connection)
        if before.id in self._cache:
            self._cache[before.id] = after
        return True

    async def find_card(self, table_id: int, location: Location) -> int | None:
        """Return the id of the table's card that a message shows, if it shows one."""
        for (card, which), unwritten in self._unwritten_locations.items():
            if which == "location" and unwritten == location:
                return card
        query = select(entries.c.id).filter_by(table_id=table_id, message_id=location.message)
        latest = query.order_by(entries.c.sequence.desc()).limit(1)
        async with self.database.reader.connect() as connection:
            found: int | None = await connection.scalar(latest)
        return found

    def cached(self, table_id: int) -> Table | None:
        """Return a table as this process last saw it, which may be out of date."""
        return self._cache.get(table_id)

    async def start_listening(self) -> None:
        """Find the channels whose chat is read, and the servers whose deletions are followed."""
        self.listening |= await find_listened_channels(self.database)
        self.guilds_with_posts |= await find_guilds_with_posts(self.database)

    async def table_ids(self, guild_id: int) -> list[int]:
        """Return the ids of a server's tables, closed ones included."""
        query = select(tables.c.id).where(tables.c.guild_id == guild_id)
        async with self.database.reader.connect() as connection:
            return list(await connection.scalars(query))

    async def _serve_reads(self, batch: list[Waiting]) -> None:
        """Answer reads, and pass on the writes that turn out to have a table.

        That way a roll in a channel with no table never waits for the lock.
        """
        reads = [job._replace(use_case=None) if job.writes else job for job, _ in batch]
        for waiting, result in zip(batch, await self._run(reads), strict=True):
            if waiting.job.writes and isinstance(result, Outcome):
                self._writes.put(waiting)
            else:
                waiting.answer(result)

    async def _serve_writes(self, batch: list[Waiting]) -> None:
        # A job that rewinds reads the stored journal, so it must be the first of a transaction.
        starts = [index for index, (job, _) in enumerate(batch) if job.rewinds or index == 0]
        for start, end in pairwise([*starts, None]):
            part = batch[start:end]
            results = await self._run([job for job, _ in part])
            for waiting, result in zip(part, results, strict=True):
                channel = waiting.job.origin.channel_id
                if isinstance(result, NoTable):
                    self._channels_with_table.pop(channel, None)
                elif isinstance(result, Outcome):
                    self._channels_with_table[channel] = None
                waiting.answer(result)

    async def _run(self, jobs: list[Job], *, is_retry: bool = False) -> Results:
        """Return what came of each job, splitting the batch if needed to isolate a failure."""
        try:
            return await self._commit(jobs)
        except UnknownOutcome as unknown:
            return [unknown] * len(jobs)
        except Exception as error:
            if len(jobs) > 1 and not is_outage(error):
                # One job is at fault, and the others need not fail with it.
                half = len(jobs) // 2
                return await self._run(jobs[:half]) + await self._run(jobs[half:])
            if not is_retry:
                # A dropped connection, or a race lost to another process, does not come twice.
                return await self._run(jobs, is_retry=True)
            return [_storage_failure(error) for _ in jobs]

    async def _commit(self, jobs: list[Job]) -> Results:
        locations = dict(self._unwritten_locations)
        batch = Batch(jobs, self._cache, self.dice, locations)
        engine = self.database.writer if batch.writes else self.database.reader
        results = None
        try:
            async with engine.begin() as connection:
                results = await batch.run(connection)
        except Exception as error:
            if results is None or not await self._took_effect(batch, error):
                raise

        # What the batch took from the cache may have been overtaken there, so it is not put back.
        self._cache.update(batch.fresh)
        if batch.writes:
            self._update_listening(batch)
            self._unwritten_locations = dict(self._unwritten_locations.items() - locations.items())
        return results

    def _update_listening(self, batch: Batch) -> None:
        for table in batch.fresh.values():
            if before := batch.stored.get(table.id):
                for channel in listened_channels(before):
                    self.listening.pop(channel, None)
        for table in batch.fresh.values():
            self.listening |= listened_channels(table)

    async def _took_effect(self, batch: Batch, error: Exception) -> bool:
        """Return whether a batch is stored, since an error at its commit may have come after it."""
        if not batch.made:
            return False
        for seconds in _PAUSES:
            await asyncio.sleep(seconds)
            try:
                async with self.database.writer.connect() as connection:
                    return await batch.is_stored(connection)
            except Exception as later:
                error = later
        raise UnknownOutcome(repr(driver_error(error))) from error


def _storage_failure(error: Exception) -> StorageFailure:
    failure = StorageFailure(repr(driver_error(error)))
    # An outage's message says it all. Anything else is a bug, and keeps its traceback.
    failure.__cause__ = None if is_outage(error) else error
    return failure


def _weight(table: Table) -> int:
    """Return roughly how much memory a table takes, counted in characters."""
    parts = len(table.characters) + len(table.members) + len(table.library) // 5
    return min(1 + parts, _CACHE_WEIGHT)

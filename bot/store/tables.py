"""The one writer, and beside it one reader. Each takes whatever is queued for it as a batch."""

import asyncio
from itertools import pairwise
from typing import Self

from cachetools import LRUCache
from sqlalchemy import select

from bot.core.journal import Location, Spot
from bot.core.table import Table
from bot.store.batch import Batch, Job, NoTable, Outcome
from bot.store.database import Database
from bot.store.faults import StorageFailure, UnknownOutcome, driver_error, is_outage
from bot.store.queue import FairQueue, Waiting
from bot.store.schema import channels, tables
from mechanics.dice.source import Dice

# A table weighs one, plus one for each character and member, and for every five definitions.
_CACHE_WEIGHT = 20_000
_CHANNELS_REMEMBERED = 20_000
# Seconds before each try at learning what became of a commit that got no answer.
_PAUSES = (0, 1, 2, 4)

Results = list[Outcome | Exception]


class Store:
    def __init__(self, database: Database, dice: Dice) -> None:
        self.database = database
        self.dice = dice
        self._cache: LRUCache[int, Table] = LRUCache(_CACHE_WEIGHT, getsizeof=_weight)
        # Only a hint, of where a job is worth the write lock.
        self._had_table: LRUCache[int, None] = LRUCache(_CHANNELS_REMEMBERED)
        # The table of each channel whose chat is read, so that other chat costs no query.
        self.listening: dict[int, int] = {}
        self._locations: dict[Spot, Location] = {}
        self._looks, self._writes = FairQueue(self._look), FairQueue(self._write)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._looks.join()
        await self._writes.join()
        if self._locations:
            await self._results([])

    def locate(self, spot: Spot, location: Location) -> Location | None:
        """Notes which message shows a card. Being only for redraws, it rides the next write.

        Returns the one that it replaces, if that had not been written yet.
        """
        replaced, self._locations[spot] = self._locations.get(spot), location
        return replaced

    def submit(self, job: Job) -> asyncio.Future[Outcome]:
        """Answers once the job is committed. Any error but `UnknownOutcome` changed nothing."""
        waiter: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self.database.pacer.note_command()
        has_table = job.founds or job.origin.channel_id in self._had_table
        (self._writes if job.writes and has_table else self._looks).put(Waiting(job, waiter))
        return waiter

    def cached(self, table_id: int) -> Table | None:
        """As it last was here, which is only a hint."""
        return self._cache.get(table_id)

    async def start_listening(self) -> None:
        is_on = tables.c.data.contains('"reads_chat":true', autoescape=True)
        async with self.database.reader.connect() as connection:
            found = await connection.execute(select(channels).join(tables).where(is_on))
        self.listening |= {row.id: row.table_id for row in found}

    async def table_ids(self, guild_id: int) -> list[int]:
        async with self.database.reader.connect() as connection:
            query = select(tables.c.id).where(tables.c.guild_id == guild_id)
            return list(await connection.scalars(query))

    async def _look(self, batch: list[Waiting]) -> None:
        """Also finds out if a job has a table at all, so that a bare roll never needs the lock."""
        looks = [job._replace(use_case=None) if job.writes else job for job, _ in batch]
        results = await self._results(looks)
        for waiting, result in zip(batch, results, strict=True):
            if waiting.job.writes and isinstance(result, Outcome):
                self._writes.put(waiting)
            else:
                waiting.answer(result)

    async def _write(self, batch: list[Waiting]) -> None:
        # A job that rewinds goes by the stored journal, so it begins a transaction.
        starts = [at for at, (job, _) in enumerate(batch) if job.rewinds or not at]
        for part in (batch[start:end] for start, end in pairwise([*starts, None])):
            results = await self._results([job for job, _ in part])
            for waiting, result in zip(part, results, strict=True):
                if isinstance(result, NoTable):
                    self._had_table.pop(waiting.job.origin.channel_id, None)
                elif isinstance(result, Outcome):
                    self._had_table[waiting.job.origin.channel_id] = None
                waiting.answer(result)

    async def _results(self, jobs: list[Job], *, is_retry: bool = False) -> Results:
        try:
            return await self._commit(jobs)
        except UnknownOutcome as unknown:
            return [unknown] * len(jobs)
        except Exception as error:
            if len(jobs) > 1 and not is_outage(error):
                # One job is at fault, and the others need not fail with it.
                half = len(jobs) // 2
                return await self._results(jobs[:half]) + await self._results(jobs[half:])
            if not is_retry:
                # A dropped connection, or a race lost to another process, does not come twice.
                return await self._results(jobs, is_retry=True)
            return [_failure(error) for _ in jobs]

    async def _commit(self, jobs: list[Job]) -> Results:
        locations = dict(self._locations)
        batch = Batch(jobs, self._cache, self.dice, locations)
        engine = self.database.writer if batch.writes else self.database.reader
        results = None
        try:
            async with engine.begin() as connection:
                results = await batch.run(connection)
        except Exception as error:
            if results is None or not await self._took_effect(batch, error):
                raise
        batch.remember()
        batch.listen(self.listening)
        if batch.writes:
            self._locations = dict(self._locations.items() - locations.items())
        return results

    async def _took_effect(self, batch: Batch, error: Exception) -> bool:
        """An error at the commit itself may have come after the commit."""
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


def _failure(error: Exception) -> StorageFailure:
    failure = StorageFailure(repr(driver_error(error)))
    # An outage is told whole by its message. Anything else is a bug, and keeps its traceback.
    failure.__cause__ = None if is_outage(error) else error
    return failure


def _weight(table: Table) -> int:
    parts = len(table.characters) + len(table.members) + len(table.library) // 5
    return min(1 + parts, _CACHE_WEIGHT)

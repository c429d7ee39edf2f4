"""One transaction: read what its jobs need, decide them in order in memory, write it all."""

import asyncio
import secrets
from collections.abc import Mapping, MutableMapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.context import Attempt, Context, UseCase
from bot.core.dice import Tray
from bot.core.journal import Location, Spot, Story
from bot.core.recording import record_all
from bot.core.table import Table
from bot.core.timeline import Step, Timeline
from bot.reading.things import library_thing
from bot.store import caps, reading
from bot.store.reading import Address
from bot.store.writing import Writes
from mechanics.dice.source import Dice, FairDice
from mechanics.refusal import Refusal
from mechanics.sheet import without


def new_id() -> int:
    """Random, never 0, and small enough to be exact in any reader of JSON."""
    return secrets.randbits(52) + 1


class Origin(NamedTuple):
    """Who asks, and where. `parent_id` is the channel of a thread."""

    guild_id: int
    channel_id: int
    parent_id: int | None
    user_id: int
    user_name: str
    # Unix seconds.
    at: int
    manages: bool = False
    in_chat: bool = False
    is_aside: bool = False


class Job(NamedTuple):
    """A use case to run, or with none just a look, at the table of the origin's channel.

    An entry, a table id or a table to found points it elsewhere. A job with the `key` of a stored
    entry is not run again.
    """

    origin: Origin
    use_case: UseCase | None = None
    key: int | None = None
    entry_id: int | None = None
    table_id: int | None = None
    founds: Table | None = None
    # Whether it needs the journal since its entry, as an undo does.
    rewinds: bool = False
    # Whether it is only to find out if the use case would be refused.
    is_trial: bool = False

    @property
    def writes(self) -> bool:
        return self.use_case is not None and not self.is_trial


@dataclass(frozen=True, kw_only=True)
class Outcome(Context):
    """The context once a job is done, about the entry that it made or looked at."""

    # The table as the job found it.
    before: Table
    was_done_before: bool = False
    # The other cards that the job made.
    others: Sequence["Outcome"] = ()


class NoTable(Refusal):
    def __init__(self) -> None:
        super().__init__("no-table")


class Batch:
    def __init__(
        self,
        jobs: Sequence[Job],
        cache: MutableMapping[int, Table],
        dice: Dice,
        locations: Mapping[Spot, Location],
    ) -> None:
        self._jobs, self._cache, self._dice, self._locations = jobs, cache, dice, locations
        self._stored: dict[int, Table] = {}
        self._tables: dict[int, Table] = {}
        self._holders: dict[int, int] = {}
        self._unreadable: Exception | None = None
        self._stories: dict[int, Story] = {}
        self._since: dict[int, tuple[list[Step], set[int]]] = {}
        self._writes = Writes()
        self._fresh: set[int] = set()
        # The table of each entry that the batch made.
        self.made: dict[int, int] = {}

    @property
    def writes(self) -> bool:
        return not self._jobs or any(job.writes for job in self._jobs)

    async def run(self, connection: AsyncConnection) -> list[Outcome | Exception]:
        await self._read(connection)
        results = [self._attempt(job) for job in self._jobs]
        if self.made:
            # Encoding a whole library takes a while too, so other work goes in between.
            await asyncio.sleep(0)
        for table in self._tables.values():
            if table is not (stored := self._stored.get(table.id)):
                self._writes.add_table(stored, table)
        if self.writes:
            self._writes.add_locations(self._locations)
        await self._writes.run(connection)
        return results

    def remember(self) -> None:
        """To be called once the transaction is committed."""
        # What came from the cache may have been overtaken there by another batch.
        for table_id in self._fresh.union(self.made.values()):
            self._cache[table_id] = self._tables[table_id]

    def listen(self, listening: dict[int, int]) -> None:
        """Brings up to date the channels whose chat is read, each with its table."""
        for table_id in set(self.made.values()):
            before, after = self._stored.get(table_id), self._tables[table_id]
            for channel in before.channels if before and before.reads_chat else ():
                listening.pop(channel, None)
            listening |= dict.fromkeys(after.channels, after.id) if after.reads_chat else {}

    async def is_stored(self, connection: AsyncConnection) -> bool:
        # Taking the locks waits out a commit that is still on its way.
        await reading.sequences(connection, set(self.made.values()), (), lock=True)
        return bool(await reading.addresses(connection, self.made))

    async def _read(self, connection: AsyncConnection) -> None:
        jobs = self._jobs
        self._addresses = await reading.addresses(
            connection, {j.entry_id for j in jobs if j.entry_id}
        )
        table_ids = {address.table_id for address in self._addresses.values()}
        table_ids |= {job.table_id for job in jobs if job.table_id}
        channels = {c for job in jobs for c in (job.origin.channel_id, job.origin.parent_id) if c}
        sequences = await reading.sequences(connection, table_ids, channels, self.writes)
        # Read under the tables' locks, so that another process cannot be halfway through them.
        self._done = await reading.already_done(connection, {job.key for job in jobs if job.key})
        # A job that comes again may have taken its table out of its channel the first time.
        if moved := {address.table_id for address in self._done.values()} - sequences.keys():
            sequences |= await reading.sequences(connection, moved, (), self.writes)
        await self._read_tables(connection, sequences)
        if founders := [job.origin for job in jobs if job.founds]:
            self._census = await caps.Census.read(
                connection, {o.guild_id for o in founders}, {o.user_id for o in founders}
            )
        cards = {address.card for address in (*self._addresses.values(), *self._done.values())}
        for entry_id in {job.entry_id for job in jobs if job.rewinds and job.use_case}:
            address = self._addresses.get(entry_id or 0)
            if address and (since := await reading.since(connection, address)):
                self._since[address.card] = since
                cards |= since[1]
        self._story_rows = await reading.story_rows(connection, cards)

    async def _read_tables(self, connection: AsyncConnection, sequences: dict[int, int]) -> None:
        for table_id, sequence in sequences.items():
            if (cached := self._cache.get(table_id)) and cached.sequence == sequence:
                self._stored[table_id] = cached
        stale = await reading.table_rows(connection, sequences.keys() - self._stored.keys())
        for table_id, rows in stale.items():
            try:
                self._stored[table_id] = rows.parse()
                self._fresh.add(table_id)
            except ValueError as error:
                self._unreadable = error
        self._tables = dict(self._stored)
        self._holders = {c: table.id for table in self._tables.values() for c in table.channels}

    def _attempt(self, job: Job) -> Outcome | Exception:
        try:
            return self._decide(job)
        except Exception as error:
            return error

    def _decide(self, job: Job) -> Outcome:
        origin = job.origin
        address = self._done.get(job.key or 0) or self._addresses.get(job.entry_id or 0)
        stored = self._table_for(job, address)
        entry_id = new_id()
        table, actor = stored.with_member(origin.user_id, origin.user_name, entry_id)
        story = self._story(address.card) if address else None
        about = (story, address.entry_id) if story and address else None
        if story and address and not story.has(address.entry_id):
            raise Refusal("button-gone")
        if job.use_case is None or job.key in self._done:
            return Outcome(
                before=table,
                table=table,
                actor=actor,
                about=about,
                place=origin.channel_id,
                was_done_before=job.key in self._done,
            )
        if address and not table.channels:
            raise Refusal("table-closed", name=table.name)

        ctx = Attempt(
            table=table,
            actor=actor,
            about=about,
            place=origin.channel_id,
            id=entry_id,
            tray=Tray(FairDice() if job.is_trial else self._dice),
            timeline=self._timeline(table, address.card) if job.rewinds and address else None,
            manages=origin.manages,
            in_chat=origin.in_chat,
            is_aside=origin.is_aside,
            build_thing=library_thing,
        )
        done = record_all(ctx, job.use_case, origin.at, new_id)
        holders = self._holders_after(stored, done[-1][0])
        outcomes: dict[int, Outcome] = {}
        for before, (table, after) in zip([stored, *(t for t, _ in done)], done, strict=False):
            caps.require_room(before, table, after)
            first = outcomes.get(after.root.id)
            outcomes[after.root.id] = Outcome(
                before=first.before if first else before,
                # A later roll of the same job may have closed this one.
                table=done[-1][0],
                actor=actor,
                about=(after, first.entry.id if first else after.entries[-1].id),
                place=origin.channel_id,
            )
        outcome, *others = outcomes.values()
        if not job.is_trial:
            self._keep(job, stored, done)
            self._holders = holders
        return replace(outcome, others=others) if others else outcome

    def _keep(self, job: Job, stored: Table, done: Sequence[tuple[Table, Story]]) -> None:
        """Nothing here can fail, so a job that fails leaves no trace in the batch."""
        key = job.key
        for table, after in done:
            entry, card = after.entries[-1], after.root.id
            self._writes.add_entry(table.id, self._stories.get(card), after, key)
            if entry.amends and table.session != stored.session:
                self._writes.add_session(table, since=after.root.entry.sequence)
            self._tables[table.id], self._stories[card] = table, after
            self.made[entry.id] = table.id
            if key:
                self._done[key], key = Address(table.id, card, entry.id), None
        if stored is job.founds:
            self._census.count(job.origin.guild_id, job.origin.user_id)

    def _table_for(self, job: Job, address: Address | None) -> Table:
        origin = job.origin
        if job.founds and not address:
            self._census.require_room(origin.guild_id, origin.user_id)
            return job.founds
        if job.entry_id and not address:
            raise Refusal("button-gone")
        here = self._holders.get(origin.channel_id) or self._holders.get(origin.parent_id or 0)
        table = self._tables.get(address.table_id if address else job.table_id or here or 0)
        if table and job.table_id not in (None, table.id):
            raise Refusal("no-such-action")
        if table is None or table.guild_id != origin.guild_id:
            raise self._unreadable or NoTable()
        return table

    def _story(self, card: int) -> Story:
        if card not in self._stories:
            story = reading.story_of(self._story_rows[card])
            self._stories[card] = replace(
                story,
                location=self._locations.get((card, "location"), story.location),
                board=self._locations.get((card, "board"), story.board),
            )
        return self._stories[card]

    def _timeline(self, table: Table, card: int) -> Timeline:
        if card not in self._since:
            raise Refusal("undo-too-far", limit=reading.MOST_STEPS)
        steps, cards = self._since[card]
        return Timeline(table, steps, {each: self._story(each) for each in cards})

    def _holders_after(self, before: Table, after: Table) -> dict[int, int]:
        if before.channels is after.channels:
            return self._holders
        for channel in after.channels:
            if (holder := self._holders.get(channel, after.id)) != after.id:
                raise Refusal("channel-taken", name=self._tables[holder].name)
        return without(self._holders, *before.channels) | dict.fromkeys(after.channels, after.id)

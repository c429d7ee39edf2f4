"""One transaction: read what its jobs need, decide them in order in memory, and write it all."""

import asyncio
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.context import Attempt, Context, UseCase
from bot.core.dice import Tray
from bot.core.journal import Location, Spot, Story
from bot.core.recording import record_all
from bot.core.table import Table
from bot.core.timeline import Timeline
from bot.store import caps, reading
from bot.store.reading import Address, Replay
from bot.store.rows import Values, parse_story
from bot.store.schema import POST_KIND, entries
from bot.store.writing import Writes
from mechanics.dice.source import Dice, FairDice
from mechanics.frozen import frozen
from mechanics.refusal import Refusal
from mechanics.sheet import without

# Each entry that a job made, as the table after it and the story that it ends.
Recorded = Sequence[tuple[Table, Story]]


def new_id() -> int:
    """Return a random id that is never 0, and small enough to be exact in any reader of JSON."""
    return secrets.randbits(52) + 1


class Origin(NamedTuple):
    """Who asks for a job, where and when."""

    guild_id: int
    channel_id: int
    # The channel that holds it, if it is a thread.
    parent_id: int | None
    user_id: int
    user_name: str
    # Unix seconds.
    at: int
    # Whether the user has Manage Server.
    manages: bool = False
    in_chat: bool = False
    # Whether it is a private thread.
    is_aside: bool = False


class Job(NamedTuple):
    """A use case to run at a table or, with no use case, a request to read the table.

    The table is that of the origin's channel, unless `entry_id`, `table_id` or `founds` names one.
    """

    origin: Origin
    use_case: UseCase | None = None
    # The id of its interaction. A job with the key of a stored entry is not run again.
    key: int | None = None
    entry_id: int | None = None
    table_id: int | None = None
    # A new table, to be stored if the use case succeeds.
    founds: Table | None = None
    # Whether it needs the journal since its entry, as an undo does.
    rewinds: bool = False
    # Whether it is only to find out if the use case would be refused.
    is_trial: bool = False

    @property
    def writes(self) -> bool:
        return self.use_case is not None and not self.is_trial


@frozen(kw_only=True, eq=False)
class Outcome(Context):
    """The context once a job is done, about the entry that it made or read."""

    # The table as the job found it.
    before: Table
    was_done_before: bool = False
    # The other cards that the job made.
    others: Sequence["Outcome"] = ()


class NoTable(Refusal):
    def __init__(self) -> None:
        super().__init__("no-table")


class Batch:
    """Jobs that share a transaction. Each one sees what those before it did."""

    def __init__(
        self,
        jobs: Sequence[Job],
        cache: Mapping[int, Table],
        dice: Dice,
        locations: Mapping[Spot, Location],
    ) -> None:
        self._jobs = jobs
        self._cache = cache
        self._dice = dice
        self._locations = locations
        # A batch with no jobs is there to write the locations.
        self.writes = not jobs or any(job.writes for job in jobs)

        # By id: the tables as they are stored, and those that the batch had to load or has changed.
        self.stored: dict[int, Table] = {}
        self.fresh: dict[int, Table] = {}
        self._unreadable: Exception | None = None
        # By card: its story so far, and what an undo of it plays again.
        self._stories: dict[int, Story] = {}
        self._replays: dict[int, Replay | None] = {}
        # Each new entry, as the table after it, the story that it ends and its job's key.
        self.made: list[tuple[Table, Story, int | None]] = []
        self._changed_sessions: list[tuple[Table, Story]] = []
        self._unsent_posts: list[Values] = []

    async def run(self, connection: AsyncConnection) -> list[Outcome | Exception]:
        """Return what came of each job. The caller commits."""
        await self._read(connection)
        results: list[Outcome | Exception] = []
        for job in self._jobs:
            try:
                results.append(self._decide(job))
            except Exception as error:
                results.append(error)
        if self.writes:
            # Encoding a whole library takes a while too, so other work goes in between.
            await asyncio.sleep(0)
            await self._write(connection)
        return results

    async def is_stored(self, connection: AsyncConnection) -> bool:
        """Return whether the batch's commit took effect."""
        # Taking the locks waits out a commit that is still on its way.
        await reading.lock_tables(connection, self.fresh)
        _, story, _ = self.made[0]
        return bool(await reading.find_entries(connection, {story.entries[-1].id}))

    async def _read(self, connection: AsyncConnection) -> None:
        jobs = self._jobs
        entry_ids = {job.entry_id for job in jobs if job.entry_id}
        self._addresses = await reading.find_entries(connection, entry_ids)

        table_ids = {address.table_id for address in self._addresses.values()}
        table_ids |= {job.table_id for job in jobs if job.table_id}
        channels = {c for job in jobs for c in (job.origin.channel_id, job.origin.parent_id) if c}
        versions = await reading.table_versions(connection, table_ids, channels, self.writes)
        # Keys are read under the tables' locks, so that no other process is halfway through one.
        self._done = await reading.find_keys(connection, {job.key for job in jobs if job.key})
        # A job that comes again may have taken its table out of its channel the first time.
        if moved := {address.table_id for address in self._done.values()} - versions.keys():
            versions |= await reading.table_versions(connection, moved, (), self.writes)
        await self._read_tables(connection, versions)

        if founders := [job.origin for job in jobs if job.founds]:
            guild_ids = {origin.guild_id for origin in founders}
            user_ids = {origin.user_id for origin in founders}
            self._census = await caps.Census.read(connection, guild_ids, user_ids)

        cards = {address.card for address in (*self._addresses.values(), *self._done.values())}
        for job in jobs:
            if job.rewinds and job.use_case and job.entry_id in self._addresses:
                address = self._addresses[job.entry_id]
                replay = await reading.replay_since(connection, address)
                self._replays[address.card] = replay
                if replay:
                    cards |= replay.cards
        self._card_rows = await reading.card_rows(connection, cards)

    async def _read_tables(self, connection: AsyncConnection, versions: dict[int, int]) -> None:
        for table_id, version in versions.items():
            cached = self._cache.get(table_id)
            if cached and cached.version == version:
                self.stored[table_id] = cached
        stale = await reading.table_rows(connection, versions.keys() - self.stored.keys())
        for table_id, rows in stale.items():
            try:
                self.stored[table_id] = self.fresh[table_id] = rows.parse()
            except ValueError as error:
                self._unreadable = error
        self._table_id_by_channel = {
            channel: table.id for table in self.stored.values() for channel in table.channels
        }

    async def _write(self, connection: AsyncConnection) -> None:
        writes = Writes()
        for table in self.fresh.values():
            if table is not self.stored.get(table.id):
                writes.add_table(self.stored.get(table.id), table)
        for table, story, key in self.made:
            writes.add_latest_entry(table, story, key)
        for row in self._unsent_posts:
            writes.insert("post_messages", row)
        writes.add_locations(self._locations)
        await writes.run(connection)

        # When a game session's start is undone or redone, all that followed it changes session.
        for table, story in self._changed_sessions:
            start = story.entries[0].sequence
            later = entries.update().filter_by(table_id=table.id).where(entries.c.sequence >= start)
            await connection.execute(later.values(session=table.session))

    def _decide(self, job: Job) -> Outcome:
        """Run one job in memory. Whatever it raises, it leaves no trace in the batch."""
        origin = job.origin
        address = self._done.get(job.key or 0) or self._addresses.get(job.entry_id or 0)
        found = self._find_table(job, address)
        entry_id = new_id()
        table, actor = found.with_member(origin.user_id, origin.user_name, entry_id)

        about = None
        if address:
            story = self._story(address.card)
            if not story.has(address.entry_id):
                raise Refusal("button-gone")
            about = story, address.entry_id
        if job.use_case is None or job.key in self._done:
            return Outcome(
                before=table,
                table=table,
                actor=actor,
                about=about,
                place=origin.channel_id,
                at=origin.at,
                was_done_before=job.key in self._done,
            )
        if address and not table.channels:
            raise Refusal("table-closed", name=table.name)

        ctx = Attempt(
            table=table,
            actor=actor,
            about=about,
            place=origin.channel_id,
            at=origin.at,
            id=entry_id,
            tray=Tray(FairDice() if job.is_trial else self._dice),
            timeline=self._timeline(table, address.card) if job.rewinds and address else None,
            manages=origin.manages,
            in_chat=origin.in_chat,
            is_aside=origin.is_aside,
            parent=origin.parent_id,
        )
        recorded = record_all(ctx, job.use_case, origin.at, new_id)
        table_id_by_channel = self._channels_after(found, recorded[-1][0])
        outcome = _outcome(ctx, found, recorded)
        if not job.is_trial:
            self._table_id_by_channel = table_id_by_channel
            self._keep(job, found, recorded)
        return outcome

    def _keep(self, job: Job, found: Table, recorded: Recorded) -> None:
        """Make what a job did part of the batch. Nothing here can fail."""
        key = job.key
        for table, story in recorded:
            entry = story.entries[-1]
            self.made.append((table, story, key))
            self.fresh[table.id] = table
            self._stories[story.root.id] = story
            if entry.amends and table.session != found.session:
                self._changed_sessions.append((table, story))
            if key and entry.event.kind == POST_KIND and not job.origin.in_chat:
                # No message holds these words yet, so the mark must be in the same commit.
                row = {"id": key, "table_id": table.id, "entry_id": entry.id, "role": "unsent"}
                self._unsent_posts.append(row)
            if key:
                self._done[key] = Address(table.id, story.root.id, entry.id)
                # Only a job's first entry has its key.
                key = None
        if found is job.founds:
            self._census.count(job.origin.guild_id, job.origin.user_id)

    def _table(self, table_id: int) -> Table | None:
        return self.fresh.get(table_id) or self.stored.get(table_id)

    def _find_table(self, job: Job, address: Address | None) -> Table:
        origin = job.origin
        if address:
            table_id = address.table_id
        elif job.founds:
            self._census.require_room(origin.guild_id, origin.user_id)
            return job.founds
        elif job.entry_id:
            raise Refusal("button-gone")
        else:
            held = self._table_id_by_channel
            here = held.get(origin.channel_id) or held.get(origin.parent_id or 0, 0)
            table_id = job.table_id or here

        table = self._table(table_id)
        if table and job.table_id not in (None, table.id):
            raise Refusal("no-such-action")
        if table is None or table.guild_id != origin.guild_id:
            raise self._unreadable or NoTable()
        return table

    def _story(self, card: int) -> Story:
        if card not in self._stories:
            self._stories[card] = parse_story(self._card_rows[card]).relocated(self._locations)
        return self._stories[card]

    def _timeline(self, table: Table, card: int) -> Timeline:
        replay = self._replays.get(card)
        if replay is None:
            raise Refusal("undo-too-far", limit=reading.MOST_STEPS)
        return Timeline(table, replay.steps, {each: self._story(each) for each in replay.cards})

    def _channels_after(self, before: Table, after: Table) -> dict[int, int]:
        """Return each channel's table id once a table has changed. It may not take another's."""
        held = self._table_id_by_channel
        if before.channels is after.channels:
            return held
        for channel in after.channels:
            holder = self._table(held.get(channel, 0))
            if holder and holder.id != after.id:
                raise Refusal("channel-taken", name=holder.name)
        return without(held, *before.channels) | dict.fromkeys(after.channels, after.id)


def _outcome(ctx: Attempt, before: Table, recorded: Recorded) -> Outcome:
    """Return the outcome of a job's first card, with those of its others, if all have room."""
    by_card: dict[int, Outcome] = {}
    for table, story in recorded:
        caps.require_room(before, table, story)
        first = by_card.get(story.root.id)
        by_card[story.root.id] = Outcome(
            before=first.before if first else before,
            # A later roll of the same job may have closed this one.
            table=recorded[-1][0],
            actor=ctx.actor,
            about=(story, first.entry.id if first else story.entries[-1].id),
            place=ctx.place,
            at=ctx.at,
        )
        before = table
    outcome, *others = by_card.values()
    return replace(outcome, others=others) if others else outcome

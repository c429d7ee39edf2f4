"""Checking a whole database: every row loads, and every table is what its journal adds up to."""

from copy import deepcopy
from dataclasses import replace

from pydantic import TypeAdapter
from sqlalchemy import select

from bot.core.games import default_game
from bot.core.roll_facts import RollFacts, roll_facts
from bot.core.secrets import Sight
from bot.core.table import Table
from bot.features.story.recap.cards import Recap
from bot.features.story.recap.cog import notable_entries
from bot.gateway.tree import import_features
from bot.store import journal, reading
from bot.store.rows import load
from bot.store.schema import entries as entry_rows
from bot.store.schema import metadata, tables

_TABLE = TypeAdapter(Table)


async def stored_tables(database):
    async with database.reader.connect() as connection:
        ids = list(await connection.scalars(select(tables.c.id)))
        return [rows.parse() for rows in (await reading.table_rows(connection, ids)).values()]


async def journal_of(database, table):
    import_features()
    search = journal.Search(table.id, with_amendments=True, oldest_first=True)
    return [found async for found in journal.read(database, search)]


async def all_rows(database):
    async with database.reader.connect() as connection:
        return {
            name: (await connection.execute(select(table).order_by(*table.primary_key))).all()
            for name, table in metadata.tables.items()
        }


async def audit(database):
    """Replays each journal onto a blank table, and returns the interactions that made it."""
    for table in await stored_tables(database):
        await audit_facts(database, table)
        await audit_recap(database, table)
        entries = [entry for entry, _ in await journal_of(database, table)]
        assert [entry.sequence for entry in entries] == list(range(1, table.sequence + 1))
        founded = entries[0].event
        rules = default_game(founded.system).rules
        state = _document(Table(id=table.id, guild_id=0, name=founded.name, rules=rules))
        for entry in entries:
            for change in entry.changes:
                _apply(state, change)
        # What an older version stored lacks the fields that have a default.
        replayed = _document(_TABLE.validate_python(state))
        assert _without_nulls(replayed) == _without_nulls(_document(table))
    return {row.interaction_id for row in (await all_rows(database))["entries"]}


async def audit_facts(database, table):
    """The facts stored for the statistics are those of each action as it now stands."""
    async with database.reader.connect() as connection:
        query = select(entry_rows.c.id, entry_rows.c.facts).filter_by(table_id=table.id)
        stored = dict((await connection.execute(query)).all())
    for entry, story in await journal_of(database, table):
        expected = [] if entry.amends else roll_facts(table, story, story.action(entry.id))
        found = load(list[RollFacts], stored[entry.id] or "[]")
        assert list(map(_as_counted, found)) == list(map(_as_counted, expected)), entry


async def audit_recap(database, table):
    """No entry that a recap's search passes over has anything to tell anyone."""
    search = notable_entries(table.id, session=None)
    found = {entry.id async for entry, _ in journal.read(database, search)}
    for entry, story in await journal_of(database, table):
        if entry.id not in found:
            for viewer in (None, *table.members.values()):
                recap = Recap(table, viewer, entry.place)
                recap.add_entry(story, entry)
                assert recap.is_empty, f"no recap finds {entry}"


def _as_counted(facts):
    # A roll's verdict may come into sight with time, but only the sight of all of it counts.
    def counted(sight):
        return Sight.TOTAL if sight is Sight.VERDICT else sight

    return facts._replace(sights={k: list(map(counted, v)) for k, v in facts.sights.items()})


def _document(table):
    recorded = replace(table, guild_id=0, sequence=0, members={}, last_rolls={})
    recorded = replace(recorded, updates=0, posts={}, owed_since={}, alarm=None)
    recorded = replace(recorded, reminded={}, reminding_since=None)
    return _TABLE.dump_python(recorded, mode="json")


def _apply(holder, change):
    *path, last = change.key
    for step in path:
        holder = holder[step]
    assert _without_nulls({last: holder.get(last)}) == _without_nulls({last: change.before}), change
    holder[last] = deepcopy(change.after)
    if change.after is None:
        del holder[last]


def _without_nulls(value):
    if not isinstance(value, dict):
        return value
    # Who has appeared is recorded by no entry, and version 1 lacked some fields.
    later = [("spilt", 0), ("count", 1), ("bonus", 0), ("is_sure", False)]
    later += [("affinities", {}), ("modifiers", {})]
    kept = {k: item for k, item in value.items() if k != "is_hidden" and (k, item) not in later}
    return {key: _without_nulls(item) for key, item in kept.items() if item is not None}

"""Checking a whole database: every row loads, and every table is what its journal adds up to."""

from copy import deepcopy
from dataclasses import replace

from pydantic import TypeAdapter
from sqlalchemy import select

from bot.core.games import own_game
from bot.core.table import Table
from bot.gateway.tree import import_features
from bot.store import journal, reading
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
        entries = [entry for entry, _ in await journal_of(database, table)]
        assert [entry.sequence for entry in entries] == list(range(1, table.sequence + 1))
        founded = entries[0].event
        rules = own_game(founded.system).rules
        state = _document(Table(id=table.id, guild_id=0, name=founded.name, rules=rules))
        for entry in entries:
            for change in entry.changes:
                _apply(state, change)
        # What an older version stored lacks the fields that have a default.
        replayed = _document(_TABLE.validate_python(state))
        assert _without_nulls(replayed) == _without_nulls(_document(table))
    return {row.interaction_id for row in (await all_rows(database))["entries"]}


def _document(table):
    recorded = replace(table, guild_id=0, sequence=0, members={}, last_rolls={})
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

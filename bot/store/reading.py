"""The queries that a batch begins with. Each takes the ids of the whole batch at once."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, Row, Select, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.events import Corrected, Undone
from bot.core.journal import ID_OFFSETS
from bot.core.library import Definition
from bot.core.table import Character, Member, Table
from bot.core.timeline import Step
from bot.store.rows import SELECT_ENTRIES, Changes, Rows, load
from bot.store.schema import (
    LAST_SEQUENCE,
    channels,
    characters,
    definitions,
    entries,
    members,
    tables,
)

# An undo or a correction plays this many entries again at most, since other tables wait meanwhile.
MOST_STEPS = 5_000
_REWRITING_KINDS = (Undone.kind, Corrected.kind)

# The queries of every batch are built only once.
_IDS: BindParameter[Any] = bindparam("ids", expanding=True)
_OTHER_IDS: BindParameter[Any] = bindparam("other_ids", expanding=True)
# As one list of ids: given an OR of the two, PostgreSQL reads every table.
_WANTED_TABLES = (
    select(channels.c.table_id)
    .where(channels.c.id.in_(_OTHER_IDS))
    .union_all(select(tables.c.id).where(tables.c.id.in_(_IDS)).correlate(None))
)
# Locks are taken in the order of ids, so that two processes cannot each wait for the other.
_VERSIONS = (
    select(tables.c.id, (tables.c.sequence + tables.c.updates).label("version"))
    .where(tables.c.id.in_(_WANTED_TABLES))
    .order_by(tables.c.id)
)
_LOCKED_VERSIONS = _VERSIONS.with_for_update()
_ADDRESSES = select(*entries.c["table_id", "card", "id", "interaction_id"])
_ADDRESSES_BY_ID = _ADDRESSES.where(entries.c.id.in_(_IDS))
_ADDRESSES_BY_KEY = _ADDRESSES.where(entries.c.interaction_id.in_(_IDS))
_CARDS = SELECT_ENTRIES.where(entries.c.card.in_(_IDS) | entries.c.id.in_(_OTHER_IDS))
_TABLES = select(*tables.c["id", "sequence", "data"]).where(tables.c.id.in_(_IDS))
_MEMBERS = select(members).where(members.c.table_id.in_(_IDS))
_CHARACTERS = select(characters).where(characters.c.table_id.in_(_IDS))
_DEFINITIONS = select(definitions).where(definitions.c.table_id.in_(_IDS))
_FIRST_SEQUENCE = select(func.min(entries.c.sequence)).where(entries.c.id.in_(_IDS))
_STEPS = (
    select(*entries.c["sequence", "id", "card", "kind", "changes"])
    .where(
        entries.c.table_id == bindparam("table"),
        entries.c.sequence.between(bindparam("first"), bindparam("last")),
        (entries.c.changes != "[]") | entries.c.kind.in_(_REWRITING_KINDS),
    )
    .order_by(entries.c.sequence)
    .limit(MOST_STEPS + 1)
)


class Address(NamedTuple):
    """Where an entry is: in which table, and on which card."""

    table_id: int
    card: int
    entry_id: int


class TableRows(NamedTuple):
    """A table as it was read. It is parsed apart, so that one bad row harms no other table."""

    head: Row[Any]
    members: Rows
    characters: Rows
    definitions: Rows

    def parse(self) -> Table:
        return replace(
            load(Table, self.head.data),
            sequence=self.head.sequence,
            members={row.user_id: load(Member, row.data) for row in self.members},
            characters={row.id: load(Character, row.data) for row in self.characters},
            library={row.slot: load(Definition, row.data) for row in self.definitions},
            last_rolls={row.id: row.last_roll for row in self.characters if row.last_roll},
        )


class Replay(NamedTuple):
    """What an undo or a correction of a card plays again, and the cards whose stories it needs."""

    steps: list[Step]
    cards: set[int]


async def table_versions(
    connection: AsyncConnection,
    table_ids: Collection[int],
    channel_ids: Collection[int],
    lock: bool,
) -> dict[int, int]:
    """Return, by table id, the version of these tables and of those that hold these channels."""
    query = _LOCKED_VERSIONS if lock else _VERSIONS
    found = await connection.execute(query, {"ids": [*table_ids], "other_ids": [*channel_ids]})
    return {row.id: row.version for row in found}


async def lock_tables(connection: AsyncConnection, table_ids: Collection[int]) -> None:
    """Keep other processes from writing to these tables until the transaction ends."""
    await table_versions(connection, table_ids, (), lock=True)


async def find_entries(connection: AsyncConnection, ids: Collection[int]) -> dict[int, Address]:
    """Return the address of each of these entries that exists, by its id."""
    rows = await _fetch(connection, _ADDRESSES_BY_ID, ids)
    found = {row.id: _address(row, row.id) for row in rows}
    for child in set(ids) - found.keys():
        # A child has no row, but its id is just past that of the entry that holds it.
        is_near = entries.c.id.between(child - ID_OFFSETS, child)
        for row in await connection.execute(_ADDRESSES.where(is_near, entries.c.children != "[]")):
            found[child] = _address(row, child)
    return found


async def find_keys(connection: AsyncConnection, keys: Collection[int]) -> dict[int, Address]:
    """Return the address of the entry that each of these interactions has already made, if any."""
    rows = await _fetch(connection, _ADDRESSES_BY_KEY, keys)
    return {row.interaction_id: _address(row, row.id) for row in rows}


def _address(row: Row[Any], entry_id: int) -> Address:
    return Address(row.table_id, row.card or row.id, entry_id)


async def card_rows(
    connection: AsyncConnection, cards: Collection[int], roots: Iterable[Row[Any]] = ()
) -> dict[int, Rows]:
    """Return each card's rows, oldest first. `roots` are first rows that are already at hand."""
    found = defaultdict(list, {row.id: [row] for row in roots})
    rows = await _fetch(connection, _CARDS, cards, other_ids=[*set(cards) - found.keys()])
    for row in sorted(rows, key=lambda row: row.sequence):
        found[row.card or row.id].append(row)
    return found


async def table_rows(connection: AsyncConnection, ids: Collection[int]) -> dict[int, TableRows]:
    """Return the rows of each of these tables that exists, by its id."""
    found = {row.id: TableRows(row, [], [], []) for row in await _fetch(connection, _TABLES, ids)}
    for row in await _fetch(connection, _MEMBERS, ids):
        found[row.table_id].members.append(row)
    for row in await _fetch(connection, _CHARACTERS, ids):
        found[row.table_id].characters.append(row)
    for row in await _fetch(connection, _DEFINITIONS, ids):
        found[row.table_id].definitions.append(row)
    return found


async def load_table(connection: AsyncConnection, table_id: int) -> Table | None:
    """Return one table as it is stored, or None if it is gone."""
    rows = (await table_rows(connection, {table_id})).get(table_id)
    return rows.parse() if rows else None


async def _fetch(
    connection: AsyncConnection, query: Select[Any], ids: Collection[int], **more: object
) -> Rows:
    return list(await connection.execute(query, {"ids": [*ids], **more})) if ids else []


async def replay_since(connection: AsyncConnection, address: Address) -> Replay | None:
    """Return what has changed the table since a card was made, or None if that is too much.

    An undo or a correction among those entries takes the replay back to its own card in turn.
    """
    steps: list[Step] = []
    cards: set[int] = set()
    new_cards = {address.card}
    end = LAST_SEQUENCE
    while new_cards:
        start = min(end, await connection.scalar(_FIRST_SEQUENCE, {"ids": [*new_cards]}) or end)
        unread = {"table": address.table_id, "first": start, "last": end - 1}
        rows = (await connection.execute(_STEPS, unread)).all()
        if len(steps) + len(rows) > MOST_STEPS:
            return None
        steps[:0] = [Step(r.sequence, r.id, r.card or r.id, load(Changes, r.changes)) for r in rows]
        cards |= new_cards
        new_cards = {row.card for row in rows if row.kind in _REWRITING_KINDS} - cards
        end = start
    return Replay(steps, cards)

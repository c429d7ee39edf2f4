"""The queries that a batch begins with. Each takes a whole batch's ids at once."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, Row, bindparam, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.events import Corrected, Undone
from bot.core.journal import ID_OFFSETS, Location, Story
from bot.core.library import Definition
from bot.core.table import Character, Member, Table
from bot.core.timeline import Step
from bot.store.rows import Changes, entry_of, load
from bot.store.schema import channels, characters, definitions, entries, members, tables


class Address(NamedTuple):
    table_id: int
    card: int
    entry_id: int


_IDS: BindParameter[Any] = bindparam("ids", expanding=True)
_IN_CHANNELS = select(channels.c.table_id).where(
    channels.c.id.in_(bindparam("channels", expanding=True))
)
# As one list of ids: given an OR of the two, PostgreSQL reads every table.
_WANTED = _IN_CHANNELS.union_all(select(tables.c.id).where(tables.c.id.in_(_IDS)).correlate(None))
# Locks are taken in id order, so that two processes cannot each wait for the other.
_SEQUENCES = (
    select(tables.c.id, tables.c.sequence).where(tables.c.id.in_(_WANTED)).order_by(tables.c.id)
)
_LOCKED_SEQUENCES = _SEQUENCES.with_for_update()
_ADDRESS = select(entries.c.table_id, entries.c.card, entries.c.id, entries.c.interaction_id)
_BY_ID = _ADDRESS.where(entries.c.id.in_(_IDS))
_BY_INTERACTION = _ADDRESS.where(entries.c.interaction_id.in_(_IDS))
_ROOTS: BindParameter[Any] = bindparam("roots", expanding=True)
_STORIES = select(entries).where(or_(entries.c.id.in_(_ROOTS), entries.c.card.in_(_IDS)))
_TABLES = select(tables).where(tables.c.id.in_(_IDS))
_MEMBERS = select(members).where(members.c.table_id.in_(_IDS))
_DEFINITIONS = select(definitions).where(definitions.c.table_id.in_(_IDS))
_CHARACTERS = select(characters).where(characters.c.table_id.in_(_IDS))

MOST_STEPS = 5_000
_REWRITES = (Undone.kind, Corrected.kind)
_STEPS = (
    select(entries.c.sequence, entries.c.id, entries.c.card, entries.c.kind, entries.c.changes)
    .where(entries.c.table_id == bindparam("table"))
    .where(entries.c.sequence >= bindparam("start"), entries.c.sequence < bindparam("end"))
    .where(or_(entries.c.changes != "[]", entries.c.kind.in_(_REWRITES)))
    .order_by(entries.c.sequence)
    .limit(MOST_STEPS + 1)
)

Rows = list[Row[Any]]


async def sequences(
    connection: AsyncConnection,
    table_ids: Collection[int],
    channel_ids: Collection[int],
    lock: bool,
) -> dict[int, int]:
    """The sequence of each of these tables, and of those that hold these channels."""
    query = _LOCKED_SEQUENCES if lock else _SEQUENCES
    found = await connection.execute(query, {"ids": [*table_ids], "channels": [*channel_ids]})
    return {row.id: row.sequence for row in found}


async def addresses(connection: AsyncConnection, entry_ids: Collection[int]) -> dict[int, Address]:
    found = {row.id: _address(row) for row in await _rows(connection, _BY_ID, entry_ids)}
    for child in set(entry_ids) - found.keys():
        # A child has no row, but its id is just past that of the entry that holds it.
        near = entries.c.id.between(child - ID_OFFSETS, child), entries.c.children != "[]"
        for row in await connection.execute(_ADDRESS.where(*near)):
            found[child] = _address(row)._replace(entry_id=child)
    return found


async def already_done(connection: AsyncConnection, keys: Collection[int]) -> dict[int, Address]:
    found = await _rows(connection, _BY_INTERACTION, keys)
    return {row.interaction_id: _address(row) for row in found}


def _address(row: Any) -> Address:
    return Address(row.table_id, row.card or row.id, row.id)


async def story_rows(
    connection: AsyncConnection, cards: Collection[int], roots: Iterable[Row[Any]] = ()
) -> Mapping[int, Rows]:
    """Each card's rows, oldest first. `roots` are the first rows that are already at hand."""
    found = defaultdict(list, {row.id: [row] for row in roots})
    wanted = {"ids": [*cards], "roots": [card for card in cards if card not in found]}
    rest = await connection.execute(_STORIES, wanted) if cards else ()
    for row in sorted(rest, key=attrgetter("sequence")):
        found[row.card or row.id].append(row)
    return found


def story_of(rows: Rows) -> Story:
    root: Sequence[Any] = rows[0]
    channel, message, board_channel, board = root[-4:]
    return Story(
        tuple(map(entry_of, rows)),
        Location(channel, message) if message else None,
        Location(board_channel, board) if board else None,
    )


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


async def table_rows(connection: AsyncConnection, ids: Collection[int]) -> dict[int, TableRows]:
    found = {row.id: TableRows(row, [], [], []) for row in await _rows(connection, _TABLES, ids)}
    for row in await _rows(connection, _MEMBERS, ids):
        found[row.table_id].members.append(row)
    for row in await _rows(connection, _CHARACTERS, ids):
        found[row.table_id].characters.append(row)
    for row in await _rows(connection, _DEFINITIONS, ids):
        found[row.table_id].definitions.append(row)
    return found


async def _rows(connection: AsyncConnection, query: Any, ids: Collection[int]) -> Rows:
    return list(await connection.execute(query, {"ids": [*ids]})) if ids else []


async def since(
    connection: AsyncConnection, address: Address
) -> tuple[list[Step], set[int]] | None:
    """What a `Timeline` holds for a card: its steps, and the cards whose stories it needs.

    None if that is too long to play again while other tables wait.
    """
    cards: set[int] = set()
    steps: list[Step] = []
    earliest, read_from = {address.card}, 2**31 - 1
    while earliest:
        first = select(func.min(entries.c.sequence)).where(entries.c.id.in_(earliest))
        start = min(read_from, await connection.scalar(first) or read_from)
        span = {"table": address.table_id, "start": start, "end": read_from}
        rows = (await connection.execute(_STEPS, span)).all()
        if len(steps) + len(rows) > MOST_STEPS:
            return None
        steps[:0] = [Step(r.sequence, r.id, r.card or r.id, load(Changes, r.changes)) for r in rows]
        cards |= earliest
        earliest, read_from = {row.card for row in rows if row.kind in _REWRITES} - cards, start
    return steps, cards

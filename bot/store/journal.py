"""Reading a table's journal, apart from the writer and a page at a time."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from time import monotonic
from typing import Any

from sqlalchemy import Row, Select, bindparam, func, select, text

from bot.core.journal import Entry, Story
from bot.store import reading
from bot.store.database import Database
from bot.store.schema import IS_NOTE, IS_WAITING, entries, subjects

_FIRST_PAGE, _LARGEST_PAGE = 36, 400
_NO_LIMIT = 2**31 - 1


class Only(StrEnum):
    WAITING = IS_WAITING
    NOTES = IS_NOTE
    OWN_ROLLS = "kind = 'rolled' AND card IS NULL"


@dataclass(frozen=True, slots=True)
class Search:
    """Which entries of a table to read. Amendments come only `with_amendments`."""

    table_id: int
    character_id: int | None = None
    session: int | None = None
    # Passes over the cards that neither are a member's doing nor name a character of theirs.
    member_id: int | None = None
    only: Only | None = None
    with_amendments: bool = False
    oldest_first: bool = False
    # The sequences to stay strictly between.
    after: int = 0
    before: int = _NO_LIMIT


async def read(database: Database, search: Search) -> AsyncIterator[tuple[Entry, Story]]:
    """Each entry with the whole story of its card."""
    began = monotonic()
    async for page, rows in _pages(database, search):
        stories: dict[int, Story] = {}
        async for row in database.pacer.paced(page, began):
            card = row.card or row.id
            if search.member_id and not _concerns(rows[card], search.member_id):
                continue
            if (story := stories.get(card)) is None:
                story = stories[card] = reading.story_of(rows[card])
            yield story.entries[rows[card].index(row) if row.card else 0], story


def _concerns(rows: reading.Rows, member_id: int) -> bool:
    return any(row.actor == member_id or str(member_id) in row.event for row in rows)


async def cards(database: Database, search: Search) -> AsyncIterator[reading.Rows]:
    """The rows of each card, as they are stored."""
    async for page, rows in _pages(database, search):
        async for row in database.pacer.paced(page):
            if not row.card:
                yield rows[row.id]


async def _pages(
    database: Database, search: Search
) -> AsyncIterator[tuple[Sequence[Row[Any]], Mapping[int, reading.Rows]]]:
    """They grow, so stopping early is cheap."""
    query = _query(
        search.character_id is not None,
        search.session is not None,
        search.only,
        search.with_amendments,
        search.oldest_first,
    )
    values = {name: getattr(search, name) for name in Search.__dataclass_fields__}
    size = _FIRST_PAGE
    while True:
        async with database.reader.connect() as connection:
            page = (await connection.execute(query, values | {"size": size})).all()
            roots = [row for row in page if not row.card]
            rows = await reading.story_rows(connection, {r.card or r.id for r in page}, roots)
        yield page, rows
        if len(page) < size:
            return
        values["after" if search.oldest_first else "before"] = page[-1].sequence
        size = min(size * 4, _LARGEST_PAGE)


async def earliest_touched(database: Database, table_id: int, after: int) -> int:
    """The sequence of the oldest card that anything since has been added to."""
    root = entries.alias()
    since = entries.c.table_id == table_id, entries.c.sequence > after, root.c.id == entries.c.card
    async with database.reader.connect() as connection:
        return await connection.scalar(select(func.min(root.c.sequence)).where(*since)) or _NO_LIMIT


async def count_notes(database: Database, table_id: int, author: int) -> int:
    theirs = entries.c.table_id == table_id, text(IS_NOTE), entries.c.actor == author
    async with database.reader.connect() as connection:
        return await connection.scalar(select(func.count()).where(*theirs)) or 0


@cache
def _query(
    by_character: bool, by_session: bool, only: str | None, amendments: bool, oldest_first: bool
) -> Select[Any]:
    index = subjects if by_character else entries
    query = select(entries).where(
        index.c.table_id == bindparam("table_id"),
        index.c.sequence > bindparam("after"),
        index.c.sequence < bindparam("before"),
    )
    if by_character:
        query = query.where(
            subjects.c.character_id == bindparam("character_id"),
            entries.c.table_id == subjects.c.table_id,
            entries.c.sequence == subjects.c.sequence,
        )
    if by_session:
        query = query.where(entries.c.session == bindparam("session"))
    if only:
        query = query.where(text(only))
    if not amendments:
        query = query.where(entries.c.amends.is_(None))
    order = index.c.sequence.asc() if oldest_first else index.c.sequence.desc()
    return query.order_by(order).limit(bindparam("size"))

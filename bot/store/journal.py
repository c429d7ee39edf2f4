"""Reading a table's journal, apart from the writer and a page at a time."""

from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from time import monotonic
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, exists, func, or_, select, text

from bot.core.events import Secrecy
from bot.core.journal import Entry, Story
from bot.core.roll_facts import RollFacts
from bot.core.secrets import is_personal
from bot.store import reading
from bot.store.database import Database
from bot.store.rows import SELECT_ENTRIES, Rows, load, parse_story
from bot.store.schema import IS_NOTE, IS_WAITING, LAST_SEQUENCE, entries, subjects

_LARGEST_PAGE = 400

_AMENDED = entries.alias("amended")


class Only(StrEnum):
    """A kind of entry to search for, as its SQL condition."""

    WAITING = IS_WAITING
    NOTES = IS_NOTE
    OWN_ROLLS = "kind = 'rolled' AND card IS NULL"


@dataclass(frozen=True, slots=True)
class Search:
    """Which entries of a table to read. Amendments come only `with_amendments`."""

    table_id: int
    character_id: int | None = None
    session: int | None = None
    # Skips the cards that neither are this member's doing nor name a character of theirs.
    member_id: int | None = None
    only: Only | None = None
    # If any are given, keeps only entries of these kinds.
    kinds: Collection[str] = ()
    # Keeps only these kinds, their amendments, notable events, and what may reveal a secret.
    notable: Collection[str] = ()
    with_amendments: bool = False
    oldest_first: bool = False
    # The sequences to stay strictly between.
    after: int = 0
    before: int = LAST_SEQUENCE
    # Pages grow from this size, so that a reader who stops early has read little.
    first_page: int = 36


async def read(database: Database, search: Search) -> AsyncIterator[tuple[Entry, Story]]:
    """Yield each entry that a search finds, with the whole story of its card."""
    began = monotonic()
    async for page, rows_by_card in _pages(database, search):
        stories: dict[int, Story] = {}
        async for row in database.pacer.paced(page, began):
            card = row.card or row.id
            rows = rows_by_card[card]
            if search.member_id and not _involves_member(rows, search.member_id):
                continue
            if card not in stories:
                stories[card] = parse_story(rows)
            yield stories[card].entries[rows.index(row)], stories[card]


def _involves_member(rows: Rows, member_id: int) -> bool:
    return any(row.actor == member_id or str(member_id) in row.event for row in rows)


async def cards(database: Database, search: Search) -> AsyncIterator[Rows]:
    """Yield the unparsed rows of each card whose first entry a search finds."""
    async for page, rows_by_card in _pages(database, search):
        async for row in database.pacer.paced(page):
            if not row.card:
                yield rows_by_card[row.id]


async def _pages(
    database: Database, search: Search
) -> AsyncIterator[tuple[Sequence[Row[Any]], Mapping[int, Rows]]]:
    """Yield each page of rows, with all the rows of the cards that they are on."""
    after, before, size = search.after, search.before, search.first_page
    while True:
        async with database.reader.connect() as connection:
            page = (await connection.execute(_query(search, after, before).limit(size))).all()
            roots = [row for row in page if not row.card]
            card_ids = {row.card or row.id for row in page}
            rows_by_card = await reading.card_rows(connection, card_ids, roots)
        yield page, rows_by_card
        if len(page) < size:
            return
        if search.oldest_first:
            after = page[-1].sequence
        else:
            before = page[-1].sequence
        size = min(size * 4, _LARGEST_PAGE)


def _query(search: Search, after: int, before: int) -> Select[Any]:
    query, index = SELECT_ENTRIES, entries.c
    if search.character_id is not None:
        index = subjects.c
        query = query.where(
            index.character_id == search.character_id,
            index.table_id == entries.c.table_id,
            index.sequence == entries.c.sequence,
        )
    if search.session is not None:
        query = query.where(entries.c.session == search.session)
    if search.only:
        query = query.where(text(search.only))
    if search.kinds:
        query = query.where(entries.c.kind.in_(search.kinds))
    if search.notable:
        query = query.where(_is_notable(search.notable))
    if not search.with_amendments:
        query = query.where(entries.c.amends.is_(None))
    query = query.where(index.table_id == search.table_id)
    # Given both bounds, SQLite would pass over the index of sessions and read the whole journal.
    if after:
        query = query.where(index.sequence > after)
    if before < LAST_SEQUENCE:
        query = query.where(index.sequence < before)
    return query.order_by(index.sequence if search.oldest_first else index.sequence.desc())


def _is_notable(kinds: Collection[str]) -> ColumnElement[bool]:
    amended = _AMENDED.c
    # A plain roll that is revealed in its own session tells nothing that its facts do not.
    may_tell = or_(
        amended.kind != "rolled", amended.session != entries.c.session, amended.is_notable
    )
    is_telling = amended.kind.in_(kinds) | ((entries.c.kind == "revealed") & may_tell)
    return or_(
        entries.c.kind.in_(kinds),
        entries.c.is_notable,
        entries.c.amends.is_not(None) & exists().where(amended.id == entries.c.amends, is_telling),
    )


async def last_action(
    database: Database, table_id: int, actor: int, skipped_kinds: Collection[str]
) -> int | None:
    """Return the id of the latest action that a member took in the game, if there is one."""
    personal = [each.value for each in Secrecy if is_personal(each)]
    query = select(entries.c.id).filter_by(table_id=table_id, actor=actor, amends=None)
    query = query.where(entries.c.kind.not_in(skipped_kinds), entries.c.secrecy.not_in(personal))
    async with database.reader.connect() as connection:
        found: int | None = await connection.scalar(
            query.order_by(entries.c.sequence.desc()).limit(1)
        )
    return found


async def count_entries(
    database: Database, table_id: int, actor: int, only: Only | None = None
) -> int:
    """Return how many of a table's entries one member made."""
    query = select(func.count()).where(entries.c.table_id == table_id, entries.c.actor == actor)
    async with database.reader.connect() as connection:
        return await connection.scalar(query.where(text(only)) if only else query) or 0


async def count_notes(database: Database, table_id: int, author: int) -> int:
    return await count_entries(database, table_id, author, Only.NOTES)


async def count_facts(
    database: Database, table_id: int, session: int | None
) -> AsyncIterator[tuple[RollFacts, int]]:
    """Yield the facts of a table's rolls, each with how many actions had those very facts."""
    query = select(entries.c.facts, func.count()).group_by(entries.c.facts)
    query = query.where(entries.c.table_id == table_id, entries.c.facts.is_not(None))
    if session:
        query = query.where(entries.c.session == session)
    async with database.reader.connect() as connection:
        rows = await connection.execute(query)
    async for data, times in database.pacer.paced(rows):
        for facts in load(list[RollFacts], data):
            yield facts, times

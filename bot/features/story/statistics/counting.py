"""Going through a journal for its statistics, from where the last count of it left off."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from cachetools import LRUCache

from bot.features.story.statistics.play import Statistics
from bot.store import journal
from bot.store.journal import Search
from bot.store.tables import Store

# The latest entries are counted anew each time, since their cards may still change.
UNSETTLED = 300


class _Count(NamedTuple):
    found: Statistics
    through: int
    # The table's sequence when it was made.
    as_of: int


@lru_cache(maxsize=1)
def _counts(_: Store) -> LRUCache[object, _Count]:
    return LRUCache(maxsize=256)


async def counted(store: Store, blank: Statistics, session: int | None) -> Statistics:
    table, viewer = blank.table, blank.viewer

    async def add(found: Statistics, **span: Any) -> Statistics:
        search = replace(Search(table.id, blank.character_id, session), **span)
        async for entry, story in journal.read(store.database, search):
            found.add(story, entry.id)
        return found

    through = table.sequence - UNSETTLED
    # An undo can move entries to another game session, so those are never taken as settled.
    if session or through < UNSETTLED:
        return await add(blank)
    key = table.id, viewer and viewer.id, table.is_gm(viewer), blank.character_id
    last = _counts(store).get(key)
    if (
        not last
        or await journal.earliest_touched(store.database, table.id, last.as_of) <= last.through
    ):
        last = _Count(blank, 0, 0)
    through = max(through, last.through)
    settled = await add(last.found.copy(table), after=last.through, before=through + 1)
    _counts(store)[key] = _Count(settled, through, table.sequence)
    return await add(settled.copy(table), after=through)

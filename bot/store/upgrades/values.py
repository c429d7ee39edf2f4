"""Upgrading from version 2 to 3, where library entries and macros are values and not lines.

A line that is in doubt is left as it is, which version 3 calls kept as typed.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic_core import to_jsonable_python

from bot.core.games import AnyGame, game_of
from bot.core.library import Definition, Library, Shelf
from bot.core.stored import Rules, adapter
from bot.reading.kept_entries import upgraded_entry
from bot.reading.saved_macros import upgrade_macro
from bot.reading.shelves import IN_ORDER, game_for_shelf
from bot.store.upgrades.sheets import Json

# By kind of event, the fields that hold an entry of the library or a list of them.
ENTRY_FIELDS = {
    "defined": ("definition", "was"),
    "undefined": ("definition",),
    "library-proposed": ("added", "replacing"),
}


class Upgrade:
    """Upgrades one table. A line comes out the same wherever it is, so that undos still match."""

    def __init__(self, rules: Rules, library: Library) -> None:
        self._rules = rules
        self._games: dict[Shelf, AnyGame] = {}
        self._upgraded = cache(self._upgraded_entry)
        settled: dict[str, Definition] = {}
        for shelf in IN_ORDER:
            self._games[shelf] = game_for_shelf(game_of(rules), settled, shelf)
            for slot, entry in library.items():
                if entry.shelf is shelf and not (own := self._upgraded(entry)).is_kept:
                    settled[slot] = own

    def _upgraded_entry(self, entry: Definition) -> Definition:
        return upgraded_entry(self._games[entry.shelf], entry) if entry.is_kept else entry

    def entry(self, stored: Any) -> Any:
        """Return the JSON of an entry, or of a list of them, upgraded."""
        if isinstance(stored, list):
            return [self.entry(each) for each in stored]
        if stored is None:
            return None
        entry = adapter(Definition).validate_python(stored, extra="forbid")
        return to_jsonable_python(self._upgraded(entry))

    def member(self, stored: Json) -> Json:
        """Return the JSON of a member, upgraded. No journal entry records a change to one."""
        macros = {
            name: upgrade_macro(name, each, self._rules) if isinstance(each, str) else each
            for name, each in stored.get("macros", {}).items()
        }
        return stored | {"macros": to_jsonable_python(macros)}

    def record(self, record: Json) -> None:
        """Upgrade a journal entry's event and changes, in place."""
        for field in ENTRY_FIELDS.get(record["kind"], ()):
            if field in record["event"]:
                record["event"][field] = self.entry(record["event"][field])
        for change in _changes(record):
            if change["key"][0] == "library":
                for side in "before", "after":
                    change[side] = self.entry(change[side])


def _changes(record: Json) -> Iterator[Json]:
    yield from record["changes"]
    if record["kind"] == "corrected":
        for revision in record["event"]["revisions"]:
            yield from revision.get("changes", ())

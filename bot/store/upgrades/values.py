"""From version 2 to 3: library entries and macros become values, wherever they are stored.

What version 2 stored is what version 3 calls kept as typed, so a line in doubt is left as it is.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic_core import to_jsonable_python

from bot.core.games import AnyGame, game_of
from bot.core.library import Definition, Library, Shelf
from bot.core.stored import Rules, adapter
from bot.reading.kept_entries import upgraded_entry
from bot.reading.macros import upgraded_macro
from bot.reading.shelves import IN_ORDER, game_for_shelf
from bot.store.upgrades.sheets import Json

# By kind of event, the fields that hold an entry of the library or a list of them.
ENTRY_FIELDS = {
    "defined": ("definition", "was"),
    "undefined": ("definition",),
    "library-proposed": ("added", "replacing"),
}


class Upgrade:
    """One table's. It makes the same of a line wherever it finds it, or an undo would not match."""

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

    def member(self, stored: Any, key: tuple[str, ...] = ()) -> Any:
        """Return the JSON of a member, or of the part of one that `key` leads to, upgraded."""
        if not key and stored:
            macros = stored.get("macros", {})
            return stored | {
                "macros": {n: self.member(m, ("macros", n)) for n, m in macros.items()}
            }
        if len(key) == 2 and key[0] == "macros" and isinstance(stored, str):
            return to_jsonable_python(upgraded_macro(key[1], stored, self._rules))
        return stored

    def record(self, record: Json) -> None:
        """Upgrade a journal entry's event and changes, in place."""
        for field in ENTRY_FIELDS.get(record["kind"], ()):
            if field in record["event"]:
                record["event"][field] = self.entry(record["event"][field])
        for change in _changes(record):
            part, key = change["key"][0], change["key"][2:]
            for side in "before", "after":
                if part == "library":
                    change[side] = self.entry(change[side])
                elif part == "members":
                    change[side] = self.member(change[side], tuple(key))


def _changes(record: Json) -> Iterator[Json]:
    yield from record["changes"]
    if record["kind"] == "corrected":
        for revision in record["event"]["revisions"]:
            yield from revision.get("changes", ())

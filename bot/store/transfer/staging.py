"""An imported journal in a scratch file, between the process that checks it and the database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pydantic_core import from_json, to_json

from bot.core.changes import Change
from bot.core.journal import Story
from bot.store.rows import Changes, Values, entry_values, load

_SCHEMA = "CREATE TABLE IF NOT EXISTS staged (sequence INTEGER PRIMARY KEY, changes, rest)"
_PIECE_ENTRIES, _PIECE_BYTES = 400, 1 << 20


class Staging:
    def __init__(self, file: sqlite3.Connection) -> None:
        self._file = file

    def add(self, table_id: int, story: Story) -> None:
        for entry in story.entries:
            row, action = entry_values(table_id, entry, None), story.actions.get(entry.id)
            row["is_waiting"] = entry is story.entries[0] and bool(story.pending)
            whole = (entry, *action.amendments) if action else ()
            subjects = {who.id for each in whole for who in each.event.history_characters}
            values = entry.sequence, row.pop("changes"), to_json([row, subjects])
            self._file.execute("INSERT INTO staged VALUES (?, ?, ?)", values)

    def changes(self) -> Iterator[tuple[int, tuple[Change, ...]]]:
        """What each entry changed, with its sequence, newest first."""
        query = "SELECT sequence, changes FROM staged WHERE changes != '[]' ORDER BY sequence DESC"
        return ((at, load(Changes, changes)) for at, changes in self._file.execute(query))

    def pieces(self) -> Iterator[tuple[list[Values], list[Values]]]:
        """The rows of `entries` and of `subjects`, as many as suit one short transaction."""
        entries, subjects, size = [], [], 0
        for sequence, changes, rest in self._file.execute("SELECT * FROM staged ORDER BY sequence"):
            row, characters = from_json(rest)
            entries.append(row | {"changes": changes})
            place = {"table_id": row["table_id"], "sequence": sequence}
            subjects += [place | {"character_id": each} for each in characters]
            size += len(changes) + len(rest)
            if len(entries) >= _PIECE_ENTRIES or size >= _PIECE_BYTES:
                yield entries, subjects
                entries, subjects, size = [], [], 0
        yield entries, subjects


@contextmanager
def staged_in(path: Path) -> Iterator[Staging]:
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("PRAGMA synchronous=OFF")
        file.execute(_SCHEMA)
        yield Staging(file)

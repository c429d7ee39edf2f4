"""Checking each state that an imported table has been in, since an undo could bring it back."""

import sqlite3
from dataclasses import replace

from pydantic_core import to_json

from bot.core.changes import Change
from bot.core.journal import Story
from bot.core.library import Definition
from bot.core.replay import rewind
from bot.core.stored import adapter
from bot.core.table import Character, Table
from bot.features.data.campaigns import audit
from bot.features.data.campaigns.campaign_file import blame_line
from bot.store.rows import Changes, load


class Past:
    """Collects the changes of a journal's cards, and then takes them back one entry at a time."""

    def __init__(self, table: Table) -> None:
        self._table = table
        bare = replace(table, members={}, last_rolls={}, library={})
        self._document = adapter(Table).dump_python(bare, mode="json")
        # With no name, SQLite uses a temporary file, so a long journal need not fit in memory.
        self._scratch = sqlite3.connect("")
        self._scratch.execute("CREATE TABLE past (sequence INTEGER PRIMARY KEY, changes)")

    def close(self) -> None:
        self._scratch.close()

    def add(self, story: Story) -> None:
        for entry in story.entries:
            if entry.changes:
                row = entry.sequence, to_json(entry.changes)
                self._scratch.execute("INSERT INTO past VALUES (?, ?)", row)

    def check(self) -> None:
        """Check the table as it was before each entry, newest first."""
        for sequence, data in self._scratch.execute("SELECT * FROM past ORDER BY sequence DESC"):
            with blame_line(sequence, "campaign-entry"):
                self._step_back(load(Changes, data))

    def _step_back(self, changes: Changes) -> None:
        """Take back one entry. Only what it changed is parsed and checked again."""
        # By the id of each character that changed, whether it was in more than its pools.
        is_edited: dict[int, bool] = {}
        affects_table = False
        for change in changes:
            if change.key[0] == "library":
                self._check_library_change(change)
                continue
            audit.check_values({change.key[-1]: change.before})
            rewind(self._document, [change])
            id_ = change.character_id
            if id_ is not None:
                is_edited[id_] = is_edited.get(id_) or not change.pool
            # A character that comes or goes changes the table too.
            affects_table |= id_ is None or len(change.key) == 2

        characters = dict(self._table.characters)
        if affects_table:
            self._table = adapter(Table).validate_python(self._document | {"characters": {}})
        for id_, edited in is_edited.items():
            characters.pop(id_, None)
            if document := self._document["characters"].get(str(id_)):
                characters[id_] = self._checked_character(document, edited)
        self._table = replace(self._table, characters=characters)
        if affects_table:
            audit.check_table(self._table)

    def _checked_character(self, document: object, is_edited: bool) -> Character:
        character: Character = adapter(Character).validate_python(document)
        for gauge in map(character.sheet.gauge, character.sheet.pool_specs):
            audit.require(gauge.left == gauge.clamp(gauge.left))
        if is_edited:
            audit.check_character(self._table, character)
        return character

    def _check_library_change(self, change: Change) -> None:
        """Check both versions of a library entry. An undo checks the library as a whole."""
        _, slot = change.key
        for version in filter(None, (change.before, change.after)):
            definition = adapter(Definition).validate_python(version, extra="forbid")
            audit.check_definition(self._table, slot, definition)

"""The statements that a batch ends with: one for each kind of row that changed."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import Any

from sqlalchemy import Dialect, Update, bindparam, delete, insert, update
from sqlalchemy import Table as SqlTable
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.journal import Location, Spot, Story
from bot.core.table import Table
from bot.store.rows import IN_OTHER_COLUMNS, Values, dump, entry_values
from bot.store.schema import channels, characters, definitions, entries, members, subjects, tables


def _keyed(table: SqlTable) -> list[Any]:
    return [column == bindparam(f"its_{column.name}") for column in table.primary_key]


def _setting(table: SqlTable, *columns: str) -> Update:
    return update(table).where(*_keyed(table)).values({c: bindparam(c) for c in columns})


_head = attrgetter(*(each.name for each in fields(Table) if each.name not in IN_OTHER_COLUMNS))

_ITS_ID = entries.c.id == bindparam("its_id")
_SINCE = entries.c.table_id == bindparam("its_table"), entries.c.sequence >= bindparam("since")


def _locating(prefix: str) -> Update:
    place: dict[str, Any] = {f"{prefix}{name}_id": bindparam(name) for name in Location._fields}
    return update(entries).where(_ITS_ID).values(place)


# In the order in which they must run.
_STATEMENTS = {
    "add table": insert(tables),
    "set table": _setting(tables, "data"),
    "set sequence": _setting(tables, "sequence"),
    "drop channel": delete(channels).where(*_keyed(channels)),
    "add channel": insert(channels),
    "drop member": delete(members).where(*_keyed(members)),
    "add member": insert(members),
    "set member": _setting(members, "data"),
    "drop character": delete(characters).where(*_keyed(characters)),
    "add character": insert(characters),
    "set character": _setting(characters, "data"),
    "drop definition": delete(definitions).where(*_keyed(definitions)),
    "add definition": insert(definitions),
    "set definition": _setting(definitions, "data"),
    "set last roll": _setting(characters, "last_roll"),
    "add entry": insert(entries),
    "add subject": insert(subjects),
    "set waiting": update(entries).where(_ITS_ID).values(is_waiting=bindparam("is_waiting")),
    "set session": update(entries).where(*_SINCE).values(session=bindparam("session")),
    "set location": _locating(""),
    "set board": _locating("board_"),
}


class Writes:
    def __init__(self) -> None:
        self._rows: dict[str, list[Values]] = {name: [] for name in _STATEMENTS}
        self._entries: list[tuple[int, Story | None, Story, int | None]] = []

    def add_entry(self, table_id: int, before: Story | None, after: Story, key: int | None) -> None:
        """The last entry of a card's thread, and what the journal is searched by."""
        self._entries.append((table_id, before, after, key))

    def _add_entry_rows(
        self, table_id: int, before: Story | None, after: Story, key: int | None
    ) -> None:
        entry = after.entries[-1]
        values = entry_values(table_id, entry, key)
        action = after.action(entry.id)
        # An action is listed under each character that it has ever had.
        listed = {
            who.id
            for earlier in (action.entry, *action.amendments)
            if earlier is not entry
            for who in earlier.event.history_characters
        }
        is_waiting, was_waiting = bool(after.pending), bool(before and before.pending)
        self._rows["add entry"].append(values)
        self._rows["add subject"] += [
            {"table_id": table_id, "character_id": character, "sequence": action.entry.sequence}
            for character in {who.id for who in entry.event.history_characters} - listed
        ]
        if is_waiting != was_waiting:
            self._rows["set waiting"].append({"its_id": after.root.id, "is_waiting": is_waiting})

    def add_session(self, table: Table, since: int) -> None:
        """When a game session's start is undone or redone, all that followed it changes session."""
        row = {"its_table": table.id, "since": since, "session": table.session}
        self._rows["set session"].append(row)

    def add_locations(self, locations: Mapping[Spot, Location]) -> None:
        for (card, which), location in locations.items():
            self._rows[f"set {which}"].append({"its_id": card, **location._asdict()})

    def add_table(self, before: Table | None, after: Table) -> None:
        """Whatever makes the rows of `before` those of `after`."""
        if before is None:
            row = {"id": after.id, "guild_id": after.guild_id, "sequence": after.sequence}
            self._rows["add table"].append(row | {"data": dump(after)})
            before = Table(id=after.id, guild_id=after.guild_id, name="", rules=after.rules)
        else:
            self._rows["set sequence"].append({"its_id": after.id, "sequence": after.sequence})
            if _head(after) != _head(before):
                self._rows["set table"].append({"its_id": after.id, "data": dump(after)})
        if before.channels is not after.channels:
            old, new = set(before.channels), set(after.channels)
            self._rows["drop channel"] += [{"its_id": channel} for channel in old - new]
            self._rows["add channel"] += [{"id": c, "table_id": after.id} for c in new - old]
        self._add_parts("member", "user_id", after.id, before.members, after.members)
        self._add_parts("character", "id", after.id, before.characters, after.characters)
        self._add_parts("definition", "slot", after.id, before.library, after.library)
        if before.last_rolls is not after.last_rolls:
            self._rows["set last roll"] += [
                {"its_table_id": after.id, "its_id": id_, "last_roll": after.last_rolls.get(id_)}
                for id_ in {id_ for id_, _ in after.last_rolls.items() ^ before.last_rolls.items()}
            ]

    def _add_parts(
        self,
        part: str,
        column: str,
        table_id: int,
        before: Mapping[Any, object],
        after: Mapping[Any, object],
    ) -> None:
        if before is after:
            return
        for key in before.keys() - after.keys():
            self._rows[f"drop {part}"].append({"its_table_id": table_id, f"its_{column}": key})
        for key, value in after.items():
            if key not in before:
                row = {"table_id": table_id, column: key}
                self._rows[f"add {part}"].append(row | {"data": dump(value)})
            elif value is not before[key]:
                row = {"its_table_id": table_id, f"its_{column}": key}
                self._rows[f"set {part}"].append(row | {"data": dump(value)})

    async def run(self, connection: AsyncConnection) -> None:
        for each in self._entries:
            self._add_entry_rows(*each)
        for name, rows in self._rows.items():
            await write_rows(connection, name, rows)


async def write_rows(connection: AsyncConnection, name: str, rows: Sequence[Values]) -> None:
    if rows:
        sql, in_order = _compiled(name, connection.dialect, (*rows[0],))
        await connection.exec_driver_sql(sql, [*map(in_order, rows)])


@lru_cache(maxsize=128)
def _compiled(name: str, dialect: Dialect, keys: tuple[str, ...]) -> tuple[str, Any]:
    """Left to bind each row by name, SQLAlchemy takes longer than SQLite does to write it."""
    compiled = _STATEMENTS[name].compile(dialect=dialect, column_keys=keys)
    names = compiled.positiontup or []
    return str(compiled), itemgetter(*names) if names[1:] else lambda row: (row[names[0]],)

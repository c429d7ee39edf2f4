"""The statements that a transaction ends with: one `executemany` for each kind of change."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from pydantic_core import to_json
from sqlalchemy import Dialect, bindparam
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.journal import Action, Entry, Location, Spot, Story
from bot.core.roll_facts import roll_facts
from bot.core.table import Table
from bot.store.rows import STORED_APART, Values, dump, entry_values
from bot.store.schema import metadata

_own_fields = attrgetter(*(each.name for each in fields(Table) if each.name not in STORED_APART))


class _Statement(NamedTuple):
    """An insert if it has no `where`, a delete if it has no `columns`, and otherwise an update."""

    sql_table: str
    columns: tuple[str, ...]
    where: tuple[str, ...]

    def turn(self) -> tuple[bool, bool, bool]:
        """Return a sort key: deletes, then inserts, then updates, each starting with `tables`."""
        is_update = bool(self.columns and self.where)
        return bool(self.columns), is_update, self.sql_table != "tables"


class Writes:
    """Collects the rows to change, and then writes them all."""

    def __init__(self) -> None:
        self._rows: dict[_Statement, list[Values]] = defaultdict(list)

    def insert(self, sql_table: str, values: Values) -> None:
        self.update(sql_table, values, where={})

    def delete(self, sql_table: str, where: Values) -> None:
        self.update(sql_table, {}, where)

    def update(self, sql_table: str, values: Values, where: Values) -> None:
        self._rows[_Statement(sql_table, tuple(values), tuple(where))].append(values | where)

    async def run(self, connection: AsyncConnection) -> None:
        # Through the driver, each statement takes one trip to SQLite's thread instead of three.
        driver: Any = (await connection.get_raw_connection()).driver_connection
        for statement in sorted(self._rows, key=_Statement.turn):
            sql, parameters_of = _compile(statement, connection.dialect)
            await driver.executemany(sql, list(map(parameters_of, self._rows[statement])))

    def add_story(self, table: Table, story: Story, key: int | None = None) -> None:
        """Add a new card. `key` is the id of the interaction that made it, if it has one entry."""
        for entry in story.entries:
            self._insert_entry(table, story, entry, key)

    def add_latest_entry(self, table: Table, story: Story, key: int | None) -> None:
        """Add the last entry of a card, and bring up to date the card's earlier rows."""
        entry = story.entries[-1]
        self._insert_entry(table, story, entry, key)
        if entry.card is None:
            return
        self.update("entries", {"is_waiting": bool(story.pending)}, {"id": entry.card})
        for action in _actions_affected_by(entry, story):
            self.update("entries", {"facts": dump_facts(table, story, action)}, {"id": action.id})

    def _insert_entry(self, table: Table, story: Story, entry: Entry, key: int | None) -> None:
        action = story.action(entry.id)
        row = entry_values(entry)
        row["table_id"] = table.id
        row["interaction_id"] = key
        row["is_waiting"] = entry.card is None and bool(story.pending)
        row["is_notable"] = entry.event.is_notable
        row["facts"] = dump_facts(table, story, action) if entry.amends is None else None
        self.insert("entries", row)

        # An action is in the history of each character that it has ever had.
        newly_listed = {who.id for who in entry.event.history_characters}
        for earlier in (action.entry, *action.amendments):
            if earlier is entry:
                break
            newly_listed -= {who.id for who in earlier.event.history_characters}
        for id_ in newly_listed:
            subject = {"table_id": table.id, "character_id": id_, "sequence": action.entry.sequence}
            self.insert("subjects", subject)

    def add_locations(self, locations: Mapping[Spot, Location]) -> None:
        """Add which messages show some cards."""
        for (card, which), (channel, message) in locations.items():
            prefix = "board_" if which == "board" else ""
            values = {f"{prefix}channel_id": channel, f"{prefix}message_id": message}
            self.update("entries", values, {"id": card})

    def add_table(self, before: Table | None, after: Table) -> None:
        """Add whatever turns the rows of `before` into those of `after`. None is a new table."""
        values: Values = {"sequence": after.sequence}
        if before is None or _own_fields(before) != _own_fields(after):
            values |= {"guild_id": after.guild_id, "data": dump(after)}
            values |= {"updates": after.updates, "alarm": after.alarm}
        if before is None:
            self.insert("tables", values | {"id": after.id})
            before = emptied(after)
        else:
            self.update("tables", values, {"id": after.id})

        owner = {"table_id": after.id}
        if before.channels is not after.channels:
            for channel in before.channels:
                self.delete("channels", owner | {"id": channel})
            for channel in after.channels:
                self.insert("channels", owner | {"id": channel})
        self._add_parts("members", "user_id", owner, before.members, after.members)
        self._add_parts("characters", "id", owner, before.characters, after.characters)
        self._add_parts("definitions", "slot", owner, before.library, after.library)
        for id_ in dict(before.last_rolls.items() ^ after.last_rolls.items()):
            self.update("characters", {"last_roll": after.last_rolls.get(id_)}, owner | {"id": id_})

    def _add_parts(
        self,
        sql_table: str,
        key_column: str,
        owner: Values,
        before: Mapping[Any, object],
        after: Mapping[Any, object],
    ) -> None:
        """Add the changes to one of a table's mappings, which has a row for each value."""
        if before is after:
            return
        for key in before.keys() - after.keys():
            self.delete(sql_table, owner | {key_column: key})
        for key, value in after.items():
            if key not in before:
                self.insert(sql_table, owner | {key_column: key, "data": dump(value)})
            elif value is not before[key]:
                self.update(sql_table, {"data": dump(value)}, owner | {key_column: key})


def emptied(table: Table) -> Table:
    """Return the table with no server, name, channel, member or anything else of its own."""
    return Table(id=table.id, guild_id=0, name="", rules=table.rules, sequence=table.sequence)


def dump_facts(table: Table, story: Story, action: Action) -> str | None:
    """Return the `facts` column of the entry that began an action."""
    facts = roll_facts(table, story, action)
    return to_json(facts).decode() if facts else None


def _actions_affected_by(entry: Entry, story: Story) -> list[Action]:
    """Return the actions, among those with a row of their own, whose facts an entry may change."""
    stored = {each.id: story.actions[each.id] for each in story.entries if each.amends is None}
    own = stored.get(entry.amends or entry.id)
    # An answer changes no other, except that in a private thread it lets its author see them all.
    if own and own.parent and not story.entries[0].is_aside:
        return [own]
    return list(stored.values())


@lru_cache(maxsize=128)
def _compile(statement: _Statement, dialect: Dialect) -> tuple[str, Callable[[Values], Any]]:
    """Return a statement's SQL, and a function that puts a row's values in the order it takes.

    Left to bind each row by name, SQLAlchemy takes longer than SQLite does to write it.
    """
    sql_table = metadata.tables[statement.sql_table]
    values: Values = {name: bindparam(name) for name in statement.columns}
    where = [sql_table.c[name] == bindparam(name) for name in statement.where]
    if not where:
        compiled = sql_table.insert().values(values).compile(dialect=dialect)
    elif values:
        compiled = sql_table.update().where(*where).values(values).compile(dialect=dialect)
    else:
        compiled = sql_table.delete().where(*where).compile(dialect=dialect)
    return str(compiled), itemgetter(*compiled.positiontup or ())

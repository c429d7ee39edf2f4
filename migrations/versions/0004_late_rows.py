"""Upgrades the rows that 0.1.0 wrote after 0.2.0 had migrated the database under it.

A row that is damaged stays as it is, so that it keeps no other table from being played. The doctor
reports it.
"""

from collections import defaultdict
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op
from pydantic_core import from_json, to_json

from bot.core.stored import adapter
from bot.core.table import Table
from bot.store.upgrades.entries import is_version_1, to_version_2
from bot.store.upgrades.sheets import Json, table_to_version_2

revision = "0004"
down_revision = "0003"

_CARDS_AT_ONCE = 500
_JSON_COLUMNS = ("event", "changes", "dice", "children")
# What reading JSON of an unexpected shape raises.
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, StopIteration)


def upgrade() -> None:
    connection, schema = op.get_bind(), sa.MetaData()
    schema.reflect(connection)
    for head in connection.execute(schema.tables["tables"].select()).all():
        with suppress(*_DAMAGE):
            table = _upgrade_table(connection, schema, head)
            _upgrade_journal(connection, schema.tables["entries"], table)


def _upgrade_table(connection: sa.Connection, schema: sa.MetaData, head: sa.Row[Any]) -> Table:
    """Upgrade a table's own row and its characters, and return the table."""
    tables, characters = schema.tables["tables"], schema.tables["characters"]
    its = characters.c.table_id == head.id
    rows = connection.execute(characters.select().where(its))
    cast = {row.id: from_json(row.data) for row in rows}
    stored = from_json(head.data)

    # Version 1 had one fight, and no scenes.
    has_old_head = "fights" not in stored
    fight = stored.get("fight") if has_old_head else stored["fights"].get("0")
    old_cast = {id_: each for id_, each in cast.items() if "scenes" not in each}
    upgraded = table_to_version_2(stored | {"fight": fight, "characters": old_cast})

    for id_, character in upgraded.pop("characters").items():
        cast[id_] = character
        one = characters.update().where(its, characters.c.id == id_)
        connection.execute(one.values(data=to_json(character).decode()))
    if has_old_head:
        stored = upgraded
        one = tables.update().where(tables.c.id == head.id)
        connection.execute(one.values(data=to_json(stored).decode()))
    table: Table = adapter(Table).validate_python(stored | {"characters": cast})
    return table


def _upgrade_journal(connection: sa.Connection, entries: sa.Table, table: Table) -> None:
    # Version 1 left the later columns at their defaults.
    may_be_old = sa.select(sa.func.coalesce(entries.c.card, entries.c.id)).where(
        entries.c.table_id == table.id,
        entries.c.place == 0,
        entries.c.dice == "[]",
        entries.c.children == "[]",
    )
    card_ids = connection.scalars(may_be_old.distinct()).all()
    for start in range(0, len(card_ids), _CARDS_AT_ONCE):
        some = card_ids[start : start + _CARDS_AT_ONCE]
        query = entries.select().where(entries.c.id.in_(some) | entries.c.card.in_(some))
        cards = defaultdict(list)
        for row in connection.execute(query.order_by(entries.c.sequence)).mappings():
            cards[row["card"] or row["id"]].append(dict(row))
        for rows in cards.values():
            with suppress(*_DAMAGE):
                _upgrade_card(connection, entries, rows, table)


def _upgrade_card(
    connection: sa.Connection, entries: sa.Table, rows: list[Json], table: Table
) -> None:
    records = [row | {name: from_json(row[name]) for name in _JSON_COLUMNS} for row in rows]
    old = [record for record in records if is_version_1(record, table)]
    if not old:
        return
    to_version_2(records, table, only={record["id"] for record in old})
    for record in old:
        values: Json = {name: to_json(record[name]).decode() for name in _JSON_COLUMNS}
        values["kind"] = record["kind"]
        if record["kind"] == "fight-entered" and record["event"]["begins"]:
            # The one message that a fight's first entry remembered was its board.
            for name in ("channel_id", "message_id"):
                values[f"board_{name}"], values[name] = record[name], None
        connection.execute(entries.update().where(entries.c.id == record["id"]).values(values))

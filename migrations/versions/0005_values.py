"""Library entries and macros become values: in each table, and the entries in its journal.

A row that is damaged stays as it is, so that it keeps no other table from being played. The doctor
reports it.
"""

from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op
from pydantic_core import from_json, to_json

from bot.core.library import Definition
from bot.core.stored import Rules, adapter
from bot.store.upgrades.values import ENTRY_FIELDS, Upgrade

revision = "0005"
down_revision = "0004"

_JSON_COLUMNS = ("event", "changes")
# What reading JSON of an unexpected shape raises.
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


def upgrade() -> None:
    connection, schema = op.get_bind(), sa.MetaData()
    schema.reflect(connection)
    for head in connection.execute(schema.tables["tables"].select()).all():
        with suppress(*_DAMAGE):
            values = _upgrade_table(connection, schema, head)
            _upgrade_journal(connection, schema.tables["entries"], head.id, values)


def _upgrade_table(connection: sa.Connection, schema: sa.MetaData, head: sa.Row[Any]) -> Upgrade:
    definitions, members = schema.tables["definitions"], schema.tables["members"]
    library = {}
    for row in connection.execute(definitions.select().where(definitions.c.table_id == head.id)):
        with suppress(*_DAMAGE):
            library[row.slot] = adapter(Definition).validate_json(row.data)
    values = Upgrade(adapter(Rules).validate_python(from_json(head.data)["rules"]), library)

    for table, column, step in (
        (definitions, "slot", values.entry),
        (members, "user_id", values.member),
    ):
        its = table.c.table_id == head.id
        for row in connection.execute(sa.select(table.c[column], table.c.data).where(its)).all():
            with suppress(*_DAMAGE):
                data = to_json(step(from_json(row.data))).decode()
                if data != row.data:
                    one = table.update().where(its, table.c[column] == row[0])
                    connection.execute(one.values(data=data))
    return values


def _upgrade_journal(
    connection: sa.Connection, entries: sa.Table, table_id: int, values: Upgrade
) -> None:
    may_hold_one = sa.or_(
        entries.c.kind.in_([*ENTRY_FIELDS, "corrected"]),
        entries.c.changes.contains('["library",'),
    )
    wanted = sa.select(entries.c.id).where(entries.c.table_id == table_id, may_hold_one)
    # One at a time, since one import's entry can take many megabytes.
    for id_ in connection.scalars(wanted).all():
        row = connection.execute(entries.select().where(entries.c.id == id_)).one()
        with suppress(*_DAMAGE):
            record = {"kind": row.kind, **{n: from_json(getattr(row, n)) for n in _JSON_COLUMNS}}
            values.record(record)
            new = {name: to_json(record[name]).decode() for name in _JSON_COLUMNS}
            if any(text != getattr(row, name) for name, text in new.items()):
                connection.execute(entries.update().where(entries.c.id == id_).values(new))

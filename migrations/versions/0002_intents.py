"""Each entry gets its dice, its children and a board, and all JSON goes to version 2."""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op
from pydantic_core import from_json, to_json

from bot.core.stored import adapter
from bot.core.table import Table
from bot.store.upgrades.entries import to_version_2
from bot.store.upgrades.sheets import table_to_version_2

revision = "0002"
down_revision = "0001"

_CARDS_AT_ONCE = 500
_OLD, _NEW = ("event", "changes"), ("dice", "children")


def upgrade() -> None:
    for name in _NEW:
        op.add_column("entries", sa.Column(name, sa.Text, nullable=False, server_default="[]"))
    for name in ("board_channel_id", "board_message_id"):
        op.add_column("entries", sa.Column(name, sa.BigInteger))
    # The one message that a fight's first entry remembered was its board.
    op.execute(
        "UPDATE entries SET board_channel_id = channel_id, board_message_id = message_id,"
        " channel_id = NULL, message_id = NULL"
        " WHERE kind = 'fight-entered' AND event LIKE '%\"begins\"_true%'"
    )
    connection, schema = op.get_bind(), sa.MetaData()
    schema.reflect(connection)
    tables, entries, characters = (schema.tables[n] for n in ("tables", "entries", "characters"))
    saving = entries.update().where(entries.c.id == sa.bindparam("its_id"))
    for head in connection.execute(tables.select()).all():
        table = _upgrade_table(connection, tables, characters, head)
        roots = sa.select(entries.c.id).where(
            entries.c.table_id == head.id, entries.c.card.is_(None)
        )
        ids = connection.scalars(roots).all()
        for some in (ids[at : at + _CARDS_AT_ONCE] for at in range(0, len(ids), _CARDS_AT_ONCE)):
            its = entries.select().where(entries.c.id.in_(some) | entries.c.card.in_(some))
            cards = defaultdict(list)
            for row in connection.execute(its.order_by(entries.c.sequence)).mappings():
                cards[row["card"] or row["id"]].append(
                    {**row, **{n: from_json(row[n]) for n in _OLD}}
                )
            for records in cards.values():
                to_version_2(records, table)
            values = [
                {"its_id": r["id"], "kind": r["kind"]}
                | {n: to_json(r[n]).decode() for n in _OLD + _NEW}
                for records in cards.values()
                for r in records
            ]
            connection.execute(saving, values)


def _upgrade_table(
    connection: sa.Connection, tables: sa.Table, characters: sa.Table, head: sa.Row[Any]
) -> Table:
    its = characters.c.table_id == head.id
    cast = {
        row.id: from_json(row.data) for row in connection.execute(characters.select().where(its))
    }
    document = table_to_version_2(from_json(head.data) | {"characters": cast})
    for id_, character in document["characters"].items():
        data = to_json(character).decode()
        connection.execute(characters.update().where(its, characters.c.id == id_).values(data=data))
    data = to_json({name: each for name, each in document.items() if name != "characters"}).decode()
    connection.execute(tables.update().where(tables.c.id == head.id).values(data=data))
    table: Table = adapter(Table).validate_python(document)
    return table

"""Each action with dice gets the facts that the statistics add up, and notable entries a flag.

A card that is damaged gets neither, so that it keeps no other from being played. The doctor
reports it.
"""

from collections import defaultdict
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from bot.core.table import Table
from bot.gateway.tree import import_features
from bot.store.reading import TableRows
from bot.store.rows import SELECT_ENTRIES, Rows, parse_story
from bot.store.schema import entries, members, tables
from bot.store.writing import dump_facts
from mechanics.refusal import Refusal

revision = "0006"
down_revision = "0005"

_CARDS_AT_ONCE = 500
# What reading JSON of an unexpected shape raises, or dice that are no notation.
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, Refusal)


def upgrade() -> None:
    op.add_column("entries", sa.Column("facts", sa.Text))
    flag = sa.Column("is_notable", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("entries", flag)
    connection = op.get_bind()
    for head in connection.execute(sa.select(*tables.c["id", "sequence", "data"])).all():
        import_features()
        people = sa.select(*members.c["user_id", "data"]).filter_by(table_id=head.id)
        with suppress(*_DAMAGE):
            # Who sees an action depends on the members alone.
            table = TableRows(head, list(connection.execute(people)), [], []).parse()
            _fill_journal(connection, table)


def _fill_journal(connection: sa.Connection, table: Table) -> None:
    saving = entries.update().where(entries.c.id == sa.bindparam("its_id"))
    roots = sa.select(entries.c.id).filter_by(table_id=table.id, card=None)
    card_ids = connection.scalars(roots).all()
    for start in range(0, len(card_ids), _CARDS_AT_ONCE):
        some = card_ids[start : start + _CARDS_AT_ONCE]
        query = SELECT_ENTRIES.where(entries.c.id.in_(some) | entries.c.card.in_(some))
        cards: dict[int, Rows] = defaultdict(list)
        for row in connection.execute(query.order_by(entries.c.sequence)):
            cards[row.card or row.id].append(row)

        values = []
        flags = []
        for rows in cards.values():
            with suppress(*_DAMAGE):
                story = parse_story(rows)
                notable = [entry.id for entry in story.entries if entry.event.is_notable]
                flags += [{"its_id": id_, "is_notable": True} for id_ in notable]
                actions = [story.actions[row.id] for row in rows if row.amends is None]
                values += [{"its_id": a.id, "facts": dump_facts(table, story, a)} for a in actions]
        if values:
            connection.execute(saving, values)
        if flags:
            connection.execute(saving, flags)

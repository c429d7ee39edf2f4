"""Each table's library, an index of its notes, and where each entry was made."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "definitions",
        sa.Column("table_id", sa.BigInteger, owner, primary_key=True, nullable=False),
        sa.Column("slot", sa.Text, primary_key=True),
        sa.Column("data", sa.Text, nullable=False),
    )
    is_note, columns = sa.text("kind = 'noted'"), ["table_id", "sequence"]
    op.create_index(
        "ix_entries_notes", "entries", columns, sqlite_where=is_note, postgresql_where=is_note
    )
    op.add_column("entries", sa.Column("place", sa.BigInteger, nullable=False, server_default="0"))
    is_aside = sa.Column("is_aside", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("entries", is_aside)

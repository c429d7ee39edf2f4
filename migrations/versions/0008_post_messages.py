"""Posts that appear under a character's name get a table of the messages that hold them."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "post_messages",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("table_id", sa.BigInteger, owner, nullable=False),
        sa.Column("entry_id", sa.BigInteger, nullable=False),
        sa.Column("role", sa.Text, nullable=False),
    )
    op.create_index("ix_post_messages_entry", "post_messages", ["table_id", "entry_id"])
    where = sa.text("role IN ('unfinished', 'unsent')")
    op.create_index(
        "ix_post_messages_unfinished",
        "post_messages",
        ["id"],
        sqlite_where=where,
        postgresql_where=where,
    )

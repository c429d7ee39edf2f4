"""Tables keep the pictures that are uploaded to them."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "pictures",
        sa.Column("table_id", sa.BigInteger, owner, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True, index=True),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("unwanted_since", sa.BigInteger),
        sa.Column("url", sa.Text),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )

"""Tables get an alarm and a count of their updates, and people may turn off direct messages."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("tables", sa.Column("updates", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("alarm", sa.BigInteger))
    is_set = sa.text("alarm IS NOT NULL")
    op.create_index(
        "ix_tables_alarm", "tables", ["alarm"], sqlite_where=is_set, postgresql_where=is_set
    )
    op.create_table(
        "quiet_users", sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False)
    )

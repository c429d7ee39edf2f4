"""The database's tables. Each `data` column is the JSON of a dataclass of `bot.core`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData()

# A query must say it word for word as its partial index does, or SQLite will not use that.
IS_WAITING = "is_waiting"
IS_NOTE = "kind = 'noted'"
IS_UNFINISHED = "role IN ('unfinished', 'unsent')"

# The `kind` of the entries that have rows in `post_messages`.
POST_KIND = "spoken"

# The largest number that a `sequence` column holds.
LAST_SEQUENCE = 2**31 - 1


def _table_id(*, primary_key: bool) -> Column[int]:
    owner = ForeignKey("tables.id", ondelete="CASCADE")
    return Column("table_id", BigInteger, owner, primary_key=primary_key, nullable=False)


def _partial_index(name: str, where: str, *columns: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


tables = Table(
    "tables",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False, index=True),
    # Its sum with `updates` grows with every write, which is how a cached table is known current.
    Column("sequence", Integer, nullable=False),
    Column("data", Text, nullable=False),
    Column("updates", BigInteger, nullable=False, server_default="0"),
    Column("alarm", BigInteger),
    _partial_index("ix_tables_alarm", "alarm IS NOT NULL", "alarm"),
)

channels = Table(
    "channels",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _table_id(primary_key=False),
    Index("ix_channels_table_id", "table_id"),
)

members = Table(
    "members",
    metadata,
    _table_id(primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("data", Text, nullable=False),
)

characters = Table(
    "characters",
    metadata,
    _table_id(primary_key=True),
    Column("id", BigInteger, primary_key=True),
    Column("last_roll", BigInteger),
    Column("data", Text, nullable=False),
)

definitions = Table(
    "definitions",
    metadata,
    _table_id(primary_key=True),
    Column("slot", Text, primary_key=True),
    Column("data", Text, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    _table_id(primary_key=True),
    Column("sequence", Integer, primary_key=True),
    Column("id", BigInteger, nullable=False, unique=True),
    # The interaction that made it: one that comes again finds it instead of rolling again.
    Column("interaction_id", BigInteger, unique=True),
    Column("session", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("actor", BigInteger, nullable=False),
    Column("secrecy", Text, nullable=False),
    Column("card", BigInteger),
    Column("amends", BigInteger),
    Column("kind", Text, nullable=False),
    Column("event", Text, nullable=False),
    Column("changes", Text, nullable=False),
    Column("dice", Text, nullable=False, server_default="[]"),
    Column("children", Text, nullable=False, server_default="[]"),
    Column("place", BigInteger, nullable=False, server_default="0"),
    Column("is_aside", Boolean, nullable=False, server_default=false()),
    # Whether its card is waiting for somebody, and the message that shows that card.
    Column("is_waiting", Boolean, nullable=False),
    Column("channel_id", BigInteger),
    Column("message_id", BigInteger),
    Column("board_channel_id", BigInteger),
    Column("board_message_id", BigInteger),
    # On the entry that began an action with dice: the JSON of its `RollFacts`, as they now stand.
    Column("facts", Text),
    # Its event's `is_notable`, which spares a recap decoding every roll and attack.
    Column("is_notable", Boolean, nullable=False, server_default=false()),
    Index("ix_entries_session", "table_id", "session", "sequence"),
    _partial_index("ix_entries_card", "card IS NOT NULL", "card"),
    _partial_index("ix_entries_waiting", IS_WAITING, "table_id", "sequence"),
    _partial_index("ix_entries_notes", IS_NOTE, "table_id", "sequence"),
)

# The characters that each action happened to, for the history of one.
subjects = Table(
    "subjects",
    metadata,
    _table_id(primary_key=True),
    Column("character_id", BigInteger, primary_key=True),
    Column("sequence", Integer, primary_key=True),
    sqlite_with_rowid=False,
)

# Those who have turned off the bot's direct messages.
quiet_users = Table(
    "quiet_users",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
)

# The messages that hold each post that was made under a character's name. They have no text here.
post_messages = Table(
    "post_messages",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _table_id(primary_key=False),
    Column("entry_id", BigInteger, nullable=False),
    Column("role", Text, nullable=False),
    Index("ix_post_messages_entry", "table_id", "entry_id"),
    _partial_index("ix_post_messages_unfinished", IS_UNFINISHED, "id"),
)

pictures = Table(
    "pictures",
    metadata,
    _table_id(primary_key=True),
    Column("key", Text, primary_key=True, index=True),
    Column("size", Integer, nullable=False),
    # When it was first found that no character or note shows it.
    Column("unwanted_since", BigInteger),
    # For a portrait: its link, and the message that carries it.
    Column("url", Text),
    Column("channel_id", BigInteger),
    Column("message_id", BigInteger),
    # Last, so that SQLite reads the other columns without going through it.
    Column("content", LargeBinary, nullable=False),
)

# When the bot was last seen to be in each server, and as which of Discord's applications.
servers = Table(
    "servers",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("application_id", BigInteger, nullable=False),
    Column("seen_at", BigInteger, nullable=False),
)

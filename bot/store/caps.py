"""How much one user, server or table may store."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.journal import Story
from bot.core.table import Member, Table
from bot.store.rows import JSON_COLUMNS, entry_values, load
from bot.store.schema import entries, members, tables
from mechanics.refusal import Refusal

TABLES_PER_SERVER = 200
TABLES_PER_FOUNDER = 50
MEMBERS_PER_TABLE = 1_000
ENTRIES_PER_TABLE = 500_000
# A card's entries are read whole each time that one of its buttons is pressed.
ENTRIES_PER_CARD = 2_000
# A card is one line of a campaign's file. Only one that copies many sheets comes near this.
MEGABYTES_PER_CARD = 24
# An entry with no more changes than this is not worth measuring.
_FEW_CHANGES = 20


@dataclass(frozen=True)
class Census:
    """How many tables some servers hold and some users founded, closed ones included."""

    by_server: Counter[int]
    by_founder: Counter[int]

    @classmethod
    async def read(
        cls, connection: AsyncConnection, guild_ids: Collection[int], user_ids: Collection[int]
    ) -> Self:
        """Count the tables of these servers and users. A founder made a table's first entry."""
        held = select(tables.c.guild_id).where(tables.c.guild_id.in_(guild_ids))
        seats = select(members.c.user_id, members.c.data, entries.c.actor).where(
            members.c.user_id.in_(user_ids),
            entries.c.table_id == members.c.table_id,
            entries.c.sequence == 1,
        )
        rows = await connection.execute(seats)
        founders = [row.user_id for row in rows if load(Member, row.data).id == row.actor]
        return cls(Counter(await connection.scalars(held)), Counter(founders))

    def require_room(self, guild_id: int, user_id: int) -> None:
        """Refuse one more table if the server or the founder has no room for it."""
        if self.by_server[guild_id] >= TABLES_PER_SERVER:
            raise Refusal("server-tables-limit", limit=TABLES_PER_SERVER)
        if self.by_founder[user_id] >= TABLES_PER_FOUNDER:
            raise Refusal("founder-tables-limit", limit=TABLES_PER_FOUNDER)

    def count(self, guild_id: int, user_id: int) -> None:
        """Count one more table."""
        self.by_server[guild_id] += 1
        self.by_founder[user_id] += 1


def require_room(before: Table, after: Table, story: Story) -> None:
    """Refuse an entry that takes its table or its card past a limit."""
    # A full table can still give up its channels, for the next one to take.
    if len(after.channels) < len(before.channels):
        return
    if len(after.members) > max(MEMBERS_PER_TABLE, len(before.members)):
        raise Refusal("members-limit", limit=MEMBERS_PER_TABLE)
    if after.sequence > ENTRIES_PER_TABLE:
        raise Refusal("journal-limit", limit=ENTRIES_PER_TABLE)
    if len(story.entries) > ENTRIES_PER_CARD:
        raise Refusal("card-limit", limit=ENTRIES_PER_CARD)
    if len(story.entries[-1].changes) > _FEW_CHANGES:
        rows = [entry_values(entry) for entry in story.entries]
        size = sum(len(row[column].encode()) for row in rows for column in JSON_COLUMNS)
        if size > MEGABYTES_PER_CARD << 20:
            raise Refusal("card-too-large", limit=MEGABYTES_PER_CARD)

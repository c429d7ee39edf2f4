"""What a campaign takes to another server, and what it leaves behind."""

from dataclasses import replace

from bot.core.journal import Entry, Story
from bot.core.registry import System
from bot.core.table import Member, Table
from bot.features.table.tables.play import Founded

# Who runs a table, where, and whether its chat is read are decided anew. No undo may change them.
LOCAL_FIELDS = ("channels", "gms", "reads_chat", "has_voices")


class Arrived(Founded, kind="arrived"):
    """A table was imported. Like any founding, it is never undone."""

    # No card shows how many it came with, since the secret ones count too.
    actions: int


def relocated(table: Table, table_id: int, guild_id: int) -> Table:
    """Return the table under another id and in another server, with no channel or GM yet."""
    return replace(
        table,
        id=table_id,
        guild_id=guild_id,
        channels=(),
        gms=(),
        reads_chat=False,
        has_voices=False,
    )


def for_export(table: Table, gm: Member) -> Table:
    """Return the table with no place of its own, and with nobody's macros but the GM's."""
    members = {
        user_id: member if member.id == gm.id else replace(member, macros={})
        for user_id, member in table.members.items()
    }
    return replace(relocated(table, 0, 0), members=members)


def founded_by(founding: Story, gm: Member) -> Story:
    """Return a table's first card as the importer's, since a table counts against its founder."""
    first, *rest = founding.entries
    return Story((replace(first, actor=gm.id), *rest))


def arrive(
    table: Table, gm: Member, channel: int, actions: int, entry_id: int, at: int
) -> tuple[Table, Entry]:
    """Return the table in its new channel, and the entry that says that it was imported."""
    table = replace(table, channels=(channel,), sequence=table.sequence + 1)
    event = Arrived(name=table.name, system=System(table.rules.kind), actions=actions)
    return table, Entry(
        id=entry_id, sequence=table.sequence, session=table.session, at=at, actor=gm.id, event=event
    )

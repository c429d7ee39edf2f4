"""What a campaign takes to another server, and what it leaves behind."""

from dataclasses import replace

from bot.core.journal import Entry, Story
from bot.core.registry import System
from bot.core.table import Member, Table
from bot.features.table.tables.play import Founded

# Who runs a table, where, and whether its chat is read are decided anew. No undo may move them.
LOCAL = ("channels", "gms", "reads_chat")


class Arrived(Founded, kind="arrived"):
    """A founding too, and so never undone."""

    actions: int


def packed(table: Table, gm: Member) -> Table:
    """The table with no place of its own, and with nobody's macros but the GM's."""
    members = {
        user_id: member if member.id == gm.id else replace(member, macros={})
        for user_id, member in table.members.items()
    }
    return replace(table, id=0, guild_id=0, channels=(), gms=(), reads_chat=False, members=members)


def adopted(story: Story, gm: Member) -> Story:
    """A table counts against whoever founded it, so a file cannot name someone else."""
    first, *rest = story.entries
    return Story((replace(first, actor=gm.id), *rest)) if first.sequence == 1 else story


def arrive(
    table: Table, gm: Member, channel: int, actions: int, entry_id: int, at: int
) -> tuple[Table, Entry]:
    table = replace(table, channels=(channel,), gms=(gm.id,), sequence=table.sequence + 1)
    event = Arrived(name=table.name, system=System(table.rules.kind), actions=actions)
    return table, Entry(
        id=entry_id, sequence=table.sequence, session=table.session, at=at, actor=gm.id, event=event
    )

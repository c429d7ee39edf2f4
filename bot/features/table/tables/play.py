"""Founding a table and running it: settings, channels and GMs."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.context import Attempt, Context, Result
from bot.core.events import Event, IrreversibleEvent
from bot.core.games import default_game
from bot.core.registry import System
from bot.core.settings import Settings
from bot.core.stored import Rules
from bot.core.table import MAX_TABLE_NAME, Character, Table
from bot.text.line import key, tidy
from mechanics.refusal import Refusal

MAX_CHANNELS = 50
MAX_GMS = 10


class Founded(IrreversibleEvent, kind="founded"):
    undo_refusal = "undo-founding"

    name: str
    system: System


class Configured(Event, kind="configured"):
    before: Rules
    after: Rules


class Renamed(Event, kind="renamed"):
    name: str


class ChatSet(Event, kind="chat-set"):
    is_on: bool


class VoicesSet(Event, kind="voices-set"):
    is_on: bool


class RemindersSet(Event, kind="reminders-set"):
    seconds: int


class TotalsSet(IrreversibleEvent, kind="totals-set"):
    """The GM shows or hides totals. To undo the hiding could expose a secret that came later."""

    undo_refusal = "undo-totals"

    is_shown: bool


class ChannelSet(Event, kind="channel-set"):
    channel: int
    is_added: bool


class GmSet(Event, kind="gm-set"):
    member: int
    is_added: bool


class Closed(Event, kind="closed"):
    """The table gave up all of its channels."""


def blank(table_id: int, guild_id: int, system: System, name: str) -> Table:
    """Return a table with no channels, members or journal, ready for `found`."""
    return Table(
        id=table_id, guild_id=guild_id, name=_checked_name(name), rules=default_game(system).rules
    )


def _checked_name(name: str) -> str:
    name = tidy(name)
    if len(name) > MAX_TABLE_NAME:
        raise Refusal("name-too-long", limit=MAX_TABLE_NAME)
    if not key(name):
        raise Refusal("name-missing")
    return name


def found(ctx: Attempt) -> Result:
    """Open a blank table in this channel, with its founder as the GM."""
    table = replace(ctx.table, channels=(ctx.place,), gms=(ctx.actor.id,))
    return Result(table, Founded(name=table.name, system=System(table.rules.kind)))


def settings_in_force(ctx: Context) -> Settings:
    """Return all that `/mesa ajustes` can change, which only a GM may ask for."""
    ctx.require_gm()
    table = ctx.table
    return Settings(
        table.rules,
        table.name,
        table.reads_chat,
        table.shows_totals,
        table.has_voices,
        reminds_after=table.reminds_after,
    )


def configure(ctx: Attempt, after: Settings) -> Result:
    """Change the table's name, its chat, its voices, its totals or its rules, whichever differs."""
    before = settings_in_force(ctx)
    if after.name != before.name:
        name = _checked_name(after.name)
        return Result(replace(ctx.table, name=name), Renamed(name=name))
    if after.reads_chat != before.reads_chat:
        table = replace(ctx.table, reads_chat=after.reads_chat)
        return Result(table, ChatSet(is_on=after.reads_chat))
    if after.has_voices != before.has_voices:
        table = replace(ctx.table, has_voices=after.has_voices)
        return Result(table, VoicesSet(is_on=after.has_voices))
    if after.reminds_after != before.reminds_after:
        table = replace(ctx.table, reminds_after=after.reminds_after)
        return Result(table, RemindersSet(seconds=after.reminds_after))
    if after.shows_totals != before.shows_totals:
        since = None if after.shows_totals else ctx.table.sequence + 1
        table = replace(ctx.table, totals_hidden_since=since)
        return Result(table, TotalsSet(is_shown=after.shows_totals))
    if after.rules == before.rules:
        raise Refusal("nothing-changes")
    event = Configured(before=before.rules, after=after.rules)
    return Result(replace(ctx.table, rules=after.rules), event)


def add_channel(ctx: Attempt) -> Result:
    """Add this channel to a table. That also reopens a closed one, which has no channels."""
    channels = ctx.table.channels
    if channels:
        ctx.require_gm()
    else:
        _require_gm_or_manager(ctx)

    if ctx.place in channels:
        raise Refusal("channel-taken", name=ctx.table.name)
    if len(channels) >= MAX_CHANNELS:
        raise Refusal("channels-limit", limit=MAX_CHANNELS)
    table = replace(ctx.table, channels=(*channels, ctx.place))
    return Result(table, ChannelSet(channel=ctx.place, is_added=True))


def remove_channel(ctx: Attempt) -> Result:
    """Take this channel from its table, unless it is the last one or a thread of another."""
    ctx.require_gm()
    if ctx.place not in ctx.table.channels:
        raise Refusal("channel-inherits")
    channels = tuple(each for each in ctx.table.channels if each != ctx.place)
    if not channels:
        raise Refusal("last-channel")
    event = ChannelSet(channel=ctx.place, is_added=False)
    return Result(replace(ctx.table, channels=channels), event)


def set_gm(ctx: Attempt, user_id: int, name: str, is_added: bool) -> Result:
    """Make someone a GM, or stop them being one. A table always keeps at least one."""
    _require_gm_or_manager(ctx)
    table, member = ctx.table.with_member(user_id, name, ctx.id + 1)
    if table.is_gm(member) == is_added:
        raise Refusal("nothing-changes")

    other_gms = tuple(each for each in table.gms if each != member.id)
    gms = (*other_gms, member.id) if is_added else other_gms
    if not gms:
        raise Refusal("last-gm")
    if len(gms) > MAX_GMS:
        raise Refusal("gms-limit", limit=MAX_GMS)
    return Result(replace(table, gms=gms), GmSet(member=member.id, is_added=is_added))


def close(ctx: Attempt) -> Result:
    """Free the table's channels, and keep everything else."""
    _require_gm_or_manager(ctx)
    return Result(replace(ctx.table, channels=()), Closed())


def _require_gm_or_manager(ctx: Attempt) -> None:
    if not (ctx.is_gm or ctx.manages):
        raise Refusal("gm-or-manager", game=ctx.table.rules.kind)


def roster(table: Table) -> list[Character]:
    """Return the players' characters that are active or in a scene, even if absent or dead."""
    active_ids = set(table.playing.values())
    return [
        each
        for each in table.all_characters
        if each.owner is not None and not each.is_retired and (each.id in active_ids or each.scenes)
    ]


def find_table(contexts: Sequence[Context], text: str | None, manages: bool) -> Table:
    """Return the table that a text names, among those that the actor runs or may reopen."""
    tables = [ctx.table for ctx in contexts if ctx.is_gm or (manages and not ctx.table.channels)]
    if not tables:
        raise Refusal("no-table-of-yours")

    wanted = key(text or "")
    exact = [table for table in tables if wanted in (key(table.name), str(table.id))]
    named = exact or [table for table in tables if key(table.name).startswith(wanted)]
    if len(named) != 1:
        raise Refusal("which-table", names=[table.name for table in (named or tables)[:10]])
    return named[0]

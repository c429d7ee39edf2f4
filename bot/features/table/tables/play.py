"""Founding a table and running it: settings, channels and GMs."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.context import Attempt, Context, Result
from bot.core.events import Event, IrreversibleEvent
from bot.core.games import own_game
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
    pass


def blank(table_id: int, guild_id: int, system: System, name: str) -> Table:
    return Table(id=table_id, guild_id=guild_id, name=_checked(name), rules=own_game(system).rules)


def _checked(name: str) -> str:
    name = tidy(name)
    if len(name) > MAX_TABLE_NAME:
        raise Refusal("name-too-long", limit=MAX_TABLE_NAME)
    if not key(name):
        raise Refusal("name-missing")
    return name


def found(ctx: Attempt, channel: int) -> Result:
    table = replace(ctx.table, channels=(channel,), gms=(ctx.actor.id,))
    return Result(table, Founded(name=table.name, system=System(table.rules.kind)))


def settings_in_force(ctx: Context) -> Settings:
    ctx.require_gm()
    table = ctx.table
    return Settings(table.rules, table.name, table.reads_chat, table.shows_totals)


def configure(ctx: Attempt, after: Settings) -> Result:
    """Change the table's name, its chat, its totals or its rules, whichever differs."""
    before = settings_in_force(ctx)
    if after.name != before.name:
        name = _checked(after.name)
        return Result(replace(ctx.table, name=name), Renamed(name=name))
    if after.reads_chat != before.reads_chat:
        table = replace(ctx.table, reads_chat=after.reads_chat)
        return Result(table, ChatSet(is_on=after.reads_chat))
    if after.shows_totals != before.shows_totals:
        since = None if after.shows_totals else ctx.table.sequence + 1
        table = replace(ctx.table, totals_hidden_since=since)
        return Result(table, TotalsSet(is_shown=after.shows_totals))
    if after.rules == before.rules:
        raise Refusal("nothing-changes")
    event = Configured(before=before.rules, after=after.rules)
    return Result(replace(ctx.table, rules=after.rules), event)


def add_channel(ctx: Attempt, channel: int) -> Result:
    """This also reopens a closed table, which is one with no channels."""
    if ctx.table.channels:
        ctx.require_gm()
    else:
        _require_keeper(ctx)
    if channel in ctx.table.channels:
        raise Refusal("channel-taken", name=ctx.table.name)
    if len(ctx.table.channels) >= MAX_CHANNELS:
        raise Refusal("channels-limit", limit=MAX_CHANNELS)
    table = replace(ctx.table, channels=(*ctx.table.channels, channel))
    return Result(table, ChannelSet(channel=channel, is_added=True))


def remove_channel(ctx: Attempt, channel: int) -> Result:
    ctx.require_gm()
    if channel not in ctx.table.channels:
        raise Refusal("channel-inherits")
    if len(ctx.table.channels) == 1:
        raise Refusal("last-channel")
    table = replace(ctx.table, channels=tuple(c for c in ctx.table.channels if c != channel))
    return Result(table, ChannelSet(channel=channel, is_added=False))


def set_gm(ctx: Attempt, user_id: int, name: str, is_added: bool) -> Result:
    _require_keeper(ctx)
    table, member = ctx.table.with_member(user_id, name, ctx.id + 1)
    if table.is_gm(member) == is_added:
        raise Refusal("nothing-changes")
    gms = (*table.gms, member.id) if is_added else tuple(g for g in table.gms if g != member.id)
    if not gms:
        raise Refusal("last-gm")
    if len(gms) > MAX_GMS:
        raise Refusal("gms-limit", limit=MAX_GMS)
    return Result(replace(table, gms=gms), GmSet(member=member.id, is_added=is_added))


def close(ctx: Attempt) -> Result:
    """Frees the table's channels and keeps everything else."""
    _require_keeper(ctx)
    return Result(replace(ctx.table, channels=()), Closed())


def _require_keeper(ctx: Attempt) -> None:
    if not (ctx.is_gm or ctx.manages):
        raise Refusal("gm-or-manager", game=ctx.table.rules.kind)


def roster(table: Table) -> list[Character]:
    """Return the players' characters that are active or in a scene, even if absent or dead."""
    active = set(table.playing.values())
    in_play = [
        each for each in table.all_characters if each.owner is not None and not each.is_retired
    ]
    return [each for each in in_play if each.id in active or each.scenes]


def choose(contexts: Sequence[Context], text: str | None, manages: bool) -> Table:
    """Among a server's tables, the one that the actor runs and names."""
    tables = [ctx.table for ctx in contexts if ctx.is_gm or (manages and not ctx.table.channels)]
    wanted = key(text or "")
    named = [table for table in tables if wanted in (key(table.name), str(table.id))]
    named = named or [table for table in tables if key(table.name).startswith(wanted)]
    if not tables:
        raise Refusal("no-table-of-yours")
    if len(named) != 1:
        raise Refusal("which-table", names=[table.name for table in (named or tables)[:10]])
    return named[0]

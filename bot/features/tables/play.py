"""Founding a table and running it: settings, channels and GMs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.context import Deed, Scene, Turn
from bot.core.games import GAMES, System, game_of
from bot.core.journal import Event
from bot.core.table import Rules, Table
from bot.text.line import Line, key, tidy
from bot.text.settings import read_setting
from mechanics.refusal import Refusal

MAX_NAME = 80
MAX_CHANNELS = 50
MAX_GMS = 10


@dataclass(frozen=True, kw_only=True)
class Founded(Event, kind="founded"):
    name: str
    system: System


@dataclass(frozen=True, kw_only=True)
class Configured(Event, kind="configured"):
    before: Rules
    after: Rules


@dataclass(frozen=True, kw_only=True)
class Renamed(Event, kind="renamed"):
    name: str


@dataclass(frozen=True, kw_only=True)
class ChannelSet(Event, kind="channel-set"):
    channel: int
    is_added: bool


@dataclass(frozen=True, kw_only=True)
class GmSet(Event, kind="gm-set"):
    member: int
    is_added: bool


@dataclass(frozen=True, kw_only=True)
class Closed(Event, kind="closed"):
    pass


def blank(table_id: int, guild_id: int, system: System, name: str) -> Table:
    return Table(id=table_id, guild_id=guild_id, name=_checked(name), rules=GAMES[system].rules)


def _checked(name: str) -> str:
    name = tidy(name)
    if len(name) > MAX_NAME:
        raise Refusal("name-too-long", limit=MAX_NAME)
    if not key(name):
        raise Refusal("name-missing")
    return name


def found(turn: Turn, channel: int) -> Deed:
    table = replace(turn.table, channels=(channel,), gms=(turn.actor.id,))
    return Deed(table, Founded(name=table.name, system=System(table.rules.kind)))


def configure(turn: Turn, text: str) -> Deed:
    turn.require_gm()
    line = Line.read(text)
    if found := re.match(r"nombre\b ?[:=]?", line.body):
        name = _checked(line.typed[found.end() :])
        return Deed(replace(turn.table, name=name), Renamed(name=name))
    before = turn.table.rules
    after = read_setting(line, before, game_of(before).settings)
    if after == before:
        raise Refusal("nothing-changes")
    return Deed(replace(turn.table, rules=after), Configured(before=before, after=after))


def add_channel(turn: Turn, channel: int) -> Deed:
    """This also reopens a closed table, which is one with no channels."""
    if turn.table.channels:
        turn.require_gm()
    else:
        _require_keeper(turn)
    if channel in turn.table.channels:
        raise Refusal("channel-taken", name=turn.table.name)
    if len(turn.table.channels) >= MAX_CHANNELS:
        raise Refusal("channels-limit", limit=MAX_CHANNELS)
    table = replace(turn.table, channels=(*turn.table.channels, channel))
    return Deed(table, ChannelSet(channel=channel, is_added=True))


def remove_channel(turn: Turn, channel: int) -> Deed:
    turn.require_gm()
    if channel not in turn.table.channels:
        raise Refusal("channel-inherits")
    if len(turn.table.channels) == 1:
        raise Refusal("last-channel")
    table = replace(turn.table, channels=tuple(c for c in turn.table.channels if c != channel))
    return Deed(table, ChannelSet(channel=channel, is_added=False))


def set_gm(turn: Turn, user_id: int, name: str, is_added: bool) -> Deed:
    _require_keeper(turn)
    table, member = turn.table.seating(user_id, name, turn.id + 1)
    if table.is_gm(member) == is_added:
        raise Refusal("nothing-changes")
    gms = (*table.gms, member.id) if is_added else tuple(g for g in table.gms if g != member.id)
    if not gms:
        raise Refusal("last-gm")
    if len(gms) > MAX_GMS:
        raise Refusal("gms-limit", limit=MAX_GMS)
    return Deed(replace(table, gms=gms), GmSet(member=member.id, is_added=is_added))


def close(turn: Turn) -> Deed:
    """Frees the table's channels and keeps everything else."""
    _require_keeper(turn)
    return Deed(replace(turn.table, channels=()), Closed())


def _require_keeper(turn: Turn) -> None:
    if not (turn.is_gm or turn.manages):
        raise Refusal("gm-or-manager", game=turn.table.rules.kind)


def choose(scenes: Sequence[Scene], text: str | None, manages: bool) -> Table:
    """Among a server's tables, the one that the actor runs and names."""
    tables = [
        scene.table for scene in scenes if scene.is_gm or (manages and not scene.table.channels)
    ]
    wanted = key(text or "")
    named = [table for table in tables if wanted in (key(table.name), str(table.id))]
    named = named or [table for table in tables if key(table.name).startswith(wanted)]
    if not tables:
        raise Refusal("no-table-of-yours")
    if len(named) != 1:
        raise Refusal("which-table", names=[table.name for table in (named or tables)[:10]])
    return named[0]

"""A table: its founding, its summary and its changes."""

from dataclasses import dataclass

from bot.core.games import System
from bot.core.table import Table
from bot.features.tables.play import ChannelSet, Closed, Configured, Founded, GmSet, Renamed
from bot.features.tables.settings import setting_lines
from bot.ui.actions import View, draw_event
from bot.ui.card import Button, Card
from bot.ui.markup import channel_link, join
from bot.ui.presses import Press
from bot.ui.steps import new_character_button
from bot.ui.words import say


@dataclass(frozen=True)
class Reopen(Press, code="reopen"):
    table: int


@dataclass(frozen=True)
class TablePage(Press, code="table"):
    page: int


@draw_event.register
def _(event: Founded, view: View) -> Card:
    founder = view.member_name(view.action.entry.actor)
    return Card(
        [
            say("table-founded", name=event.name, system=event.system),
            say("table-founder", name=founder, game=event.system.value),
            say(f"table-next-{event.system}"),
        ],
        [new_character_button()],
    )


@draw_event.register
def _(event: Configured, view: View) -> Card:
    before = setting_lines(event.before)
    changed = [line for line in setting_lines(event.after) if line not in before]
    return Card([say("table-configured"), *changed])


@draw_event.register
def _(event: Renamed, view: View) -> Card:
    return Card([say("table-renamed", name=event.name)])


@draw_event.register
def _(event: ChannelSet, view: View) -> Card:
    message = "table-channel-added" if event.is_added else "table-channel-removed"
    return Card([say(message, name=view.table.name, channel=channel_link(event.channel))])


@draw_event.register
def _(event: GmSet, view: View) -> Card:
    message = "table-gm-added" if event.is_added else "table-gm-removed"
    by, name = view.member_name(view.action.entry.actor), view.member_name(event.member)
    return Card([say(message, by=by, name=name, table=view.table.name)])


@draw_event.register
def _(event: Closed, view: View) -> Card:
    by = view.member_name(view.action.entry.actor)
    reopen = Button(say("table-reopen"), Reopen(view.table.id))
    return Card([say("table-closed", by=by, name=view.table.name)], [reopen])


def table_card(table: Table) -> Card:
    gms = [member.name for member in map(table.member, table.gms) if member]
    active = set(table.playing.values())
    party = [
        join(each.name, say("absent") if each.is_absent else None)
        for each in table.cast
        if each.id in active
    ]
    return Card(
        [
            say(
                "table-title",
                name=table.name,
                system=System(table.rules.kind),
                session=table.session,
            ),
            say("table-gms", names=gms or [say("someone")], game=table.rules.kind),
            say("table-channels", channels=[channel_link(each) for each in table.channels]),
            say("table-settings"),
            *setting_lines(table.rules),
            say("table-party") if party else say(f"table-next-{table.rules.kind}"),
            *party,
        ],
        turn_to=TablePage,
    )

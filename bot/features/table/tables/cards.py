"""A table: its founding, its summary and its changes."""

from bot.core.registry import System
from bot.core.table import Table
from bot.core.view import View
from bot.features.table.tables.play import (
    ChannelSet,
    ChatSet,
    Closed,
    Configured,
    Founded,
    GmSet,
    RemindersSet,
    Renamed,
    TotalsSet,
    VoicesSet,
    roster,
)
from bot.features.table.tables.settings import describe_reminders, describe_setting, setting_lines
from bot.reading.settings import CHAT, VOICES
from bot.ui.actions import author_name, member_name, render_event
from bot.ui.card import Button, Card
from bot.ui.markup import channel_link, join
from bot.ui.presses import Press
from bot.ui.spans import describe_span
from bot.ui.steps import (
    example_button,
    house_adventure_button,
    new_character_button,
    starting_buttons,
)
from bot.ui.words import say


class Reopen(Press, code="reopen"):
    table: int


@render_event.register
def render_founded(event: Founded, view: View) -> Card:
    lines = [
        say("table-founded", name=event.name, system=event.system),
        say("table-founder", name=author_name(view), game=event.system.value),
    ]
    if event.system is System.OWN:
        return Card([*lines, say("step-own-rules")], starting_buttons())
    hint = say(f"table-next-{event.system}")
    buttons = [new_character_button(), example_button(), *house_adventure_button(event.system)]
    return Card([*lines, hint], buttons)


@render_event.register
def render_configured(event: Configured, view: View) -> Card:
    before = setting_lines(event.before)
    changed = [line for line in setting_lines(event.after) if line not in before]
    return Card([say("table-configured"), *changed])


@render_event.register
def render_renamed(event: Renamed, view: View) -> Card:
    return Card([say("table-renamed", name=event.name)])


@render_event.register
def render_chat_set(event: ChatSet, view: View) -> Card:
    return Card([say("chat-on" if event.is_on else "chat-off")])


@render_event.register
def render_voices_set(event: VoicesSet, view: View) -> Card:
    return Card([say("voices-on" if event.is_on else "voices-off")])


@render_event.register
def render_reminders_set(event: RemindersSet, view: View) -> Card:
    message = "reminders-on" if event.seconds else "reminders-off"
    return Card([say(message, span=describe_span(event.seconds))])


@render_event.register
def render_totals_set(event: TotalsSet, view: View) -> Card:
    return Card([say("totals-shown" if event.is_shown else "totals-hidden", game=view.rules.kind)])


@render_event.register
def render_channel_set(event: ChannelSet, view: View) -> Card:
    message = "table-channel-added" if event.is_added else "table-channel-removed"
    return Card([say(message, name=view.table_name, channel=channel_link(event.channel))])


@render_event.register
def render_gm_set(event: GmSet, view: View) -> Card:
    message = "table-gm-added" if event.is_added else "table-gm-removed"
    name = member_name(view, event.member)
    return Card([say(message, by=author_name(view), name=name, table=view.table_name)])


@render_event.register
def render_closed(event: Closed, view: View) -> Card:
    reopen = Button(say("table-reopen"), Reopen(view.table_id))
    return Card([say("table-closed", by=author_name(view), name=view.table_name)], [reopen])


def table_card(table: Table, is_brief: bool = False) -> Card:
    """Return who runs and plays a table, and its settings: in small print if it `is_brief`."""
    game = table.rules.kind
    gms = [member.name for member in map(table.member, table.gms) if member]
    lines: list[str] = [
        say("table-title", name=table.name, system=System(game), session=table.session),
        say("table-gms", names=gms or [say("someone")], game=game),
        say("table-channels", channels=[channel_link(each) for each in table.channels]),
    ]

    settings = [*setting_lines(table.rules), describe_setting(CHAT, table.reads_chat)]
    if table.has_voices:
        settings.append(describe_setting(VOICES, True))
    if table.reminds_after:
        settings.append(describe_reminders(table.reminds_after))
    lines += [f"-# {join(*settings)}"] if is_brief else [say("table-settings"), *settings]

    party = [join(each.name, say("absent") if each.is_absent else None) for each in roster(table)]
    lines.append(say("table-party" if party else f"table-next-{game}"))
    return Card(lines + party)

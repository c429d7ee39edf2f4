"""A table's settings, and the menus that change them. A menu's value is a line to be read."""

from enum import Enum

from bot.core.stored import Rules
from bot.core.table import Table
from bot.reading.settings import (
    CHAT,
    REMINDERS,
    TOTALS,
    VOICES,
    Choice,
    Listing,
    Setting,
    settings_of,
)
from bot.ui.card import Card, Menu, Option
from bot.ui.markup import Markup, join
from bot.ui.presses import Press
from bot.ui.spans import describe_span
from bot.ui.words import say, score_name, term


class Configure(Press, code="configure"):
    table: int
    # What the line begins with, before the chosen values.
    setting: str


class ShowTotals(Press, code="show-totals"):
    """Shows hidden totals again, once the GM has read what that gives away."""

    table: int


def setting_lines(rules: Rules) -> list[Markup]:
    """Return a line for each of a game's settings, with its value in some rules."""
    return [
        describe_setting(setting, getattr(rules, setting.field))
        for setting in settings_of(rules.kind)
    ]


def describe_setting(setting: Setting, value: object, game: str = "") -> Markup:
    """Return a setting's title with one of its values. A shared one's may depend on the game."""
    return join(_title(setting, game), _describe_value(value), by=": ")


def describe_reminders(seconds: int) -> Markup:
    value = say("reminders-after", span=describe_span(seconds)) if seconds else say("no")
    return join(_title(REMINDERS), value, by=": ")


def _title(setting: Setting, game: str = "") -> Markup:
    return say(f"setting-{setting.field.replace('_', '-')}", game=game)


def _describe_value(value: object) -> Markup:
    match value:
        case bool():
            return say("yes" if value else "no")
        case Enum():
            return term(value)
        case tuple():
            return join(*map(_describe_value, value), by=", ") or say("none")
    return score_name(str(value))


def settings_card(table: Table) -> Card:
    """Return the GM's card of the settings, with menus of the values that they could have."""
    rules = table.rules
    settings = settings_of(rules.kind)
    alternatives = [
        Option(describe_setting(setting, value), setting.line(value))
        for setting in settings
        if isinstance(setting, Choice)
        for value in setting.values.values()
        if value != getattr(rules, setting.field)
    ]
    # Only the GM reads of the totals, since a secret move may be what hid them.
    switches = [(CHAT, table.reads_chat), (VOICES, table.has_voices), (TOTALS, table.shows_totals)]
    for switch, is_on in switches:
        label = describe_setting(switch, not is_on, rules.kind)
        alternatives.append(Option(label, switch.line(not is_on)))
    for seconds in REMINDERS.values.values():
        if seconds != table.reminds_after:
            alternatives.append(Option(describe_reminders(seconds), REMINDERS.line(seconds)))
    menus = [Menu(say("settings-change"), Configure(table.id, ""), alternatives)]
    menus += [_list_menu(table, each) for each in settings if isinstance(each, Listing)]
    lines = [
        say("settings-title", name=table.name),
        *setting_lines(rules),
        *[describe_setting(switch, is_on, rules.kind) for switch, is_on in switches],
        describe_reminders(table.reminds_after),
    ]
    return Card([*lines, say(f"settings-hint-{rules.kind}")], menus=menus)


def _list_menu(table: Table, setting: Listing) -> Menu:
    current = getattr(table.rules, setting.field)
    options = [
        Option(_describe_value(item), str(item), is_chosen=item in current)
        for item in dict.fromkeys([*setting.offered, *current])
    ]
    return Menu(_title(setting), Configure(table.id, setting.name), options, takes_many=True)

"""An entry's text: what the book says, then our rulings, then how to play it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.core.games import own_game
from bot.core.stored import Rules
from bot.features.reference.rulebook.search import every_topic
from bot.features.table.tables.settings import setting_lines
from bot.reading.settings import Choice, Listing, settings_of
from bot.ui.card import Button, Card, Menu, Option
from bot.ui.markup import Markup, join
from bot.ui.presses import Press
from bot.ui.style import style_of
from bot.ui.topics import Topic
from bot.ui.words import has_message, say

_OTHERS_OFFERED = 2


class OpenRule(Press, code="rule"):
    # Empty in a menu, where the chosen value names it.
    topic: str


class ShareRule(Press, code="share-rule"):
    topic: str


def rule_card(topic: Topic, table: Rules | None) -> Card:
    return Card([say("rule-title", title=topic.title, game=topic.game), *entry(topic, table)])


def browsing_card(topic: Topic, table: Rules | None, others: Sequence[Topic] = ()) -> Card:
    """An entry with the way to its chapter, and to the `others` that may have been meant."""
    buttons = [
        Button(each.title if each.game is topic.game else each.full_name, OpenRule(each.id))
        for each in others[:_OTHERS_OFFERED]
    ]
    chapter = [
        Option(each.title, each.id)
        for each in every_topic().values()
        if (each.game, each.chapter) == (topic.game, topic.chapter) and each is not topic
    ]
    return replace(
        rule_card(topic, table),
        buttons=[*buttons, Button(say("rule-share"), ShareRule(topic.id), "primary")],
        menus=[Menu(say("rule-more", chapter=topic.chapter_title), OpenRule(""), chapter)],
    )


def entry(topic: Topic, table: Rules | None) -> list[str]:
    """Its lines. A table of its game gets the readings in force; anyone else, all of them."""
    own = table if table and table.kind == topic.game else None
    rules = own or own_game(topic.game).rules
    facts = style_of(topic.game).figures(rules)

    def part(name: str) -> list[str]:
        message = f"rule-{topic.id}.{name}"
        return say(message, **facts).split("\n") if has_message(message) else []

    settings = [each for each in settings_of(rules.kind) if each.field in topic.subject.settings]
    house = part("house")
    how = part("bot")
    # A list of every setting stays short: each is explained in its own entry.
    is_summary = len(settings) == len(settings_of(rules.kind))
    for setting in settings:
        house.append(
            _reading("rule-in-force" if own else "rule-by-default", setting, rules, is_summary)
        )
        for changed, line in () if is_summary else _alternatives(setting, rules):
            how.append(line)
            house += [] if own else [_reading("rule-otherwise", setting, changed)]
    return [
        *part("book"),
        *([say("rule-house"), *house] if house else []),
        say("rule-bot", how=join(*map(Markup, how))),
    ]


def _alternatives(setting: Choice | Listing, rules: Rules) -> Iterator[tuple[Rules, Markup]]:
    """The rules with each other value of a setting, and the command that sets it."""
    if not isinstance(setting, Choice):
        return
    for value in setting.values.values():
        if value != getattr(rules, setting.field):
            change: dict[str, Any] = {setting.field: value}
            line = say("rule-configure", line=setting.line(value))
            yield replace(rules, **change), line


def _reading(label: str, setting: Choice | Listing, rules: Rules, is_bare: bool = False) -> str:
    described = setting_lines(rules)[settings_of(rules.kind).index(setting)]
    line = f"- {say(label, setting=described)}"
    if is_bare or not isinstance(setting, Choice):
        return line
    value = setting.code(getattr(rules, setting.field))
    detail = f"rule-setting-{setting.field.replace('_', '-')}.{value}"
    return f"{line} {say(detail)}" if has_message(detail) else line

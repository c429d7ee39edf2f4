"""A topic's card: what the book says, then our rulings, then how to play it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.games import default_game
from bot.core.stored import Rules
from bot.features.reference.rulebook.search import every_topic
from bot.features.table.tables.settings import describe_setting
from bot.reading.settings import Choice, settings_of
from bot.ui.actions import Run
from bot.ui.card import Button, Card, Menu, Option
from bot.ui.markup import Markup, escape, join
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
    """Return a topic's card with a menu of its chapter, and buttons for `others` that may fit."""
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


def table_rules_card(text: str, found: Sequence[str], every: Sequence[str]) -> Card:
    """Return the table's own rules that were found for a text or, if there are none, them all."""
    title = say("rules-found") if found else say("rules-not-found", text=text, count=len(every))
    lines = [Markup(f"- {escape(line)}") for line in found or every]
    return Card([title, *lines], [Button(say("rules-see"), Run("sistema ver", ""))])


def entry(topic: Topic, table: Rules | None) -> list[str]:
    """Return a topic's lines. A table of its game gets its own rulings, and others get all."""
    own_rules = table if table and table.kind == topic.game else None
    rules = own_rules or default_game(topic.game).rules
    figures = style_of(topic.game).figures(rules)

    def lines_of(part: str) -> list[str]:
        message = f"rule-{topic.id}.{part}"
        return say(message, **figures).split("\n") if has_message(message) else []

    rulings = lines_of("house")
    commands = lines_of("bot")
    settings = [each for each in settings_of(rules.kind) if each.field in topic.subject.settings]
    # The topic that lists every setting stays short, since each is explained in its own.
    is_overview = len(settings) == len(settings_of(rules.kind))
    label = "rule-in-force" if own_rules else "rule-by-default"
    if is_overview:
        rulings.append(say(f"{label}-all"))

    for setting in settings:
        current = getattr(rules, setting.field)
        if is_overview:
            rulings.append(f"- ⚙️ {describe_setting(setting, current)}")
            continue
        if not isinstance(setting, Choice):
            rulings.append(f"- {say(label, setting=describe_setting(setting, current))}")
            continue
        rulings.append(_explain_ruling(label, setting, current))
        for value in setting.values.values():
            if value == current:
                continue
            commands.append(say("rule-configure", line=setting.line(value)))
            if not own_rules:
                rulings.append(_explain_ruling("rule-otherwise", setting, value))

    lines = lines_of("book")
    if rulings:
        lines += [say("rule-house"), *rulings]
    return [*lines, say("rule-bot", how=join(*map(Markup, commands)))]


def _explain_ruling(label: str, setting: Choice, value: object) -> str:
    """Return one value of a setting, and what it means if the catalogue says."""
    line = f"- {say(label, setting=describe_setting(setting, value))}"
    meaning = f"rule-setting-{setting.field.replace('_', '-')}.{setting.code(value)}"
    return f"{line} {say(meaning)}" if has_message(meaning) else line

"""`/ayuda`: examples for this table's game and the asker's role, a topic at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core.context import Context
from bot.core.registry import System
from bot.grammar.grammar import Grammar
from bot.ui import steps
from bot.ui.actions import Run
from bot.ui.card import MENU_ROOM, Button, Card, Menu, Option
from bot.ui.fields import title_of, usage_lines, with_nested
from bot.ui.markup import Markup, bold
from bot.ui.presses import Press
from bot.ui.words import has_message, say

_TOPICS_WITH_NO_TABLE = ("start", "dice")
_PLAYER_TOPICS = ("rolls", "sheet", "combat", "chat", "dice", "journal")
_GM_TOPICS = ("evening", "run", "secrets", "library", "fights", "mistakes", "table")
_SHOWN_CHOICES = 6

# By the command as it is typed, such as `/biblioteca guardar pnj`: its form, and its grammars.
Usages = Mapping[str, tuple[Run, Sequence[Grammar]]]


class HelpTopic(Press, code="help"):
    """A menu whose values are topics."""


class HelpUsage(HelpTopic, code="help-usage"):
    """A menu whose values are commands. `first` is the place of its first among them all."""

    first: int


def privacy_line(url: str | None) -> Markup | None:
    return say("help-privacy", link=Markup(f"<{url}>")) if url else None


def help_card(
    ctx: Context | None, topic: str, in_server: bool, privacy_url: str | None, usages: Usages
) -> Card:
    """Return a topic's card or, for a topic such as `/pedir`, how that command is typed."""
    topics = _topics_for(ctx)
    if topic not in topics and topic not in usages:
        topic = topics[0]

    options = [Option(say(f"topic-{each}"), each, is_chosen=each == topic) for each in topics]
    menus = [Menu(say("help-topics"), HelpTopic(), options)]
    commands = [Option(each, each, is_chosen=each == topic) for each in sorted(usages)]
    # A menu holds 25, and each needs an id of its own.
    for first in range(0, len(commands), MENU_ROOM):
        menus.append(Menu(say("usage-menu"), HelpUsage(first), commands[first : first + MENU_ROOM]))

    if topic in usages:
        return replace(_usage_card(topic, *usages[topic]), menus=menus)

    for_this_game = f"help-{topic}-{ctx.table.rules.kind}" if ctx else ""
    lines = [
        say("help-title", topic=say(f"topic-{topic}")),
        say(for_this_game if has_message(for_this_game) else f"help-{topic}"),
        privacy_line(privacy_url),
    ]
    return Card(lines, _next_step_buttons(ctx) if in_server else [], menus)


def _topics_for(ctx: Context | None) -> Sequence[str]:
    if ctx is None:
        return _TOPICS_WITH_NO_TABLE
    if not ctx.is_gm:
        return _PLAYER_TOPICS
    if ctx.table.rules.kind == System.OWN:
        return "system", *_GM_TOPICS, *_PLAYER_TOPICS
    return _GM_TOPICS + _PLAYER_TOPICS


def _usage_card(command: str, open_form: Run, grammars: Sequence[Grammar]) -> Card:
    """Return what a command's line may say. What is nested in it follows, as far as it fits."""
    lines = [say("usage-title", command=command), say("usage-hint")]
    for grammar in with_nested(*grammars):
        if grammar is not grammars[0]:
            lines.append(bold(title_of(grammar)))
        lines += usage_lines(grammar, _SHOWN_CHOICES)
    return Card(lines, [Button(say("usage-form"), open_form, "primary")], overflows=True)


def _next_step_buttons(ctx: Context | None) -> list[Button]:
    if ctx is None:
        return steps.new_table_buttons()
    if ctx.actor.id in ctx.table.playing:
        return [steps.first_roll_button(ctx.table.rules)]
    return [] if ctx.is_gm else [steps.new_character_button()]

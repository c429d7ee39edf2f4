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

_ALONE = ("start", "dice")
_PLAYERS = ("rolls", "sheet", "combat", "chat", "dice", "journal")
_GMS = ("evening", "run", "secrets", "library", "fights", "mistakes", "table")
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
    ctx: Context | None,
    topic: str | None,
    in_server: bool,
    privacy_url: str | None,
    lines: Usages,
) -> Card:
    """Return a topic's card or, for a topic such as `/pedir`, how that command is typed."""
    topics = _ALONE if ctx is None else (*_GMS, *_PLAYERS) if ctx.is_gm else _PLAYERS
    if topic is None or not (topic in topics or topic in lines):
        topic = topics[0]
    named = [Option(say(f"topic-{each}"), each, is_chosen=each == topic) for each in topics]
    menus = [Menu(say("help-topics"), HelpTopic(), named)]
    commands = sorted(lines)
    # A menu holds 25, and each needs an id of its own.
    for at in range(0, len(commands), MENU_ROOM):
        typed = [Option(each, each, is_chosen=each == topic) for each in commands[at:][:MENU_ROOM]]
        menus.append(Menu(say("usage-menu"), HelpUsage(at), typed))
    if topic in lines:
        return replace(_usage_card(topic, *lines[topic]), menus=menus)
    own = f"help-{topic}-{ctx.table.rules.kind}" if ctx else ""
    return Card(
        [
            say("help-title", topic=say(f"topic-{topic}")),
            say(own if has_message(own) else f"help-{topic}"),
            privacy_line(privacy_url),
        ],
        _next_step(ctx) if in_server else [],
        menus,
    )


def _usage_card(topic: str, form: Run, grammars: Sequence[Grammar]) -> Card:
    """Return what a command's line may say. What is nested in it follows, as far as it fits."""
    lines = [say("usage-title", command=topic), say("usage-hint")]
    for grammar in with_nested(*grammars):
        if grammar is not grammars[0]:
            lines.append(bold(title_of(grammar)))
        lines += usage_lines(grammar, _SHOWN_CHOICES)
    return Card(lines, [Button(say("usage-form"), form, "primary")], overflows=True)


def _next_step(ctx: Context | None) -> list[Button]:
    if ctx is None:
        return steps.new_table_buttons()
    if ctx.actor.id in ctx.table.playing:
        return [steps.first_roll_button(System(ctx.table.rules.kind))]
    return [] if ctx.is_gm else [steps.new_character_button()]

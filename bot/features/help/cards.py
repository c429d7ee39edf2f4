"""`/ayuda`: examples for this table's game and the asker's role, a topic at a time."""

from bot.core.context import Context
from bot.core.registry import System
from bot.ui import steps
from bot.ui.card import Button, Card, Menu, Option
from bot.ui.markup import Markup
from bot.ui.presses import Press
from bot.ui.words import knows, say

_ALONE = ("start", "dice")
_PLAYERS = ("rolls", "sheet", "combat", "chat", "dice", "journal")
_GMS = ("evening", "run", "secrets", "library", "fights", "mistakes", "table")


class HelpTopic(Press, code="help"):
    """A menu whose values are topics."""


def privacy_line(url: str | None) -> Markup | None:
    return say("help-privacy", link=Markup(f"<{url}>")) if url else None


def help_card(
    ctx: Context | None, topic: str | None, in_server: bool, privacy_url: str | None
) -> Card:
    topics = _ALONE if ctx is None else (*_GMS, *_PLAYERS) if ctx.is_gm else _PLAYERS
    topic = topic if topic in topics else topics[0]
    own = f"help-{topic}-{ctx.table.rules.kind}" if ctx else ""
    options = [Option(say(f"topic-{each}"), each, is_chosen=each == topic) for each in topics]
    return Card(
        [
            say("help-title", topic=say(f"topic-{topic}")),
            say(own if knows(own) else f"help-{topic}"),
            privacy_line(privacy_url),
        ],
        _next_step(ctx) if in_server else [],
        [Menu(say("help-topics"), HelpTopic(), options)],
    )


def _next_step(ctx: Context | None) -> list[Button]:
    if ctx is None:
        return steps.new_table_buttons()
    if ctx.actor.id in ctx.table.playing:
        return [steps.first_roll_button(System(ctx.table.rules.kind))]
    return [] if ctx.is_gm else [steps.new_character_button()]

"""The intent of a roll's line that version 1 stored."""

from contextlib import suppress

from bot.core.registry import System
from bot.core.stored import Rules, Sheet
from bot.reading.released_lines import doubtful_span
from bot.reading.rolls import Setting, read_roll
from mechanics.refusal import Refusal
from mechanics.rolls import Intent


def stored_intent(line: str, rules: Rules, sheet: Sheet | None) -> Intent | None:
    """Return what a line asked to roll, or None unless it plainly means the same today."""
    for command in sorted(System, key=lambda system: system != rules.kind):
        with suppress(Refusal):
            reading, order = read_roll(line, Setting.of(command, rules, sheet))
            return None if doubtful_span(reading, rules.kind) else order.intent
    return None

"""The intent of a roll's line that version 1 stored."""

from bot.core.stored import Rules, Sheet
from bot.reading.released_lines import check_read_as_released
from bot.reading.roll_orders import read_roll
from bot.reading.rolls import Setting
from bot.text.words import codes
from mechanics.refusal import Refusal
from mechanics.rolls import Intent


def stored_intent(line: str, rules: Rules, sheet: Sheet | None) -> Intent | None:
    """Return what a line asked to roll, or None unless it plainly means the same today."""
    for typed, meant in codes("released.settled").items():
        line = f" {line} ".replace(f" {typed} ", f" {meant} ")
    try:
        reading, order = read_roll(line, Setting.at(rules, sheet))
        check_read_as_released(reading, rules.kind)
    except Refusal:
        return None
    return order.intent

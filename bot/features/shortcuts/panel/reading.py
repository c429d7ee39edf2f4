"""Roll the line or the macro that is behind a button of `/panel`."""

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.macros import Kind
from bot.core.registry import System
from bot.core.table import Character
from bot.features.dice.random_tables import reading as random_tables
from bot.features.dice.rolls import play as rolls
from bot.features.shortcuts.panel.play import button_character
from bot.reading.macros import expand_roll_macro
from bot.reading.rollers import named_roller, read_in_either_game, read_own_roll
from bot.reading.saved_macros import load_macro


def roll_line(ctx: Attempt, character_id: int, command: System, line: str) -> Result:
    """Roll a button's line as the panel's character."""
    roll = read_own_roll(ctx, line, command, character=button_character(ctx, character_id))
    return rolls.roll_order(ctx, roll.roller, roll.order)


def roll_macro(ctx: Attempt, character_id: int, name: str) -> Result:
    """Roll the macro of a roll or of a table. A `character_id` of 0 is nobody's panel."""
    line = expand_roll_macro(ctx, name).line
    if result := random_tables.roll_named_table(ctx, line, is_secret=False):
        return result
    character = button_character(ctx, character_id) if character_id else None
    roll = read_in_either_game(ctx, line, character=character)
    return rolls.roll_order(ctx, roll.roller, roll.order)


def macro_attacker(ctx: Context, character_id: int, name: str) -> Character | None:
    """Return who attacks with a macro or uses its thing, or None if it is no such macro."""
    if load_macro(ctx, name, None).kind not in (Kind.ATTACK, Kind.USE):
        return None
    named = named_roller(ctx, expand_roll_macro(ctx, name).line)
    return (
        button_character(ctx, character_id)
        if character_id and not named
        else names.find_own(ctx, named)
    )

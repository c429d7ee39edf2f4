"""Roll the line or the macro that is behind a button of `/panel`."""

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.macros import Kind
from bot.core.registry import System
from bot.core.table import Character
from bot.features.dice.rolls import play as rolls
from bot.features.shortcuts.panel.play import own
from bot.features.story.telling.reading import one
from bot.reading.macros import called, kind_of
from bot.reading.rollers import named_roller, read_in_either_game, read_own_roll


def roll_line(ctx: Attempt, character_id: int, command: System, line: str) -> Result:
    roll = read_own_roll(ctx, line, command, character=own(ctx, character_id))
    return rolls.roll_order(ctx, roll.roller, roll.order)


def roll_macro(ctx: Attempt, character_id: int, name: str) -> Result:
    line, kind = called(ctx, name)
    if kind is Kind.TABLE:
        return one(ctx, name, System(ctx.table.rules.kind), False, None)
    character = own(ctx, character_id) if character_id else None
    roll = read_in_either_game(ctx, line, character=character)
    return rolls.roll_order(ctx, roll.roller, roll.order)


def attacker(ctx: Context, character_id: int, name: str) -> Character | None:
    """Return who attacks with a macro or uses its thing, or None if it is no such macro."""
    character = own(ctx, character_id) if character_id else None
    if kind_of(ctx, name) not in (Kind.ATTACK, Kind.USE):
        return None
    named = named_roller(ctx, called(ctx, name).line)
    return names.own(ctx, named) if named else character or names.own(ctx)

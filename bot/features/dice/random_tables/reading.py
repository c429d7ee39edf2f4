"""A line of `/tirar` that names one of the library's random tables."""

from bot.core.context import Attempt, Context, Result
from bot.core.library import Definition
from bot.features.dice.random_tables import play
from bot.reading.table_rolls import read_table_roll, table_order


def roll_named_table(ctx: Attempt, text: str, is_secret: bool) -> Result | None:
    """Roll the table that a line names. Return None if it names none."""
    reading = read_table_roll(ctx, text, is_secret)
    return play.roll(ctx, table_order(ctx, reading, is_secret)) if reading else None


def find_named_table(ctx: Context, text: str) -> Definition | None:
    """Return the table that a line would roll, if any."""
    reading = read_table_roll(ctx, text)
    return table_order(ctx, reading).entry if reading else None

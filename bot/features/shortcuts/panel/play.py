"""Find the character that a panel's button is for."""

from bot.core import names
from bot.core.context import Context
from bot.core.table import Character


def button_character(ctx: Context, character_id: int) -> Character:
    """Return a button's character, or refuse unless the actor controls it."""
    return ctx.controlled_character(names.find_by_id(ctx, character_id).who)

"""Find the character that a panel's button is for."""

from bot.core import names
from bot.core.context import Context
from bot.core.table import Character


def own(ctx: Context, character_id: int) -> Character:
    """Return a button's character, or refuse unless the actor controls it."""
    return ctx.controlled_character(names.of_button(ctx, character_id).who)

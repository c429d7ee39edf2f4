"""A character's usual rolls, made with one tap."""

from bot.core import names
from bot.core.context import Context
from bot.core.table import Character


def own(ctx: Context, character_id: int) -> Character:
    return ctx.controlled_character(names.of_button(ctx, character_id).who)

"""The party's purse: a sheet that holds only things, and that any player may use.

It is kept among the characters, so gifts, purchases, undo and exports need nothing more. No list
of characters has it, and only a command that asks for it here can name it.
"""

from bot.core import names
from bot.core.context import Context
from bot.core.table import PURSE, Character
from bot.text.line import key
from bot.text.words import phrases, word_set

_NAME = "Bolsa del grupo"


def is_purse_name(ctx: Context, text: str | None) -> bool:
    """Return whether a name is the purse's. A character who is called so comes first."""
    wanted = key(text or "")
    if wanted not in word_set("trade.purse"):
        return False
    return not any(key(each.name) == wanted for each in names.known_characters(ctx))


def purse_of(ctx: Context) -> Character:
    """Return the purse, which is empty until something is first put in it."""
    if not ctx.game.has_gear:
        raise ctx.game.lacks_part()
    empty = Character(id=PURSE, name=_NAME, owner=PURSE, sheet=ctx.game.blank)
    return ctx.table.characters.get(PURSE, empty)


def purse_word() -> str:
    """Return what to type for the purse."""
    return phrases("trade.purse")[0]


def find_holder(ctx: Context, text: str) -> Character:
    """Return the character that a name stands for, or the purse."""
    return purse_of(ctx) if is_purse_name(ctx, text) else names.find(ctx, text)


def find_own_holder(ctx: Context, text: str | None) -> Character:
    """Return what `names.find_own` does or, to a player or the GM who names it, the purse."""
    if not is_purse_name(ctx, text):
        return names.find_own(ctx, text)
    purse = purse_of(ctx)
    ctx.require_control(purse)
    return purse

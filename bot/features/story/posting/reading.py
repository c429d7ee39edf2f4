"""Read the line of `/escena orden`."""

from bot.core.context import Attempt, Result
from bot.features.story.posting import play as posting
from bot.reading.targets import read_name_list
from bot.text.line import key
from bot.text.words import codes


def set_order(ctx: Attempt, text: str) -> Result:
    """Carry out `Aria, Sabin`, `libre`, `libre: Aria, Sabin` or `fin`."""
    ctx.require_gm()
    words = codes("posting.words")
    if words.get(key(text).rstrip(".")) == "end":
        return posting.end_order(ctx, ctx.place)

    first, _, rest = text.strip().partition(" ")
    if words.get(key(first).rstrip(".:")) == "free":
        return posting.set_order(ctx, read_name_list(ctx, rest) if rest else [], is_free=True)
    return posting.set_order(ctx, read_name_list(ctx, text), is_free=False)

"""The lines that a player rolled lately."""

from typing import NamedTuple

from cachetools import LRUCache

from bot.core.context import Context
from bot.core.table import Character
from bot.features.dice.rolls.play import Rolled
from bot.gateway.journal import visible_actions
from bot.gateway.sending import Interaction
from bot.store.journal import Only, Search
from bot.text.line import fold

# Only the end of the journal is read, so its length does not matter.
_LOOK_BACK = 55
_MOST_LINES = 5


class Recent(NamedTuple):
    entry: int
    rolled: Rolled
    is_secret: bool


# Autocomplete asks again at every keystroke.
_cache: LRUCache[tuple[int, ...], list[Recent]] = LRUCache(maxsize=256)


async def recent_rolls(
    interaction: Interaction, ctx: Context, character: Character | None
) -> list[Recent]:
    """Return the actor's latest rolls as a character, or as nobody: one for each line."""
    table = ctx.table
    character_id = character.id if character else None
    cache_key = (table.id, table.sequence, ctx.actor.id, character_id or 0)
    if cache_key in _cache:
        return _cache[cache_key]

    by_line: dict[str, Recent] = {}
    search = Search(table.id, character_id, only=Only.OWN_ROLLS, after=table.sequence - _LOOK_BACK)
    async for view in visible_actions(interaction, ctx, search):
        rolled = view.event
        is_own = view.author_id == ctx.actor.id
        if is_own and type(rolled) is Rolled and _can_be_retyped(rolled, character_id):
            by_line.setdefault(fold(rolled.line), Recent(view.id, rolled, not view.is_public))
        if len(by_line) == _MOST_LINES:
            break
    found = _cache[cache_key] = list(by_line.values())
    return found


def _can_be_retyped(rolled: Rolled, character_id: int | None) -> bool:
    """Return whether a roll is that character's, and typing its line would roll it again."""
    is_plain = rolled.line and rolled.intent and not rolled.intent.is_purchase
    return bool(is_plain) and (rolled.who and rolled.who.id) == character_id

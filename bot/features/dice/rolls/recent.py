"""The lines that a player rolled lately."""

from typing import NamedTuple

from cachetools import LRUCache

from bot.core.context import Context
from bot.core.events import Secrecy
from bot.core.table import Character
from bot.features.dice.rolls.play import Rolled
from bot.gateway.journal import visible_actions
from bot.gateway.sending import Interaction
from bot.store.journal import Only, Search
from bot.text.line import fold

# Only the end of the journal is read, so its length does not matter.
_LOOK_BACK = 55
_MOST = 5


class Recent(NamedTuple):
    entry: int
    rolled: Rolled
    is_secret: bool


# Autocomplete asks again at every keystroke.
_found: LRUCache[tuple[int, ...], list[Recent]] = LRUCache(maxsize=256)


async def recent_rolls(
    interaction: Interaction, ctx: Context, character: Character | None
) -> list[Recent]:
    """The actor's own latest rolls as a character, or as nobody: one for each line."""
    table, who = ctx.table, character.id if character else None
    asked = (table.id, table.sequence, ctx.actor.id, who or 0)
    if asked in _found:
        return _found[asked]
    lines: dict[str, Recent] = {}
    search = Search(table.id, who, only=Only.OWN_ROLLS, after=table.sequence - _LOOK_BACK)
    async for view in visible_actions(interaction, ctx, search):
        rolled, is_own = view.event, view.made[0] == ctx.actor.id
        if is_own and isinstance(rolled, Rolled) and _has_line(rolled, who):
            is_secret = view.secrecy is not Secrecy.OPEN
            lines.setdefault(fold(rolled.line), Recent(view.id, rolled, is_secret))
        if len(lines) == _MOST:
            break
    found = _found[asked] = list(lines.values())
    return found


def _has_line(rolled: Rolled, who: int | None) -> bool:
    """Whether it is that character's, and its line would roll it again."""
    is_usual = type(rolled) is Rolled and rolled.intent and not rolled.intent.is_purchase
    return bool(rolled.line and is_usual) and (rolled.who and rolled.who.id) == who

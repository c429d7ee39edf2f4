"""Find the entries of the library that a name may have been meant for."""

from collections.abc import Sequence

from bot.core.library import Library, Shelf, search
from bot.grammar.spelling import near_spellings
from bot.text.line import key
from bot.text.names import without_number
from bot.text.words import word_set

_MOST = 3
# A shorter name is one slip away from too many others.
_SHORTEST = 4


def resembling(library: Library, shelves: Sequence[Shelf], text: str) -> list[str]:
    """Return the names that a text may be a slip or a shortening of, the likeliest first."""
    typed = key(text)
    if len(typed) < _SHORTEST:
        return []
    named = {s.partition(" ")[2]: each.name for s, each in library.items() if each.shelf in shelves}
    near = _near(typed, named) or _near(typed.removesuffix("s"), named)
    if not near and Shelf.STATE in shelves:
        # «Envenenado» comes from «veneno».
        near = [name for name in named if len(name) > _SHORTEST and name[:-1] in typed]
    return [named[each] for each in near]


def _near(typed: str, names: dict[str, str]) -> list[str]:
    begun = sorted([name for name in names if name.startswith(typed)], key=len)
    return list(dict.fromkeys([*near_spellings(typed, names), *begun]))[:_MOST]


def likely(library: Library, shelves: Sequence[Shelf], text: str) -> list[str]:
    """Return the names to offer for one that was not found: those too that have it as a word."""
    first, _, rest = key(text).partition(" ")
    bare = without_number(rest if rest and first in word_set("library.articles") else key(text))
    within = search(library, shelves, bare)[:_MOST] if len(bare) > 2 else []
    return list(dict.fromkeys([*resembling(library, shelves, bare), *(e.name for e in within)]))

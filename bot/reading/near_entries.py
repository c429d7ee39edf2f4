"""Find the entries of the library that a name may have been meant for, and ask about it."""

from collections.abc import Sequence

from bot.core.library import Library, Shelf, find, search
from bot.grammar.spelling import near_spellings
from bot.grammar.terms import Reading, Term
from bot.reading.thing_names import is_settled, quoted
from bot.text.line import key
from bot.text.names import without_number
from bot.text.words import word_set
from mechanics.refusal import Fix, Refusal

_MOST_OFFERED = 3
# A shorter name is one slip away from too many others.
_SHORTEST = 4


def check_library_slip(reading: Reading, term: Term, library: Library, shelf: Shelf) -> None:
    """Ask about a term's new name if it is nearly an entry's, whose values it would go without."""
    name = term["name"]
    if not (is_settled(reading, term) or find(library, shelf, name)):
        check_slip(reading, term, name, resembling(library, [shelf], name))


def check_slip(reading: Reading, term: Term, name: str, near: Sequence[str]) -> None:
    """Ask about a new name in a term, unless it is in quotes or no known name is `near` it."""
    if near and not is_settled(reading, term):
        before, _, after = reading.text(term).rpartition(name)
        fixes = [
            Fix(reading.replacing(term, before + each + after), "spelling", each)
            for each in near[:2]
        ]
        fixes.append(Fix(reading.replacing(term, before + quoted(name) + after), "name", name))
        raise Refusal("near-name", text=name, likely=near[0], fixes=fixes)


def resembling(library: Library, shelves: Sequence[Shelf], text: str) -> list[str]:
    """Return the names that a text may be a slip or a shortening of, the likeliest first."""
    typed = key(text).removesuffix("s")
    if len(typed) < _SHORTEST:
        return []
    names = {
        slot.partition(" ")[2].removesuffix("s"): entry.name
        for slot, entry in library.items()
        if entry.shelf in shelves
    }
    near = near_spellings(typed, names) + [name for name in names if name.startswith(typed)]
    if Shelf.STATE in shelves:
        # «Envenenado» comes from «veneno».
        near += [name for name in names if len(name) > _SHORTEST and name[:-1] in typed]
    return [names[each] for each in dict.fromkeys(near)][:_MOST_OFFERED]


def likely(library: Library, shelves: Sequence[Shelf], text: str) -> list[str]:
    """Return the names to offer for one that was not found: those too that have it as a word."""
    name = without_number(without_article(text))
    within = [entry.name for entry in search(library, shelves, name)[:_MOST_OFFERED]]
    return list(dict.fromkeys(resembling(library, shelves, name) + within))


def without_article(name: str) -> str:
    """Return `coraza` for `la coraza`."""
    article, _, rest = name.partition(" ")
    return rest if rest and key(article) in word_set("library.articles") else name

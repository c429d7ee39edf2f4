"""Tell whether a line that 0.2.0 stored for an entry surely meant then what it means now."""

from itertools import zip_longest

from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import texts_of
from bot.reading import sheets
from bot.reading.entries import entry_meaning
from bot.reading.row_numbers import numbering_of
from bot.reading.shelves import meaning_of, own_grammar
from bot.reading.thing_names import is_settled
from bot.text.line import fold, key
from bot.text.words import word_set

# All that 0.2.0 knew in the numbers of a row: `1-3`, `1 a 3:`, `1)`.
_NUMBERING = frozenset("0123456789- a:=).")
# In 0.2.0, the value of each of these ran on to the next key.
_OPEN_ENDED = ("element", "ammo", "effect", "gear", "weak", "resists", "immune")


def is_read_as_released(game: AnyGame, kept: Definition, entry: Definition) -> bool:
    """Say whether 0.2.0 surely made this entry of a kept one's line. When in doubt, it says no."""
    if kept.shelf is Shelf.TABLE:
        return all(map(_is_released_row, kept.wording.split("; ")))

    # A word that only one of the two versions knows changes the name, or is refused here.
    reading = sheets.read_sheet(kept.wording, own_grammar(game.rules.kind, kept.shelf), game)
    if key(entry.name) != key(kept.name) or reading.comment or not _is_plain(reading):
        return False
    return meaning_of(game, kept.shelf, reading) == entry_meaning(game, entry)


def _is_released_row(row: str) -> bool:
    """Say whether a row begins with no number, or with numbers that both versions read alike."""
    numbering = numbering_of(row)
    if numbering is None:
        return not row[:1].isdigit() or row.partition(" ")[0].isalnum()
    typed = fold(numbering.typed)
    return typed[0].isdigit() and _NUMBERING.issuperset(typed) and ".." not in typed


def _is_plain(reading: Reading) -> bool:
    """Say whether each part of a line ends where 0.2.0 ended it."""
    open_ended = reading.all(*_OPEN_ENDED)
    # A second list replaced the first, and a state in quotes was only a label.
    if len({term.slot for term in open_ended}) < len(open_ended):
        return False
    for term, following in zip_longest(reading.terms, reading.terms[1:]):
        if is_settled(reading, term):
            return False
        if term in open_ended:
            is_closed = following is None or ":" in reading.text(following)
            if not (is_closed and _is_plain_value(reading, term)):
                return False
    return True


def _is_plain_value(reading: Reading, term: Term) -> bool:
    """Say whether a term has its key, and parts what follows that with commas alone."""
    _, colon, value = reading.text(term).partition(":")
    words = texts_of(value)
    if not colon or words[0] in word_set("library.articles"):
        return False

    is_joined = not word_set("library.joining").isdisjoint(words)
    parts = list(term.parts())
    if term.slot == "effect" and parts:
        # The name of a state took in all that came before the next comma.
        has_commas = words.count(",") == len(parts[0].terms) - 1
        return not parts[0].all("gain", "lift") or (has_commas and not is_joined)
    if len(parts) > 1 and (words.count(",") != len(parts) - 1 or not _is_plain_list(parts)):
        return False
    return not is_joined and all("role" not in thing and _is_plain(thing) for thing in parts)


def _is_plain_list(things: list[Reading]) -> bool:
    """Say whether 0.2.0 took each of these things on its own.

    After the first, it could take a type for that one's, and a modifier for the sheet's.
    """
    first, *others = things
    if first.all("count", *_OPEN_ENDED):
        return False
    for thing in others:
        is_bare = all(term.slot in ("name", "count", "leading-count") for term in thing.terms)
        if not is_bare or texts_of(thing.value("name"))[0] in word_set("library.describing"):
            return False
    return True

"""Tell whether a line that 0.2.0 stored for an entry surely meant then what it means now."""

from itertools import zip_longest
from string import digits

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
# To 0.2.0, the words of these were part of a name, as were the dice of a state's turns.
_NEWER = ("uses", "drains", "against", "bars-magic")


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
    """Return whether a row begins with no number, or with numbers that both versions read alike."""
    numbering = numbering_of(row)
    if numbering is None:
        # `2d6 lobos` begins with dice.
        return not row[:1].isdigit() or row.lstrip(digits).startswith("d")
    typed = fold(numbering.typed)
    if numbering.is_or_less or numbering.is_or_more:
        return False
    is_new = ".." in typed or ") " in typed or not _NUMBERING.issuperset(typed)
    return typed[0].isdigit() and not is_new


def _is_plain(reading: Reading) -> bool:
    """Return whether each part of a line ends where 0.2.0 ended it."""
    if any(term.slot in _NEWER or "dice" in term.values for term in reading.every_term()):
        return False
    open_ended = reading.all(*_OPEN_ENDED)
    # A second list replaced the first, and a state in quotes was only a label.
    if len({term.slot for term in open_ended}) < len(open_ended):
        return False
    if reading.all("damage", "cost") and "reach" not in reading:
        # The last words of `Báculo mágico 1d` gave its kind.
        described = fold(" ".join(map(reading.text, reading.all("name", "school"))))
        if described.endswith(tuple(f" {words}" for words in word_set("library.last-words"))):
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
    """Return whether a term has its key, and parts what follows that with commas alone."""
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
    if is_joined or (len(parts) > 1 and words.count(",") != len(parts) - 1):
        return False
    return all(_is_plain_thing(thing, parts[:at]) for at, thing in enumerate(parts))


def _is_plain_thing(thing: Reading, earlier: list[Reading]) -> bool:
    """Return whether 0.2.0 took a thing of an NPC's list on its own, with just its own terms."""
    if "role" in thing or not _is_plain(thing):
        return False
    # It gave the sheet the modifiers of a weapon, and of any thing but the first.
    if "modifier" in thing and (earlier or _begins_with_type(thing)):
        return False
    # Neither a count nor a key ended a thing, and a type could be that of the thing before.
    for before in earlier:
        is_untyped = _begins_with_type(thing) and not _begins_with_type(before)
        if is_untyped or "count" in before or before.all(*_OPEN_ENDED) or thing.all(*_OPEN_ENDED):
            return False
    return True


def _begins_with_type(thing: Reading) -> bool:
    return texts_of(thing.value("name"))[0] in word_set("library.describing")

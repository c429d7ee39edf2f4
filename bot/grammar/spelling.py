"""Find the declared words that a typed one may be a slip of."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.grammar.grammar import HOLE, Grammar, Slot
from bot.grammar.tokens import texts_of
from bot.grammar.vocabulary import Names

# From this length on, a word may have two slips and still be recognised.
_LONG_WORD = 8


def near_spellings(word: str, words: Iterable[str]) -> list[str]:
    """Return those of `words` that are a slip away from `word`, the nearest first."""
    slips = 2 if len(word) >= _LONG_WORD else 1
    found = process.extract(word, list(words), scorer=OSA.distance, score_cutoff=slips, limit=8)
    return [near for near, distance, _ in found if distance]


@lru_cache(maxsize=256)
def declared_words(grammar: Grammar) -> tuple[str, ...]:
    """Return the words that the locale gives a grammar, and those nested in it."""
    words = [word for slot in grammar.slots for word in slot_words(grammar, slot, {})]
    for hole in grammar.holes.values():
        for inner in hole.grammars():
            words += declared_words(inner)
    return tuple(dict.fromkeys(words))


def slot_words(grammar: Grammar, slot: Slot, names: Names) -> Iterator[str]:
    """Yield the words that may fill a slot, with the table's own names among them."""
    if slot.refused:
        return
    words, holes = _parts(slot)
    yield from words
    for hole in holes:
        if choices := grammar.holes[hole].choices(names):
            for spelling, _ in choices.entries:
                yield from filter(str.isalpha, texts_of(spelling))


@lru_cache(maxsize=1024)
def _parts(slot: Slot) -> tuple[list[str], list[str]]:
    """Return the words in a slot's spellings, and the names of its holes."""
    parts = HOLE.split(" ".join(text for texts in slot.forms.values() for text in texts))
    words = filter(str.isalpha, texts_of(" ".join(parts[::2])))
    return list(dict.fromkeys(words)), list(dict.fromkeys(parts[1::2]))

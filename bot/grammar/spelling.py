"""Find the declared words that a typed one may be a misspelling of."""

from collections.abc import Iterable, KeysView
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.grammar.grammar import HOLE, Grammar
from bot.grammar.tokens import texts_of
from bot.grammar.vocabulary import Names

# A shorter word is one slip away from too many others to be taken for any.
SHORTEST_SLIP = 3
# From this length on, a word may have two slips and still be recognised.
_LONG_WORD = 8


def near_spellings(word: str, words: Iterable[str]) -> list[str]:
    """Return those of `words` that are a slip away from `word`, the nearest first."""
    slips = 2 if len(word) >= _LONG_WORD else 1
    found = process.extract(word, list(words), scorer=OSA.distance, score_cutoff=slips, limit=8)
    return [near for near, distance, _ in found if distance]


@lru_cache(maxsize=256)
def declared_words(grammar: Grammar) -> KeysView[str]:
    """Return the words that the locale gives a grammar's slots, but for the refused ones."""
    forms = [slot.forms for slot in grammar.slots if not slot.refused]
    parts = HOLE.split(" ".join(text for each in forms for own in each.values() for text in own))
    words = list(texts_of(" ".join(parts[::2])))
    for name in dict.fromkeys(parts[1::2]):
        hole = grammar.holes[name]
        if choices := hole.choices({}):
            words += choices.words
        for inner in hole.grammars():
            words += declared_words(inner)
    return dict.fromkeys(filter(str.isalpha, words)).keys()


def known_words(grammar: Grammar, names: Names) -> list[str]:
    """Return a grammar's declared words, and then those of the table's own names."""
    words = list(declared_words(grammar))
    for vocabulary in names.values():
        words += vocabulary.words
    return words

"""Names that a line may use, such as a table's characters or a sheet's things."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache

from bot.grammar.tokens import Span, Token, texts_of
from bot.text.words import phrases, spellings

# A spelling, and the value that it stands for.
Entry = tuple[str, Hashable]
_Index = dict[tuple[str, ...], list[Hashable]]


class Vocabulary:
    """Spellings and their values. A value's first spelling is the one that is shown.

    `entries` is only called when a line needs it, so a vocabulary costs nothing until then.
    """

    def __init__(self, entries: Callable[[], Iterable[Entry]], has_plurals: bool = True) -> None:
        self._list_entries, self._has_plurals = entries, has_plurals

    @classmethod
    def of(cls, names: Iterable[str]) -> "Vocabulary":
        """Return the vocabulary in which each name stands for itself."""
        return cls(lambda: [(name, name) for name in names])

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(self._list_entries())

    @cached_property
    def shown(self) -> dict[Hashable, str]:
        """Return the first spelling of each value."""
        shown: dict[Hashable, str] = {}
        for spelling, value in self.entries:
            shown.setdefault(value, spelling)
        return shown

    @cached_property
    def _indexes(self) -> tuple[_Index, _Index, dict[str, int]]:
        return _indexed(self.entries)

    def find(self, tokens: Sequence[Token], at: int) -> list[tuple[Hashable, int]]:
        """Return the values of the longest spelling that starts at a token, with its end."""
        exact, singular, lengths = self._indexes
        for length in range(lengths.get(stem(tokens[at].text), 0), 0, -1):
            texts = tuple([token.text for token in tokens[at : at + length]])
            values = exact.get(texts)
            if values is None and self._has_plurals:
                values = singular.get(tuple(map(stem, texts)))
            if values:
                return [(value, at + len(texts)) for value in values]
        return []

    def search(self, tokens: Sequence[Token]) -> tuple[Hashable, Span] | None:
        """Return the first value that is spelt anywhere in some tokens, with its span."""
        for at in range(len(tokens)):
            for value, end in self.find(tokens, at):
                return value, (at, end)
        return None


# A table's vocabularies, by the name of the hole that each fills.
Names = Mapping[str, Vocabulary]


def entries_of(*sections: str) -> list[Entry]:
    """Return every spelling in some sections of the locale, with its code."""
    return [
        (text, code)
        for section in sections
        for code, texts in spellings(section).items()
        for text in texts
    ]


@cache
def listed_words(key: str) -> Vocabulary:
    """Return a plain list of the locale's, to be found in a line."""
    return Vocabulary(lambda: [(text, text) for text in phrases(key)], has_plurals=False)


def secrecy_cues() -> Vocabulary:
    """Return the words that ask for secrecy, or may."""
    return listed_words("common.secrecy-cues")


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Return what a word shares with its plural."""
    for ending in phrases("common.plural-endings"):
        word = word.removesuffix(ending) or word
    return word


@lru_cache(maxsize=256)
def _indexed(entries: tuple[Entry, ...]) -> tuple[_Index, _Index, dict[str, int]]:
    """Return the values by their tokens and by their stems, and the longest for each first stem."""
    exact: _Index = {}
    singular: _Index = {}
    lengths: dict[str, int] = {}
    for spelling, value in entries:
        if texts := texts_of(spelling):
            stems = tuple(map(stem, texts))
            for values in (exact.setdefault(texts, []), singular.setdefault(stems, [])):
                if value not in values:
                    values.append(value)
            lengths[stems[0]] = max(len(texts), lengths.get(stems[0], 0))
    return exact, singular, lengths

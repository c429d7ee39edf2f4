"""Names that a line may use, such as a table's characters or a sheet's things."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache

from bot.grammar.tokens import Span, Token, texts_of
from bot.text.words import phrases, spellings, word_set

# A spelling, and the value that it stands for.
Entry = tuple[str, Hashable]


class _Index:
    """The values of some entries, by the tokens of their spellings."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        # The inner dictionaries are sets that keep their order.
        self.exact: dict[tuple[str, ...], dict[Hashable, None]] = {}
        self.by_stems: dict[tuple[str, ...], dict[Hashable, None]] = {}
        # How many tokens the longest spelling has, by the stem of its first.
        self.longest: dict[str, int] = {}
        for spelling, value in entries:
            texts, stems = _texts_and_stems(spelling)
            if texts:
                self.exact.setdefault(texts, {})[value] = None
                self.by_stems.setdefault(stems, {})[value] = None
                self.longest[stems[0]] = max(len(texts), self.longest.get(stems[0], 0))


# When one name comes or goes, the index of the others is built again.
@lru_cache(maxsize=4096)
def _texts_and_stems(spelling: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    texts = texts_of(spelling)
    return texts, tuple(map(stem, texts))


# A table's names seldom change from one line to the next.
_index_of = lru_cache(maxsize=256)(_Index)


class Vocabulary:
    """Spellings and their values. A value's first spelling is the one that is shown.

    `entries` is only called when a line needs it, so a vocabulary costs nothing until then.
    """

    def __init__(self, entries: Callable[[], Iterable[Entry]], has_plurals: bool = True) -> None:
        self._list_entries = entries
        self._has_plurals = has_plurals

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

    @property
    def words(self) -> list[str]:
        """Return the words of its spellings, in lower case and with no accents."""
        return [text for texts in self._index.exact for text in texts if text.isalpha()]

    def as_written(self, word: str) -> str | None:
        """Return one of its `words` as it is spelt: `Julián` for `julian`. Any other gives None."""
        if word not in self.words:
            return None
        written = (each for spelling, _ in self.entries for each in spelling.split())
        return next((each for each in written if texts_of(each) == (word,)), word)

    @cached_property
    def _index(self) -> _Index:
        return _index_of(self.entries)

    def find(self, tokens: Sequence[Token], at: int) -> list[tuple[Hashable, int]]:
        """Return the values of the longest spelling that starts at a token, with its end."""
        index = self._index
        length = index.longest.get(stem(tokens[at].text))
        while length:
            texts = tuple([token.text for token in tokens[at : at + length]])
            values = index.exact.get(texts)
            if values is None and self._has_plurals:
                values = index.by_stems.get(tuple(map(stem, texts)))
                # «de» is not the singular of `DES`.
                if values and length == 1 and texts[0] in word_set("common.binding"):
                    return []
            if values:
                return [(value, at + len(texts)) for value in values]
            length -= 1
        return []

    def search(self, tokens: Sequence[Token]) -> tuple[Hashable, Span] | None:
        """Return the first value that is spelt anywhere in some tokens, with its span."""
        for at in range(len(tokens)):
            for value, end in self.find(tokens, at):
                return value, (at, end)
        return None


# A table's vocabularies, by the key with which a hole asks for each.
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
    """Return a plain list of the locale's as a vocabulary, so that it can be found in a line."""
    return Vocabulary(lambda: [(text, text) for text in phrases(key)], has_plurals=False)


def secrecy_cues() -> Vocabulary:
    """Return the words that ask for secrecy, or may."""
    return listed_words("common.secrecy-cues")


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Return what a word shares with its plural: `pocion`, for `pociones`."""
    for ending in phrases("common.plural-endings"):
        word = word.removesuffix(ending) or word
    return word

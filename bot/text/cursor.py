"""Reading a short line word by word."""

import re
from collections.abc import Container, Iterable, Mapping
from typing import TypeVar

from bot.text.line import Line
from bot.text.spelling import nearest
from bot.text.terms import bounded
from mechanics.refusal import Refusal

T = TypeVar("T")

_WORD = re.compile(r"[^\W_]+|[+-]")
_WORD_OR_NUMBER = re.compile(r"[^\W\d_]+|\d+|[+-]")
_LONGEST_NAME = 5


class Cursor:
    """A place among the words of a line, or of one span of it. Punctuation is passed over."""

    def __init__(
        self, line: Line, start: int = 0, end: int | None = None, splits_digits: bool = False
    ) -> None:
        """With `splits_digits`, `com4` is two words."""
        self.line = line
        self._end = len(line.body) if end is None else end
        word = _WORD_OR_NUMBER if splits_digits else _WORD
        self._words = list(word.finditer(line.body, start, self._end))

    def __bool__(self) -> bool:
        return bool(self._words)

    def take(self, names: Mapping[str, T]) -> T | None:
        """The meaning of the longest name that comes next, if any does."""
        name = self.sees(names)
        if name is None:
            return None
        del self._words[: len(name.split())]
        return names[name]

    def sees(self, names: Container[str]) -> str | None:
        """The longest name that comes next, without passing it."""
        for count in range(min(_LONGEST_NAME, len(self._words)), 0, -1):
            if (name := " ".join(word[0] for word in self._words[:count])) in names:
                return name
        return None

    def skip(self, *words: str) -> bool:
        """Passes any of these words, and says whether there was one."""
        found = False
        while self._words and self._words[0][0] in words:
            del self._words[0]
            found = True
        return found

    def number(self, prefix: str = "") -> int | None:
        found = re.fullmatch(f"{prefix}([0-9]+)", self._words[0][0]) if self._words else None
        if not found:
            return None
        del self._words[0]
        return bounded(int(found[1]))

    @property
    def position(self) -> int:
        return self._words[0].start() if self._words else self._end

    @property
    def next_word(self) -> str:
        """The coming word as it was typed."""
        return self.line.typed[slice(*self._words[0].span())] if self._words else ""

    def rest(self) -> str:
        """All that is left, as it was typed."""
        text = self.line.typed[self.position : self._end]
        self._words.clear()
        return text.strip(" ,;.")

    def fixes(self, names: Iterable[str]) -> list[str]:
        """The line with the coming word as each name that it resembles."""
        if not self._words:
            return []
        word = self._words[0]
        likely = nearest(word[0], names)
        return [] if word[0] in likely else [self.line.swap(*word.span(), n) for n in likely]

    def offers(self, names: Iterable[str]) -> list[str]:
        """The line with each of these names put in at this place."""
        return [self.line.swap(self.position, self.position, f" {name} ") for name in names]

    def finish(self) -> None:
        if self._words:
            start = self.position
            raise Refusal("leftover", fixes=[self.line.swap(start, self._end)], text=self.rest())

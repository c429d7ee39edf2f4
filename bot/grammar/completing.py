"""Suggest how a half-typed line may go on, from the grammar's own declaration."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from bot.grammar.covering import Scan, Terms
from bot.grammar.grammar import HOLE, JOINT, Grammar, Hole
from bot.grammar.holes import ListOf
from bot.grammar.tokens import MARK, WORD, Line, texts_of
from bot.grammar.vocabulary import Names, Vocabulary
from bot.text.line import fold
from bot.text.words import word_set


class Completion(NamedTuple):
    line: str
    # Whether it ends in one of the table's own names, and not in a word of the grammar's.
    is_name: bool = False


def completions(text: str, grammars: Sequence[Grammar], names: Names) -> list[Completion]:
    """Return the lines that finish the last word typed or, after a space or a mark, add one.

    Where a slot takes a new name, those that `names` has under the slot's section are offered.
    """
    line = Line.of(text)
    if "#" in line.typed:
        return []
    last = line.tokens[-1] if line.tokens else None
    typed, begun = line.typed, ""
    if last and (text.endswith(" ") or last.text in ":,"):
        typed += " "
    elif last and last.kind == WORD:
        # Left in the line, half a word would be read as the end of a name.
        begun = typed[last.start :]
        line = Line.of(typed[: last.start])
    elif last and last.kind != MARK:
        return []
    completer = _Completer(typed, len(typed) - len(begun), names)
    found = [each for g in grammars for each in completer.terms(Scan(g, line, names), 0, None)]
    # What finishes more of the typed text is likelier, so `Lobo de ce` gives the name first.
    found.sort(key=lambda each: each[0])
    return list(
        dict.fromkeys(Completion(typed[:at] + rest, is_name) for at, rest, is_name in found)
    )


# Where in the typed text a suggestion starts, what it puts there, and whether that is a name.
Offers = Iterator[tuple[int, str, bool]]


class _Completer:
    """One typed text. Its scans stop at `stop`, where its unfinished word starts."""

    def __init__(self, typed: str, stop: int, names: Names) -> None:
        self._folded, self._stop, self._names = fold(typed), stop, names
        self._visited: set[tuple[int, int, int]] = set()

    def terms(self, scan: Scan, start: int, known: Vocabulary | None) -> Offers:
        """Yield what may finish or follow the terms that start at a token."""
        places: list[tuple[int, Terms]] = [(start, ())]
        places += [(each.end, each.coverings[0]) for each in scan.stretches_from(start)]
        for end, terms in places:
            for at in _past_joints(scan, end):
                for slot in scan.grammar.slots:
                    if not (slot.is_offered and scan.grammar.is_open(slot.name, terms)):
                        continue
                    own = known if known and not terms else self._names.get(slot.section)
                    for spellings in slot.forms.values():
                        yield from self._first_fitting(scan, spellings, at, own)

    def _first_fitting(
        self, scan: Scan, spellings: Sequence[str], at: int, known: Vocabulary | None
    ) -> Offers:
        is_begun = self._start(scan, at) < len(self._folded)
        for spelling in spellings if is_begun else spellings[:1]:
            if found := list(self._along(scan, _parts(spelling), at, known)):
                yield from found
                return

    def _along(self, scan: Scan, parts: Sequence[str], at: int, known: Vocabulary | None) -> Offers:
        """Follow a spelling's texts and holes through the line, and yield the one it stops in."""
        text, tokens = parts[0].strip(), scan.line.tokens
        words = _tokens_of(text)
        if tuple([token.text for token in tokens[at : at + len(words)]]) != words:
            start = self._start(scan, at)
            # A sign on its own suggests nothing, and neither does a word that is already whole.
            if self._goes_on(start, text) and text[0].isalnum():
                yield start, text.rstrip("."), False
            return
        at += len(words)
        if parts[1:]:
            hole = scan.grammar.holes[parts[1]]
            yield from self._within(scan, hole, at, known)
            for end in _ends(scan, hole, at) if parts[2:] != ("",) else ():
                yield from self._along(scan, parts[2:], end, known)

    def _within(self, scan: Scan, hole: Hole, at: int, known: Vocabulary | None) -> Offers:
        visit = id(hole), at, id(known)
        if visit in self._visited:
            return
        self._visited.add(visit)
        tokens = scan.line.tokens
        if isinstance(hole, ListOf):
            for end in _ends(scan, hole, at):
                if end < len(tokens) and tokens[end].text in word_set(hole.separators):
                    yield from self._within(scan, hole.each, end + 1, known)
        for grammar in hole.grammars():
            yield from self.terms(scan.inner(grammar), at, known)
        start, choices = self._start(scan, at), hole.choices(self._names)
        if choices is not None:
            is_name = bool(known and self._folded)
            yield from ((start, each, is_name) for each in self._fitting(choices, start))
        elif known and hole.is_free and not hole.grammars():
            yield from ((start, each, True) for each in self._fitting(known, start))

    def _fitting(self, choices: Vocabulary, start: int) -> list[str]:
        """Return the names that begin with what is typed, and then those with a word that does."""
        begun = self._folded[start:]
        first: dict[object, str] = {}
        for spelling, value in choices.entries:
            if self._goes_on(start, spelling):
                first.setdefault(value, spelling)
        for value, name in choices.shown.items() if begun else ():
            if f" {begun}" in fold(name):
                first.setdefault(value, name)
        return list(first.values())

    def _goes_on(self, start: int, text: str) -> bool:
        begun = self._folded[start:]
        return len(text) > len(begun) and fold(text).startswith(begun)

    def _start(self, scan: Scan, at: int) -> int:
        tokens = scan.line.tokens
        return tokens[at].start if at < len(tokens) else self._stop


def _ends(scan: Scan, hole: Hole, at: int) -> list[int]:
    found = hole.read(scan, at) if at < len(scan.line.tokens) else ()
    return sorted({end for _, end in found})


def _past_joints(scan: Scan, at: int) -> Iterator[int]:
    """Yield a token, and the end of each of the joints that follow from it."""
    yield at
    while at < len(scan.line.tokens):
        ends = [term.end for term in scan.terms_at(at) if term.slot == JOINT]
        if not ends:
            return
        at = max(ends)
        yield at


@cache
def _parts(spelling: str) -> tuple[str, ...]:
    return tuple(HOLE.split(spelling))


_tokens_of = cache(texts_of)

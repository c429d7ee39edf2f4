"""Suggest how a half-typed line may go on, from the grammar's own declaration."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from bot.grammar.covering import Scan
from bot.grammar.grammar import HOLE, Grammar, Hole, Slot
from bot.grammar.holes import ListOf
from bot.grammar.tokens import MARK, WORD, Line, texts_of
from bot.grammar.vocabulary import Entry, Names, Vocabulary
from bot.text.line import fold
from bot.text.words import word_set

# As many as Discord lists.
_MOST_NAMES = 25

# The same spellings and names are compared at each key that is pressed.
_spelling_texts = cache(texts_of)
_folded = lru_cache(maxsize=4096)(fold)


class Completion(NamedTuple):
    line: str
    # Whether it ends in one of the table's own names, and not in a word of the grammar's.
    is_name: bool = False


def completions(text: str, grammars: Sequence[Grammar], names: Names) -> list[Completion]:
    """Return the lines that finish the last word typed or, after a space or a mark, add one.

    `Ogro equ` gives `Ogro equipo:`. Where a slot takes a new name, those that `names` has under
    the slot's section are offered.
    """
    line = Line.of(text)
    typed = line.typed
    if "#" in typed:
        return []
    stop = len(typed)
    if line.tokens:
        last = line.tokens[-1]
        if text.endswith(" ") or last.text in ":,":
            typed += " "
            stop += 1
        elif last.kind == WORD:
            # Left in the line, half a word would be read as the end of a name.
            stop = last.start
        elif last.kind != MARK:
            return []

    completer = _Completer(typed, stop, names)
    for grammar in grammars:
        completer.suggest_terms(Scan(grammar, completer.line, names), 0, None)
    # What finishes more of the typed text is likelier, so `Lobo de ce` gives the name first.
    completer.found.sort(key=lambda each: each[0])
    return list(dict.fromkeys(completion for _, completion in completer.found))


class _Completer:
    """Collects the completions of one text, whose unfinished word starts at the character `stop`.

    In its methods, `known` has the names to suggest if a new name is due.
    """

    def __init__(self, typed: str, stop: int, names: Names) -> None:
        self.line = Line.of(typed[:stop])
        # Each completion, after the character from which it replaces the typed text.
        self.found: list[tuple[int, Completion]] = []
        self._typed = typed
        self._folded = fold(typed)
        self._starts = [*(token.start for token in self.line.tokens), stop]
        self._names = names
        self._visited: set[tuple[int, int, Vocabulary | None]] = set()

    def suggest_terms(self, scan: Scan, start: int, known: Vocabulary | None) -> None:
        """Suggest what may finish or follow the terms that start at a token."""
        for end, (terms, *_) in sorted(scan.coverings_from(start).items()):
            slots = [slot for slot in scan.grammar.slots if slot.is_offered]
            open_slots = [slot for slot in slots if scan.grammar.is_open(slot.name, terms)]
            for at in self._past_joints(scan, end):
                for slot in open_slots:
                    own = known if known and not terms else self._names.get(slot.section)
                    for spellings in _spellings_from(slot, self._typed_from(at)[:1]):
                        self._suggest_code(scan, spellings, at, own)

    def _past_joints(self, scan: Scan, at: int) -> Iterator[int]:
        """Yield a token, and the one after each of the joints that follow from it."""
        yield at
        while at < len(self.line.tokens) and scan.is_joint(at):
            at += 1
            yield at

    def _suggest_code(
        self, scan: Scan, spellings: Sequence[str], at: int, known: Vocabulary | None
    ) -> None:
        """Suggest the first of a code's spellings that fits what is typed."""
        count = len(self.found)
        for spelling in spellings:
            self._suggest_spelling(scan, HOLE.split(spelling), at, known)
            if len(self.found) > count or not self._typed_from(at):
                return

    def _suggest_spelling(
        self, scan: Scan, parts: Sequence[str], at: int, known: Vocabulary | None
    ) -> None:
        """Follow a spelling's texts and holes through the line, and suggest the one it stops in."""
        text = parts[0].strip()
        words = _spelling_texts(text)
        if tuple([token.text for token in self.line.tokens[at : at + len(words)]]) != words:
            # A sign on its own suggests nothing.
            if text[0].isalnum() and _goes_on(self._typed_from(at), text):
                self._add(at, text.rstrip("."))
        elif len(parts) > 1:
            hole = scan.grammar.holes[parts[1]]
            self._suggest_value(scan, hole, at + len(words), known)
            if any(parts[2:]):
                for end in self._ends(scan, hole, at + len(words)):
                    self._suggest_spelling(scan, parts[2:], end, known)

    def _suggest_value(self, scan: Scan, hole: Hole, at: int, known: Vocabulary | None) -> None:
        """Suggest what may fill a hole that starts at a token."""
        if (id(hole), at, known) in self._visited:
            return
        self._visited.add((id(hole), at, known))

        if isinstance(hole, ListOf):
            tokens = self.line.tokens
            for end in self._ends(scan, hole, at):
                if end < len(tokens) and tokens[end].text in word_set(hole.separators):
                    self._suggest_value(scan, hole.each, end + 1, known)
        for grammar in hole.grammars():
            self.suggest_terms(scan.inner_scan(grammar), at, known)
        if choices := hole.choices(self._names):
            self._suggest_names(choices, at, is_name=bool(known and self._typed))
        elif known and hole.is_free and not hole.grammars():
            self._suggest_names(known, at, is_name=True)

    def _suggest_names(self, choices: Vocabulary, at: int, is_name: bool) -> None:
        """Suggest the first names that fit what is typed, one for each value."""
        fitting: dict[object, str] = {}
        for name, value in _fitting_entries(choices, self._typed_from(at)):
            fitting.setdefault(value, name)
            if len(fitting) == _MOST_NAMES:
                break
        for name in fitting.values():
            self._add(at, name, is_name)

    def _ends(self, scan: Scan, hole: Hole, at: int) -> list[int]:
        if at == len(self.line.tokens):
            return []
        return sorted({end for _, end in hole.read(scan, at)})

    def _typed_from(self, at: int) -> str:
        return self._folded[self._starts[at] :]

    def _add(self, at: int, text: str, is_name: bool = False) -> None:
        start = self._starts[at]
        self.found.append((start, Completion(self._typed[:start] + text, is_name)))


def _fitting_entries(choices: Vocabulary, begun: str) -> Iterator[Entry]:
    """Yield the entries that begin with a folded text, and then those with a word that does."""
    for spelling, value in choices.entries:
        if _goes_on(begun, spelling):
            yield spelling, value
    later_word = f" {begun}"
    for value, name in choices.shown.items():
        if later_word in _folded(name):
            yield name, value


def _goes_on(begun: str, text: str) -> bool:
    """Return whether a text begins with a folded one, and has more."""
    return len(text) > len(begun) and _folded(text).startswith(begun)


@lru_cache(maxsize=4096)
def _spellings_from(slot: Slot, initial: str) -> list[list[str]]:
    """Return, for each of a slot's codes, the spellings that begin with a character or a hole."""
    by_code = [
        [each for each in spellings if fold(each).startswith((initial, "<"))]
        for spellings in slot.forms.values()
    ]
    return [spellings for spellings in by_code if spellings]

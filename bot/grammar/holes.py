"""Define the kinds of hole that a spelling may have."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from bot.grammar.grammar import JOINT, Grammar, Hole, Source
from bot.grammar.grammar import Found as Found
from bot.grammar.new_names import QUOTES, NewName, in_quotes
from bot.grammar.terms import Reading
from bot.grammar.tokens import DICE, LINK, MARK, NUMBER, WORD, Line, texts_of
from bot.grammar.vocabulary import Entry, Names, Vocabulary, entries_of
from bot.grammar.writing import spell
from bot.text.words import codes, phrases, word_set
from mechanics.dice.extent import check_reach, notation_end
from mechanics.dice.notation import parse
from mechanics.refusal import Fix, Refusal

MAX_NUMBER = 999_999
_SIGNS = ("+", "-")
_COMMAS = (",", ";")
_STOPS = (".", "!", "?", "…")


@dataclass(frozen=True)
class Number(Hole):
    """A whole number, such as `7`, `+2` or `1.000`."""

    may_be_signed: bool = False
    must_be_signed: bool = False
    # Whether the dash of `dif-7` may be a hyphen as well as a minus.
    hyphen_may_join: bool = False
    # Whether it may be a word, such as `dos`.
    may_be_spelt: bool = False
    # A smaller one does not fill the hole, and a larger one is refused.
    least: int = -MAX_NUMBER
    most: int = MAX_NUMBER

    def read(self, source: Source, at: int) -> Found:
        line = source.line
        sign = line.tokens[at].text
        if sign in _SIGNS:
            at += 1
            if at == len(line.tokens) or not (self.may_be_signed or self.must_be_signed):
                return ()
        elif self.must_be_signed:
            return ()

        token = line.tokens[at]
        if token.kind == NUMBER:
            number = int(token.text.replace(".", "").replace(",", ""))
        elif self.may_be_spelt and token.text in codes("common.numbers"):
            number = int(codes("common.numbers")[token.text])
        else:
            return ()

        if number > self.most:
            return [(Refusal("number-too-big", limit=self.most), at + 1)]
        if sign == "-":
            if self.hyphen_may_join and line.is_glued(at) and line.is_glued(at - 1):
                return [(number, at + 1), (-number, at + 1)]
            number = -number
        return [(number, at + 1)] if number >= self.least else ()

    def write(self, value: int, names: Names, quoted: bool) -> str:
        return f"{value:+}" if self.must_be_signed else str(value)


@dataclass(frozen=True)
class Notation(Hole):
    """All the dice notation that follows, such as `2d6 + 3`. The dice parser judges it."""

    # Whether plain arithmetic will do, as it does for an amount.
    may_lack_dice: bool = False

    def read(self, source: Source, at: int) -> Found:
        line, tokens = source.line, source.line.tokens
        if not self._may_start(line, at):
            return ()
        start = tokens[at].start
        stop = notation_end(line.folded[: tokens[-1].end], start)
        kinds = [token.kind for token in tokens[at:] if token.start < stop]
        end = at + len(kinds)
        source.spend(len(kinds))
        if not (DICE in kinds or (self.may_lack_dice and NUMBER in kinds)):
            return ()
        if kinds == [NUMBER]:
            # The dice parser does not know the separator of `1.000`.
            return [(str(number), end) for number, _ in Number(most=10**12).read(source, at)]

        stop = tokens[end - 1].end
        notation = _with_labels(line.folded[start:stop], line.typed[start:stop])
        try:
            check_reach(notation)
            parse(notation)
        except Refusal as refusal:
            refusal.fixes = tuple(line.replacing(at, end, fix) for fix in refusal.fixes)
            return [(refusal, end)]
        return [(notation, end)]

    def _may_start(self, line: Line, at: int) -> bool:
        token = line.tokens[at]
        if token.kind == WORD:
            # A function, as in `max(1d6, 1d8)`.
            return at + 1 < len(line.tokens) and line.tokens[at + 1].text == "("
        if token.text in _SIGNS:
            # Elsewhere, a sign may be a dash, or belong to the form around the notation.
            return at == 0 and not self.may_lack_dice
        return token.kind != MARK or token.text in "({"


def _with_labels(folded: str, typed: str) -> str:
    """Return notation in lower case, but for what is between square brackets."""
    if "[" not in folded:
        return folded
    characters = []
    is_label = False
    for plain, own in zip(folded, typed, strict=True):
        is_label = plain == "[" or (is_label and plain != "]")
        characters.append(own if is_label else plain)
    return "".join(characters)


class Choice(Hole):
    """One of a list of names, which its `choices` gives."""

    def read(self, source: Source, at: int) -> Found:
        vocabulary = self.choices(source.names)
        return vocabulary.find(source.line.tokens, at) if vocabulary else ()

    def write(self, value: Hashable, names: Names, quoted: bool) -> str:
        vocabulary = self.choices(names)
        return vocabulary.shown.get(value, str(value)) if vocabulary else str(value)


@dataclass(frozen=True)
class Known(Choice):
    """One of the table's own names, from the vocabulary that the line is read with as `key`."""

    key: str

    def choices(self, names: Names) -> Vocabulary | None:
        return names.get(self.key)

    def table_names(self, value: str) -> Iterable[tuple[str, str]]:
        return [(self.key, value)]


@dataclass(frozen=True)
class Words(Choice):
    """One of the codes of some sections of the locale, or of the table's vocabulary `also`.

    A spelling that both have is the table's.
    """

    sections: tuple[str, ...]
    also: str = ""

    @cached_property
    def _own(self) -> Vocabulary:
        return Vocabulary(lambda: entries_of(*self.sections), has_plurals=False)

    def choices(self, names: Names) -> Vocabulary:
        added = names.get(self.also)
        if added is None or not added.entries:
            return self._own
        return Vocabulary(lambda: _merged(self._own.entries, added.entries), has_plurals=False)

    def table_names(self, value: str) -> Iterable[tuple[str, str]]:
        # A name that a table has added begins with a capital, which the locale's codes never do.
        return [(self.also, value)] if self.also and value[0].isupper() else []


@lru_cache(maxsize=256)
def _merged(usual: tuple[Entry, ...], added: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """Return two lists of entries as one. The added take the place of the usual spelt alike."""
    taken = {texts_of(text) for text, _ in added}
    return *[entry for entry in usual if texts_of(entry[0]) not in taken], *added


@dataclass(frozen=True)
class OneToken(Hole):
    """Any one token of a kind, as it was typed."""

    is_free = True
    kind: str

    def read(self, source: Source, at: int) -> Found:
        if source.line.tokens[at].kind != self.kind:
            return ()
        return [(source.line.text(at, at + 1), at + 1)]


class Rest(Hole):
    """All that is left of the line, as it was typed, with any `#` and what follows that."""

    is_free = True

    def read(self, source: Source, at: int) -> Found:
        line = source.line
        return [(line.typed[line.tokens[at].start :], len(line.tokens))]


@dataclass(frozen=True)
class Passage(Hole):
    """Free text up to the next `key:`, `key=` or `fis2` that is declared, or a text in quotes.

    In `alta y morena, edad: 16`, it is «alta y morena».
    """

    is_free = True
    # Whether a comma ends it too, as does any declared form if it starts with a number.
    is_short: bool = False

    def read(self, source: Source, at: int) -> Found:
        line = source.line
        tokens = line.tokens
        closers = QUOTES.get(tokens[at].text, "")
        for last in range(at + 2, len(tokens)):
            if tokens[last].text in closers and self._end(source, at, last + 1) == last + 1:
                return [(line.text(at + 1, last), last + 1)]
        end = self._end(source, at, at)
        if end > at and self._breaks_sentence(line, at, end):
            return [(self._ask_about_keys(source, at, end), end)]
        return [(line.text(at, end), end)] if end > at else ()

    def _breaks_sentence(self, line: Line, start: int, end: int) -> bool:
        """Return whether the key that ends a text may be a word of it: `Nació aquí. Su edad:`."""
        if self.is_short or end == len(line.tokens) or line.is_pause(end):
            return False
        last = line.tokens[end - 1]
        has_sentences = any(token.text in _STOPS for token in line.tokens[start:end])
        leads_on = line.is_binding(end - 1) or last.text in word_set("common.before-nouns")
        return leads_on or (has_sentences and last.kind != MARK)

    def _ask_about_keys(self, source: Source, start: int, end: int) -> Refusal:
        """Return the question whose answers are the text in quotes, and a comma before each key."""
        line = source.line
        keys: list[int] = []
        while self._breaks_sentence(line, keys[-1] if keys else start, end):
            keys.append(end)
            end = self._end(source, start, end + 1)
        key = line.text(keys[0], keys[0] + 2)
        fixes = [
            Fix(line.replacing(start, end, in_quotes(line.text(start, end))), "text"),
            Fix(line.edited([((at, at), ",") for at in keys]), "key"),
        ]
        return Refusal("key-or-text", text=key, fixes=fixes)

    def _end(self, source: Source, start: int, earliest: int) -> int:
        """Return where it ends, which is before any comma that leads to the next form."""
        tokens = source.line.tokens
        end = earliest
        while end < len(tokens) and not self._is_cut_at(source, start, end):
            end += 1
        while end > earliest and tokens[end - 1].text in _COMMAS:
            end -= 1
        return end

    def _is_cut_at(self, source: Source, start: int, at: int) -> bool:
        line, tokens = source.line, source.line.tokens
        if self.is_short and tokens[at].text in _COMMAS:
            return True
        if tokens[at].kind != WORD or at + 1 == len(tokens):
            is_key = False
        else:
            following = tokens[at + 1]
            is_key = following.text in ":=" or (following.kind == NUMBER and line.is_glued(at + 1))
        follows_number = self.is_short and at > start and tokens[start].kind == NUMBER
        if not (is_key or follows_number):
            return False
        return any(term.slot != JOINT for term in source.forms_at(at))

    def write(self, value: str, names: Names, quoted: bool) -> str:
        return in_quotes(value) if quoted else value


@dataclass(frozen=True)
class Nested(Hole):
    """As much as another grammar can read. Its value is that grammar's `Reading`."""

    is_free = True
    grammar: Grammar

    def read(self, source: Source, at: int) -> Found:
        return source.nested(self.grammar, at)

    def write(self, value: Reading, names: Names, quoted: bool) -> str:
        return spell(self.grammar, value.terms, names, quoted)

    def grammars(self) -> Sequence[Grammar]:
        return [self.grammar]


@dataclass(frozen=True)
class ListOf(Hole):
    """One or more of another hole, as in `recio, remate y evasión`. Its value is a list."""

    is_free = True
    # Lists that differ only in how they are cut stop being followed at this many.
    _MOST_WAYS = 8

    each: Hole
    separators: str = "common.separators"
    # Items that are declared words can be told apart with nothing between them.
    needs_separator: bool = True

    def read(self, source: Source, at: int) -> Found:
        tokens, separators = source.line.tokens, word_set(self.separators)
        found: list[tuple[list[Any], int]] = []
        # The lists so far, by the token at which their next item would start.
        pending: dict[int, list[list[Any]]] = {at: [[]]}
        while pending and (at := min(pending)) < len(tokens):
            begun = pending.pop(at)[: self._MOST_WAYS]
            for value, end in self.each.read(source, at):
                lists = [[*before, value] for before in begun]
                following = end
                while following < len(tokens) and tokens[following].text in separators:
                    following += 1
                found += [(each, end) for each in lists]
                if following > end or not self.needs_separator:
                    pending.setdefault(following, []).extend(lists)
        return found

    def write(self, value: list[Any], names: Names, quoted: bool) -> str:
        separator = phrases(self.separators)[0]
        between = f" {separator} " if separator.isalpha() else f"{separator} "
        return between.join(self.each.write(each, names, quoted) for each in value)

    def choices(self, names: Names) -> Vocabulary | None:
        return self.each.choices(names)

    def grammars(self) -> Sequence[Grammar]:
        return self.each.grammars()


# The holes that any grammar may use.
HOLES: dict[str, Hole] = {
    "n": Number(),
    "int": Number(may_be_signed=True),
    "signed": Number(must_be_signed=True),
    "count": Number(may_be_spelt=True),
    "dice": Notation(),
    "amount": Notation(may_lack_dice=True),
    "name": NewName(),
    "word": OneToken(WORD),
    "link": OneToken(LINK),
    "text": Rest(),
}

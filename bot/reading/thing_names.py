"""Read the name of a thing or a state, and the count that may come before it."""

from dataclasses import dataclass

from bot.grammar.grammar import Source
from bot.grammar.holes import Found, Known, Number, Words
from bot.grammar.new_names import NewName
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import NUMBER, WORD
from bot.text.words import word_set

# The vocabularies of what the sheet and the library have. A stack is a thing or a money.
KNOWN, STACKS, STATES = "thing", "stack", "state"
_QUOTES = frozenset('"“”«»')


@dataclass(frozen=True)
class Name(NewName):
    """A name that the table knows, whatever words it holds, or else a new one. The longer wins.

    In `Sal y pimienta, mapa y 50 gil`, the names are «Sal y pimienta», «mapa» and «gil».
    """

    vocabulary: str
    # The locale's list of the words that end the name if what is beside them is known.
    joiners: str = "thing.joiners"
    # The declared words that may begin it, as «Rifle» begins `Rifle de caza`.
    opening: Words | None = None

    def read(self, source: Source, at: int) -> Found:
        line = source.line
        if line.tokens[at].text in _QUOTES:
            return super().read(source, at)
        first = line.text(at, at + 1)
        is_link = first in word_set("thing.after-count") or first in word_set("thing.joiners")
        # After a sign it links nothing, and begins the name: `estado +de rodillas`.
        if is_link and not line.follows_sign(at):
            return ()

        opening_end = _longest(self.opening.read(source, at), at) if self.opening else at
        known_end = max(opening_end, _longest(Known(self.vocabulary).read(source, at), at))
        end = known_end
        # A number after a known name, as in `gil 300`, is left to be asked about.
        if known_end < len(line.tokens) and line.tokens[known_end].kind != NUMBER:
            end = max(end, _longest(super().read(source, opening_end), at))

        for joiner in range(max(known_end, at + 1), end - 1):
            if line.tokens[joiner].text in word_set(self.joiners) and (
                joiner == known_end or self._starts_something(source, joiner + 1)
            ):
                return [(line.text(at, joiner), joiner)]
        return [(line.text(at, end), end)] if end > at else ()

    def _starts_something(self, source: Source, at: int) -> bool:
        return bool(source.forms_at(at) or Known(self.vocabulary).read(source, at))


def _longest(found: Found, default: int) -> int:
    return max((end for _, end in found), default=default)


class LeadingCount(Number):
    """The number that opens `200 gil` or `tres granadas`, but not `Tres Estrellas`."""

    def read(self, source: Source, at: int) -> Found:
        line = source.line
        before = line.tokens[at - 1]
        if at > 0 and before.kind == WORD and before.text not in word_set("thing.before-count"):
            return ()
        two_words = line.text(at, min(at + 2, len(line.tokens)))
        if line.tokens[at].kind == WORD and two_words.istitle():
            return ()
        return () if Known(STACKS).read(source, at) else super().read(source, at)


def is_settled(reading: Reading, term: Term) -> bool:
    """Say whether a name is beyond doubt: it was typed in quotes, or comes from a stored entry."""
    return not term.end or not _QUOTES.isdisjoint(reading.text(term))


def quoted(name: str) -> str:
    """Return a name in the quotes that make it beyond doubt."""
    return NewName().write(name, {}, quoted=True)

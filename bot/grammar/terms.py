"""Define what a line is read as: one term for each declared form that was found in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.grammar.tokens import Line, Span


@dataclass(slots=True)
class Term:
    """`dif 7` is `Term("difficulty", "number", {"n": 7})`."""

    slot: str
    code: str
    # What filled each of the form's holes.
    values: dict[str, Any] = field(default_factory=dict)
    # The tokens that it covers, if it was read from a line.
    start: int = field(default=0, compare=False)
    end: int = field(default=0, compare=False)
    # Whether its slot is declared only so as to refuse it.
    is_refused: bool = field(default=False, compare=False)

    def __getitem__(self, hole: str) -> Any:
        return self.values[hole]

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def value(self) -> Any:
        """Return what filled its one hole or, if it has none, its code."""
        return next(iter(self.values.values()), self.code)

    def flat_values(self) -> Iterator[Any]:
        """Yield what filled its holes, with the items of a list one by one."""
        for value in self.values.values():
            if isinstance(value, list):
                yield from value
            else:
                yield value

    def parts(self) -> Iterator["Reading"]:
        """Return the readings of the grammars that are nested in it."""
        return (value for value in self.flat_values() if isinstance(value, Reading))


@dataclass(slots=True, eq=False)
class Reading:
    """The terms of a line, in the order typed, or of one part of it."""

    terms: Sequence[Term]
    comment: str = ""
    # The name of the grammar that read it, and the whole line.
    grammar: str = ""
    line: Line = field(default_factory=lambda: Line.of(""), repr=False)
    # The words that were taken as comment with no `#` to mark them.
    unread: Span | None = None

    def __eq__(self, other: object) -> bool:
        """Compare what two readings say, however they were spelt."""
        return isinstance(other, Reading) and list(self.terms) == list(other.terms)

    def __contains__(self, slot: str) -> bool:
        return self.one(slot) is not None

    def one(self, slot: str) -> Term | None:
        """Return the term that fills a slot, or None."""
        for term in self.terms:
            if term.slot == slot:
                return term
        return None

    def all(self, *slots: str) -> list[Term]:
        """Return the terms that fill any of these slots."""
        return [term for term in self.terms if term.slot in slots]

    def value(self, slot: str, default: Any = None) -> Any:
        """Return the value of the term that fills a slot, or `default`."""
        term = self.one(slot)
        return default if term is None else term.value

    def text(self, term: Term) -> str:
        """Return a term as it was typed."""
        return self.line.text(*term.span)

    def replacing(self, term: Term, text: str = "") -> str:
        """Return the whole line with another text in place of a term."""
        return self.line.replacing(*term.span, text)

    def every_term(self) -> Iterator[Term]:
        """Yield its terms, and those of the readings nested in them."""
        for term in self.terms:
            yield term
            for part in term.parts():
                yield from part.every_term()

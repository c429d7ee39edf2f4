"""Hold the answers of one page of a form, and turn them into the terms of its grammar.

Answers are kept as they were typed, so a mistake in one loses nothing.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.grammar.grammar import Grammar, Hole
from bot.grammar.holes import ListOf, Passage, Rest
from bot.grammar.new_names import NewName
from bot.grammar.reader import read_hole
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Names
from bot.text.prose import LINE_BREAK, checked_prose
from bot.ui.fields import NONE, Field, field_for, fields_of
from mechanics.refusal import Refusal

# The key of the answer to a field with no holes, which is one of its codes.
CODE = ""


@dataclass(eq=False)
class Entry:
    """One field of a page, with its answers or, if the field nests a grammar, with its page."""

    field: Field
    # By the name of the hole that each fills.
    answers: dict[str, str]
    page: "Page | None" = None
    # The hole that the form has answered itself, as it does the pool in a question about PV.
    preset: str | None = None

    @property
    def label(self) -> str:
        return self.field.label.text

    @property
    def keys(self) -> list[str]:
        """Return the keys of the answers that it needs."""
        return list(self.field.holes) or [CODE]

    @property
    def is_filled(self) -> bool:
        if self.page:
            return bool(self.page.filled)
        return any(text for key, text in self.answers.items() if key != self.preset)

    @property
    def topic(self) -> list[str | None]:
        """Return the choices that say what it is about, as a score does for its number."""
        return [self.answers.get(key) for key in self.field.choices]

    def clear(self) -> None:
        self.answers = {}
        self.preset = None
        if self.page:
            for entry in self.page.entries:
                entry.clear()

    def to_term(self, names: Names) -> Term:
        """Return the term that it stands for, or refuse an answer that does not fit its hole."""
        field = self.field
        if not field.holes:
            return Term(field.slot, self.answers[CODE])
        values = {key: self._value(key, hole, names) for key, hole in field.holes.items()}
        return Term(field.slot, next(iter(field.codes)), values)

    def _value(self, key: str, hole: Hole, names: Names) -> Any:
        if self.page:
            reading = Reading(self.page.to_terms(names))
            return [reading] if isinstance(hole, ListOf) else reading
        text = self.answers.get(key)
        if not text:
            raise Refusal("form-unfinished", label=self.label)
        value = _parse_answer(hole, text, names)
        if value is None:
            raise Refusal("form-unread", label=self.label, text=text)
        return value


def _parse_answer(hole: Hole, text: str, names: Names) -> Any:
    """Return what an answer puts in a hole, or None if the hole does not take all of it."""
    if isinstance(hole, Rest):
        return checked_prose(text)
    if isinstance(hole, Passage):
        return checked_prose(text).replace("\n", LINE_BREAK)
    if isinstance(hole, NewName):
        return Line.of(text).typed.strip('"“”«» ') or None
    if isinstance(hole, ListOf):
        items = [_parse_answer(hole.each, each, names) for each in text.split(",") if each.strip()]
        return items if items and None not in items else None
    # A field's label says which way a number goes, so its plus sign may be there or not.
    for typed in text, f"+{text}", text.removeprefix("+"):
        if (value := read_hole(hole, typed, names)) is not None:
            return value
    return None


class Page:
    """The fields of one grammar, and their entries. A nested grammar has a page of its own."""

    def __init__(self, grammar: Grammar, title: str = "", parent: "Page | None" = None) -> None:
        self.grammar = grammar
        self.title = title
        self.parent = parent
        self.fields = [field for field in fields_of(grammar) if not field.is_typed_only]
        # Entries are emptied but never removed, so that a menu can name them by their position.
        self.entries: list[Entry] = []

    @property
    def filled(self) -> list[Entry]:
        """Return the entries that say something, in the order in which a line has them."""
        order = {slot: position for position, slot in enumerate(self.grammar.by_name)}
        filled = [entry for entry in self.entries if entry.is_filled]
        return sorted(filled, key=lambda entry: order.get(entry.field.slot, len(order)))

    @property
    def offered(self) -> list[Field]:
        """Return its fields. Of those that share a label, the first will do."""
        by_label: dict[str, Field] = {}
        for field in self.fields:
            by_label.setdefault(field.label.text, field)
        return list(by_label.values())

    def add(self, field: Field) -> Entry:
        """Return a new, empty entry for a field."""
        inner = Page(field.inner, field.label.text, self) if field.inner else None
        entry = Entry(field, {}, inner)
        self.entries.append(entry)
        return entry

    def fill(self, terms: Iterable[Term], names: Names) -> None:
        """Add the entries that stand for these terms. Each item of a nested list gets its own."""
        for term in terms:
            if term.code == NONE:
                continue
            field = field_for(self.grammar, term)
            for part in term.parts():
                if page := self.add(field).page:
                    page.fill(part.terms, names)
            if not field.inner:
                holes = field.holes
                texts = {key: holes[key].write(term[key], names, False) for key in holes}
                self.add(field).answers = texts or {CODE: term.code}

    def takes_several(self, field: Field) -> bool:
        """Return whether a field may have more than one entry."""
        if any(isinstance(hole, ListOf) for hole in field.holes.values()):
            return field.inner is not None
        slot = self.grammar.by_name.get(field.slot)
        return slot is not None and slot.many

    def rival_of(self, field: Field) -> Entry | None:
        """Return a filled entry that cannot go along with a field."""
        for entry in self.filled:
            if self.grammar.are_rivals(field.slot, entry.field.slot):
                return entry
        return None

    def duplicates_of(self, entry: Entry) -> list[Entry]:
        """Return the other entries that answer the same: a second difficulty, or PV given twice."""
        others = [
            other
            for other in self.filled
            if other is not entry and other.field.slot == entry.field.slot
        ]
        if self.takes_several(entry.field):
            return [other for other in others if other.topic and other.topic == entry.topic]
        return others

    def clear_duplicates(self, entry: Entry, kept: Sequence[Entry] = ()) -> None:
        """Empty the entries that a newly filled one replaces, but for those that are `kept`."""
        for duplicate in self.duplicates_of(entry):
            if entry.is_filled and duplicate not in kept:
                duplicate.clear()

    def to_terms(self, names: Names) -> list[Term]:
        """Return the terms of its grammar's slots, or refuse what is wrong or still missing."""
        terms: list[Term] = []
        for entry in self.filled:
            for other in self.rival_of(entry.field), *self.duplicates_of(entry):
                if other:
                    raise Refusal("form-rivals", one=entry.label, two=other.label)
            term = entry.to_term(names)
            is_list_item = entry.page and isinstance(term.value, list)
            if is_list_item and terms and terms[-1].slot == term.slot:
                # The items of a nested list make one term.
                terms[-1].value.extend(term.value)
            elif term.slot in self.grammar.by_name:
                terms.append(term)

        if lacking := self.grammar.lacking(terms):
            wanted = [field.label.text for field in self.offered if field.slot in lacking]
            raise Refusal("form-lacks", labels=wanted, count=len(wanted))
        return terms

"""What has been filled in a form so far. It is kept as it was typed, so a mistake loses nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.grammar.covering import Scan
from bot.grammar.grammar import HOLE, Grammar, Hole
from bot.grammar.holes import ListOf, Rest
from bot.grammar.new_names import NewName
from bot.grammar.reader import reads_as, write
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Names
from bot.grammar.writing import spell
from bot.text.prose import checked_prose
from bot.ui.fields import NONE, Field, field_for, fields_of
from mechanics.refusal import Refusal
from mechanics.sheet import without

# The key of a choice's answer, which is a code. Any other answer is under its hole's name.
CODE = ""
COMMENT = "#"
_NOT_TERMS = ("name", "price", "notes")


@dataclass(eq=False)
class Entry:
    """One field of a page, with its answers or, if it nests a grammar, with that one's page."""

    field: Field
    answers: dict[str, str]
    page: "Page | None" = None
    # The hole that the form answered for the person, as «PV» is in a question about PV.
    given: str | None = None

    @property
    def is_filled(self) -> bool:
        if self.page:
            return bool(self.page.filled)
        return any(text for key, text in self.answers.items() if key != self.given)

    @property
    def keys(self) -> list[str]:
        return list(self.field.holes) or [CODE]

    @property
    def topic(self) -> list[str | None]:
        """Return the choices that say what it is about, as a score does for its number."""
        return [self.answers.get(key) for key in self.field.choices]

    def clear(self) -> None:
        self.answers, self.given = {}, None
        for entry in self.page.entries if self.page else ():
            entry.clear()

    def term(self, names: Names) -> Term:
        """Return the term that it stands for, or refuse an answer that does not fit its hole."""
        own, code = self.field, next(iter(self.field.codes))
        if self.page:
            return Term(own.slot, code, {self.keys[0]: Reading(self.page.terms(names))})
        if not own.holes:
            return Term(own.slot, self.answers[CODE])
        values = {}
        for key, hole in own.holes.items():
            if not (text := self.answers.get(key)):
                raise Refusal("form-unfinished", label=own.label.text)
            values[key] = _value(hole, text, names)
            if values[key] is None:
                raise Refusal("form-unread", label=own.label.text, text=text)
        return Term(own.slot, code, values)


def _value(hole: Hole, text: str, names: Names) -> Any:
    """Return what an answer puts in a hole, or None if the hole does not take all of it."""
    if isinstance(hole, Rest):
        return checked_prose(text)
    if isinstance(hole, ListOf):
        items = [_value(hole.each, each, names) for each in text.split(",") if each.strip()]
        return None if None in items or not items else items
    if isinstance(hole, NewName):
        return Line.of(text).typed.strip('"“”«» ') or None
    # A field's label says which way a number goes, so its plus sign may be there or not.
    for typed in text, f"+{text}", text.removeprefix("+"):
        line = Line.of(typed)
        scan = Scan(Grammar("answer", [], holes={}), line, names)
        for value, end in hole.read(scan, 0) if line.tokens and "#" not in typed else ():
            if isinstance(value, Refusal):
                value.fixes = ()
                raise value
            if end == len(line.tokens):
                return value
    return None


@dataclass(eq=False)
class Page:
    """The fields of one grammar. Entries are emptied but never moved, so a menu can name them."""

    grammar: Grammar
    fields: Sequence[Field]
    entries: list[Entry] = field(default_factory=list)

    @classmethod
    def of(cls, grammar: Grammar) -> "Page":
        return cls(grammar, [each for each in fields_of(grammar) if not each.is_typed_only])

    @property
    def filled(self) -> list[Entry]:
        """Return the entries that say something, in the order in which a line has them."""
        order = {slot: at for at, slot in enumerate(self.grammar.by_name)}
        filled = [each for each in self.entries if each.is_filled]
        return sorted(filled, key=lambda each: order.get(each.field.slot, len(order)))

    @property
    def offered(self) -> list[Field]:
        """Return its fields. Of those that share a label, the first will do."""
        firsts: dict[str, Field] = {}
        for each in self.fields:
            firsts.setdefault(each.label.text, each)
        return list(firsts.values())

    def add(self, field: Field) -> Entry:
        """Return an empty entry for a field."""
        for entry in self.entries:
            if entry.field is field and not entry.is_filled and not entry.given:
                return entry
        self.entries.append(Entry(field, {}, Page.of(field.inner) if field.inner else None))
        return self.entries[-1]

    def fill(self, terms: Iterable[Term], names: Names) -> None:
        """Add the entries that stand for these terms. Each item of a nested list gets its own."""
        for term in terms:
            if term.code == NONE:
                continue
            own = field_for(self.grammar, term)
            for part in term.parts():
                page = self.add(own).page
                assert page is not None
                page.fill(part.terms, names)
            if not own.inner:
                texts = {key: own.holes[key].write(term[key], names, False) for key in term.values}
                self.add(own).answers = texts or {CODE: term.code}

    def takes_more(self, field: Field) -> bool:
        """Say whether a field may have several entries."""
        slot = self.grammar.by_name.get(field.slot)
        if any(isinstance(hole, ListOf) for hole in field.holes.values()):
            return field.inner is not None
        return slot is not None and slot.many

    def rival_of(self, field: Field) -> Entry | None:
        """Return a filled entry that cannot go along with a field."""
        slots = self.grammar.by_name
        for entry in self.filled:
            one, other = slots.get(field.slot), slots.get(entry.field.slot)
            if one and other and (one.name in other.rivals or other.name in one.rivals):
                return entry
        return None

    def _replaced_by(self, new: Entry) -> list[Entry]:
        """Return the entries that one would say again: a second difficulty, or PV given twice."""
        others = [e for e in self.filled if e is not new and e.field.slot == new.field.slot]
        if not self.takes_more(new.field):
            return others
        return [each for each in others if each.topic and each.topic == new.topic]

    def put_first(self, new: Entry, spared: Sequence[Entry] = ()) -> None:
        """Empty the entries that a new one replaces."""
        for entry in self._replaced_by(new) if new.is_filled else ():
            if entry not in spared:
                entry.clear()

    def terms(self, names: Names) -> list[Term]:
        """Return the terms of its grammar's slots, or refuse what is wrong or still missing."""
        terms: list[Term] = []
        for entry in self.filled:
            if rival := self.rival_of(entry.field) or next(iter(self._replaced_by(entry)), None):
                raise Refusal("form-rivals", one=entry.field.label.text, two=rival.field.label.text)
            term, key = entry.term(names), entry.keys[0]
            if entry.page and isinstance(entry.field.holes[key], ListOf):
                earlier = terms.pop()[key] if terms and terms[-1].slot == term.slot else []
                term.values[key] = [*earlier, term[key]]
            if term.slot in self.grammar.by_name:
                terms.append(term)
        if lacking := self.grammar.lacking(terms):
            wanted = [each.label.text for each in self.offered if each.slot in lacking]
            raise Refusal("form-lacks", labels=wanted, count=len(wanted))
        return terms


@dataclass(eq=False)
class Draft:
    """A form for one command. Its root page also has fields for the command's other options."""

    command: str
    title: str
    root: Page
    # What its line begins with, and the options that came with the command and have no field.
    lead: str = ""
    options: dict[str, object] = field(default_factory=dict)
    # What is being edited, and whether the command takes just what changes in it.
    before: Sequence[Term] = ()
    takes_changes: bool = False
    shows_line: bool = False

    def trail(self, path: str) -> list[Entry]:
        """Return the entries that lead to a nested page, from their numbers: `3.0`."""
        page: Page | None = self.root
        trail = []
        for number in filter(None, path.split(".")):
            assert page is not None
            trail.append(page.entries[int(number)])
            page = trail[-1].page
        return trail

    def page(self, path: str) -> Page:
        return next((each.page for each in self.trail(path)[::-1] if each.page), self.root)

    def extras(self) -> dict[str, Entry]:
        """Return the entries that are no part of the grammar: the options, and the comment."""
        own = self.root.grammar.by_name
        return {each.field.slot: each for each in self.root.filled if each.field.slot not in own}

    def chosen_options(self) -> dict[str, str]:
        """Return the command's options that the form has filled, as they were answered."""
        extras = without(self.extras(), COMMENT)
        return {name: entry.answers[entry.keys[0]] for name, entry in extras.items()}

    def line(self, names: Names) -> str:
        """Return the command's line, having checked that it reads as the form says."""
        grammar, terms = self.root.grammar, self.root.terms(names)
        subjects = [term for term in terms if term.slot in grammar.subjects]
        # Under another name, what was being edited is a new thing, and needs all its terms.
        if self.before and all(term in self.before for term in subjects):
            terms += self._removals(terms)
            if self.takes_changes:
                terms = [term for term in terms if term not in self.before]
                if not terms:
                    raise Refusal("form-unchanged")
                terms += subjects
        if not terms:
            raise Refusal("form-unchanged")
        comment = self.extras()[COMMENT].term(names).value if COMMENT in self.extras() else ""
        return f"{self.lead} {_written(grammar, terms, comment, names)}".strip()

    def _removals(self, terms: Sequence[Term]) -> list[Term]:
        """Return the terms that take away what the person has emptied."""
        grammar, removals = self.root.grammar, []
        for old in self.before:
            own, forms = field_for(grammar, old), grammar.by_name[old.slot].forms
            now = [term.value for term in terms if term.slot == old.slot]
            if old.value in now if self.root.takes_more(own) else now:
                continue
            if NONE in forms:
                blanks = dict.fromkeys(HOLE.findall(forms[NONE][0]), "")
                removals.append(Term(old.slot, NONE, blanks))
            # The library keeps an entry's terms if a line gives none.
            elif self.takes_changes or all(t.slot in _NOT_TERMS for t in terms):
                raise Refusal("form-kept", label=own.label.text)
        return removals


def _written(grammar: Grammar, terms: Sequence[Term], comment: str, names: Names) -> str:
    """Return the canonical line, or refuse terms that no line would be read as."""
    terms = sorted(terms, key=lambda term: list(grammar.by_name).index(term.slot))
    # A text takes the rest of the line as it is, with its own lines, so it needs no checking.
    texts = [t for t in terms if any(isinstance(grammar.holes[key], Rest) for key in t.values)]
    others = [term for term in terms if term not in texts]
    line = write(grammar, others, names=names)
    if texts[1:] or (others and not reads_as(grammar, line, others, names)):
        raise Refusal("form-unwritable")
    line = grammar.between.join(filter(None, [line, spell(grammar, texts, names)]))
    return f"{line} # {comment}" if comment else line

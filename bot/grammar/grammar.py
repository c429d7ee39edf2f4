"""Declare what a line may hold: its slots, and the holes in their spellings."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Any, ClassVar, Protocol

from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line, texts_of
from bot.grammar.vocabulary import Names, Vocabulary
from bot.text.words import phrases, spellings

# Splitting a spelling by it gives its text and its holes' names in turn.
HOLE = re.compile(r"<(\w+)>")
# The slot of the words and marks that only join terms, as in `fis y atl`.
JOINT = ""
# The slot of the words that make an action secret.
SECRET = "secret"


class Source(Protocol):
    """The line being read, as a hole sees it."""

    line: Line
    names: Names

    def forms_at(self, at: int) -> list[Term]:
        """Return the forms that start at a token and end a new name, joints among them."""

    def resembles_form(self, at: int) -> bool:
        """Say whether a token is a near spelling of a declared word."""

    def spend(self, tokens: int) -> None:
        """Count tokens that a hole has gone over, and refuse a line that takes too many."""

    def nested(self, grammar: "Grammar", at: int) -> list[tuple[Reading, int]]:
        """Return the longest readings of another grammar that start at a token, with their end."""


class Hole(ABC):
    """The part of a spelling that varies, as `<n>` does in `dif <n>`."""

    # Whether it takes words that nobody has declared.
    is_free: ClassVar[bool] = False

    @abstractmethod
    def read(self, source: Source, at: int) -> Sequence[tuple[Any, int]]:
        """Return each value that starts at a token, with its end.

        A value that is plainly meant but wrong, such as `2d0`, is returned as its `Refusal`.
        """

    def write(self, value: Any, names: Names, quoted: bool) -> str:
        """Return the text that reads as a value. `quoted` puts new names in quotes."""
        return str(value)

    def choices(self, names: Names) -> Vocabulary | None:
        """Return every value that it takes, if they can be listed."""
        return None

    def grammars(self) -> Sequence["Grammar"]:
        """Return the grammars that are nested in it."""
        return ()


@dataclass(frozen=True)
class Slot:
    """One thing that a line may say. `section` is where the locale spells it: `roll.bonus`."""

    section: str
    _: KW_ONLY
    # By default, the last part of its section.
    name: str = ""
    # More sections, whose spellings add to its own.
    also: tuple[str, ...] = ()
    # Whether a line may fill it more than once.
    many: bool = False
    # A line must fill at least one of its grammar's subjects.
    subject: bool = False
    # Whether it comes before every slot that does not open the line, as a new name does.
    opens: bool = False
    # A slot that the line must fill too, and one that it must have filled already.
    needs: str = ""
    after: str = ""
    # The slots that cannot be filled along with it.
    rivals: tuple[str, ...] = ()
    # Whether its words are known only so as to refuse them. Each code is a refusal's reason.
    refused: bool = False
    # Whether its words are read only so as to ask what they mean.
    asks: bool = False
    # Whether it only says in other words what another slot does, and so needs no showing.
    unlisted: bool = False
    # Whether a name in a nested grammar may hold its words, as `estado +escudo` holds a type's.
    local: bool = False
    # Its words are those of any slot that yields less, where they can be. A bare name's yield most.
    yields: int = 0

    @property
    def is_offered(self) -> bool:
        """Say whether forms, usage and suggestions show it."""
        return not (self.refused or self.asks or self.unlisted)

    def __post_init__(self) -> None:
        if not self.name:
            object.__setattr__(self, "name", self.section.rpartition(".")[2])

    @cached_property
    def forms(self) -> dict[str, list[str]]:
        """Return each of its codes with its spellings."""
        forms: dict[str, list[str]] = {}
        for section in (self.section, *self.also):
            for code, texts in spellings(section).items():
                forms.setdefault(code, []).extend(texts)
        return forms


@dataclass(slots=True)
class Node:
    """A place in the tree of every spelling: what may follow, and which forms end here."""

    words: dict[str, "Node"] = field(default_factory=dict)
    # Each hole with its name and what follows it. The free ones take words nobody has declared.
    holes: list[tuple[str, Hole, "Node"]] = field(default_factory=list)
    free_holes: list[tuple[str, Hole, "Node"]] = field(default_factory=list)
    # The slot, the code, and whether the slot is refused.
    ends: list[tuple[str, str, bool]] = field(default_factory=list)

    def after_hole(self, name: str, hole: Hole) -> "Node":
        """Return the node that follows a hole, which is added if it is new."""
        holes = self.free_holes if hole.is_free else self.holes
        for known, _, node in holes:
            if known == name:
                return node
        holes.append((name, hole, Node()))
        return holes[-1][2]


@dataclass(frozen=True, eq=False)
class Grammar:
    """The slots of one kind of line, in the order in which they are written."""

    name: str
    slots: Sequence[Slot]
    _: KW_ONLY
    holes: Mapping[str, Hole]
    # The locale's lists of what may stand between terms.
    joints: Sequence[str] = ("common.pauses",)
    # What is written between them.
    between: str = " "
    # Whether unread words at one end of the line may be its comment. A definition has none.
    is_action: bool = False
    # The reason given to a line that fills no subject.
    missing: str = "subject-missing"

    def with_slots(self, *slots: Slot) -> "Grammar":
        """Return the grammar with more slots, or with these in place of its own of their names."""
        if not slots:
            return self
        return replace(self, slots=list((self.by_name | {s.name: s for s in slots}).values()))

    @cached_property
    def by_name(self) -> dict[str, Slot]:
        return {slot.name: slot for slot in self.slots}

    @cached_property
    def root(self) -> Node:
        """Return the tree of every spelling, which is built once."""
        root = Node()
        for slot, code, spelling in self._every_form():
            node = root
            for index, part in enumerate(HOLE.split(spelling)):
                if index % 2:
                    node = node.after_hole(part, self.holes[part])
                    continue
                for text in texts_of(part):
                    node = node.words.setdefault(text, Node())
            end = slot, code, slot != JOINT and self.by_name[slot].refused
            if end not in node.ends:
                node.ends.append(end)
        return root

    def _every_form(self) -> Iterator[tuple[str, str, str]]:
        for slot in self.slots:
            for code, texts in slot.forms.items():
                for spelling in texts:
                    yield slot.name, code, spelling
        for key in self.joints:
            for spelling in phrases(key):
                yield JOINT, JOINT, spelling

    @cached_property
    def _barred_by(self) -> dict[str, set[str]]:
        """Return, for each slot, those that close it once they are filled."""
        barred = {slot.name: set(slot.rivals) for slot in self.slots}
        for slot in self.slots:
            if not slot.many:
                barred[slot.name].add(slot.name)
            if slot.opens:
                barred[slot.name].update(other.name for other in self.slots if not other.opens)
            for rival in barred.keys() & slot.rivals:
                barred[rival].add(slot.name)
        return barred

    @cached_property
    def local(self) -> frozenset[str]:
        return frozenset(slot.name for slot in self.slots if slot.local)

    def is_open(self, slot: str, terms: Sequence[Term]) -> bool:
        """Say whether a slot can be filled after these terms."""
        barred, after = self._barred_by[slot], self.by_name[slot].after
        for term in terms:
            if term.slot in barred:
                return False
            if term.slot == after:
                after = ""
        return not after

    @cached_property
    def yielding(self) -> dict[str, float]:
        """Return how readily each slot gives up its words. A refused one yields to every other."""
        return {JOINT: inf} | {
            slot.name: inf if slot.refused else slot.yields for slot in self.slots
        }

    @cached_property
    def subjects(self) -> list[str]:
        return [slot.name for slot in self.slots if slot.subject]

    def lacking(self, terms: Sequence[Term]) -> list[str]:
        """Return the slots of which these terms must still fill one. None, if they are whole."""
        filled = {term.slot for term in terms}
        for term in terms:
            needed = self.by_name[term.slot].needs
            if needed and needed not in filled:
                return [needed]
        return self.subjects if filled.isdisjoint(self.subjects) else []

"""Declare what a line may hold: its slots, and the holes in their spellings."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Protocol

from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line, texts_of
from bot.grammar.vocabulary import Names, Vocabulary
from bot.text.words import phrases, spellings

# Splitting `dif <n>` by it gives the spelling's texts and its holes' names in turn.
HOLE = re.compile(r"<(\w+)>")
# The slot of the words and marks that only join terms, as the «y» of `fis y atl` does.
JOINT = ""
# The slot of the words that make an action secret.
SECRET = "secret"
# The slot that says whom an action is for, and the key of the vocabulary of their names.
TARGET = "target"
# The same, with no word such as «a» before the name.
BARE_TARGET = "bare-target"
TARGETS = (TARGET, BARE_TARGET)

# What a hole finds at a token: each value that starts there, with the token after its last.
Found = Sequence[tuple[Any, int]]


class Source(Protocol):
    """The line being read, as a hole sees it."""

    line: Line
    names: Names

    def forms_at(self, at: int) -> list[Term]:
        """Return the declared forms that start at a token, which a new name must stop at."""

    def resembles_form(self, at: int) -> bool:
        """Return whether a token is a near spelling of a declared word."""

    def spend(self, tokens: int) -> None:
        """Count tokens that a hole has gone over, and refuse a line that takes too many."""

    def nested(self, grammar: "Grammar", at: int) -> list[tuple[Reading, int]]:
        """Return the longest readings of another grammar that start at a token, with their end."""


class Hole(ABC):
    """The part of a spelling that varies, as `<n>` does in `dif <n>`."""

    # Whether it takes words that nobody has declared, as a new name does.
    is_free: ClassVar[bool] = False

    @abstractmethod
    def read(self, source: Source, at: int) -> Found:
        """Return each value that starts at a token, with its end.

        A value that is plainly meant but wrong, such as `2d0`, is returned as its `Refusal`.
        """

    def write(self, value: Any, names: Names, quoted: bool) -> str:
        """Return the text that reads as a value. `quoted` puts new names in quotes."""
        return str(value)

    def choices(self, names: Names) -> Vocabulary | None:
        """Return every value that it takes, if they can be listed."""
        return None

    def table_names(self, value: Any) -> Iterable[tuple[str, str]]:
        """Return the table's names that a value holds, each after the key of its vocabulary."""
        return ()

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

    # How often a line fills it. By default, once or not at all.
    many: bool = False
    # A line must fill at least one of its grammar's subjects.
    subject: bool = False
    # The slots with which a line makes sense without this subject, which may then be comment.
    optional_with: tuple[str, ...] = ()
    # A slot that the line must fill too, as a technique needs an attribute.
    needs: str = ""
    # The slots that cannot be filled along with it.
    rivals: tuple[str, ...] = ()

    # Where it stands. By default, anywhere. Slots that open a line come before all the others.
    opens: bool = False
    # A slot that the line must have filled already.
    after: str = ""
    # Whether it may end the line after a comment, typed as a command's option is: `sue:1`.
    is_option: bool = False

    # Forms, usage and suggestions leave out an unlisted slot, such as one that is only asked about.
    unlisted: bool = False
    # The words of a refused slot are known only so as to refuse them, with its code as the reason.
    refused: bool = False

    # Words that fit two slots go to the one that yields less, unless the other reads more.
    yields: int = 0
    # Whether a name in a nested grammar may hold its words, as `estado +escudo` holds a type's.
    local: bool = False

    def __post_init__(self) -> None:
        if not self.name:
            object.__setattr__(self, "name", self.section.rpartition(".")[2])

    @property
    def is_offered(self) -> bool:
        """Return whether forms, usage and suggestions show it."""
        return not (self.refused or self.unlisted)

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
    """A place in the tree of a grammar's spellings: what may follow, and which forms end here."""

    words: dict[str, "Node"] = field(default_factory=dict)
    # Each hole, with its name and what follows it. The free ones are tried last.
    holes: list[tuple[str, Hole, "Node"]] = field(default_factory=list)
    free_holes: list[tuple[str, Hole, "Node"]] = field(default_factory=list)
    # Each slot and code that ends here, and whether the slot is refused.
    ends: list[tuple[str, str, bool]] = field(default_factory=list)

    def after_hole(self, name: str, hole: Hole) -> "Node":
        """Return the node that follows a hole, which is added if it is new."""
        holes = self.free_holes if hole.is_free else self.holes
        for known, _, node in holes:
            if known == name:
                return node
        node = Node()
        holes.append((name, hole, node))
        return node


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
        merged = self.by_name | {slot.name: slot for slot in slots}
        return replace(self, slots=list(merged.values()))

    @cached_property
    def by_name(self) -> dict[str, Slot]:
        return {slot.name: slot for slot in self.slots}

    @cached_property
    def subjects(self) -> list[str]:
        return [slot.name for slot in self.slots if slot.subject]

    @cached_property
    def local(self) -> set[str]:
        """Return the slots whose words end no name of a nested grammar."""
        return {slot.name for slot in self.slots if slot.local}

    @cached_property
    def root(self) -> Node:
        """Return the tree of every spelling, which is built once."""
        root = Node()
        for slot in self.slots:
            for code, texts in slot.forms.items():
                for spelling in texts:
                    self._add_form(root, spelling, (slot.name, code, slot.refused))
        for key in self.joints:
            for spelling in phrases(key):
                self._add_form(root, spelling, (JOINT, JOINT, False))
        return root

    def _add_form(self, node: Node, spelling: str, end: tuple[str, str, bool]) -> None:
        for index, part in enumerate(HOLE.split(spelling)):
            if index % 2:
                node = node.after_hole(part, self.holes[part])
            else:
                for text in texts_of(part):
                    node = node.words.setdefault(text, Node())
        if end not in node.ends:
            node.ends.append(end)

    def are_rivals(self, one: str, other: str) -> bool:
        """Return whether two slots cannot both be filled."""
        return (one, other) in self._rivalries or (other, one) in self._rivalries

    @cached_property
    def _rivalries(self) -> set[tuple[str, str]]:
        return {(slot.name, rival) for slot in self.slots for rival in slot.rivals}

    @cached_property
    def _closers(self) -> dict[str, set[str]]:
        """Return, for each slot, those after which it can no longer be filled."""
        return {
            slot.name: {
                other.name
                for other in self.slots
                if (other is slot and not slot.many)
                or (slot.opens and not other.opens)
                or self.are_rivals(slot.name, other.name)
            }
            for slot in self.slots
        }

    def is_open(self, slot: str, terms: Sequence[Term]) -> bool:
        """Return whether a slot can be filled after these terms."""
        closers = self._closers[slot]
        awaited = self.by_name[slot].after
        for term in terms:
            if term.slot in closers:
                return False
            if term.slot == awaited:
                awaited = ""
        return not awaited

    def lacking(self, terms: Sequence[Term]) -> list[str]:
        """Return the slots of which these terms must still fill one. Whole terms lack none."""
        filled = {term.slot for term in terms}
        for term in terms:
            needed = self.by_name[term.slot].needs
            if needed and needed not in filled:
                return [needed]
        return self.subjects if filled.isdisjoint(self.subjects) else []

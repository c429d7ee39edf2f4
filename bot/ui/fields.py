"""Present a grammar's slots as fields with labels, from `locales/es/labels.toml`."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from bot.grammar.grammar import HOLE, Grammar, Hole, Slot
from bot.grammar.holes import Choice
from bot.grammar.terms import Term
from bot.grammar.writing import spellings_of
from bot.ui.markup import Markup
from bot.ui.words import has_message, say_plain

# The code that takes away what a slot had, as `notas:` does. Emptying a field stands for it.
NONE = "none"


class Label(NamedTuple):
    """What a field is called, how its value is typed in a line, and an example of that value."""

    text: str
    template: str = ""
    example: str = ""

    @classmethod
    def of(cls, written: str) -> "Label":
        """Return the label that `labels.toml` writes as `Dura | <count> turnos | 3`."""
        text, *rest = written.split(" | ")
        template = next((part for part in rest if HOLE.search(part)), "")
        example = next((part for part in rest if part != template), "")
        return cls(text, template, example)


@dataclass(frozen=True, eq=False)
class Field:
    """One way to fill a slot: a code that has holes, or a choice among the codes that have none."""

    slot: str
    label: Label
    # Each code, with what its choice is called.
    codes: Mapping[str, str]
    holes: Mapping[str, Hole]
    # Whether forms leave it out, since an option or another field says the same.
    is_typed_only: bool = False

    @property
    def inner(self) -> Grammar | None:
        """Return the grammar that is nested in it, if any."""
        return next((g for hole in self.holes.values() for g in hole.grammars()), None)

    @property
    def choices(self) -> list[str]:
        """Return the holes that take one of a list, and so say what the others are about."""
        return [key for key, hole in self.holes.items() if isinstance(hole, Choice)]

    @property
    def is_switch(self) -> bool:
        """Return whether it is only on or off."""
        return not self.holes and len(self.codes) == 1


@cache
def labels() -> dict[str, Any]:
    """Return the tables of the locale's `labels.toml`."""
    return tomllib.loads((files("bot") / "locales" / "es" / "labels.toml").read_text("utf-8"))


def title_of(grammar: Grammar, command: str = "") -> str:
    """Return what a command's form is called or, if it has no title, its grammar."""
    title: str = labels()["titles"].get(command) or labels()["titles"][grammar.name]
    return title


def hole_label(hole: str) -> Label:
    """Return the label of a hole, such as `count`."""
    return Label.of(labels()["holes"][hole])


def value_label(code: str, spelling: str) -> str:
    """Return what a choice is called: a score's full name, or else its spelling."""
    for message in f"score-{code}.name", f"score-{code}":
        if has_message(message):
            return say_plain(message)
    label: str = labels()["values"].get(code, spelling[:1].upper() + spelling[1:])
    return label


@cache
def fields_of(grammar: Grammar) -> list[Field]:
    """Return the fields of a grammar's offered slots, in its order."""
    return [field for slot in grammar.slots if slot.is_offered for field in _fields(grammar, slot)]


def _fields(grammar: Grammar, slot: Slot) -> Iterator[Field]:
    """Yield a menu for a slot's codes that have no holes, and a field for each of the others."""
    slot_labels = labels()["slots"]
    # A grammar may label a slot in its own way.
    written = slot_labels.get(f"{grammar.name} {slot.name}")
    if written is None:
        written = slot_labels[slot.section]
    if isinstance(written, str):
        written = _labels_by_code(slot, written) if written else {}

    is_typed_only = slot.section in labels()["typed-only"]
    holes_by_code = {
        code: HOLE.findall(Label.of(text).template or slot.forms[code][0])
        for code, text in written.items()
        if code in slot.forms
    }
    for code, text in written.items():
        if code == "label":
            choices = {each: written[each] for each, names in holes_by_code.items() if not names}
            yield Field(slot.name, Label.of(text), choices, {}, is_typed_only)
        elif holes_by_code.get(code):
            holes = {name: grammar.holes[name] for name in holes_by_code[code]}
            yield Field(slot.name, Label.of(text), {code: ""}, holes, is_typed_only)


def _labels_by_code(slot: Slot, label: str) -> dict[str, str]:
    """Give a slot's only label to its first code with holes or, if it has none, to its menu."""
    spellings = {code: texts[0] for code, texts in slot.forms.items() if code != NONE}
    for code, spelling in spellings.items():
        if HOLE.search(spelling):
            return {code: label}
    return {"label": label} | {code: value_label(code, text) for code, text in spellings.items()}


def field_for(grammar: Grammar, term: Term) -> Field:
    """Return the field that holds a term. One that no form offers gets a field of its own."""
    for field in fields_of(grammar):
        is_its_code = field.slot == term.slot and term.code in field.codes
        if is_its_code and field.holes.keys() == term.values.keys():
            return field
    spelling = spellings_of(grammar, term)[0]
    holes = {hole: grammar.holes[hole] for hole in term.values}
    label = Label(say_plain("form-other"), spelling if holes else "")
    return Field(term.slot, label, {term.code: spelling}, holes)


def usage_lines(grammar: Grammar, most: int) -> list[Markup]:
    """Return a list of a grammar's fields, each with up to `most` of the ways to type it."""
    ways_by_label: dict[str, list[str]] = {}
    for field in fields_of(grammar):
        for code in field.codes:
            spelling = spellings_of(grammar, Term(field.slot, code, dict.fromkeys(field.holes)))[0]
            typed = HOLE.sub(lambda hole: f"‹{hole_label(hole[1]).text.lower()}›", spelling)
            ways_by_label.setdefault(field.label.text, []).append(f"`{typed}`")
    return [
        Markup(f"- {label}: {', '.join(ways[:most])}{'…' if len(ways) > most else ''}")
        for label, ways in ways_by_label.items()
    ]


def with_nested(*grammars: Grammar) -> list[Grammar]:
    """Return these grammars and those that their fields lead to, each name once."""
    found = {grammar.name: grammar for grammar in grammars}
    for grammar in grammars:
        for inner in filter(None, [field.inner for field in fields_of(grammar)]):
            found |= {each.name: each for each in with_nested(inner) if each.name not in found}
    return list(found.values())

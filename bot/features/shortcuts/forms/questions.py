"""The Discord forms that fill a page: one for each field, and groups that ask the usual at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.features.shortcuts.forms.draft import CODE, Draft, Entry, Page
from bot.grammar.holes import ListOf, Rest
from bot.grammar.vocabulary import Names
from bot.text.prose import MAX_PROSE
from bot.ui.card import MENU_ROOM, Option, Question
from bot.ui.fields import Field, Label, hole_label, labels, value_label
from bot.ui.markup import escape
from bot.ui.words import say_plain
from mechanics.dice.limits import MAX_LENGTH

MOST_QUESTIONS = 5


@dataclass(frozen=True)
class Blank:
    """One answer that an entry needs."""

    page: Page
    entry: Entry
    key: str
    label: Label

    def question(self, names: Names) -> Question:
        """Return a menu if its choices fit in one, and otherwise a text field."""
        hole, answer = self.entry.field.holes.get(self.key), self.entry.answers.get(self.key, "")
        takes_many = isinstance(hole, ListOf)
        chosen = answer.split(", ") if takes_many else [answer]
        choices = choices_of(self.entry.field, self.key, names)
        if len(choices) > MENU_ROOM or (answer and not choices.keys() >= set(chosen)):
            choices = {}
        is_long = isinstance(hole, Rest)
        return Question(
            self.label.text,
            self.label.example or ("" if choices else hole_label(self.key).example),
            MAX_PROSE if is_long else MAX_LENGTH,
            is_required=False,
            answer=answer,
            is_long=is_long,
            options=[Option(escape(v), k, is_chosen=k in chosen) for k, v in choices.items()],
            takes_many=takes_many,
        )


def choices_of(field: Field, key: str, names: Names) -> dict[str, str]:
    """Return each answer that can be picked, with what it is called."""
    if field.is_switch:
        return dict.fromkeys(field.codes, say_plain("form-on"))
    if key == CODE:
        return dict(field.codes)
    vocabulary = field.holes[key].choices(names)
    shown = vocabulary.shown if vocabulary else {}
    return {text: value_label(str(value), text) for value, text in shown.items()}


def has_choices(field: Field, names: Names) -> bool:
    """Say whether a field can be filled here: one for a library's horror needs there to be one."""
    return all(choices_of(field, key, names) for key in field.choices)


def blanks_of(page: Page, entry: Entry) -> list[Blank]:
    """Return what one entry asks. A single question has its field's label."""
    if len(entry.keys) == 1:
        return [Blank(page, entry, entry.keys[0], entry.field.label)]
    return [Blank(page, entry, key, hole_label(key)) for key in entry.keys]


def groups_of(draft: Draft, page: Page) -> dict[str, dict[str, str]]:
    """Return a page's groups of questions by title. By default, its first fields are one."""
    declared, name = labels()["groups"], page.grammar.name
    if page is draft.root and f"{draft.command} {name}" in declared:
        name = f"{draft.command} {name}"
    groups = dict(declared.get(name, {}))
    for title, group in declared.get(labels()["more-groups"].get(name), {}).items():
        groups.setdefault(title, group)
    if groups:
        return groups
    plain_fields = [each for each in page.offered if len(each.holes) < 2 and not each.inner]
    routes = [f"{each.slot},{next(iter(each.codes))}" for each in plain_fields]
    return {say_plain("form-basics"): dict.fromkeys(routes[:MOST_QUESTIONS], "")} if routes else {}


def group_blanks(page: Page, group: dict[str, str], names: Names) -> Iterator[Blank]:
    """Yield what a group asks.

    A route such as `effect > shift,gain,pv` names a slot in each nested page. It may add the code
    and a choice that is then not asked for.
    """
    for route, label in group.items():
        steps = [step.split(",") for step in route.split(" > ")]
        if not any(field.slot == steps[0][0] for field in page.fields):
            continue
        inner, entry = page, _entry(page, names, *steps[0])
        for step in steps[1:]:
            assert entry.page is not None
            inner, entry = entry.page, _entry(entry.page, names, *step)
        keys = [key for key in entry.keys if key != entry.given]
        for key in keys if has_choices(entry.field, names) else ():
            usual = entry.field.label if len(keys) == 1 else hole_label(key)
            yield Blank(inner, entry, key, Label.of(label) if label else usual)


def _entry(page: Page, names: Names, slot: str, code: str = "", choice: str = "") -> Entry:
    """Return the entry that a step of a route names, which is added if the page lacks it."""
    field = next(f for f in page.fields if f.slot == slot and (not code or code in f.codes))
    key = field.choices[0] if choice else None
    given = {key: field.holes[key].write(choice, names, False)} if key else {}
    for entry in sorted(page.entries, key=lambda each: not each.is_filled):
        if entry.field.label.text == field.label.text and given.items() <= entry.answers.items():
            entry.given = key
            return entry
    entry = page.add(field)
    entry.answers, entry.given = given, key
    return entry


def answer(blanks: Sequence[Blank], answers: Sequence[str]) -> None:
    """Put what was sent in its entries, and empty those that the new ones replace."""
    changed = []
    for blank, text in zip(blanks, answers, strict=True):
        if blank.entry.answers.get(blank.key, "") != text.strip():
            blank.entry.answers[blank.key] = text.strip()
            changed.append(blank)
    for blank in changed:
        # Two answers of one form never replace each other in silence: saving asks about them.
        blank.page.put_first(blank.entry, [each.entry for each in changed])

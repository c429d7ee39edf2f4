"""Make the Discord forms that fill a page: one for each field, and groups of the usual ones."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.profiles import PROFILE_LIMITS
from bot.features.shortcuts.forms.pages import CODE, Entry, Page
from bot.grammar.holes import ListOf, Passage, Rest
from bot.grammar.vocabulary import Names
from bot.text.prose import MAX_PROSE
from bot.ui.card import MENU_ROOM, Option, Question
from bot.ui.fields import Field, Label, hole_label, labels, value_label
from bot.ui.markup import escape
from bot.ui.words import say_plain
from mechanics.dice.limits import MAX_LENGTH

MOST_QUESTIONS = 5
# Where a page has a profile, it is the last of its groups.
PROFILE_GROUP = -1
# The vocabulary of the one pool that damage is taken from. A table may have none.
HEALTH_POOL = "health pool"

# The route to each field that a group asks about, with a label to use instead of the field's.
Group = dict[str, str]


@dataclass(frozen=True)
class Blank:
    """One answer that an entry needs."""

    page: Page
    entry: Entry
    key: str
    label: Label

    def question(self, names: Names) -> Question:
        """Return a menu if its choices fit in one and hold its answer, or else a text field."""
        hole = self.entry.field.holes.get(self.key)
        answer = self.entry.answers.get(self.key, "")
        takes_many = isinstance(hole, ListOf)
        is_long = isinstance(hole, Rest) or hole == Passage()
        chosen = answer.split(", ") if takes_many else [answer]
        choices = choices_of(self.entry.field, self.key, names)
        if len(choices) > MENU_ROOM or (answer and not choices.keys() >= set(chosen)):
            choices = {}
        return Question(
            self.label.text,
            self.label.example or ("" if choices else hole_label(self.key).example),
            PROFILE_LIMITS.get(self.entry.field.slot, MAX_PROSE if is_long else MAX_LENGTH),
            is_required=False,
            answer=answer,
            is_long=is_long,
            options=[
                Option(escape(label), value, is_chosen=value in chosen)
                for value, label in choices.items()
            ],
            takes_many=takes_many,
        )


def choices_of(field: Field, key: str, names: Names) -> dict[str, str]:
    """Return each answer that can be picked, with what it is called."""
    if field.is_switch:
        return dict.fromkeys(field.codes, say_plain("form-on"))
    if key == CODE:
        return dict(field.codes)
    vocabulary = field.holes[key].choices(names)
    if vocabulary is None:
        return {}
    return {text: value_label(str(value), text) for value, text in vocabulary.shown.items()}


def can_be_filled(field: Field, names: Names) -> bool:
    """Return whether a field has something to choose here: one for a library's horror needs one."""
    return all(choices_of(field, key, names) for key in field.choices)


def entry_blanks(page: Page, entry: Entry, keys: Sequence[str], label: str = "") -> list[Blank]:
    """Return the blanks for some of an entry's answers. A single one has its field's label."""
    blanks = []
    for key in keys:
        usual = entry.field.label if len(keys) == 1 else hole_label(key)
        blanks.append(Blank(page, entry, key, Label.of(label) if label else usual))
    return blanks


def groups_of(command: str, page: Page) -> dict[str, Group]:
    """Return a page's groups of questions by title. By default, its first plain fields are one."""
    declared, name = labels()["groups"], page.grammar.name
    if page.parent is None and f"{command} {name}" in declared:
        name = f"{command} {name}"
    groups = dict(declared.get(name, {}))
    for title, group in declared.get(labels()["more-groups"].get(name), {}).items():
        groups.setdefault(title, group)
    if not groups:
        groups = _default_groups(page)
    if "backstory" in page.grammar.by_name:
        groups |= labels()["profile-group"]
    return groups


def _default_groups(page: Page) -> dict[str, Group]:
    fields = [field for field in page.offered if len(field.holes) < 2 and not field.inner]
    routes = [f"{field.slot},{next(iter(field.codes))}" for field in fields[:MOST_QUESTIONS]]
    return {say_plain("form-basics"): dict.fromkeys(routes, "")} if routes else {}


def group_blanks(page: Page, group: Group, names: Names) -> list[Blank]:
    """Return what a group asks.

    A route such as `effect > shift,gain,pv` names a slot in each nested page. A step may add a
    code of that slot, and a choice that is then not asked for. The choice `*` stands for as many
    of a table's own as there is room for, and `{health}` for its pool of health, if it has one.
    """
    blanks = []
    for route, label in _with_each_choice(page, group, names).items():
        inner = page
        for step in route.split(" > "):
            entry = _find_or_add(inner, names, *step.split(","))
            if entry is None:
                break
            if entry.page:
                inner = entry.page
            elif can_be_filled(entry.field, names):
                keys = [key for key in entry.keys if key != entry.preset]
                blanks += entry_blanks(inner, entry, keys, label)
    return blanks


def _with_each_choice(page: Page, group: Group, names: Names) -> Group:
    """Return a group with a route for each choice that a `*` or a `{health}` stands for."""
    routes: Group = {}
    for route, label in group.items():
        if route.endswith("{health}"):
            for text, pool in names[HEALTH_POOL].entries:
                routes[route.format(health=pool)] = label.format(health=value_label(text, text))
            continue
        if not route.endswith(",*"):
            routes[route] = label
            continue
        slot, code, _ = route.split(",")
        field = next(each for each in page.fields if each.slot == slot and code in each.codes)
        choices = list(choices_of(field, field.choices[0], names))
        room = MOST_QUESTIONS - len(group) + 1
        routes |= {f"{slot},{code},{choice}": choice for choice in choices[:room]}
    return routes


def _find_or_add(
    page: Page, names: Names, slot: str, code: str = "", choice: str = ""
) -> Entry | None:
    """Return the entry that a step of a route names, or None if the page has no such field."""
    fields = [each for each in page.fields if each.slot == slot and code in ("", *each.codes)]
    if not fields:
        return None
    field = fields[0]
    key = field.choices[0] if choice else None
    preset = {key: field.holes[key].write(choice, names, False)} if key else {}

    fitting = [
        entry
        for entry in page.filled + page.entries
        if entry.label == field.label.text and preset.items() <= entry.answers.items()
    ]
    entry = fitting[0] if fitting else page.add(field)
    entry.answers |= preset
    entry.preset = key
    return entry


def record_answers(blanks: Sequence[Blank], answers: Sequence[str]) -> None:
    """Put what was sent in its entries, and empty those that the new ones replace."""
    changed = []
    for blank, text in zip(blanks, answers, strict=True):
        if blank.entry.answers.get(blank.key, "") != text.strip():
            blank.entry.answers[blank.key] = text.strip()
            changed.append(blank)
    for blank in changed:
        # Two answers of one form never replace each other in silence: saving asks about them.
        blank.page.clear_duplicates(blank.entry, kept=[each.entry for each in changed])

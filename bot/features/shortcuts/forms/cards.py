"""A form's private card: what is filled so far, in plain words, and the ways to go on."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import groupby

from bot.features.shortcuts.forms.draft import CODE, Draft, Entry, Page
from bot.features.shortcuts.forms.questions import choices_of, groups_of, has_choices
from bot.grammar.grammar import HOLE
from bot.grammar.holes import Number
from bot.grammar.vocabulary import Names
from bot.ui.card import MENU_ROOM, Button, Card, Menu, Option
from bot.ui.markup import Markup, bold, clip, escape, join
from bot.ui.presses import Press
from bot.ui.refusals import refusal_text
from bot.ui.words import say
from mechanics.refusal import Refusal

_ANSWER_ROOM, _LINE_ROOM = 200, 600


class Verb(StrEnum):
    SHOW = "show"
    GROUP = "group"
    ADD = "add"
    CHANGE = "change"
    REMOVE = "remove"
    LINE = "line"
    SAVE = "save"


class FormStep(Press, code="form"):
    """A button or a menu on a form's card. `path` is its page, and `number` a group or an entry."""

    draft: int
    path: str
    verb: Verb
    number: int = 0


class FormSent(FormStep, code="form-sent"):
    """The answers for a group or an entry. The first ones have no card yet."""

    is_first: bool = False


def titles(draft: Draft, path: str) -> list[str]:
    """Return the form's title, and the label of each entry that leads to a page."""
    return [draft.title, *(entry.field.label.text for entry in draft.trail(path))]


def form_card(draft_id: int, draft: Draft, path: str, names: Names) -> Card:
    """Return the card of one page of a form."""
    page = draft.page(path)
    lines = [say("form-title", title=join(*titles(draft, path), by=" › ")), *summary(page, names)]
    try:
        line = draft.line(names)
        lines += [say("form-line", line=_typed(draft, line))] if draft.shows_line else []
    except Refusal as refusal:
        # What is only missing is no mistake yet.
        is_to_come = refusal.reason in ("form-lacks", "form-unchanged")
        lines.append(Markup(f"{'-#' if is_to_come else '⚠️'} {refusal_text(refusal)}"))

    def step(verb: Verb, number: int = 0) -> FormStep:
        return FormStep(draft_id, path, verb, number)

    save = say("form-send" if draft.root.grammar.is_action else "form-save")
    buttons = [Button(save, step(Verb.SAVE), "success")]
    if path:
        back = FormStep(draft_id, path.rpartition(".")[0], Verb.SHOW)
        buttons.append(Button(say("form-back"), back, "primary"))
    buttons += [Button(t, step(Verb.GROUP, n)) for n, t in enumerate(groups_of(draft, page))]
    buttons.append(Button(say("form-hide" if draft.shows_line else "form-see"), step(Verb.LINE)))
    filled = [Option(_said(each, names), str(page.entries.index(each))) for each in page.filled]
    menus = [
        Menu(say("form-add"), step(Verb.ADD), [*_addable(page, names)]),
        Menu(say("form-change"), step(Verb.CHANGE), filled),
        Menu(say("form-remove"), step(Verb.REMOVE), filled),
    ]
    return Card(lines, buttons, [each for each in menus if each.options])


def _typed(draft: Draft, line: str) -> Markup:
    options = [f"{name}:{text}" for name, text in draft.chosen_options().items()]
    return escape(clip(" ".join([f"/{draft.command}", *line.split(), *options]), _LINE_ROOM))


def summary(page: Page, names: Names) -> Iterator[Markup]:
    """Yield a line for each label that is filled, and one for each nested page."""
    for (label, _), entries in groupby(page.filled, lambda e: (e.field.label.text, e.page)):
        values = join(*[_value(each, names) for each in entries])
        yield join(bold(f"{label}:" if values else label), values, by=" ")


def _said(entry: Entry, names: Names) -> Markup:
    return join(entry.field.label.text, _value(entry, names), by=": ")


def _value(entry: Entry, names: Names) -> Markup:
    """Return an entry's answers as people would say them."""
    field = entry.field
    if entry.page:
        parts = [
            _value(each, names) if each.field.slot == "name" else _said(each, names)
            for each in entry.page.filled
        ]
        return join(*parts)
    if not field.holes:
        return escape("" if field.is_switch else field.codes[entry.answers[CODE]])
    template = field.label.template or " ".join(f"<{key}>" for key in field.holes)
    return escape(HOLE.sub(lambda hole: _answer(entry, hole[1], names), template))


def _answer(entry: Entry, key: str, names: Names) -> str:
    text, hole = entry.answers.get(key) or "…", entry.field.holes[key]
    if isinstance(hole, Number) and hole.must_be_signed and text.isdigit():
        return f"+{text}"
    text = choices_of(entry.field, key, names).get(text, text)
    return clip("; ".join(filter(None, text.splitlines())), _ANSWER_ROOM)


def _addable(page: Page, names: Names) -> Iterator[Option]:
    """Yield the fields that can still be filled."""
    filled = {entry.field.label.text for entry in page.filled}
    for field in page.offered if len(page.filled) < MENU_ROOM else ():
        is_open = page.takes_more(field) or field.label.text not in filled
        if is_open and has_choices(field, names) and not page.rival_of(field):
            yield Option(field.label.text, str(page.fields.index(field)))


def sent_card(draft: Draft) -> Card:
    """Return what is left of a form once its command has run."""
    message = "form-sent" if draft.root.grammar.is_action else "form-saved"
    return Card([say(message, title=draft.title)])

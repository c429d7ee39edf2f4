"""Render a form's private card: what is filled so far, in plain words, and the ways to go on."""

from enum import StrEnum
from itertools import groupby

from bot.features.shortcuts.forms.draft import Draft
from bot.features.shortcuts.forms.pages import CODE, Entry, Page
from bot.features.shortcuts.forms.questions import can_be_filled, choices_of, groups_of
from bot.grammar.grammar import HOLE
from bot.grammar.holes import Number
from bot.grammar.vocabulary import Names
from bot.ui.card import MENU_ROOM, Button, Card, Menu, Option
from bot.ui.markup import Markup, bold, clip, escape, join
from bot.ui.presses import Press
from bot.ui.refusals import refusal_text
from bot.ui.words import say
from mechanics.refusal import Refusal

_ANSWER_ROOM = 200
_LINE_ROOM = 600


class Verb(StrEnum):
    """What a control on a form's card does."""

    SHOW = "show"
    GROUP = "group"
    ADD = "add"
    CHANGE = "change"
    REMOVE = "remove"
    LINE = "line"
    SAVE = "save"


class FormStep(Press, code="form"):
    """A button or a menu on the card of one page of a form."""

    draft: int
    page: int
    verb: Verb
    group: int = 0


class FormSent(Press, code="form-sent"):
    """The answers to a Discord form. `asked` is the interaction that opened it."""

    draft: int
    page: int
    asked: int


def form_card(draft: Draft, page: Page, names: Names) -> Card:
    """Return the card of one page of a form."""
    lines = [say("form-title", title=join(*_titles(page), by=" › "))]
    # Entries that share a label share a line, but each nested page has its own.
    for (label, _), entries in groupby(page.filled, lambda entry: (entry.label, entry.page)):
        values = join(*[_render_value(entry, names) for entry in entries])
        lines.append(join(bold(f"{label}:" if values else label), values, by=" "))
    if draft.reminder and page is draft.root:
        lines.append(draft.reminder)
    lines += _render_status(draft, names)

    def step(verb: Verb, group: int = 0) -> FormStep:
        return FormStep(draft.id, draft.number_of(page), verb, group)

    save = say("form-send" if draft.root.grammar.is_action else "form-save")
    buttons = [Button(save, step(Verb.SAVE), "success")]
    if page.parent:
        back = FormStep(draft.id, draft.number_of(page.parent), Verb.SHOW)
        buttons.append(Button(say("form-back"), back, "primary"))
    for number, title in enumerate(groups_of(draft.command_name, page)):
        buttons.append(Button(title, step(Verb.GROUP, number)))
    buttons.append(Button(say("form-hide" if draft.shows_line else "form-see"), step(Verb.LINE)))

    filled = [
        Option(_render_entry(entry, names), str(page.entries.index(entry))) for entry in page.filled
    ]
    menus = [
        Menu(say("form-add"), step(Verb.ADD), _addable_fields(page, names)),
        Menu(say("form-change"), step(Verb.CHANGE), filled),
        Menu(say("form-remove"), step(Verb.REMOVE), filled),
    ]
    return Card(lines, buttons, [menu for menu in menus if menu.options])


def _titles(page: Page) -> list[str]:
    """Return the titles of the pages that lead to one, and its own."""
    return [*_titles(page.parent), page.title] if page.parent else [page.title]


def _render_status(draft: Draft, names: Names) -> list[Markup]:
    """Return what keeps a form from being saved or, if its author has asked for it, its line."""
    try:
        line = draft.to_line(names)
    except Refusal as refusal:
        # What is only missing is no mistake yet.
        mark = "-#" if refusal.reason in ("form-lacks", "form-unchanged") else "⚠️"
        return [Markup(f"{mark} {refusal_text(refusal)}")]
    if not draft.shows_line:
        return []
    options = [f"{name}:{text}" for name, text in draft.answered_options().items()]
    typed = " ".join([f"/{draft.command_name}", *line.split(), *options])
    return [say("form-line", line=escape(clip(typed, _LINE_ROOM)))]


def _render_entry(entry: Entry, names: Names) -> Markup:
    return join(entry.label, _render_value(entry, names), by=": ")


def _render_value(entry: Entry, names: Names) -> Markup:
    """Return an entry's answers as people would say them."""
    field = entry.field
    if entry.page:
        parts = [
            _render_value(each, names) if each.field.slot == "name" else _render_entry(each, names)
            for each in entry.page.filled
        ]
        return join(*parts)
    if not field.holes:
        return escape("" if field.is_switch else field.codes[entry.answers[CODE]])
    template = field.label.template or " ".join(f"<{key}>" for key in field.holes)
    return escape(HOLE.sub(lambda hole: _render_answer(entry, hole[1], names), template))


def _render_answer(entry: Entry, key: str, names: Names) -> str:
    text = entry.answers.get(key) or "…"
    hole = entry.field.holes[key]
    if isinstance(hole, Number) and hole.must_be_signed and text.isdigit():
        return f"+{text}"
    text = choices_of(entry.field, key, names).get(text, text)
    return clip("; ".join(filter(None, text.splitlines())), _ANSWER_ROOM)


def _addable_fields(page: Page, names: Names) -> list[Option]:
    """Return the fields that can still be filled, while the other menus have room for them."""
    filled = [entry.label for entry in page.filled]
    if len(filled) >= MENU_ROOM:
        return []
    return [
        Option(field.label.text, str(page.fields.index(field)))
        for field in page.offered
        if page.takes_several(field) or field.label.text not in filled
        if can_be_filled(field, names) and not page.rival_of(field)
    ]


def sent_card(draft: Draft, is_saved: bool) -> Card:
    """Return what is left of a form once its command has run."""
    message = "form-saved" if is_saved and not draft.root.grammar.is_action else "form-sent"
    return Card([say(message, title=draft.root.title)])

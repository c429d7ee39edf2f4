"""A note, and the list of them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.view import View
from bot.features.story.notes import play as notes
from bot.features.story.notes.play import Noted
from bot.text.prose import MAX_PROSE
from bot.ui.actions import OpenChosen, Reveal, author_name, member_name, render_event
from bot.ui.card import Button, Card, Form, Menu, Option, Question
from bot.ui.markup import Markup, brief, excerpt, join, quote
from bot.ui.people import character_options, some_names
from bot.ui.presses import Press
from bot.ui.words import say

PAGE = 10
_EXCERPT_ROOM = 90


class WriteNote(Press, code="note-write"):
    """Opens the form for a note. `readers` is the option `para`, as it was typed."""

    readers: str = ""


class NoteWritten(WriteNote, code="note-written"):
    """That form, once it is sent."""


class ShowNote(Press, code="note-show"):
    """A menu whose values are character ids."""

    entry: int


class DeleteNote(Press, code="note-delete"):
    entry: int


class NotesPage(Press, code="notes"):
    """The page that follows an entry, or with 0 the first."""

    after: int
    search: str


@render_event.register
def render_noted(event: Noted, view: View) -> Card:
    if event.is_deleted:
        return Card([say("note-gone", name=author_name(view))])
    title = join(say("note-title", name=author_name(view)), _describe_audience(view))
    lines = [title, *quote(event.prose)]
    if view.viewer is None:
        return Card(lines)

    buttons, menus = [], []
    if not view.is_public:
        buttons.append(Button(say("note-show-all"), Reveal(view.id)))
        if readers := notes.possible_readers(view):
            options = character_options(readers)
            menus.append(Menu(say("note-show"), ShowNote(view.id), options, takes_many=True))
    if view.is_author:
        buttons.append(Button(say("note-delete"), DeleteNote(view.id), "danger"))
    return Card(lines, buttons, menus)


def _describe_audience(view: View) -> Markup | None:
    if view.is_public:
        member_id = notes.shown_to_all_by(view)
        return say("note-shown-by", name=member_name(view, member_id)) if member_id else None
    readers = view.event.subjects
    return say("note-for", names=some_names(readers)) if readers else say("note-private")


def list_card(found: Sequence[View], page: NotesPage) -> Card:
    """Return a page of notes. `found` has one more than fits, if there is another page."""
    buttons = [Button(say("note-new"), WriteNote(), "primary")]
    if not found:
        return Card(
            [say("notes-title"), say("notes-no-match" if page.search else "notes-none")], buttons
        )
    if len(found) > PAGE:
        buttons.append(Button(say("history-earlier"), replace(page, after=found[PAGE - 1].id)))

    lines, options = [say("notes-title")], []
    for view in found[:PAGE]:
        assert isinstance(view.event, Noted)
        start = excerpt(view.event.prose, _EXCERPT_ROOM)
        about = join(author_name(view), _describe_audience(view))
        lines.append(say("note-row", text=brief(start, 100), about=brief(about, 60)))
        options.append(Option(start, str(view.id)))
    return Card(lines, buttons, [Menu(say("note-open"), OpenChosen(), options)])


def note_form(readers: str, draft: str) -> Form:
    question = Question(
        say("note-text"), say("note-example"), MAX_PROSE, answer=draft, is_long=True
    )
    return Form(say("note-new"), NoteWritten(readers), [question])

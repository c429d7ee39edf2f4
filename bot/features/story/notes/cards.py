"""A note, and the list of them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.view import View
from bot.features.story.history.cards import OpenChosen
from bot.features.story.notes import play as notes
from bot.features.story.notes.play import Noted
from bot.text.prose import MAX_PROSE
from bot.ui.actions import Reveal, author_name, member_name, render_event
from bot.ui.card import Button, Card, Form, Menu, Option, Question
from bot.ui.markup import Markup, brief, escape, excerpt, join, quote
from bot.ui.people import some_names
from bot.ui.presses import Press
from bot.ui.words import say

PAGE = 10
_GIST_ROOM = 90


class WriteNote(Press, code="note-write"):
    readers: str = ""


class NoteWritten(WriteNote, code="note-written"):
    pass


class ShowNote(Press, code="note-show"):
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
    lines = [
        join(say("note-title", name=author_name(view)), _audience(event, view)),
        *quote(event.prose),
    ]
    if view.viewer is None:
        return Card(lines)
    is_open = view.is_public
    buttons = [] if is_open else [Button(say("note-show-all"), Reveal(view.id))]
    if view.is_author:
        buttons.append(Button(say("note-delete"), DeleteNote(view.id), "danger"))
    options = [] if is_open else [Option(escape(w.name), str(w.id)) for w in notes.others(view)]
    menu = Menu(say("note-show"), ShowNote(view.id), options, takes_many=True)
    return Card(lines, buttons, [menu] if options else [])


def _audience(note: Noted, view: View) -> Markup | None:
    if view.is_public:
        shower = notes.shown_to_all_by(view)
        return say("note-shown-by", name=member_name(view, shower)) if shower else None
    return say("note-for", names=some_names(note.subjects)) if note.readers else say("note-private")


def list_card(found: Sequence[View], asked: NotesPage) -> Card:
    """`found` has one more than a page, if there are more."""
    shown = {view.id: (view, n) for view in found[:PAGE] if isinstance(n := view.event, Noted)}
    gists = {id_: excerpt(note.prose, _GIST_ROOM) for id_, (_, note) in shown.items()}
    rows = [
        say(
            "note-row",
            text=brief(gists[id_], 100),
            about=brief(join(author_name(view), _audience(note, view)), 60),
        )
        for id_, (view, note) in shown.items()
    ]
    buttons = [Button(say("note-new"), WriteNote(), "primary")]
    if found[PAGE:]:
        buttons.append(Button(say("history-earlier"), replace(asked, after=found[PAGE - 1].id)))
    options = [Option(gist, str(id_)) for id_, gist in gists.items()]
    return Card(
        [say("notes-title"), *(rows or [say("notes-no-match" if asked.search else "notes-none")])],
        buttons,
        [Menu(say("note-open"), OpenChosen(), options)] if options else [],
    )


def note_form(readers: str, draft: str) -> Form:
    question = Question(
        say("note-text"), say("note-example"), MAX_PROSE, answer=draft, is_long=True
    )
    return Form(say("note-new"), NoteWritten(readers), [question])

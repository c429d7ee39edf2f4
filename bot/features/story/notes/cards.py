"""A note, and the list of them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.view import View
from bot.features.story.notes import play as notes
from bot.features.story.notes.play import MAX_TITLE, Noted
from bot.text.prose import MAX_PROSE
from bot.ui.actions import OpenChosen, Reveal, author_name, member_name, render_event
from bot.ui.card import Button, Card, Form, Menu, Option, Question
from bot.ui.markup import Markup, bold, brief, excerpt, join, quote
from bot.ui.people import character_options, some_names
from bot.ui.presses import Press
from bot.ui.steps import scene_button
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


class EditNote(Press, code="note-edit"):
    """The button that opens the form with a note's text and title, and that form too."""

    entry: int


class SetQuest(Press, code="quest"):
    entry: int
    is_open: bool


class DeleteNote(Press, code="note-delete"):
    entry: int


class NotesPage(Press, code="notes"):
    """The page that follows an entry, or with 0 the first."""

    after: int
    search: str


class QuestsPage(NotesPage, code="quests"):
    """A page of the open quests alone."""


@render_event.register
def render_noted(event: Noted, view: View) -> Card:
    if event.is_deleted:
        return Card([say("note-gone", name=author_name(view))])
    kind = "clue" if event.is_clue else ""
    heading = join(
        say("note-title", name=author_name(view), quest=event.quest or kind),
        _describe_audience(event, view),
        say("note-edited") if event.is_edited else None,
    )
    # The title is its author's words too, so it goes in the quote.
    lines = [heading, f"> {bold(event.title)}" if event.title else None, *quote(event.prose)]

    buttons, menus = [], []
    if event.is_clue and view.viewer is None:
        buttons.append(scene_button())
    elif view.viewer is None or view.viewer.id == view.author_id:
        buttons.append(Button(say("note-edit"), EditNote(view.id)))
    if _offers_quest_button(event, view):
        label = say("quest-button", quest=event.quest or "")
        buttons.append(Button(label, SetQuest(view.id, is_open=event.quest != "open")))
    if view.viewer and not view.is_public:
        buttons.append(Button(say("note-show-all"), Reveal(view.id)))
        if readers := notes.possible_readers(view):
            options = character_options(readers)
            menus.append(Menu(say("note-show"), ShowNote(view.id), options, takes_many=True))
    if view.is_author:
        buttons.append(Button(say("note-delete"), DeleteNote(view.id), "danger"))
    return Card(lines, buttons, menus, picture=event.picture)


def _offers_quest_button(note: Noted, view: View) -> bool:
    if view.viewer is None:
        return note.quest == "open"
    return view.is_gm if note.quest else view.is_author


def note_label(note: Noted, room: int = _EXCERPT_ROOM) -> Markup:
    """Return what a note is called in a list: its title, or else the start of its text."""
    return excerpt(note.title or note.prose, room)


def open_quests_button() -> Button:
    return Button(say("quests-open"), QuestsPage(0, ""))


def _describe_audience(note: Noted, view: View) -> Markup | None:
    if view.is_public:
        member_id = notes.shown_to_all_by(view)
        return say("note-shown-by", name=member_name(view, member_id)) if member_id else None
    names = join(say("note-gm") if note.is_whisper else None, some_names(note.readers), by=", ")
    return say("note-for", names=names) if names else say("note-private")


def list_card(found: Sequence[View], page: NotesPage) -> Card:
    """Return a page of notes. `found` has one more than fits, if there is another page."""
    buttons = [Button(say("note-new"), WriteNote(), "primary")]
    if not isinstance(page, QuestsPage):
        buttons.append(open_quests_button())
    lines = [say(f"{page.code}-title")]
    if not found:
        return Card(
            [*lines, say("notes-no-match" if page.search else f"{page.code}-none")], buttons
        )
    if len(found) > PAGE:
        buttons.append(Button(say("history-earlier"), replace(page, after=found[PAGE - 1].id)))

    options = []
    for view in found[:PAGE]:
        note = view.event
        assert isinstance(note, Noted)
        start = note_label(note)
        state = say("quest-state", quest=note.quest) if note.quest else None
        about = join(state, author_name(view), _describe_audience(note, view))
        lines.append(say("note-row", text=brief(start, 100), about=brief(about, 60)))
        options.append(Option(start, str(view.id)))
    return Card(lines, buttons, [Menu(say("note-open"), OpenChosen(), options)])


def note_form(readers: str, draft: str, title: str = "", is_quest: bool = False) -> Form:
    """Return the form for a new note, which asks for its text, title, quest and picture."""
    option = Option(say("quest-keep-open"), "quest", is_chosen=is_quest)
    quest = Question(say("quest-label"), say("no"), 0, is_required=False, options=[option])
    questions = [*_text_questions(draft, title), quest, _picture_question()]
    return Form(say("note-new"), NoteWritten(readers), questions)


def edit_form(note: Noted, entry_id: int) -> Form:
    questions = [*_text_questions(note.prose, note.title), _picture_question()]
    return Form(say("note-edit-title"), EditNote(entry_id), questions)


def _picture_question() -> Question:
    return Question(say("picture-label"), "", 0, is_required=False, is_file=True)


def _text_questions(text: str, title: str) -> list[Question]:
    return [
        Question(say("note-text"), say("note-example"), MAX_PROSE, answer=text, is_long=True),
        Question(
            say("note-name"), say("note-name-example"), MAX_TITLE, is_required=False, answer=title
        ),
    ]

"""Clues, quests and whispers: a text for its author, the GM, and whoever it is shown to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, Self

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.events import Event, ProseEvent, Secrecy, SharedEvent
from bot.core.table import Character, Who
from bot.core.view import Redactable, View
from bot.features.table.tables.play import roster
from bot.text.line import fold, key, tidy
from bot.text.prose import checked_prose
from mechanics.refusal import Refusal

MAX_NOTES = 1_000
MAX_TITLE = 80

QuestState = Literal["open", "closed"]


class Noted(SharedEvent, ProseEvent, Redactable, kind="noted"):
    shares_field = "readers"
    readers: tuple[Who, ...] = ()
    title: str = ""
    # None for a note that is no quest.
    quest: QuestState | None = None
    # Whether it was written for the GM, who is then told of it.
    is_whisper: bool = False
    # Whether it is one of an adventure's clues.
    is_clue: bool = False
    is_edited: bool = False
    is_deleted: bool = False
    # The key of an uploaded picture.
    picture: str = ""

    @property
    def pictures(self) -> tuple[str, ...]:
        return (self.picture,)

    @property
    def has_secret_command(self) -> bool:
        # The file that was attached still has its metadata.
        return bool(self.picture)

    @property
    def named_characters(self) -> tuple[Who, ...]:
        return ()

    def redacted_for(self, view: View) -> Self:
        if view.is_author:
            return self
        # A reader is not told who else has it.
        note = self.with_shares_of(view.controls)
        return replace(note, title="", picture="") if view.is_undone else note


class NoteShown(SharedEvent, kind="note-shown"):
    shares_field = "readers"
    readers: tuple[Who, ...]

    @property
    def is_additive(self) -> bool:
        return True

    def apply_to(self, event: Noted) -> Event:
        readers_by_id = {who.id: who for who in event.readers + self.readers}
        return replace(event, readers=tuple(readers_by_id.values()))


class NoteEdited(Event, kind="note-edited"):
    prose: str
    title: str
    # A new picture. With none, the note keeps the one that it has.
    picture: str = ""

    def apply_to(self, event: Noted) -> Event:
        picture = self.picture or event.picture
        return replace(event, prose=self.prose, title=self.title, picture=picture, is_edited=True)


class QuestSet(Event, kind="quest-set"):
    """A note is opened as a quest, or closed."""

    quest: QuestState

    def apply_to(self, event: Noted) -> Event:
        return replace(event, quest=self.quest)


class NoteDeleted(Event, kind="note-deleted"):
    def apply_to(self, event: Noted) -> Event:
        return replace(event, prose="", title="", picture="", is_deleted=True)


def write(
    ctx: Attempt,
    text: str,
    readers: Sequence[Character] | None,
    title: str = "",
    is_quest: bool = False,
    is_whisper: bool = False,
    picture: str = "",
) -> Result:
    """Write a note for some characters' players or, with None, for the whole table."""
    note = Noted(
        prose=checked_prose(text),
        title=tidy(title, MAX_TITLE),
        quest="open" if is_quest else None,
        is_whisper=is_whisper,
        picture=picture,
    )
    if readers is None:
        return Result(ctx.table, note)

    for reader in readers:
        if reader.owner is None:
            raise Refusal("note-for-npc", name=reader.name)
    note = replace(note, readers=tuple(character.who for character in readers))
    return Result(ctx.table, note, Secrecy.CONFIDED)


def editable_note(ctx: Context) -> Noted:
    """Return the note at hand to its author. It bears their name, so nobody else rewrites it."""
    note = _readable_note(ctx)
    if ctx.action.entry.actor != ctx.actor.id:
        raise Refusal("note-not-yours")
    return note


def edit(ctx: Attempt, text: str, title: str = "", picture: str = "") -> Result:
    """Replace a note's text and title and, given one, its picture."""
    note = editable_note(ctx)
    edited = NoteEdited(prose=checked_prose(text), title=tidy(title, MAX_TITLE), picture=picture)
    if (edited.prose, edited.title) == (note.prose, note.title) and picture in ("", note.picture):
        raise Refusal("nothing-changes")
    return Result(ctx.table, edited, amends=ctx.action)


def set_quest(ctx: Attempt, is_open: bool) -> Result:
    """Open or close a note as a quest. Its author may make it one, and the rest is the GM's."""
    note = _readable_note(ctx)
    state: QuestState = "open" if is_open else "closed"
    if note.quest or not is_open or ctx.action.entry.actor != ctx.actor.id:
        ctx.require_gm()
    if (note.quest == "open") == is_open:
        raise Refusal("button-stale")
    return Result(ctx.table, QuestSet(quest=state), amends=ctx.action)


def show(ctx: Attempt, character_ids: Sequence[str]) -> Result:
    """Pass a note on. Any reader may, and is not told whether the others had it already."""
    _readable_note(ctx)
    readers = tuple(
        each.who for each in names.player_characters(ctx) if str(each.id) in character_ids
    )
    if not readers:
        raise Refusal("nobody-here")
    return Result(ctx.table, NoteShown(readers=readers), amends=ctx.action)


def delete(ctx: Attempt) -> Result:
    """Delete a note, which only its author or a GM may."""
    _readable_note(ctx)
    if ctx.action.entry.actor != ctx.actor.id:
        ctx.require_gm()
    return Result(ctx.table, NoteDeleted(), amends=ctx.action)


def _readable_note(ctx: Context) -> Noted:
    if not View.of(ctx, ctx.actor).sees_everything:
        raise Refusal("secret")
    note = ctx.action.event_as(Noted)
    if note.is_deleted:
        raise Refusal("note-deleted")
    return note


def possible_readers(view: View) -> list[Who]:
    """Return the other players' characters that, as far as the viewer knows, lack a note."""
    reader_ids = {who.id for who in view.event.subjects}
    viewer_id = view.viewer.id if view.viewer else None
    party = roster(view.truth.table)
    return [each.who for each in party if each.id not in reader_ids and each.owner != viewer_id]


def shown_to_all_by(view: View) -> int | None:
    """Return the id of the member who made a note public, unless that was its author."""
    for entry in reversed(view.truth.action.standing_amendments):
        if entry.event.new_secrecy:
            return None if entry.actor == view.author_id else entry.actor
    return None


def is_match(view: View, text: str, only_quests: bool = False) -> bool:
    """Return whether a note still stands, and has every word of a text in it or its readers."""
    note = view.event
    if not isinstance(note, Noted) or view.is_undone or not note.prose:
        return False
    if only_quests and note.quest != "open":
        return False
    searched = fold(" ".join([note.title, note.prose, *(who.name for who in note.readers)]))
    return all(word in searched for word in key(text).split())

"""Clues and handouts: a text for its author, the GM, and whoever it is shown to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Result
from bot.core.events import Event, ProseEvent, Secrecy, SharedEvent
from bot.core.table import Character, Who
from bot.core.view import Redactable, View
from bot.features.table.tables.play import roster
from bot.text.line import fold, key
from bot.text.prose import checked_prose
from mechanics.refusal import Refusal

MAX_NOTES = 1_000


class Noted(SharedEvent, ProseEvent, Redactable, kind="noted"):
    shares_field = "readers"
    readers: tuple[Who, ...] = ()
    is_deleted: bool = False

    @property
    def named_characters(self) -> tuple[Who, ...]:
        return ()

    def redacted_for(self, view: View) -> Self:
        # A reader is not told who else has it.
        return self if view.is_author else self.with_shares_of(view.controls)


class NoteShown(SharedEvent, kind="note-shown"):
    shares_field = "readers"
    readers: tuple[Who, ...]

    @property
    def is_additive(self) -> bool:
        return True

    def apply_to(self, event: Noted) -> Event:
        readers_by_id = {who.id: who for who in event.readers + self.readers}
        return replace(event, readers=tuple(readers_by_id.values()))


class NoteDeleted(Event, kind="note-deleted"):
    def apply_to(self, event: Noted) -> Event:
        return replace(event, prose="", is_deleted=True)


def write(ctx: Attempt, text: str, readers: Sequence[Character] | None) -> Result:
    """Write a note for some characters' players or, with None, for the whole table."""
    if readers is None:
        return Result(ctx.table, Noted(prose=checked_prose(text)))

    for reader in readers:
        if reader.owner is None:
            raise Refusal("note-for-npc", name=reader.name)
    event = Noted(prose=checked_prose(text), readers=tuple(character.who for character in readers))
    return Result(ctx.table, event, Secrecy.CONFIDED)


def show(ctx: Attempt, character_ids: Sequence[str]) -> Result:
    """Pass a note on. Any reader may, and is not told whether the others had it already."""
    _require_readable(ctx)
    readers = tuple(
        each.who for each in names.player_characters(ctx) if str(each.id) in character_ids
    )
    if not readers:
        raise Refusal("nobody-here")
    return Result(ctx.table, NoteShown(readers=readers), amends=ctx.action)


def delete(ctx: Attempt) -> Result:
    """Delete a note, which only its author or a GM may."""
    _require_readable(ctx)
    if ctx.action.entry.actor != ctx.actor.id:
        ctx.require_gm()
    return Result(ctx.table, NoteDeleted(), amends=ctx.action)


def _require_readable(ctx: Attempt) -> None:
    if not View.of(ctx, ctx.actor).sees_everything:
        raise Refusal("secret")
    if ctx.action.event_as(Noted).is_deleted:
        raise Refusal("note-deleted")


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


def is_match(view: View, text: str) -> bool:
    """Return whether a note still stands, and has every word of a text in it or its readers."""
    note = view.event
    if not isinstance(note, Noted) or view.is_undone or not note.prose:
        return False
    searched = fold(" ".join([note.prose, *(who.name for who in note.readers)]))
    return all(word in searched for word in key(text).split())

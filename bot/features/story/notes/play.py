"""Clues and handouts: a text for its author, the GM, and whoever it is shown to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Result
from bot.core.events import Event, ProseEvent, Secrecy, SharedEvent
from bot.core.table import Character, Who
from bot.core.view import Redactable, View
from bot.features.table.tables import play as tables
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
        """A reader is not told who else has it."""
        return self if view.is_author else self.with_shares_of(view.controls)


class NoteShown(SharedEvent, kind="note-shown"):
    shares_field = "readers"

    readers: tuple[Who, ...]

    @property
    def is_additive(self) -> bool:
        return True

    def apply_to(self, event: Noted) -> Event:
        return replace(
            event, readers=(*{who.id: who for who in (*event.readers, *self.readers)}.values(),)
        )


class NoteDeleted(Event, kind="note-deleted"):
    def apply_to(self, event: Noted) -> Event:
        return replace(event, prose="", is_deleted=True)


def write(ctx: Attempt, text: str, chosen: Sequence[Character] | None) -> Result:
    """Write a note for some characters' players or, with None, for the whole table."""
    for npc in [each for each in chosen or () if each.owner is None]:
        raise Refusal("note-for-npc", name=npc.name)
    event = Noted(prose=checked_prose(text), readers=tuple(each.who for each in chosen or ()))
    return Result(ctx.table, event, Secrecy.OPEN if chosen is None else Secrecy.CONFIDED)


def _at_hand(ctx: Attempt) -> Noted:
    if not View.of(ctx, ctx.actor).sees_everything:
        raise Refusal("secret")
    if (note := ctx.action.event_as(Noted)).is_deleted:
        raise Refusal("note-deleted")
    return note


def show(ctx: Attempt, picked: Sequence[str]) -> Result:
    """Whoever has read a note may pass it on. They are not told whether it was known already."""
    _at_hand(ctx)
    chosen = tuple(each.who for each in names.players(ctx) if str(each.id) in picked)
    if not chosen:
        raise Refusal("nobody-here")
    return Result(ctx.table, NoteShown(readers=chosen), amends=ctx.action)


def delete(ctx: Attempt) -> Result:
    _at_hand(ctx)
    if ctx.action.entry.actor != ctx.actor.id:
        ctx.require_gm()
    return Result(ctx.table, NoteDeleted(), amends=ctx.action)


def others(view: View) -> list[Who]:
    """Those whom the viewer could show a note to."""
    table, has = view.truth.table, {who.id for who in view.event.subjects}
    playing = [each.who for each in tables.roster(table)]
    viewer = view.viewer.id if view.viewer else None
    return [who for who in playing if who.id not in has and who.owner != viewer]


def shown_to_all_by(view: View) -> int | None:
    """Return the member who made a note public, unless that was its author."""
    action = view.truth.action
    for entry in reversed(action.standing_amendments):
        if entry.event.new_secrecy:
            return None if entry.actor == action.entry.actor else entry.actor
    return None


def is_match(view: View, text: str) -> bool:
    note = view.event
    if not isinstance(note, Noted) or view.is_undone or not note.prose:
        return False
    held = fold(" ".join([note.prose, *(who.name for who in note.readers)]))
    return all(word in held for word in key(text).split())

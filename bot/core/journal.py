"""The journal: one entry for each thing that happened, and the actions that they add up to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

from bot.core.changes import Change
from bot.core.dice import Drawn
from bot.core.events import AnyEvent, Corrected, Event, Revision, Secrecy, Undone
from bot.core.table import Who
from mechanics.refusal import Refusal

EventT = TypeVar("EventT", bound=Event)

# An entry names what it makes, such as its children, by its own id plus less than this.
ID_OFFSETS = 1024


@dataclass(frozen=True, slots=True)
class Child:
    """A roll that an entry called for and made itself, such as an NPC's save."""

    event: AnyEvent
    dice: Drawn


@dataclass(frozen=True, kw_only=True)
class Entry:
    # Random, so that it tells nothing of the entries around it.
    id: int
    sequence: int
    session: int
    # Unix seconds.
    at: int
    actor: int
    event: AnyEvent
    secrecy: Secrecy = Secrecy.OPEN
    changes: tuple[Change, ...] = ()
    dice: Drawn = ()
    children: tuple[Child, ...] = ()
    # The entry whose card shows this one, unless it has its own.
    card: int | None = None
    amends: int | None = None
    # The channel or thread in which it was done, if that is known, and whether a private thread.
    place: int = 0
    is_aside: bool = False

    @property
    def amendment_kind(self) -> str | None:
        """Its kind, if it is one."""
        return None if self.amends is None else self.event.kind

    @property
    def child_entries(self) -> list["Entry"]:
        """Each child as an entry that joined the card. What it changed is in this one."""
        joined = replace(self, changes=(), children=(), card=self.card or self.id, amends=None)
        return [
            replace(joined, id=self.id + at, event=child.event, dice=child.dice)
            for at, child in enumerate(self.children, 1)
        ]


@dataclass(frozen=True)
class Action:
    """An entry with the amendments made to it since, and the action whose card it joined."""

    entry: Entry
    amendments: tuple[Entry, ...] = ()
    parent: "Action | None" = None

    @property
    def id(self) -> int:
        return self.entry.id

    @property
    def is_in_group(self) -> bool:
        """Whether it is one of several rolls that were made at once."""
        return self.parent is not None and self.parent.entry.event.groups_rolls

    @property
    def whole(self) -> "Action":
        """All that was done at once with it."""
        return self.parent if self.parent and self.is_in_group else self

    @property
    def revision(self) -> int:
        return len(self.amendments)

    @cached_property
    def undone_entry_ids(self) -> frozenset[int]:
        """Its entries that no longer count. An undo can be undone, so the latest go first."""
        ids: set[int] = set()
        for entry in reversed(self.amendments):
            match None if entry.id in ids else entry.event:
                case Undone(target=target, share=None):
                    ids.add(target)
                case Corrected(revisions=revisions):
                    ids.update(each.entry for each in revisions if each.event is None)
        return frozenset(ids)

    @property
    def standing_amendments(self) -> list[Entry]:
        return [entry for entry in self.amendments if entry.id not in self.undone_entry_ids]

    @cached_property
    def effective_entries(self) -> list[Entry]:
        """Its entry and its standing amendments, each as the latest correction has it."""
        revised: dict[int, Revision] = {}
        entries = [self.entry]
        for entry in self.standing_amendments:
            if isinstance(entry.event, Corrected):
                revised |= {each.entry: each for each in entry.event.revisions}
            elif not isinstance(entry.event, Undone) or entry.event.share:
                entries.append(entry)
        return [
            replace(entry, event=new.event or entry.event, changes=new.changes)
            if (new := revised.get(entry.id))
            else entry
            for entry in entries
        ]

    @property
    def is_undone(self) -> bool:
        return (bool(self.amendments) and self.id in self.undone_entry_ids) or self.is_orphan

    @property
    def is_orphan(self) -> bool:
        """Whether the action that it joined was undone, whole or for its character."""
        if self.parent is None:
            return False
        own = self.entry.event.subjects
        return self.parent.is_undone or any(who.id not in self.parent.subject_ids for who in own)

    @cached_property
    def subject_ids(self) -> frozenset[int]:
        return frozenset(who.id for who in self.event.subjects)

    @cached_property
    def event(self) -> Event:
        first, *amendments = self.effective_entries if self.amendments else [self.entry]
        event = first.event
        for amendment in amendments:
            event = amendment.event.apply_to(event)
        return self.parent.event.adjust_joined_roll(event) if self.parent else event

    @property
    def before_last_correction(self) -> "Action | None":
        """As it was before its latest correction, if one stands."""
        last = next(
            (e for e in reversed(self.standing_amendments) if isinstance(e.event, Corrected)), None
        )
        if last is None:
            return None
        kept = (e for e in self.amendments if e.sequence < last.sequence or e.event.new_secrecy)
        return replace(self, amendments=tuple(kept))

    @property
    def secrecy(self) -> Secrecy:
        if self.parent:
            return self.parent.secrecy
        for amendment in reversed(
            self.standing_amendments if self.entry.event.is_prose else self.amendments
        ):
            if amendment.event.new_secrecy:
                return amendment.event.new_secrecy
        return self.entry.secrecy

    def event_as(self, kind: type[EventT]) -> EventT:
        """The event, for someone who is about to act on it."""
        if self.is_undone:
            raise Refusal("was-undone")
        if not isinstance(self.event, kind):
            raise Refusal("button-gone")
        return self.event


class Location(NamedTuple):
    """The public message that shows a card."""

    channel: int
    message: int


# A card, and which of its messages.
Spot = tuple[int, Literal["location", "board"]]


@dataclass(frozen=True)
class Story:
    """The entries of one card, oldest first."""

    entries: tuple[Entry, ...]
    location: Location | None = None
    # The message that follows what the card began, such as the order of a fight.
    board: Location | None = None

    @cached_property
    def _by_id(self) -> dict[int, Entry]:
        with_children = (
            (entry, *entry.child_entries) if entry.children else (entry,) for entry in self.entries
        )
        return {entry.id: entry for entries in with_children for entry in entries}

    @cached_property
    def actions(self) -> dict[int, Action]:
        """By the id of their entries, of which the first is the card's own."""
        amendments: dict[int, list[Entry]] = {id_: [] for id_ in self._by_id}
        for entry in self.entries:
            if entry.amends is not None:
                amendments[entry.amends].append(entry)
        first, *rest = [entry for entry in self._by_id.values() if entry.amends is None]
        root = Action(first, tuple(amendments[first.id]))
        return {first.id: root} | {e.id: Action(e, tuple(amendments[e.id]), root) for e in rest}

    @property
    def root(self) -> Action:
        return self.actions[self.entries[0].id]

    @property
    def joined(self) -> list[Action]:
        """The actions that joined the card, and still stand."""
        return [each for each in self.actions.values() if each.parent and not each.is_undone]

    @property
    def awaited(self) -> tuple[Who, ...]:
        return () if self.root.is_undone else self.root.event.awaited_characters(self)

    @property
    def pending(self) -> tuple[Who, ...]:
        """Everyone for whom something is still to be done on the card."""
        return (
            ()
            if self.root.is_undone
            else (*self.awaited, *self.root.event.unapplied_characters(self))
        )

    def has(self, entry_id: int) -> bool:
        return entry_id in self._by_id

    def entry(self, entry_id: int) -> Entry:
        return self._by_id[entry_id]

    def action(self, entry_id: int) -> Action:
        """The action that an entry began or amended."""
        return self.actions.get(entry_id) or self.actions[self.entry(entry_id).amends or 0]

    @property
    def roller_ids(self) -> set[int]:
        """The characters that have rolled on the card, even those that it has since left out."""
        parts = [a for a in self.actions.values() if a.parent and a.id not in a.undone_entry_ids]
        return {who.id for part in parts if (who := part.entry.event.roller)}

    def with_children(self, action: Action) -> list[Action]:
        """An action, and the rolls that it made itself."""
        carriers = [entry for entry in (action.entry, *action.amendments) if entry.children]
        return [action, *(self.actions[child.id] for e in carriers for child in e.child_entries)]

    def with_entry(self, entry: Entry) -> "Story":
        return replace(self, entries=(*self.entries, entry))

    def before(self, entry: Entry) -> "Story":
        return replace(self, entries=self.entries[: self.entries.index(entry)])

    def effective_entries(self) -> Iterator[Entry]:
        """Each entry that counts, with the changes of it that count."""
        for action in [each for each in self.actions.values() if not each.is_undone]:
            spared: list[tuple[str, ...]] = []
            for entry in reversed(action.effective_entries):
                if isinstance(entry.event, Undone) and entry.event.share:
                    spared.append(("characters", str(entry.event.share.id)))
                elif entry.changes:
                    kept = (change for change in entry.changes if change.key[:2] not in spared)
                    yield replace(entry, changes=tuple(kept))

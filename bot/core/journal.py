"""The journal of a table: entries, and the actions and cards that they add up to.

An `Entry` is written once and never edited. Whatever happens to it later, such as luck, an undo
or a correction, is another entry that amends it. An `Action` is an entry with its amendments,
and a `Story` is all the entries that one card shows.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar, cast

from propcache.api import cached_property

from bot.core.changes import Change
from bot.core.dice import Drawn
from bot.core.events import AnyEvent, Corrected, Event, ProseEvent, Revision, Secrecy, Undone
from bot.core.table import Table, Who
from mechanics.frozen import frozen
from mechanics.refusal import Refusal

EventT = TypeVar("EventT", bound=Event)

# What an entry creates, such as its children, gets the entry's own id plus less than this.
ID_OFFSETS = 1024


class Joinable(Event):
    """An event whose card other rolls can join, as the answers to a request do."""

    # Whether those rolls are made together with it, as in a post, instead of answering it.
    groups_rolls: ClassVar[bool] = False

    def awaited_characters(self, story: "Story") -> tuple[Who, ...]:
        """Return the characters whose move the card is waiting for."""
        return ()

    def unapplied_characters(self, story: "Story") -> Sequence[Who]:
        """Return the characters that have made their move, and have yet to take its outcome."""
        return ()

    def is_left_to_gm(self, table: Table, story: "Story") -> bool:
        """Return whether only the GM can do what is still to be done on the card."""
        return False

    def adjust_joined_roll(self, event: Any) -> Event:
        """Return a joined roll as this card counts it: against its difficulty, for instance."""
        return cast(Event, event)

    def after_joined_roll_changes(self, table: Table, story: "Story", part: "Action") -> Table:
        """Return the table once a roll has joined the card, or something was added to one."""
        return table


@frozen(slots=True)
class Child:
    """A roll that an entry called for and made by itself, such as an NPC's save."""

    event: AnyEvent
    dice: Drawn


@frozen(kw_only=True)
class Entry:
    """One line of the journal: who did what, with the dice drawn and the changes made."""

    # Random, so that it tells nothing of the entries around it.
    id: int
    sequence: int
    session: int
    # Unix seconds.
    at: int
    # The id of a member.
    actor: int
    event: AnyEvent
    secrecy: Secrecy = Secrecy.OPEN
    changes: tuple[Change, ...] = ()
    dice: Drawn = ()
    children: tuple[Child, ...] = ()
    # The id of the entry whose card shows this one, unless it has a card of its own.
    card: int | None = None
    # The id of the entry that this one amends.
    amends: int | None = None
    # The channel or thread in which it was done, or 0 if that is not known.
    place: int = 0
    # Whether that place is a private thread.
    is_aside: bool = False

    @property
    def amendment_kind(self) -> str | None:
        """The kind of its event if it is an amendment, and otherwise None."""
        return None if self.amends is None else self.event.kind

    @property
    def child_entries(self) -> list["Entry"]:
        """Its children, as entries that joined the card. Their changes stay in this entry."""
        if not self.children:
            return []
        joined = replace(self, changes=(), children=(), card=self.card or self.id, amends=None)
        return [
            replace(joined, id=self.id + offset, event=child.event, dice=child.dice)
            for offset, child in enumerate(self.children, 1)
        ]


@frozen()
class Action:
    """An entry, with the amendments made to it since."""

    entry: Entry
    amendments: tuple[Entry, ...] = ()
    # The action whose card it joined.
    parent: "Action | None" = None

    @cached_property
    def id(self) -> int:
        return self.entry.id

    @property
    def revision(self) -> int:
        """How many amendments it has had. A button carries this, so a double tap counts once."""
        return len(self.amendments)

    @property
    def is_group(self) -> bool:
        """Whether the rolls on its card were all made at once with it, as in a post."""
        return isinstance(self.entry.event, Joinable) and self.entry.event.groups_rolls

    @property
    def is_in_group(self) -> bool:
        return self.parent is not None and self.parent.is_group

    @property
    def whole(self) -> "Action":
        """The group that it is in, or else the action itself."""
        return self.parent if self.parent and self.is_in_group else self

    @cached_property
    def undone_entry_ids(self) -> frozenset[int]:
        """The ids of its entries that an undo or a correction has cancelled."""
        ids: set[int] = set()
        # Latest first, because an undo that was itself undone cancels nothing.
        for entry in reversed(self.amendments):
            if entry.id in ids:
                continue
            match entry.event:
                case Undone(target=target, share=None):
                    ids.add(target)
                case Corrected(revisions=revisions):
                    ids.update(each.entry for each in revisions if each.event is None)
        return frozenset(ids)

    @property
    def standing_amendments(self) -> list[Entry]:
        """Its amendments that have not been cancelled."""
        if not self.amendments:
            return []
        return [entry for entry in self.amendments if entry.id not in self.undone_entry_ids]

    @cached_property
    def effective_entries(self) -> list[Entry]:
        """Its entry and its standing amendments, each as the latest correction left it.

        Corrections and whole undos are left out, since this list is what they come to.
        """
        revisions: dict[int, Revision] = {}
        entries = [self.entry]
        for entry in self.standing_amendments:
            if isinstance(entry.event, Corrected):
                revisions |= {each.entry: each for each in entry.event.revisions}
            elif not isinstance(entry.event, Undone) or entry.event.share:
                entries.append(entry)
        return [_revised(entry, revisions.get(entry.id)) for entry in entries]

    @cached_property
    def is_undone(self) -> bool:
        return (bool(self.amendments) and self.id in self.undone_entry_ids) or self.is_orphan

    @property
    def is_orphan(self) -> bool:
        """Whether the action that it joined was undone, either whole or for its character."""
        if self.parent is None:
            return False
        own_ids = {who.id for who in self.entry.event.subjects[:1]}
        return self.parent.is_undone or not own_ids <= self.parent.subject_ids

    @cached_property
    def subject_ids(self) -> frozenset[int]:
        return frozenset(who.id for who in self.event.subjects)

    @cached_property
    def event(self) -> Event:
        """Its event as it now stands, with every amendment applied. Nothing in it is redacted."""
        first, *amendments = self.effective_entries if self.amendments else [self.entry]
        event = first.event
        for amendment in amendments:
            event = amendment.event.apply_to(event)
        if self.parent and isinstance(self.parent.event, Joinable):
            return self.parent.event.adjust_joined_roll(event)
        return event

    @property
    def before_last_correction(self) -> "Action | None":
        """The action as it was before its latest correction, but as revealed as it is now."""
        for entry in reversed(self.standing_amendments):
            if isinstance(entry.event, Corrected):
                kept = [
                    each
                    for each in self.amendments
                    if each.sequence < entry.sequence or each.event.new_secrecy
                ]
                return replace(self, amendments=tuple(kept))
        return None

    @cached_property
    def secrecy(self) -> Secrecy:
        """The secrecy of its card. A result that was revealed stays so, even after an undo."""
        if self.parent:
            return self.parent.secrecy
        can_be_withdrawn = self.amendments and isinstance(self.entry.event, ProseEvent)
        for amendment in reversed(
            self.standing_amendments if can_be_withdrawn else self.amendments
        ):
            if amendment.event.new_secrecy:
                return amendment.event.new_secrecy
        return self.entry.secrecy

    def is_roll_open(self, table: Table) -> bool:
        """Return whether it is a roll that still takes luck.

        It does until it is final, its character rolls again, or the game session ends.
        """
        who = self.event.roller
        if who is None or self.is_undone or self.event.is_final:
            return False
        is_latest = self.whole.id in table.open_rolls(who.id)
        return is_latest and self.entry.sequence > table.closed_through

    def event_as(self, kind: type[EventT]) -> EventT:
        """Return the event, in order to act on it. Refuse if it is undone or of another kind."""
        if self.is_undone:
            raise Refusal("was-undone")
        if not isinstance(self.event, kind):
            raise Refusal("button-gone")
        return self.event


def _revised(entry: Entry, revision: Revision | None) -> Entry:
    if revision is None:
        return entry
    return replace(entry, event=revision.event or entry.event, changes=revision.changes)


class Location(NamedTuple):
    """The public message that shows a card."""

    channel: int
    message: int


# The id of a card, and which of its two messages is meant.
Spot = tuple[int, Literal["location", "board"]]


@frozen()
class Story:
    """The entries of one card, oldest first."""

    entries: tuple[Entry, ...]
    location: Location | None = None
    # A second message that follows what the card began, such as the order of a fight.
    board: Location | None = None

    @property
    def is_lone(self) -> bool:
        """Whether it is one entry with no children, as most cards are."""
        return len(self.entries) == 1 and not self.entries[0].children

    @cached_property
    def _entries_by_id(self) -> dict[int, Entry]:
        return {each.id: each for entry in self.entries for each in (entry, *entry.child_entries)}

    @cached_property
    def actions(self) -> dict[int, Action]:
        """The card's own action and then those that joined it, by id."""
        if self.is_lone:
            return {self.entries[0].id: Action(self.entries[0])}
        amendments: dict[int, list[Entry]] = {id_: [] for id_ in self._entries_by_id}
        for entry in self.entries:
            if entry.amends is not None:
                amendments[entry.amends].append(entry)

        first, *rest = [entry for entry in self._entries_by_id.values() if entry.amends is None]
        root = Action(first, tuple(amendments[first.id]))
        joined = {entry.id: Action(entry, tuple(amendments[entry.id]), root) for entry in rest}
        return {first.id: root} | joined

    @cached_property
    def root(self) -> Action:
        """The action that began the card."""
        return self.actions[self.entries[0].id]

    @property
    def joined(self) -> list[Action]:
        """The actions that joined the card, and have not been undone."""
        return [each for each in self.actions.values() if each.parent and not each.is_undone]

    @property
    def awaited(self) -> tuple[Who, ...]:
        """The characters whose move the card is waiting for."""
        if self.root.is_undone or not isinstance(self.root.event, Joinable):
            return ()
        return self.root.event.awaited_characters(self)

    @property
    def pending(self) -> tuple[Who, ...]:
        """The characters for which anything is still to be done on the card."""
        if self.root.is_undone or not isinstance(self.root.event, Joinable):
            return ()
        return *self.awaited, *self.root.event.unapplied_characters(self)

    @property
    def roller_ids(self) -> set[int]:
        """The characters that have rolled on the card, even those that it has since left out."""
        parts = [a for a in self.actions.values() if a.parent and a.id not in a.undone_entry_ids]
        return {who.id for part in parts if (who := part.entry.event.roller)}

    def has(self, entry_id: int) -> bool:
        return entry_id in self._entries_by_id

    def entry(self, entry_id: int) -> Entry:
        return self._entries_by_id[entry_id]

    def action(self, entry_id: int) -> Action:
        """Return the action that an entry began or amended."""
        return self.actions.get(entry_id) or self.actions[self.entry(entry_id).amends or entry_id]

    def with_children(self, action: Action) -> list[Action]:
        """Return an action, followed by the rolls that it made by itself."""
        entries = action.entry, *action.amendments
        children = [child for entry in entries for child in entry.child_entries]
        return [action, *(self.actions[child.id] for child in children)]

    def with_entry(self, entry: Entry) -> "Story":
        return replace(self, entries=(*self.entries, entry))

    def relocated(self, locations: Mapping[Spot, Location]) -> "Story":
        """Return the story with whichever of these messages are its own."""
        card = self.entries[0].id
        return replace(
            self,
            location=locations.get((card, "location"), self.location),
            board=locations.get((card, "board"), self.board),
        )

    def before(self, entry: Entry) -> "Story":
        """Return the story as it was just before one of its entries."""
        return replace(self, entries=self.entries[: self.entries.index(entry)])

    def effective_entries(self) -> Iterator[Entry]:
        """Yield each entry whose changes still count, less those to a share that was undone."""
        for action in self.actions.values():
            if action.is_undone:
                continue
            spared: list[int] = []
            for entry in reversed(action.effective_entries):
                if isinstance(entry.event, Undone) and entry.event.share:
                    spared.append(entry.event.share.id)
                elif entry.changes:
                    kept = [each for each in entry.changes if each.character_id not in spared]
                    yield replace(entry, changes=tuple(kept))

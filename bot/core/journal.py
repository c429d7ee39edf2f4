"""The journal: one entry for each thing that happened."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import ClassVar, NamedTuple, Self, TypeVar

from bot.core.changes import Change
from bot.core.table import Who
from mechanics.pools import Reserve
from mechanics.refusal import Refusal


class Secrecy(StrEnum):
    OPEN = "open"
    # The actor, the character's owner and the GM see it; the table gets a notice.
    PRIVATE = "private"
    GM_ONLY = "gm"
    # Nobody's business but the actor's.
    OWN = "own"
    # The table sees all but the numbers of NPCs, and nothing of those that are hidden.
    NPC_NUMBERS = "npc"
    HIDDEN_DIFFICULTY = "difficulty"
    BLIND = "blind"
    # Each player sees what happened to their own characters.
    SHARES = "shares"


@dataclass(frozen=True, kw_only=True)
class Event:
    """What happened. It is stored under its `kind`, which therefore never changes."""

    KINDS: ClassVar[dict[str, type["Event"]]] = {}
    kind: ClassVar[str]
    # The secrecy that an action has once this amends it. What was seen cannot be undone.
    discloses: ClassVar[Secrecy | None] = None

    def __init_subclass__(cls, kind: str | None = None) -> None:
        if kind is not None:
            cls.kind = kind
            Event.KINDS[kind] = cls

    @property
    def subjects(self) -> tuple[Who, ...]:
        """The characters that it happened to: by default its `who`, if it has one."""
        who: Who | None = getattr(self, "who", None)
        return (who,) if who else ()

    @property
    def is_additive(self) -> bool:
        """Whether it can be undone while later amendments that are additive too stay."""
        return False

    def amend(self, event: "Event") -> "Event":
        """The event that this one amends, as it now stands."""
        return event

    def govern(self, event: "Event") -> "Event":
        """An event that joined this one's card, as this one now has it."""
        return event

    def without(self, character_id: int) -> Self:
        """This event had it not happened to one of its several characters."""
        raise Refusal("undo-no-shares")

    def waits_for(self, story: "Story") -> tuple[Who, ...]:
        """The characters whose move the card of this event is waiting for."""
        return ()


EventT = TypeVar("EventT", bound=Event)


@dataclass(frozen=True, kw_only=True)
class Redone(Event):
    """An amendment that replaces its action's event whole. A subclass gives `after` its type."""

    after: Event

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.after.subjects

    def amend(self, event: Event) -> Event:
        return self.after


@dataclass(frozen=True, slots=True)
class Refund:
    who: Who
    reserve: Reserve
    points: int


@dataclass(frozen=True, kw_only=True)
class Undone(Event, kind="undone"):
    """Takes back an entry of the action that it amends, or one character's share of it."""

    target: int
    share: Who | None = None
    refunds: tuple[Refund, ...] = ()

    def amend(self, event: Event) -> Event:
        return event.without(self.share.id) if self.share else event


@dataclass(frozen=True, kw_only=True)
class Entry:
    # Random, so that it tells nothing of the entries around it.
    id: int
    sequence: int
    session: int
    # Unix seconds.
    at: int
    actor: int
    event: Event
    secrecy: Secrecy = Secrecy.OPEN
    changes: tuple[Change, ...] = ()
    # The entry whose card shows this one, unless it has its own.
    card: int | None = None
    amends: int | None = None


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
    def revision(self) -> int:
        return len(self.amendments)

    @cached_property
    def taken_back(self) -> frozenset[int]:
        """Its entries that stand undone. An undo can itself be undone, so the latest go first."""
        ids: set[int] = set()
        for entry in reversed(self.amendments):
            if isinstance(entry.event, Undone) and not entry.event.share and entry.id not in ids:
                ids.add(entry.event.target)
        return frozenset(ids)

    @property
    def standing(self) -> list[Entry]:
        return [entry for entry in self.amendments if entry.id not in self.taken_back]

    @property
    def in_effect(self) -> list[Entry]:
        """The entries whose changes are in the table. An entry and its undo cancel out."""
        if self.id in self.taken_back:
            return []
        kept = [e for e in self.standing if not isinstance(e.event, Undone) or e.event.share]
        return [self.entry, *kept]

    @property
    def is_undone(self) -> bool:
        return (bool(self.amendments) and self.id in self.taken_back) or self.is_orphan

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
        event = self.entry.event
        for amendment in self.standing:
            event = amendment.event.amend(event)
        return self.parent.event.govern(event) if self.parent else event

    @property
    def secrecy(self) -> Secrecy:
        if self.parent:
            return self.parent.secrecy
        for amendment in reversed(self.amendments):
            if amendment.event.discloses:
                return amendment.event.discloses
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


@dataclass(frozen=True)
class Story:
    """The entries of one card, oldest first."""

    entries: tuple[Entry, ...]
    location: Location | None = None

    @cached_property
    def actions(self) -> dict[int, Action]:
        """By the id of their entries, of which the first is the card's own."""
        amendments: dict[int, list[Entry]] = {entry.id: [] for entry in self.entries}
        for entry in self.entries:
            if entry.amends is not None:
                amendments[entry.amends].append(entry)
        first, *rest = [entry for entry in self.entries if entry.amends is None]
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
        return () if self.root.is_undone else self.root.event.waits_for(self)

    def entry(self, entry_id: int) -> Entry:
        return next(entry for entry in self.entries if entry.id == entry_id)

    def action(self, entry_id: int) -> Action:
        """The action that an entry began or amended."""
        return self.actions.get(entry_id) or self.actions[self.entry(entry_id).amends or 0]

    def before(self, entry: Entry) -> "Story":
        return replace(self, entries=self.entries[: self.entries.index(entry)])

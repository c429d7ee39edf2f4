"""Events: the records of what happened at a table. Each feature declares its own kinds.

`Event` has what any event may say about itself. One that needs more also inherits from:

- `CharacterEvent`, if it happens to one character, or `SharedEvent`, if to several apart;
- `ProseEvent`, if it holds somebody's own words;
- `IrreversibleEvent`, if it cannot be undone;
- `journal.Joinable`, if rolls can join its card;
- `view.Redactable`, if someone may see only a part of it;
- `corrections.Correctable`, if `/corregir` can run it again.
"""

from collections.abc import Callable
from dataclasses import field, replace
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Self, cast, dataclass_transform

from pydantic import PlainSerializer, PlainValidator

from bot.core.changes import Change
from bot.core.stored import adapter
from bot.core.table import Who
from mechanics.frozen import frozen
from mechanics.pools import Gauge
from mechanics.refusal import Refusal


class Secrecy(StrEnum):
    """Who may see an action. A use case picks one, and only `secrets.py` interprets it."""

    OPEN = "open"
    # Its character's player and the GM see it. The table is told only that it happened.
    PRIVATE = "private"
    # The actor, the GM and its characters' players see it. The table learns nothing.
    CONFIDED = "confided"
    GM_ONLY = "gm"
    # Only the actor sees it, and not even the GM: saving a macro, for instance.
    OWN = "own"
    # The table sees all but the numbers of NPCs, and nothing of hidden NPCs.
    NPC_NUMBERS = "npc"
    # The table sees the dice and totals of a request, but not its difficulty.
    HIDDEN_DIFFICULTY = "difficulty"
    # The table sees who has answered a request, but not what they rolled.
    BLIND = "blind"
    # Each player sees what happened to their own characters.
    SHARES = "shares"


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class _FrozenDataclass:
    """Makes every subclass a frozen dataclass, so that none has to repeat the decorator."""

    def __init_subclass__(cls) -> None:
        frozen(kw_only=True)(cls)


class Event(_FrozenDataclass):
    """Something that happened. It is stored as JSON, under a `kind` that must never change.

    For example: `class Rested(CharacterEvent, kind="rested")`.
    """

    KINDS: ClassVar[dict[str, type["Event"]]] = {}
    kind: ClassVar[str]
    # Whether it is its character's own doing. If someone else did it, the card says who.
    is_own_move: ClassVar[bool] = False
    # Whether the GM's copy of its card may have buttons that the public one must not.
    has_gm_buttons: ClassVar[bool] = False
    # For an amendment that reveals its action: the secrecy that the action has from then on.
    new_secrecy: ClassVar[Secrecy | None] = None

    def __init_subclass__(cls, kind: str | None = None) -> None:
        super().__init_subclass__()
        if kind is not None:
            cls.kind = kind
            Event.KINDS[kind] = cls

    @property
    def subjects(self) -> tuple[Who, ...]:
        """The characters that it happened to. Their players may see it when it is secret."""
        return ()

    @property
    def named_characters(self) -> tuple[Who, ...]:
        """The characters that its card names. A public card reveals any that is a hidden NPC."""
        return self.subjects

    @property
    def history_characters(self) -> tuple[Who, ...]:
        """The characters in whose history it is listed."""
        return *self.subjects, *self.named_characters

    @property
    def is_notable(self) -> bool:
        """Whether a recap may have to tell it, whatever its kind. It is stored with its entry.

        Any event may be the first appearance of a hidden NPC.
        """
        return any(who.is_hidden for who in self.named_characters)

    @property
    def pictures(self) -> tuple[str, ...]:
        """The keys of the uploaded pictures that it needs, if it is a note or a waiting card."""
        return ()

    @property
    def roller(self) -> Who | None:
        """The character whose latest roll it becomes, if it is a roll."""
        return None

    @property
    def is_final(self) -> bool:
        """Whether it is a roll to which nothing more may be added."""
        return False

    @property
    def has_secret_command(self) -> bool:
        """Whether the command that was typed holds a secret that the card does not show."""
        return False

    @property
    def is_additive(self) -> bool:
        """Whether this amendment can be undone while later additive amendments stay."""
        return False

    @property
    def is_automatic(self) -> bool:
        """Whether the bot did it by itself, so that it is nobody's latest action."""
        return False

    def apply_to(self, event: Any) -> "Event":
        """Return the event that this amendment amends, as it stands once amended."""
        return cast(Event, event)


class CharacterEvent(Event):
    """An event that happens to exactly one character."""

    who: Who

    @property
    def subjects(self) -> tuple[Who, ...]:
        return (self.who,)


class SharedEvent(Event):
    """An event that happens to several characters apart, so that each has a share of it.

    One share can be undone, or shown to its player, without the others.
    """

    # The name of the field that holds the shares: a tuple of `Who`, or of values with a `who`.
    shares_field: ClassVar[str]

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(dict.fromkeys(share.who for share in getattr(self, self.shares_field)))

    def with_shares_of(self, is_kept: Callable[[Who], bool]) -> Self:
        """Return the event with only the shares of some characters."""
        kept = tuple(share for share in getattr(self, self.shares_field) if is_kept(share.who))
        return replace(self, **{self.shares_field: kept})

    def without_share(self, character_id: int) -> Self:
        """Return the event as if it had not happened to one of its characters."""
        return self.with_shares_of(lambda who: who.id != character_id)


class ProseEvent(Event):
    """An event with somebody's own words. Undoing it, or its showing, withdraws them."""

    prose: str


class IrreversibleEvent(Event):
    """An event that cannot be undone."""

    # The reason that `/deshacer` gives.
    undo_refusal: ClassVar[str]


def kinds_of(*classes: type) -> list[str]:
    """Return the stored kind of every event that is of one of these classes."""
    return [kind for kind, event in Event.KINDS.items() if issubclass(event, classes)]


def event_of(kind: str, document: Any) -> Event:
    """Return the event that a JSON document describes. Refuse a kind that is not known."""
    if kind not in Event.KINDS:
        raise Refusal("campaign-unknown-event", kind=str(kind))
    event: Event = adapter(Event.KINDS[kind]).validate_python(document, extra="forbid")
    return event


def _dump_with_kind(event: Event) -> Any:
    return {"kind": event.kind, "event": adapter(type(event)).dump_python(event, mode="json")}


def _load_with_kind(value: Any) -> Event:
    return value if isinstance(value, Event) else event_of(value["kind"], value["event"])


# The type of a stored field that may hold an event of any kind.
AnyEvent = Annotated[Event, PlainValidator(_load_with_kind), PlainSerializer(_dump_with_kind)]


@frozen(slots=True)
class Refund:
    """The points that an undo gave back to a pool, or took from it."""

    who: Who
    reserve: str
    points: int


class Undone(Event, kind="undone"):
    """An amendment that cancels one entry of its action, or one character's share of it."""

    # The id of that entry. If it is an `Undone` too, this is a redo.
    target: int
    share: Who | None = None
    refunds: tuple[Refund, ...] = ()

    def apply_to(self, event: SharedEvent) -> Event:
        return event.without_share(self.share.id) if self.share else event


@frozen(slots=True)
class Revision:
    """What an entry comes to when it is run again. With no event, it no longer happens."""

    entry: int
    event: AnyEvent | None
    changes: tuple[Change, ...] = ()


class Corrected(Event, kind="corrected"):
    """An amendment that replaces the events and changes of earlier entries of its action."""

    revisions: tuple[Revision, ...]
    # The corrected card shows pools as they were at its time. These had moved on since.
    since: tuple[tuple[Who, Gauge], ...] = ()

    @property
    def subjects(self) -> tuple[Who, ...]:
        events = [revision.event for revision in self.revisions if revision.event]
        return tuple(who for event in events for who in event.subjects)

    @property
    def is_notable(self) -> bool:
        return any(each.event is not None and each.event.is_notable for each in self.revisions)

"""What can happen at a table. Each feature brings its own kinds of event."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, cast, dataclass_transform

from pydantic import PlainSerializer, PlainValidator

from bot.core.changes import Change
from bot.core.stored import adapter
from bot.core.table import Table, Who
from mechanics.pools import Gauge
from mechanics.refusal import Refusal
from mechanics.rolls import Intent

if TYPE_CHECKING:
    from bot.core.context import Attempt, Result
    from bot.core.corrections import Correction
    from bot.core.journal import Action, Story
    from bot.core.view import View


class Secrecy(StrEnum):
    OPEN = "open"
    # The actor, the character's owner and the GM see it; the table gets a notice.
    PRIVATE = "private"
    # The actor, the GM and the owner of any of its characters; the table learns nothing of it.
    CONFIDED = "confided"
    GM_ONLY = "gm"
    # Nobody's business but the actor's.
    OWN = "own"
    # The table sees all but the numbers of NPCs, and nothing of those that are hidden.
    NPC_NUMBERS = "npc"
    HIDDEN_DIFFICULTY = "difficulty"
    BLIND = "blind"
    # Each player sees what happened to their own characters.
    SHARES = "shares"


@dataclass(frozen=True, slots=True)
class Blow:
    """What every kind of attack tells of itself."""

    attacker: Who | None
    # Whether it has brought someone down.
    has_downed: bool
    is_area: bool = False


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class _Frozen:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


class Event(_Frozen):
    """What happened. A subclass is a frozen dataclass, stored under a `kind` that never changes."""

    KINDS: ClassVar[dict[str, type["Event"]]] = {}
    kind: ClassVar[str]
    # The secrecy that an action has once this amends it. What was seen cannot be undone.
    new_secrecy: ClassVar[Secrecy | None] = None
    # Where it befalls several characters apart: the field that has each one's `Who`, or its share.
    shares_field: ClassVar[str] = ""
    # Whether it is its character's own doing, so that whoever does it for a player is named.
    is_own_move: ClassVar[bool] = False
    # Whether the rolls that joined its card were made with it, and not as answers to it.
    groups_rolls: ClassVar[bool] = False
    # Whether the GM's copy of its card may have buttons that the table's must not.
    has_gm_buttons: ClassVar[bool] = False
    # Whether a correction that names no action means this one, and not a roll that joined it.
    is_corrected_whole: ClassVar[bool] = False
    # Whether it has somebody's own words in `prose`. An undo withdraws them, or their showing.
    is_prose: ClassVar[bool] = False

    def __init_subclass__(cls, kind: str | None = None) -> None:
        super().__init_subclass__()
        if kind is not None:
            cls.kind = kind
            Event.KINDS[kind] = cls

    @property
    def subjects(self) -> tuple[Who, ...]:
        """The characters that it happened to: those of its shares, or its `who` if it has one."""
        if self.shares_field:
            return tuple(dict.fromkeys(map(_whose, getattr(self, self.shares_field))))
        who: Who | None = getattr(self, "who", None)
        return (who,) if who else ()

    @property
    def named_characters(self) -> tuple[Who, ...]:
        """The characters that its card names."""
        return self.subjects

    @property
    def history_characters(self) -> tuple[Who, ...]:
        """The characters in whose history it is."""
        return *self.subjects, *self.named_characters

    @property
    def roller(self) -> Who | None:
        """The character whose latest roll this becomes."""
        return None

    @property
    def blow(self) -> "Blow | None":
        """Who makes it and how, if it is an attack."""
        return None

    @property
    def totals(self) -> tuple[str, ...]:
        """The keys of the pools and stacks that it shows and may move, if it can be a secret."""
        return ()

    @property
    def has_secret_command(self) -> bool:
        """Whether its command holds a secret that its card does not."""
        return False

    @property
    def is_additive(self) -> bool:
        """Whether it can be undone while later amendments that are additive too stay."""
        return False

    @property
    def is_automatic(self) -> bool:
        """Whether the bot did it by itself, so that it is nobody's latest action."""
        return False

    def redacted_for(self, view: "View") -> Self:
        """Without what the viewer may not know. An event that can be partly secret says how."""
        assert view.sees_everything, self.kind
        return self

    def apply_to(self, event: Any) -> "Event":
        """The event that this one amends, as it now stands. A subclass says of which kind it is."""
        return cast(Event, event)

    def adjust_joined_roll(self, event: Any) -> "Event":
        """An event that joined this one's card, as this one now has it."""
        return cast(Event, event)

    def after_joined_roll_changes(self, table: Table, story: "Story", part: "Action") -> Table:
        """The table once something has been added to an action that joined this one's card."""
        return table

    def without_share(self, character_id: int) -> Self:
        """This event had it not happened to one of its several characters."""
        if not self.shares_field:
            raise Refusal("undo-no-shares")
        return self.with_shares_of(lambda who: who.id != character_id)

    def with_shares_of(self, is_kept: Callable[[Who], bool]) -> Self:
        kept = tuple(each for each in getattr(self, self.shares_field) if is_kept(_whose(each)))
        return replace(self, **{self.shares_field: kept})

    def awaited_characters(self, story: "Story") -> tuple[Who, ...]:
        """The characters whose move the card of this event is waiting for."""
        return ()

    def requested_intent(self, who: Who) -> Intent | None:
        """The roll that it would take as the move of a character that it waits for."""
        return None

    def unapplied_characters(self, story: "Story") -> Sequence[Who]:
        """Those who have made their move, and have yet to take what it came to."""
        return ()

    def rerun_with_correction(self, ctx: "Attempt", correction: "Correction") -> "Result | None":
        """Its use case once more, on the table of its time. None if it now has no point."""
        raise NotImplementedError

    @classmethod
    def can_be_corrected(cls) -> bool:
        return cls.rerun_with_correction is not Event.rerun_with_correction


def _whose(share: Any) -> Who:
    who: Who = getattr(share, "who", share)
    return who


def event_of(kind: str, document: Any) -> Event:
    if kind not in Event.KINDS:
        raise Refusal("campaign-unknown-event", kind=str(kind))
    event: Event = adapter(Event.KINDS[kind]).validate_python(document, extra="forbid")
    return event


def _tagged(event: Event) -> Any:
    return {"kind": event.kind, "event": adapter(type(event)).dump_python(event, mode="json")}


def _untagged(value: Any) -> Event:
    return value if isinstance(value, Event) else event_of(value["kind"], value["event"])


AnyEvent = Annotated[Event, PlainValidator(_untagged), PlainSerializer(_tagged)]


class Redone(Event):
    """An amendment that states its action anew. A subclass gives `after` its type."""

    after: Event

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.after.subjects

    def apply_to(self, event: Event) -> Event:
        return self.after

    def rerun_with_correction(self, ctx: "Attempt", correction: "Correction") -> "Result | None":
        result = self.after.rerun_with_correction(ctx, correction)
        return result and replace(result, event=replace(self, after=result.event))


@dataclass(frozen=True, slots=True)
class Refund:
    who: Who
    reserve: str
    points: int


class Undone(Event, kind="undone"):
    """Takes back an entry of the action that it amends, or one character's share of it."""

    target: int
    share: Who | None = None
    refunds: tuple[Refund, ...] = ()

    def apply_to(self, event: Event) -> Event:
        return event.without_share(self.share.id) if self.share else event


@dataclass(frozen=True, slots=True)
class Revision:
    """What an entry comes to when it is run again. With no event, it no longer happens."""

    entry: int
    event: AnyEvent | None
    changes: tuple[Change, ...] = ()


class Corrected(Event, kind="corrected"):
    revisions: tuple[Revision, ...]
    # A card reads as it would have at its time, so these tell the pools that had moved on since.
    since: tuple[tuple[Who, Gauge], ...] = ()

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(who for each in self.revisions if each.event for who in each.event.subjects)

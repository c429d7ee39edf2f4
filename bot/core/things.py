"""What a sheet has and what is to be put on it, in the terms that every game shares."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, TypeVar

from mechanics.refusal import Refusal
from mechanics.things import MAX_COUNT, Thing

SheetT = TypeVar("SheetT")
ThingT = TypeVar("ThingT", bound=Thing)


@dataclass(frozen=True, slots=True)
class Belonging:
    """Something that can be taken off a sheet."""

    # Its key, which is unique on its sheet.
    slot: str
    name: str
    thing: Thing
    # Its other names, such as those of its type.
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ThingOrder(ABC, Generic[SheetT]):
    """A thing to add to a sheet, or a change to the one that it has by that name."""

    # Whether it starts from the library's thing of its name. Taking something off does not.
    takes_copy: ClassVar[bool] = True

    name: str
    # How many more, if the order says.
    count: int | None = None
    modifiers: Mapping[str, int] = field(default_factory=dict)
    # The fields of any `Thing` that it gives, such as `effect`. None takes one away.
    details: Mapping[str, Any] = field(default_factory=dict)
    # The library's thing of that name, which the rest of the order changes.
    copy: Thing | None = None

    @abstractmethod
    def apply(self, sheet: SheetT) -> SheetT:
        """Return the sheet with what the order says, leaving its `copy` aside."""

    @property
    def is_bare(self) -> bool:
        """Return whether it gives only a name and a count."""
        return self == type(self)(name=self.name, count=self.count, copy=self.copy)

    @property
    def is_carried(self) -> bool | None:
        """Return whether it is about something that is counted, or None if it does not tell."""
        return None

    def modifiers_over(self, modifiers: Mapping[str, int]) -> dict[str, int]:
        """Return a thing's modifiers as the order leaves them. A zero takes one away."""
        return {code: n for code, n in {**modifiers, **self.modifiers}.items() if n}

    def with_count_and_details(self, thing: ThingT, held: Thing | None) -> ThingT:
        """Return a thing with the order's details and count. `held` is what it was before."""
        if held is None:
            return replace(thing, count=1 if self.count is None else self.count, **self.details)
        more = self.count
        if more is None:
            # A bare name adds one to a stack, but only takes up a weapon or puts on an armour.
            is_lasting = held.is_weapon or held.is_worn or held.uses
            is_stack = thing == held and not (self.details or is_lasting)
            more = 1 if is_stack or not held.count else 0
        count = checked_count(held.count + more) if held.is_carried else 1
        return self.with_details(replace(thing, count=count))

    def with_details(self, thing: ThingT) -> ThingT:
        """Return a thing with the order's details."""
        return replace(thing, **self.details).with_uses_spent_by(thing)


def checked_count(count: int) -> int:
    """Return a count that a stack can hold, or refuse it."""
    if count > MAX_COUNT:
        raise Refusal("number-too-big", limit=MAX_COUNT)
    return count

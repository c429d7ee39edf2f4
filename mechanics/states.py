"""What befalls a character for a while: poison, haste, a stance, or just a label."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from math import floor, prod
from typing import Self


class End(StrEnum):
    TURNS = "turns"
    # As its bearer's next turn begins.
    NEXT_TURN = "next turn"
    FIGHT = "fight"
    REST = "rest"


class Phase(StrEnum):
    WAITING = "waiting"
    # It came during a turn of its bearer's that may yet be begun, and which does not count.
    NEW = "new"
    RUNNING = "running"


@dataclass(frozen=True, slots=True)
class State:
    name: str
    modifiers: Mapping[str, int] = field(default_factory=dict)
    # Signed amounts, rolled as each of its bearer's turns begins.
    each_turn: Mapping[str, str] = field(default_factory=dict)
    loses_turn: bool = False
    # With none, it lasts until it is lifted.
    ends: End | None = None
    # Those that are left, counting one under way.
    turns: int | None = None
    phase: Phase = Phase.WAITING

    @property
    def is_label(self) -> bool:
        return self == State(self.name)

    @property
    def bare(self) -> "State":
        """What anyone can tell of it: its name and how long it lasts."""
        return State(self.name, ends=self.ends, turns=self.turns)

    @property
    def is_hindrance(self) -> bool:
        drains = any(amount.startswith("-") for amount in self.each_turn.values())
        return self.loses_turn or drains or sum(self.modifiers.values()) < 0

    @property
    def is_due(self) -> bool:
        """Whether the beginning of its bearer's turn has yet to do something to it."""
        is_timed = self.each_turn or self.loses_turn or self.ends in (End.TURNS, End.NEXT_TURN)
        return bool(is_timed) and self.phase is Phase.WAITING

    def given(self, is_own_turn: bool) -> Self:
        return replace(self, phase=Phase.NEW) if is_own_turn and self.is_due else self

    def begun(self) -> Self | None:
        if not self.is_due:
            return self
        return None if self.ends is End.NEXT_TURN else replace(self, phase=Phase.RUNNING)

    def passed(self) -> Self | None:
        """Once its bearer's turn has ended."""
        turns = self.turns and self.turns - (self.phase is Phase.RUNNING)
        return None if turns == 0 else replace(self, turns=turns, phase=Phase.WAITING)

    def after_fight(self) -> Self | None:
        return replace(self, phase=Phase.WAITING) if self.ends in (None, End.REST) else None

    def after_rest(self) -> Self | None:
        return None if self.ends else self


class Scale(StrEnum):
    DOUBLE = "x2"
    HALF = "1/2"
    NONE = "x0"


_TIMES = {Scale.DOUBLE: Fraction(2), Scale.HALF: Fraction(1, 2), Scale.NONE: Fraction(0)}


def scaled(amount: int, *scales: Scale | None) -> int:
    """Rounded down once, so that half of a doubled hit is the hit."""
    return floor(amount * prod(_TIMES[each] for each in scales if each))


@dataclass(frozen=True, slots=True)
class Affinity:
    """How a character takes one type of damage. With none taken, a state of its name is barred."""

    name: str
    scale: Scale

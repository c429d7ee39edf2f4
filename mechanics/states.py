"""The states that a character may have, and how turns age them; and affinities to damage.

A state is a poison, a haste, a D6 stance, or a mere label such as «maldito».
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from math import floor, prod
from typing import Self

# The source of a modifier that comes from a secret.
UNNAMED = "unnamed"


class End(StrEnum):
    """When a state ends by itself."""

    TURNS = "turns"
    # As its bearer's next turn begins.
    NEXT_TURN = "next turn"
    FIGHT = "fight"
    REST = "rest"


class Phase(StrEnum):
    """Where a state is in its bearer's turn."""

    # It acts when the next one begins.
    WAITING = "waiting"
    # It came during a turn of its bearer's, which does not count for it.
    NEW = "new"
    # It has acted in this turn, and ages when that ends.
    RUNNING = "running"


@dataclass(frozen=True, slots=True)
class State:
    """One state on a sheet. A method that returns None says that the state has ended."""

    name: str
    # By the code of a score.
    modifiers: Mapping[str, int] = field(default_factory=dict)
    # Signed amounts by pool, rolled as each of its bearer's turns begins.
    each_turn: Mapping[str, str] = field(default_factory=dict)
    loses_turn: bool = False
    # With None, it lasts until it is lifted.
    ends: End | None = None
    # The turns that are left, counting one under way.
    turns: int | None = None
    phase: Phase = Phase.WAITING
    # What it adds to the damage of its bearer's weapons and spells.
    damage: int = 0
    bars_magic: bool = False
    # The dice that give its `turns`, until it is on a sheet.
    turn_dice: str | None = None
    # Whether only the GM and its bearer's player know of it.
    is_secret: bool = False
    # Of a secret one that renewed a known one: that one, which the table goes on seeing.
    cover: "State | None" = None

    @property
    def as_known(self) -> "State | None":
        """Return the state that the table takes it for, or None if the table knows of none."""
        return self.cover if self.is_secret else self

    @property
    def public_name(self) -> str:
        """Return its name, or nothing if the table does not know of it."""
        return self.name if self.as_known else ""

    @property
    def masked(self) -> "State":
        """Return it as it is or, if it is secret, as a state that tells only that."""
        return State("", is_secret=True) if self.is_secret else self

    @property
    def source(self) -> str:
        """Return the source of the modifiers that it gives."""
        return self.public_name or UNNAMED

    @property
    def is_label(self) -> bool:
        return self == State(self.name)

    @property
    def public_part(self) -> "State":
        """Return what anyone can tell of it: its name and how long it lasts."""
        return State(self.name, ends=self.ends, turns=self.turns, is_secret=self.is_secret)

    @property
    def is_hindrance(self) -> bool:
        drains = any(amount.startswith("-") for amount in self.each_turn.values())
        weakens = sum(self.modifiers.values()) + self.damage < 0
        return self.loses_turn or self.bars_magic or drains or weakens

    @property
    def is_due(self) -> bool:
        """Return whether the beginning of its bearer's turn has yet to do something to it."""
        is_timed = self.each_turn or self.loses_turn or self.ends in (End.TURNS, End.NEXT_TURN)
        return bool(is_timed) and self.phase is Phase.WAITING

    def skipping_this_turn(self) -> Self:
        """Return it such that its bearer's current turn does not count for it."""
        return replace(self, phase=Phase.NEW) if self.is_due else self

    def given(self, is_own_turn: bool, held: "State | None" = None) -> Self:
        """Return it as it goes onto a sheet, perhaps in its bearer's turn or in place of `held`."""
        cover = held.as_known if held and self.is_secret else None
        state = replace(self, turn_dice=None, cover=cover)
        return state.skipping_this_turn() if is_own_turn else state

    def changed_by(self, change: Callable[["State"], "State | None"]) -> "State | None":
        """Return it after a change, such as the end of a turn, which its cover undergoes too."""
        state = change(self)
        if state and state.cover:
            return replace(state, cover=change(state.cover))
        return state

    def at_turn_start(self) -> Self | None:
        if not self.is_due:
            return self
        return None if self.ends is End.NEXT_TURN else replace(self, phase=Phase.RUNNING)

    def at_turn_end(self) -> Self | None:
        turns = self.turns
        if turns and self.phase is Phase.RUNNING:
            turns -= 1
        return None if turns == 0 else replace(self, turns=turns, phase=Phase.WAITING)

    def after_fight(self) -> Self | None:
        """Return the state after a fight, or None if it ends, as any that counts turns does."""
        return replace(self, phase=Phase.WAITING) if self.ends in (None, End.REST) else None

    def after_rest(self) -> Self | None:
        """Return the state after a rest, or None if it has an end: a rest ends all of those."""
        return None if self.ends else self


class Scale(StrEnum):
    """A multiplier of damage."""

    DOUBLE = "x2"
    HALF = "1/2"
    NONE = "x0"


_FACTORS = {Scale.DOUBLE: Fraction(2), Scale.HALF: Fraction(1, 2), Scale.NONE: Fraction(0)}


def scaled(amount: int, *scales: Scale | None) -> int:
    """Return an amount times some scales, rounded down once: half of a doubled hit is the hit."""
    return floor(amount * prod(_FACTORS[scale] for scale in scales if scale))


@dataclass(frozen=True, slots=True)
class Affinity:
    """A weakness, a resistance or an immunity to one type of damage."""

    name: str
    scale: Scale

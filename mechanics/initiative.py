"""The order of a fight, and moving through it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Self


@dataclass(frozen=True, slots=True)
class Seat:
    initiative: int
    bonus: int
    is_npc: bool
    # Settles what is still tied, so that the order never shifts.
    arrival: int

    @property
    def rank(self) -> tuple[int, int, bool, int]:
        """By initiative. Ties go to the higher bonus, then to player characters."""
        return -self.initiative, -self.bonus, self.is_npc, self.arrival


@dataclass(frozen=True, kw_only=True)
class Fight:
    id: int
    # Where it is fought. With 0, it is wherever its table plays.
    scene: int = 0
    round: int = 1
    # The id of the combatant whose turn it is.
    turn: int
    seats: Mapping[int, Seat] = field(default_factory=dict)
    # The entry that passed the turn to that combatant. To go back is to undo it.
    passed_by: int | None = None

    @property
    def order(self) -> list[int]:
        return sorted(self.seats, key=lambda combatant: self.seats[combatant].rank)

    def stepped(self, step: int, able: Collection[int]) -> Self:
        """At the next able combatant or, with a step of −1, at the one before."""
        order = self.order
        place = order.index(self.turn) + step
        while order[place % len(order)] not in able:
            place += step
        rounds, place = divmod(place, len(order))
        return replace(self, round=self.round + rounds, turn=order[place], passed_by=None)

    def turns_begun(self, combatant: int) -> int:
        """The round of a combatant's latest turn. What lasts a turn ends when this moves."""
        order = self.order
        return self.round - (order.index(combatant) > order.index(self.turn))

"""The order of a fight, and moving through it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Self


@dataclass(frozen=True, slots=True)
class Seat:
    """What decides where one turn comes in a round."""

    initiative: int
    bonus: int
    is_npc: bool
    # Settles what is still tied, so that the order never shifts.
    arrival: int

    @property
    def rank(self) -> tuple[int, int, bool, int]:
        """Return its sort key. Ties go to the higher bonus, then to player characters."""
        return -self.initiative, -self.bonus, self.is_npc, self.arrival


@dataclass(frozen=True, kw_only=True)
class Fight:
    """A fight under way.

    Each turn of a round has a *place*: its combatant's id or, for a second turn, minus that.
    """

    # That of the entry that began it.
    id: int
    # Where it is fought. With 0, it is wherever its table plays.
    scene: int = 0
    round: int = 1
    # The id of the combatant whose turn it is.
    turn: int
    seats: Mapping[int, Seat] = field(default_factory=dict)
    # The last combatant whose turn was begun. One that comes because another left is not.
    begun: int | None = None
    # The entry that passed the turn to that combatant. To go back is to undo it.
    passed_by: int | None = None
    # Where those that act twice a round have their second turn, and whether this is one.
    seconds: Mapping[int, Seat] = field(default_factory=dict)
    in_second: bool = False
    # The places whose turn was lost in the first round, which a change of order does not give back.
    forfeited: tuple[int, ...] = ()

    @property
    def order(self) -> list[int]:
        """Return the combatants' ids, by initiative."""
        return sorted(self.seats, key=lambda combatant: self.seats[combatant].rank)

    @property
    def places(self) -> dict[int, Seat]:
        """Return the seat of every turn of a round, by place and in order."""
        seconds = {-id_: seat for id_, seat in self.seconds.items() if id_ in self.seats}
        return dict(sorted({**self.seats, **seconds}.items(), key=lambda each: each[1].rank))

    @property
    def place(self) -> int:
        """Return the place of the current turn."""
        return -self.turn if self.in_second and self.turn in self.seconds else self.turn

    def _at(self, place: int) -> Self:
        return replace(self, turn=abs(place), in_second=place < 0)

    def at_first_turn(self, able: Collection[int]) -> Self:
        """Return the fight at the first turn that an `able` combatant has not lost."""
        for place in self.places:
            if abs(place) in able and place not in self.forfeited:
                return self._at(place)
        return self

    def stepped(self, step: int, able: Collection[int]) -> Self:
        """Return the fight at the next able combatant or, with a step of −1, at the one before."""
        order = list(self.places)
        at = order.index(self.place) + step
        while abs(order[at % len(order)]) not in able:
            at += step
        rounds, at = divmod(at, len(order))
        return replace(self._at(order[at]), round=self.round + rounds, passed_by=None)

    def at_next_turn(self, able: Collection[int]) -> Self:
        """Return the fight at the next turn that has yet to be played or lost."""
        fight = self.stepped(1, able)
        while fight.round == 1 and fight.place in fight.forfeited:
            fight = fight.stepped(1, able)
        return fight

    def moved(self, place: int, before: int | None) -> Self:
        """Return the fight with a turn before another, or last, at its neighbour's initiative."""
        places = {each: seat for each, seat in self.places.items() if each != place}
        last = [*places.values()][-1]
        taken = places[before] if before else replace(last, arrival=last.arrival + 1)

        # Those tied with it, from that neighbour on, make room.
        for id_, seat in places.items():
            if seat.rank[:-1] == taken.rank[:-1] and seat.arrival >= taken.arrival:
                places[id_] = replace(seat, arrival=seat.arrival + 1)
        places[place] = taken
        return replace(
            self,
            seats={each: seat for each, seat in places.items() if each > 0},
            seconds={-each: seat for each, seat in places.items() if each < 0},
        )

    def turns_begun(self, combatant: int) -> int:
        """Return the round in which a combatant last had a turn, which is 0 before their first."""
        order = list(self.places)
        first = [abs(each) for each in order].index(combatant)
        return self.round - 1 if first > order.index(self.place) else self.round

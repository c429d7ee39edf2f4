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
        return sorted(self.seats, key=lambda combatant: self.seats[combatant].rank)

    @property
    def places(self) -> dict[int, Seat]:
        """Every turn of a round, in order: a combatant's id or, for its second, minus that."""
        seconds = {-id_: seat for id_, seat in self.seconds.items() if id_ in self.seats}
        return dict(sorted({**self.seats, **seconds}.items(), key=lambda each: each[1].rank))

    @property
    def place(self) -> int:
        return -self.turn if self.in_second and self.turn in self.seconds else self.turn

    def at(self, place: int) -> Self:
        return replace(self, turn=abs(place), in_second=place < 0)

    def stepped(self, step: int, able: Collection[int]) -> Self:
        """At the next able combatant or, with a step of −1, at the one before."""
        order = [*self.places]
        at = order.index(self.place) + step
        while abs(order[at % len(order)]) not in able:
            at += step
        rounds, at = divmod(at, len(order))
        return replace(self.at(order[at]), round=self.round + rounds, passed_by=None)

    def following(self, able: Collection[int]) -> Self:
        """Return the fight at the next turn that has yet to be played or lost."""
        fight = self.stepped(1, able)
        while fight.round == 1 and fight.place in fight.forfeited:
            fight = fight.stepped(1, able)
        return fight

    def moved(self, place: int, before: int | None) -> Self:
        """With a turn just before another or else last, at the initiative of its new neighbour."""
        places = {each: seat for each, seat in self.places.items() if each != place}
        last = [*places.values()][-1]
        taken = places[before] if before else replace(last, arrival=last.arrival + 1)
        for each, seat in places.items():
            if seat.rank[:-1] == taken.rank[:-1] and seat.arrival >= taken.arrival:
                places[each] = replace(seat, arrival=seat.arrival + 1)
        places[place] = taken
        seconds = {-each: seat for each, seat in places.items() if each < 0}
        return replace(self, seats={e: s for e, s in places.items() if e > 0}, seconds=seconds)

    def turns_begun(self, combatant: int) -> int:
        """The round of a combatant's latest turn. What lasts a turn ends when this moves."""
        order = [*self.places]
        first = [abs(each) for each in order].index(combatant)
        return self.round - (first > order.index(self.place))

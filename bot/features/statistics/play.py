"""What the dice have done, as far as one viewer may know.

A comparison with chance is fair only if nothing that people did after seeing the dice decides
what it counts. So it takes rolls as they first fell, and by who could see them then: luck,
corrections and the choice to reveal a good secret roll all come later.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import singledispatch

from bot.core.journal import Action, Event
from bot.core.secrets import Sight, sight
from bot.core.table import Member, Table, Who
from bot.features.adjustments.play import Adjusted
from bot.features.attacks.play import AttackCorrected, Attacked, DamageBoosted
from bot.features.fights.play import Entered
from bot.features.rolls.play import Boosted, Rolled
from bot.features.sheets.play import Created
from bot.games.d6.areas.play import BlastCorrected, Blasted
from bot.games.d6.horror.play import Horrified
from bot.games.d6.madness.play import Maddened
from mechanics.fairness import Record
from mechanics.odds import quick_chance
from mechanics.rolls import BaseRoll
from mechanics.sums import Sum

Drawn = Iterable[tuple[int, int]]


@singledispatch
def dice_of(event: Event) -> Drawn:
    """(sides, face) of each die drawn for this very entry, and not for one that it amends."""
    return ()


@dice_of.register
def _(event: Rolled | Adjusted) -> Drawn:
    return _drawn(event.roll, *getattr(event, "other_rolls", ()))


@dice_of.register
def _(event: Boosted | DamageBoosted) -> Drawn:
    return [*((6, face) for face in event.boost.faces), *_drawn(getattr(event, "sequel", None))]


@dice_of.register
def _(event: Attacked) -> Drawn:
    return _drawn(event.dodged, event.roll, event.damage)


@dice_of.register
def _(event: Blasted) -> Drawn:
    return _drawn(event.roll, event.damage, *event.npc_saves.values())


@dice_of.register
def _(event: Entered) -> Drawn:
    return _drawn(*(entrant.roll for entrant in event.entrants))


@dice_of.register
def _(event: AttackCorrected | BlastCorrected) -> Drawn:
    return _drawn(*event.thrown)


def _drawn(*rolls: BaseRoll | None) -> Drawn:
    return [die for roll in rolls if roll for die in roll.drawn()]


@dice_of.register
def _(event: Horrified | Created) -> Drawn:
    return [(6, face) for face in event.faces]


@dice_of.register
def _(event: Maddened) -> Drawn:
    return [(6, step.face) for step in event.steps]


@dataclass
class Score:
    rolls: int = 0
    successes: int = 0
    failures: int = 0
    # The dice alone, beside their odds.
    unaided: Record = field(default_factory=Record)


@dataclass
class Statistics:
    table: Table
    viewer: Member | None
    character_id: int | None = None
    whole: Score = field(default_factory=Score)
    by_character: dict[int, Score] = field(default_factory=lambda: defaultdict(Score))
    # By the number of sides.
    faces: dict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, action: Action) -> None:
        now = sight(self.table, action, self.viewer)
        fresh = Action(action.entry, parent=action.parent and Action(action.parent.entry))
        then = min(now, sight(self.table, fresh, self.viewer))
        if then >= Sight.TOTAL and self._is_wanted(action.entry.event):
            # An undone die was rolled all the same, and bad ones are undone more often.
            for entry in (action.entry, *action.amendments):
                for sides, face in dice_of(entry.event):
                    if sides > 1:
                        self.faces[sides][face] += 1
        if action.is_undone or now < Sight.TOTAL:
            return
        rolled, first = action.event, action.entry.event
        if isinstance(rolled, Rolled) and isinstance(first, Rolled) and self._is_wanted(rolled):
            for score in (self.whole, *([self.by_character[rolled.who.id]] if rolled.who else [])):
                _count(score, rolled.roll, now)
                if then is Sight.FULL:
                    _compare(score.unaided, first.roll)

    def _is_wanted(self, event: Event) -> bool:
        who: Who | None = getattr(event, "who", None)
        return self.character_id is None or (who is not None and who.id == self.character_id)

    @property
    def commonest_die(self) -> int | None:
        return max(self.faces, key=lambda sides: self.faces[sides].total(), default=None)

    def counts(self, sides: int) -> list[int]:
        faces = self.faces.get(sides, Counter())
        return [faces[face] for face in range(1, sides + 1)]


def _each(roll: BaseRoll) -> Iterable[BaseRoll]:
    return roll.repeats() if isinstance(roll, Sum) else [roll]


def _count(score: Score, roll: BaseRoll, seen: Sight) -> None:
    for each in _each(roll):
        score.rolls += 1
        if seen is Sight.FULL:
            score.successes += each.success is True
            score.failures += each.success is False


def _compare(record: Record, roll: BaseRoll) -> None:
    chance = quick_chance(roll.unthrown())
    if chance is not None:
        for each in _each(replace(roll, boosts=())):
            record.add(float(chance), bool(each.success))

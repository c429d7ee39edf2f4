"""What the dice have done, as far as one viewer may know.

A comparison with chance is fair only if nothing that people did after seeing the dice decides
what it counts. So it takes rolls as they first fell, and by who could see them then: luck,
corrections and the choice to reveal a good secret roll all come later.
"""

from collections import Counter, defaultdict
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from bot.core.events import Event
from bot.core.journal import Action, Story
from bot.core.secrets import Sight, knows_of, sight, was_there
from bot.core.table import Member, Table, Who
from bot.features.dice.rolls.play import Rolled
from mechanics.fairness import Record
from mechanics.odds import quick_chance
from mechanics.rolls import BaseRoll
from mechanics.sums import Sum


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

    def add(self, story: Story, entry_id: int) -> None:
        if was_there(self.table, story, self.viewer):
            for action in story.with_children(story.actions[entry_id]):
                self._add(action)

    def _add(self, action: Action) -> None:
        now = sight(self.table, action, self.viewer)
        fresh, then = action, now
        if action.amendments or action.parent:
            fresh = Action(action.entry, parent=action.parent and Action(action.parent.entry))
            then = min(now, sight(self.table, fresh, self.viewer))
        if then >= Sight.TOTAL and self._is_wanted(action.entry.event):
            # An undone die was rolled all the same, and bad ones are undone more often.
            for sides, faces in [d for e in (action.entry, *action.amendments) for d in e.dice]:
                if sides > 1:
                    self.faces[sides].update(faces)
        if action.is_undone or now < Sight.TOTAL:
            return
        rolled, first = action.event, fresh.event
        if isinstance(rolled, Rolled) and isinstance(first, Rolled) and self._is_wanted(rolled):
            verdicts = _verdicts(rolled.roll)
            unaided = _unaided(first.roll) if then is Sight.FULL else ()
            for score in (self.whole, *([self.by_character[rolled.who.id]] if rolled.who else [])):
                score.rolls += len(verdicts)
                if now is Sight.FULL:
                    score.successes += verdicts.count(True)
                    score.failures += verdicts.count(False)
                for each in unaided:
                    score.unaided.add(*each)

    def copy(self, table: Table) -> Self:
        counted = {name: deepcopy(vars(self)[name]) for name in ("whole", "by_character", "faces")}
        return replace(self, table=table, **counted)

    def _is_wanted(self, event: Event) -> bool:
        who: Who | None = getattr(event, "who", None)
        return self.character_id is None or (who is not None and who.id == self.character_id)

    @property
    def named(self) -> list[tuple[str, Score]]:
        """The characters that the viewer knows of, the busiest first."""
        known = [c for c in self.table.all_characters if knows_of(self.table, self.viewer, c)]
        scores = [(c.name, self.by_character[c.id]) for c in known if c.id in self.by_character]
        return sorted(scores, key=lambda each: -each[1].rolls)

    @property
    def may_be_shared(self) -> bool:
        character = self.table.characters.get(self.character_id or 0)
        return not self.character_id or bool(character and knows_of(self.table, None, character))

    @property
    def commonest_die(self) -> int | None:
        return max(self.faces, key=lambda sides: self.faces[sides].total(), default=None)

    def counts(self, sides: int) -> list[int]:
        faces = self.faces.get(sides, Counter())
        return [faces[face] for face in range(1, sides + 1)]


@lru_cache(maxsize=4096)
def _verdicts(roll: BaseRoll) -> list[bool | None]:
    return [each.success for each in (roll.repeats() if isinstance(roll, Sum) else [roll])]


@lru_cache(maxsize=4096)
def _unaided(roll: BaseRoll) -> list[tuple[float, bool]]:
    """Each chance that the dice alone had, and whether they made it."""
    chance = quick_chance(roll.unthrown())
    verdicts = _verdicts(replace(roll, boosts=()))
    return [] if chance is None else [(float(chance), bool(each)) for each in verdicts]

"""Adding up what the dice have done, as far as one viewer may know."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from bot.core.roll_facts import RollFacts, Sights
from bot.core.secrets import Sight, can_know_of
from bot.core.table import Member, Table
from mechanics.fairness import SuccessTally


@dataclass
class Score:
    """How the rolls of one character, or of the whole table, have gone."""

    rolls: int = 0
    successes: int = 0
    failures: int = 0
    # The dice alone, beside their odds.
    unaided: SuccessTally = field(default_factory=SuccessTally)

    def add(self, facts: RollFacts, sights: Sights, times: int) -> None:
        self.rolls += len(facts.verdicts) * times
        if sights.now is Sight.FULL:
            self.successes += facts.verdicts.count(True) * times
            self.failures += facts.verdicts.count(False) * times
        if sights.then is Sight.FULL and facts.chance is not None:
            for success in facts.unaided:
                self.unaided.add(facts.chance, bool(success), times)


@dataclass
class Statistics:
    """The count for one viewer, or for the whole table. A character id of 0 is everyone."""

    table: Table
    viewer: Member | None
    character_id: int
    whole: Score = field(default_factory=Score)
    by_character: dict[int, Score] = field(default_factory=lambda: defaultdict(Score))
    # By the number of sides of a die, how often each face came up.
    faces: dict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, facts: RollFacts, times: int) -> None:
        """Count what the viewer may know of an action, that many times."""
        sights = facts.sights_of(self.table, self.viewer)
        # An undone die was rolled all the same, and bad ones are undone more often.
        if sights.then >= Sight.TOTAL and self.character_id in (0, facts.thrower):
            for sides, faces in facts.dice:
                if sides > 1:
                    for face in faces:
                        self.faces[sides][face] += times
        if facts.verdicts and sights.now >= Sight.TOTAL and self.character_id in (0, facts.roller):
            self.whole.add(facts, sights, times)
            self.by_character[facts.roller].add(facts, sights, times)

    def known_characters(self) -> list[tuple[str, Score]]:
        """Return the name and score of each character that the viewer knows of, busiest first."""
        scores = [
            (each.name, self.by_character[each.id])
            for each in self.table.all_characters
            if each.id in self.by_character and can_know_of(self.table, self.viewer, each)
        ]
        return sorted(scores, key=lambda each: -each[1].rolls)

    def dice_by_use(self) -> list[int]:
        """Return the number of sides of each die that was thrown, the commonest first."""
        return sorted(self.faces, key=lambda sides: (-self.faces[sides].total(), sides))

    def face_counts(self, sides: int) -> list[int]:
        """Return how often each face of a die came up, from 1 on."""
        faces = self.faces.get(sides, Counter())
        return [faces[face] for face in range(1, sides + 1)]


def can_be_shared(table: Table, character_id: int) -> bool:
    """Return whether the table may see the statistics of a character, or with 0 of everyone."""
    if not character_id:
        return True
    character = table.characters.get(character_id)
    return character is not None and can_know_of(table, None, character)

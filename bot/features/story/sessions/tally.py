"""What a game session came to for each player character, from what the whole table has seen."""

from dataclasses import dataclass, field, replace
from functools import singledispatch

from bot.core.events import AnyEvent, Event
from bot.core.journal import Action, Entry, Story
from bot.core.roll_facts import RollFacts, roll_facts
from bot.core.secrets import Sight, can_find_card, can_see_share, is_withheld
from bot.core.table import Table, Who
from bot.features.resources.adjustments.play import Adjusted
from mechanics.pools import EXPERIENCE, SANITY


@dataclass
class Tally:
    who: Who
    rolls: int = 0
    successes: int = 0
    failures: int = 0
    best: int | None = None
    luck_spent: int = 0
    awards: int = 0
    sanity_lost: int = 0
    went_insane: bool = False
    experience: int = 0
    # What the summary tells by name, such as a madness.
    notable: list[AnyEvent] = field(default_factory=list)


class Ledger:
    """The tallies of a session while they are being counted. `ledger[who]` is a character's."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._tallies: dict[int, Tally] = {}

    def __getitem__(self, who: Who) -> Tally:
        if who.id not in self._tallies:
            self._tallies[who.id] = Tally(who)
        return self._tallies[who.id]

    def add_entry(self, story: Story, entry: Entry) -> None:
        """Count an action at the entry that showed it to the table: its own, or its revelation."""
        action = story.action(entry.id)
        shown_by = action.entry
        for amendment in action.amendments:
            if amendment.event.new_secrecy and is_withheld(action.entry.secrecy):
                shown_by = amendment
        if entry is not shown_by or not can_find_card(self.table, story, None):
            return

        for part in story.with_children(action):
            if not part.is_undone:
                count(part.event, self, part)
        if action.entry.session != entry.session:
            # Its stored facts are among those of the session in which it was rolled.
            for facts in roll_facts(self.table, story, action):
                self.add_rolls(facts)

    def add_rolls(self, facts: RollFacts, times: int = 1) -> None:
        """Count what the table has seen of a roll, that many times."""
        roller = self.table.characters.get(facts.roller)
        public_sight = facts.sights_of(self.table, None).now
        if roller is None or public_sight < Sight.TOTAL:
            return

        tally = self[roller.who]
        tally.rolls += len(facts.verdicts) * times
        tally.luck_spent += facts.luck_spent * times
        if facts.total is not None and (tally.best is None or facts.total > tally.best):
            tally.best = facts.total
        if public_sight is Sight.FULL:
            tally.successes += facts.verdicts.count(True) * times
            tally.failures += facts.verdicts.count(False) * times

    def is_public(self, action: Action, who: Who) -> bool:
        """Return whether the whole table sees a character's share of an action."""
        return can_see_share(self.table, action, None, who)

    @property
    def tallies(self) -> tuple[Tally, ...]:
        """The tallies of the players' characters, under the names that they have now."""
        return tuple(
            replace(self[character.who], who=character.who)
            for character in self.table.all_characters
            if character.owner is not None and character.id in self._tallies
        )


@singledispatch
def count(event: Event, ledger: Ledger, action: Action) -> None:
    """Add an event to its characters' tallies. Rolls are counted apart, by their facts."""


@count.register
def count_adjusted(event: Adjusted, ledger: Ledger, action: Action) -> None:
    for share in event.felt:
        if not ledger.is_public(action, share.who):
            continue
        for movement in share.movements:
            points = movement.after.left - movement.before
            if movement.after.reserve == EXPERIENCE:
                ledger[share.who].experience += points
            elif movement.after.reserve == SANITY and points < 0:
                ledger[share.who].sanity_lost -= points

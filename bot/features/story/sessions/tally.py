"""What a game session came to for each player character, from what the whole table has seen."""

from dataclasses import dataclass, field, replace
from functools import singledispatch

from bot.core.events import AnyEvent, Event
from bot.core.journal import Action, Entry, Story
from bot.core.secrets import Sight, can_find_card, can_see_share, is_withheld, sight
from bot.core.table import Table, Who
from bot.features.combat.attacks.play import Attacked
from bot.features.dice.rolls.play import Rolled
from bot.features.resources.adjustments.play import Adjusted
from mechanics.pools import EXPERIENCE, LUCK_POINTS, SANITY
from mechanics.sums import Sum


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
    def __init__(self, table: Table) -> None:
        self.table = table
        self._tallies: dict[int, Tally] = {}

    def add_entry(self, story: Story, entry: Entry) -> None:
        """What was secret counts in the session in which the table came to see it."""
        action = story.action(entry.id)
        was_unseen = is_withheld(action.entry.secrecy)
        disclosed = [each for each in action.amendments if each.event.new_secrecy and was_unseen]
        if entry is (disclosed or [action.entry])[-1] and can_find_card(self.table, story, None):
            self.add(story, action)

    def add(self, story: Story, action: Action) -> None:
        for each in story.with_children(action):
            if not each.is_undone:
                count(each.event, self, each)

    def is_public(self, action: Action, who: Who) -> bool:
        return can_see_share(self.table, action, None, who)

    def __getitem__(self, who: Who) -> Tally:
        return self._tallies.setdefault(who.id, Tally(who))

    @property
    def tallies(self) -> tuple[Tally, ...]:
        players = [each for each in self.table.all_characters if each.owner is not None]
        found = [(self._tallies[c.id], c.who) for c in players if c.id in self._tallies]
        return tuple(replace(tally, who=who) for tally, who in found)


@singledispatch
def count(event: Event, ledger: Ledger, action: Action) -> None:
    """Most events count for nothing."""


@count.register
def count_rolled(event: Rolled, ledger: Ledger, action: Action) -> None:
    seen = sight(ledger.table, action, None)
    if event.who is None or seen < Sight.TOTAL:
        return
    tally, roll = ledger[event.who], event.roll
    tally.rolls += 1
    damage = event.damage if isinstance(event, Attacked) else None
    tally.luck_spent += sum(len(each.bought(LUCK_POINTS)) for each in (roll, damage) if each)
    if not isinstance(roll, Sum):
        tally.best = roll.total if tally.best is None else max(tally.best, roll.total)
    if seen is Sight.FULL:
        tally.successes += roll.success is True
        tally.failures += roll.success is False


@count.register
def count_adjusted(event: Adjusted, ledger: Ledger, action: Action) -> None:
    for felt in [each for each in event.felt if ledger.is_public(action, each.who)]:
        for movement in felt.movements:
            points = movement.after.left - movement.before
            if movement.after.reserve == EXPERIENCE:
                ledger[felt.who].experience += points
            elif movement.after.reserve == SANITY and points < 0:
                ledger[felt.who].sanity_lost -= points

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
    """The tallies of a session while they are being counted. `ledger[who]` is a character's."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._tallies: dict[int, Tally] = {}

    def __getitem__(self, who: Who) -> Tally:
        return self._tallies.setdefault(who.id, Tally(who))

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
    """Add an event to its characters' tallies. Most kinds of event count for nothing."""


@count.register
def count_rolled(event: Rolled, ledger: Ledger, action: Action) -> None:
    public_sight = sight(ledger.table, action, None)
    if event.who is None or public_sight < Sight.TOTAL:
        return

    tally = ledger[event.who]
    roll = event.roll
    tally.rolls += 1
    tally.luck_spent += len(roll.bought(LUCK_POINTS))
    if isinstance(event, Attacked) and event.damage:
        tally.luck_spent += len(event.damage.bought(LUCK_POINTS))
    if not isinstance(roll, Sum) and (tally.best is None or roll.total > tally.best):
        tally.best = roll.total

    if public_sight is Sight.FULL and roll.success is not None:
        if roll.success:
            tally.successes += 1
        else:
            tally.failures += 1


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

"""The facts about an action's dice that are stored beside it, for the statistics to add up.

A comparison with chance is fair only if nothing that people did after seeing the dice decides what
it counts. So the facts keep each roll as it first fell, and who could see it then, apart from what
luck, a correction or a reveal made of it later.
"""

from dataclasses import replace
from typing import NamedTuple

from bot.core.dice import Drawn
from bot.core.events import Event, SharedEvent
from bot.core.journal import Action, Story
from bot.core.secrets import Sight, can_find_card, is_personal, is_public, sight
from bot.core.stored import Roll
from bot.core.table import Member, Table
from mechanics.odds import quick_chance
from mechanics.pools import LUCK_POINTS
from mechanics.rolls import BaseRoll
from mechanics.sums import Sum

# In `RollFacts.sights`, the key for everyone who is not listed by a member id.
_OTHERS = 0


class CountedRoll(Event):
    """An event whose roll counts in the statistics, as a check or an attack does."""

    roll: Roll

    @property
    def luck_spent(self) -> int:
        return len(self.roll.bought(LUCK_POINTS))


class Sights(NamedTuple):
    """How much someone could see of an action when it was made, and how much now."""

    then: Sight
    now: Sight


class RollFacts(NamedTuple):
    """What one action adds to the statistics. A character id of 0 is nobody's."""

    # Every die that was thrown for it, even if it was undone, and for which character.
    dice: Drawn
    thrower: int
    # Empty if everyone has always seen all of it.
    sights: dict[int, Sights]
    # The roll as it now stands: whose it is, and whether each of its repeats succeeded.
    roller: int = 0
    verdicts: tuple[bool | None, ...] = ()
    # The roll as it first fell, with no luck: its chance of success, and how each repeat went.
    chance: float | None = None
    unaided: tuple[bool | None, ...] = ()
    # For a game session's tally: its total, unless it is plain dice, and the luck put into it.
    total: int | None = None
    luck_spent: int = 0

    def sights_of(self, table: Table, viewer: Member | None) -> Sights:
        """Return how much the viewer sees of the action. None stands for the whole table."""
        if not self.sights or table.is_gm(viewer):
            return Sights(Sight.FULL, Sight.FULL)
        return self.sights.get(viewer.id if viewer else _OTHERS, self.sights[_OTHERS])


def roll_facts(table: Table, story: Story, action: Action) -> list[RollFacts]:
    """Return the facts of an action and of the rolls that it made itself, if they threw dice."""
    found = [_facts_of_one(table, story, each) for each in story.with_children(action)]
    return [facts for facts in found if facts]


def _facts_of_one(table: Table, story: Story, action: Action) -> RollFacts | None:
    dice = action.entry.dice
    for amendment in action.amendments:
        dice += amendment.dice
    if not (dice or isinstance(action.entry.event, CountedRoll)):
        return None
    if is_personal(action.entry.secrecy):
        return None

    original = _as_first_made(action)
    thrower = _character_id(action.entry.event)
    sights = _sights(table, story, action, original)
    now, then = action.event, original.event
    if action.is_undone or not (isinstance(now, CountedRoll) and isinstance(then, CountedRoll)):
        return RollFacts(dice, thrower, sights)

    verdicts = unaided = _verdicts(now.roll)
    if then is not now or then.roll.boosts:
        unaided = _verdicts(replace(then.roll, boosts=()))
    odds = quick_chance(then.roll.unthrown())
    chance = None if odds is None else float(odds)
    total = None if isinstance(now.roll, Sum) else now.roll.total
    roller = _character_id(now)
    return RollFacts(
        dice, thrower, sights, roller, verdicts, chance, unaided, total, now.luck_spent
    )


def _as_first_made(action: Action) -> Action:
    """Return the action with no amendment to it, nor to the card that it joined."""
    if action.parent:
        return Action(action.entry, parent=Action(action.parent.entry))
    return Action(action.entry) if action.amendments else action


def _character_id(event: Event) -> int:
    """Return the id of the character whose dice an event throws, or 0 if they are no one's own."""
    if event.roller:
        return event.roller.id
    if event.subjects and not isinstance(event, SharedEvent):
        return event.subjects[0].id
    return 0


def _verdicts(roll: BaseRoll) -> tuple[bool | None, ...]:
    if isinstance(roll, Sum):
        return tuple([each.success for each in roll.repeats()])
    return (roll.success,)


def _sights(table: Table, story: Story, action: Action, original: Action) -> dict[int, Sights]:
    """Return what the table sees of an action, and what each member who had a part in it sees."""
    is_aside = story.entries[0].is_aside
    if is_public(original.secrecy) and not is_aside:
        return {}

    involved = {action.entry.actor, *(who.owner for who in action.event.subjects)}
    if is_aside:
        involved.update(entry.actor for entry in story.entries)
        involved.update(who.owner for who in story.pending)

    sights = {}
    for viewer in [None, *filter(None, map(table.member, involved))]:
        key = viewer.id if viewer else _OTHERS
        # A GM may step down, so what is stored for one is what they would see as a player.
        as_player = replace(table, gms=tuple(set(table.gms) - {key})) if key in table.gms else table
        now = Sight.NOTHING
        if can_find_card(as_player, story, viewer):
            now = sight(as_player, action, viewer)
        sights[key] = Sights(then=min(now, sight(as_player, original, viewer)), now=now)
    return dict(sorted(sights.items()))

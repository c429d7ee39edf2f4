"""Adding luck, Afortunado or REC to a roll that has fallen, or declaring it final."""

from dataclasses import replace

from bot.core.context import Attempt, Result
from bot.core.corrections import Correctable, Correction
from bot.core.events import CharacterEvent, Event
from bot.core.secrets import Sight, sight
from bot.core.stored import Roll
from bot.core.table import Character
from bot.core.view import View
from bot.features.dice.rolls.play import Rolled, affordable_stakes, is_verdict_due
from mechanics.pools import Gauge
from mechanics.refusal import Refusal
from mechanics.rolls import Boost, Stake, draw, pay
from mechanics.sums import Sum


class Boosted(CharacterEvent, Correctable, kind="boosted"):
    """An amendment that puts points of a pool into a roll."""

    is_own_move = True

    boost: Boost
    pool: Gauge
    # The dice that the roll called for once it was raised, such as damage.
    sequel: Sum | None = None
    # Whether it leaves nothing to add to a roll whose verdict waits for that.
    is_last: bool = False

    @property
    def is_additive(self) -> bool:
        return self.sequel is None

    def apply_to(self, event: Rolled) -> Event:
        roll = event.roll.boosted(self.boost)
        event = replace(event, roll=roll, pool=self.pool, is_final=event.is_final or self.is_last)
        return event.with_sequel(self.sequel) if self.sequel else event

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        rolled = ctx.action.event_as(Rolled)
        stake = Stake(self.boost.reserve, self.boost.points)
        # Points that buy no dice were chosen to fit the roll as it was.
        if rolled.who is None or not (self.boost.faces or stake in rolled.roll.stakes()):
            raise Refusal("correct-sacrifice")
        return _pay_and_boost(ctx, rolled, rolled.roll, ctx.existing_character(rolled.who), stake)


class Closing(CharacterEvent):
    """An amendment by which a character makes its own roll final."""

    is_own_move = True

    def apply_to(self, event: Rolled) -> Event:
        return replace(event, is_final=True)

    @property
    def adds_spare_armour(self) -> bool:
        return False


def is_kept_as_spare(view: View) -> bool:
    """Return whether what a roll bought went on the sheet as an armour that is not worn."""
    events = [entry.event for entry in view.truth.action.effective_entries]
    return any(isinstance(event, Closing) and event.adds_spare_armour for event in events)


class Stood(Closing, kind="stood"):
    """A player will add no more to a roll, and so may be told how it went."""


def available_stakes(view: View, sequel: Roll | None = None) -> list[Stake]:
    """Return what a roll's character could put into it now, or into the dice that followed it."""
    table, _, action = view.truth
    rolled = action.event
    if not (isinstance(rolled, Rolled) and rolled.who and view.is_roll_open):
        return []
    character = table.characters.get(rolled.who.id)
    if character is None or not view.can_see_sheet(rolled.who):
        return []
    return affordable_stakes(sequel or view.redact_roll(rolled.roll), character.sheet)


def offered_stakes(rolled: Rolled, view: View) -> list[Stake]:
    """Return one stake for each pool that a roll has taken, or could take while it was open."""
    if rolled.who is None or not view.can_see_sheet(rolled.who):
        return []
    stakes = [Stake(boost.reserve, boost.points) for boost in rolled.roll.boosts]
    character = view.truth.table.characters.get(rolled.who.id)
    if character and not view.is_roll_open:
        stakes += affordable_stakes(rolled.roll, character.sheet)
    if rolled.pool:
        stakes.insert(0, Stake(rolled.pool.reserve, 1))
    return list({stake.reserve: stake for stake in stakes}.values())


def open_roll(ctx: Attempt, revision: int | None) -> tuple[Rolled, Character]:
    """Return the roll at hand and its character. Refuse if the actor may not add to it."""
    rolled = ctx.action.event_as(Rolled)
    if rolled.who is None or sight(ctx.table, ctx.action, ctx.actor) is Sight.NOTHING:
        raise Refusal("no-open-roll")
    character = ctx.controlled_character(rolled.who)
    if revision is not None:
        ctx.action_at(revision)
    if not ctx.action.is_roll_open(ctx.table):
        raise Refusal("roll-settled" if rolled.is_final else "roll-closed", name=character.name)
    return rolled, character


def boost(ctx: Attempt, stake: Stake, revision: int | None = None) -> Result:
    """Put a stake into the roll at hand."""
    rolled, character = open_roll(ctx, revision)
    # Whether the stake is allowed goes by what its player sees, or a refusal would tell a secret.
    visible_roll = View.of(ctx, ctx.actor).redact_roll(rolled.roll)
    return _pay_and_boost(ctx, rolled, visible_roll, character, stake)


def _pay_and_boost(
    ctx: Attempt, rolled: Rolled, visible_roll: Roll, character: Character, stake: Stake
) -> Result:
    sheet = pay(visible_roll, stake, character.sheet)
    bought = draw(stake, ctx.dice)
    raised = rolled.roll.boosted(bought)
    event = Boosted(
        who=character.who,
        boost=bought,
        pool=sheet.gauge(stake.reserve),
        sequel=rolled.sequel(raised, ctx.tray),
        is_last=is_verdict_due(ctx, raised, sheet),
    )
    return Result(ctx.table.with_sheet(character, sheet), event, amends=ctx.action)


def stand(ctx: Attempt) -> Result:
    """Declare the roll at hand final."""
    _, character = open_roll(ctx, None)
    return Result(ctx.table, Stood(who=character.who), amends=ctx.action)

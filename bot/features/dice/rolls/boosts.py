"""Adding luck, Afortunado or REC to a roll that has fallen, and saying that it takes no more."""

from dataclasses import replace

from bot.core.context import Attempt, Result
from bot.core.corrections import Correction
from bot.core.events import Event
from bot.core.secrets import Sight
from bot.core.stored import Roll
from bot.core.table import Character, Who
from bot.core.view import View
from bot.features.dice.rolls.play import Rolled, affordable, has_last_word
from mechanics.pools import Gauge
from mechanics.refusal import Refusal
from mechanics.rolls import Boost, Stake, draw, pay
from mechanics.sums import Sum


class Boosted(Event, kind="boosted"):
    is_own_move = True
    who: Who
    boost: Boost
    pool: Gauge
    sequel: Sum | None = None
    # Whether it leaves nothing to add to a roll whose verdict waits for that.
    is_last: bool = False

    @property
    def is_additive(self) -> bool:
        return self.sequel is None

    def apply_to(self, event: Rolled) -> Event:
        event = replace(event, roll=event.roll.boosted(self.boost), pool=self.pool)
        event = replace(event, is_final=True) if self.is_last else event
        return event.with_sequel(self.sequel) if self.sequel else event

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        rolled, stake = ctx.action.event_as(Rolled), Stake(self.boost.reserve, self.boost.points)
        if rolled.who is None or not (self.boost.faces or stake in rolled.roll.stakes()):
            raise Refusal("correct-sacrifice")
        return _boosted(ctx, rolled, rolled.roll, ctx.existing_character(rolled.who), stake)


class Closing(Event):
    """A move of its own character that makes a roll final."""

    is_own_move = True
    who: Who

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


def offers(view: View, sequel: Roll | None = None) -> list[Stake]:
    """What its character could put into a roll, or into the dice that followed it, right now."""
    table, _, action = view.truth
    rolled = action.event
    if not (isinstance(rolled, Rolled) and rolled.who and view.is_roll_open):
        return []
    character = table.characters.get(rolled.who.id) if view.can_see_sheet(rolled.who) else None
    return affordable(sequel or view.redact_roll(rolled.roll), character.sheet) if character else []


def open_roll(ctx: Attempt, revision: int | None) -> tuple[Rolled, Character]:
    """The roll that the actor wants to add to, if they may."""
    rolled, view = ctx.action.event_as(Rolled), View.of(ctx, ctx.actor)
    if rolled.who is None or view.sight is Sight.NOTHING:
        raise Refusal("no-open-roll")
    character = ctx.controlled_character(rolled.who)
    if revision is not None:
        ctx.action_at(revision)
    if not view.is_roll_open:
        raise Refusal("roll-settled" if rolled.is_final else "roll-closed", name=character.name)
    return rolled, character


def boost(ctx: Attempt, stake: Stake, revision: int | None = None) -> Result:
    rolled, character = open_roll(ctx, revision)
    return _boosted(ctx, rolled, View.of(ctx, ctx.actor).redact_roll(rolled.roll), character, stake)


def _boosted(ctx: Attempt, rolled: Rolled, seen: Roll, who: Character, stake: Stake) -> Result:
    sheet, bought = pay(seen, stake, who.sheet), draw(stake, ctx.dice)
    raised = rolled.roll.boosted(bought)
    event = Boosted(
        who=who.who,
        boost=bought,
        pool=sheet.gauge(stake.reserve),
        sequel=rolled.sequel(raised, ctx.tray),
        is_last=has_last_word(ctx, raised, sheet),
    )
    return Result(ctx.table.with_sheet(who, sheet), event, amends=ctx.action)


def stand(ctx: Attempt) -> Result:
    return Result(ctx.table, Stood(who=open_roll(ctx, None)[1].who), amends=ctx.action)

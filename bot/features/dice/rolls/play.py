"""Rolling an intent for a character, with whatever is staked on it beforehand."""

from dataclasses import replace
from typing import Any, Self

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.corrections import Correctable, Correction, SharedDifficulty
from bot.core.games import game_for
from bot.core.orders import RollOrder
from bot.core.roll_facts import CountedRoll
from bot.core.secrets import Sight, can_find_card, hides_difficulty
from bot.core.stored import Roll, Sheet
from bot.core.table import Character, Who, sheet_of
from bot.core.view import Redactable, View
from mechanics.dice.source import Dice
from mechanics.pools import LUCK_POINTS, Gauge
from mechanics.refusal import Refusal
from mechanics.rolls import Intent, Stake, draw, pay
from mechanics.sheet import Modifier
from mechanics.sums import Sum


class Rolled(CountedRoll, Redactable, Correctable, kind="rolled"):
    """A roll, by a character or by nobody in particular."""

    is_own_move = True

    # None for some rolls of version 0.1.0, which can be neither repeated nor corrected.
    intent: Intent | None = None
    # The line as it was typed, which is only ever suggested again.
    line: str = ""
    comment: str = ""
    who: Who | None = None
    # The pool that went, or could go, into the roll.
    pool: Gauge | None = None
    is_repeat: bool = False
    # Whether it came from the chat, where Discord does not show who asked for it.
    is_unsigned: bool = False
    is_final: bool = False

    @property
    def subjects(self) -> tuple[Who, ...]:
        return (self.who,) if self.who else ()

    @property
    def roller(self) -> Who | None:
        return self.who

    @property
    def stake(self) -> Stake | None:
        """The first stake put into it. Until it is amended, that is the one in its line."""
        return next((Stake(boost.reserve, boost.points) for boost in self.roll.boosts), None)

    @property
    def is_bought(self) -> bool:
        """Whether it is a purchase that succeeded."""
        return bool(self.intent and self.intent.is_purchase and self.roll.success)

    def sequel(self, roll: Roll, dice: Dice) -> Sum | None:
        """Throw any further dice that it calls for once it has become `roll`, such as damage."""
        return None

    def with_sequel(self, sequel: Sum) -> Self:
        raise NotImplementedError

    def redacted_for(self, view: View) -> Self:
        pool = self.pool if self.who and view.can_see_sheet(self.who) else None
        if view.sees_everything:
            return self if pool is self.pool else replace(self, pool=None)

        roll = view.redact_roll(self.roll).without_naturals()
        untested = replace(self, roll=roll, pool=pool, intent=None, line="")
        if view.sight > Sight.NOTICE:
            return untested
        # Even in a blind roll, a player reads what is left of the luck that they spent.
        has_spent = self.roll.boosts and self.who and view.controls(self.who)
        pool = pool if has_spent else None
        return replace(untested, roll=Sum(notation=""), comment="", is_final=False, pool=pool)

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        if self.intent is None:
            raise Refusal("correct-older")
        character = correction.single_target(ctx.table, self.who)
        if character:
            ctx.require_control(character)
        if correction.targets and (ctx.action.parent or type(self) is not Rolled):
            raise Refusal("correct-roller")

        intent = correction.corrected_intent(self.intent)
        is_answer = ctx.action.parent and not ctx.action.is_in_group
        if is_answer and intent.difficulty != self.intent.difficulty:
            raise SharedDifficulty
        if correction.targets:
            # Another character's usual mode might take other dice than those that fell.
            intent = replace(intent, mode=self.roll.way)

        result = roll(ctx, character, intent, self.stake)
        new = result.event
        assert isinstance(new, Rolled)
        event = replace(self, roll=new.roll, intent=intent, who=new.who, pool=new.pool)
        return Result(result.table, event, ctx.action.secrecy)


def find_roller(ctx: Context, acting_as: str | None) -> Character | None:
    """Return the character that the actor names, or else their active one."""
    return ctx.active_character if acting_as is None else names.find_own(ctx, acting_as)


def roll_alone(order: RollOrder, dice: Dice) -> Rolled:
    """Roll with no table: scores count 0, and luck is rolled but not tracked."""
    planned = game_for(order.intent, None).plan(order.intent, None)
    rolled, _ = throw(planned, order.stake, None, dice)
    return replace(rolled, intent=order.intent, line=order.line, comment=order.comment)


def roll_order(ctx: Attempt, character: Character | None, order: RollOrder) -> Result:
    """Roll what a line asked for."""
    secrecy = ctx.roll_secrecy(order.is_secret)
    details = {"line": order.line, "comment": order.comment, "is_unsigned": ctx.in_chat}
    result = roll(ctx, character, order.intent, order.stake, **details)
    return replace(result, secrecy=secrecy) if order.is_secret else result


def repeat(ctx: Attempt) -> Result:
    """Roll the same intent for the actor: as the same character, if the roll was their own."""
    rolled, view = ctx.action.event_as(Rolled), View.of(ctx, ctx.actor)
    if not view.sees_everything:
        raise Refusal("secret")
    if not can_find_card(ctx.table, ctx.story, None, ctx.place):
        raise Refusal("repeat-in-its-thread")
    if rolled.intent is None:
        raise Refusal("button-gone")

    is_own = view.author_id == ctx.actor.id
    character = (
        ctx.controlled_character(rolled.who) if rolled.who and is_own else ctx.active_character
    )
    secrecy = ctx.roll_secrecy(not view.is_public)
    result = roll(
        ctx, character, rolled.intent, line=rolled.line, comment=rolled.comment, is_repeat=True
    )
    return replace(result, secrecy=secrecy)


def roll(
    ctx: Attempt,
    character: Character | None,
    intent: Intent,
    stake: Stake | None = None,
    **details: Any,
) -> Result:
    """Roll an intent with a character's modifiers. `details` are more fields of `Rolled`."""
    planned = game_for(intent, ctx.table.rules).plan(intent, sheet_of(character))
    return roll_planned(ctx, character, planned, stake, intent=intent, **details)


def roll_planned(
    ctx: Attempt, character: Character | None, planned: Roll, stake: Stake | None, **details: Any
) -> Result:
    """Throw a roll whose modifiers are known, and charge its stake to the character."""
    if character is None or planned.game not in (None, character.sheet.kind):
        rolled, _ = throw(planned, stake, None, ctx.dice, **details)
        return Result(ctx.table, rolled)
    if character.secret_things:
        planned = _without_secret_names(planned, character)
    rolled, sheet = throw(planned, stake, character.sheet, ctx.dice, who=character.who, **details)
    return Result(ctx.table.with_sheet(character, sheet or character.sheet), rolled)


def _without_secret_names(planned: Roll, character: Character) -> Roll:
    """Return a roll in which the bonus of each secret thing still counts, but has no name."""
    modifiers = tuple(
        Modifier("unnamed", each.value) if character.has_secret_thing(each.source) else each
        for each in planned.modifiers
    )
    return replace(planned, modifiers=modifiers)


def throw(
    planned: Roll, stake: Stake | None, sheet: Sheet | None, dice: Dice, **details: Any
) -> tuple[Rolled, Sheet | None]:
    """Pay a roll's stake and then throw it. Return the event, and the sheet once it has paid."""
    if stake:
        planned.admit(stake)
        sheet = pay(planned, stake, sheet) if sheet else None
    thrown = planned.thrown(dice)
    if stake:
        thrown = thrown.boosted(draw(stake, dice))

    pool = None
    if sheet and stake:
        pool = sheet.gauge(stake.reserve)
    elif sheet and Stake(LUCK_POINTS, 1) in affordable_stakes(thrown, sheet):
        pool = sheet.gauge(LUCK_POINTS)
    return Rolled(roll=thrown, pool=pool, **details), sheet


def affordable_stakes(thrown: Roll, sheet: Sheet) -> list[Stake]:
    """Return the stakes that a roll could still take, and that a sheet can pay for."""
    return [
        stake
        for stake in thrown.stakes()
        if stake.reserve in sheet.pools and stake.points <= sheet.left(stake.reserve)
    ]


def is_verdict_due(ctx: Context, thrown: Roll, sheet: Sheet) -> bool:
    """Return whether a roll against a hidden difficulty is final, for having nothing to add."""
    return hides_difficulty(ctx.action.secrecy) and not affordable_stakes(thrown, sheet)


def verdict(view: View) -> bool | None:
    """Return whether a roll succeeded, or None if it has no verdict that the viewer may know."""
    rolled = view.truth.action.event
    if isinstance(rolled, Rolled) and view.sight >= Sight.VERDICT:
        return rolled.roll.success
    return None

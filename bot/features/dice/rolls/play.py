"""Rolling a line or an intent, with whatever is put into it beforehand."""

from dataclasses import replace
from typing import Any, Self

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.corrections import Correction
from bot.core.events import Event, Secrecy
from bot.core.games import game_for
from bot.core.orders import RollOrder
from bot.core.secrets import Sight, was_there
from bot.core.stored import Roll, Sheet
from bot.core.table import Character, Who, sheet_of
from bot.core.view import View
from mechanics.dice.source import Dice
from mechanics.pools import LUCK_POINTS, Gauge
from mechanics.refusal import Refusal
from mechanics.rolls import Intent, Stake, draw, pay
from mechanics.sums import Sum


class Rolled(Event, kind="rolled"):
    is_own_move = True
    roll: Roll
    intent: Intent | None = None
    # As it was typed, to be suggested again. It is never read.
    line: str = ""
    comment: str = ""
    who: Who | None = None
    # The pool that went, or could go, into the roll.
    pool: Gauge | None = None
    is_repeat: bool = False
    # Whether Discord does not say who asked for it, as it does of a command.
    is_unsigned: bool = False
    # Whether it takes no more luck, whatever else happens.
    is_final: bool = False

    @property
    def roller(self) -> Who | None:
        return self.who

    @property
    def stake(self) -> Stake | None:
        """What its line put into it, which is all that it has until it is amended."""
        return next((Stake(each.reserve, each.points) for each in self.roll.boosts), None)

    @property
    def is_bought(self) -> bool:
        return bool(self.intent and self.intent.is_purchase and self.roll.success)

    def sequel(self, roll: Roll, dice: Dice) -> Sum | None:
        """The further dice that its roll calls for once it has become `roll`, such as damage."""
        return None

    def with_sequel(self, sequel: Sum) -> Self:
        raise NotImplementedError

    def redacted_for(self, view: View) -> Self:
        pool = self.pool if self.who and view.can_see_sheet(self.who) else None
        if view.sees_everything:
            return self if pool is self.pool else replace(self, pool=None)
        untested = replace(
            self, roll=view.redact_roll(self.roll).without_naturals(), intent=None, line=""
        )
        if view.sight > Sight.NOTICE:
            return replace(untested, pool=pool)
        has_spent = self.roll.boosts and self.who and view.controls(self.who)
        return replace(
            untested,
            roll=Sum(notation=""),
            comment="",
            is_final=False,
            pool=pool if has_spent else None,
        )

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
        if intent.difficulty != self.intent.difficulty and is_answer:
            raise OfTheCard
        # Another character may usually roll in another mode, which would take other dice.
        intent = replace(intent, mode=self.roll.way) if correction.targets else intent
        result = roll(ctx, character, intent, self.stake)
        rolled = {name: vars(result.event)[name] for name in ("roll", "intent", "who", "pool")}
        return Result(result.table, replace(self, **rolled), ctx.action.secrecy)


class OfTheCard(Exception):
    """What is corrected in an answer is its card's, and so everyone's."""


def roll_alone(order: RollOrder, dice: Dice) -> Rolled:
    """Roll with no table: scores count 0, and luck is rolled but not tracked."""
    planned = game_for(order.intent, None).plan(order.intent, None)
    told = {"intent": order.intent, "line": order.line, "comment": order.comment}
    return throw(planned, order.stake, None, dice, **told)[0]


def roller(ctx: Context, acting_as: str | None) -> Character | None:
    return ctx.active_character if acting_as is None else names.own(ctx, acting_as)


def repeat(ctx: Attempt) -> Result:
    """The same intent for whoever presses: as the same character, if they rolled it themselves."""
    action = ctx.action
    rolled = action.event_as(Rolled)
    if not View.of(ctx, ctx.actor).sees_everything:
        raise Refusal("secret")
    if not was_there(ctx.table, ctx.story, None, ctx.place):
        raise Refusal("repeat-in-its-thread")
    if rolled.intent is None:
        raise Refusal("button-gone")
    is_same = rolled.who and action.entry.actor == ctx.actor.id
    character = (
        ctx.controlled_character(rolled.who) if rolled.who and is_same else roller(ctx, None)
    )
    told = {"line": rolled.line, "comment": rolled.comment, "is_repeat": True}
    secrecy = ctx.roll_secrecy(action.secrecy is not Secrecy.OPEN)
    return replace(roll(ctx, character, rolled.intent, None, **told), secrecy=secrecy)


def roll_order(ctx: Attempt, character: Character | None, order: RollOrder) -> Result:
    """Roll what a line asked for."""
    secrecy = ctx.roll_secrecy(order.is_secret)
    told = {"line": order.line, "comment": order.comment, "is_unsigned": ctx.in_chat}
    result = roll(ctx, character, order.intent, order.stake, **told)
    return replace(result, secrecy=secrecy) if order.is_secret else result


def roll(
    ctx: Attempt,
    character: Character | None,
    intent: Intent,
    stake: Stake | None = None,
    **told: Any,
) -> Result:
    planned = game_for(intent, ctx.table.rules).plan(intent, sheet_of(character))
    return roll_planned(ctx, character, planned, stake, intent=intent, **told)


def roll_planned(
    ctx: Attempt, character: Character | None, planned: Roll, stake: Stake | None, **told: Any
) -> Result:
    if character is None or planned.game not in (None, character.sheet.kind):
        return Result(ctx.table, throw(planned, stake, None, ctx.dice, **told)[0])
    rolled, sheet = throw(planned, stake, character.sheet, ctx.dice, who=character.who, **told)
    return Result(ctx.table.with_sheet(character, sheet or character.sheet), rolled)


def throw(
    planned: Roll, stake: Stake | None, sheet: Sheet | None, dice: Dice, **told: Any
) -> tuple[Rolled, Sheet | None]:
    """The roll, and the sheet once its stake is paid. No die is drawn until it is."""
    if stake:
        planned.admit(stake)
    paid = pay(planned, stake, sheet) if stake and sheet else sheet
    thrown = planned.thrown(dice)
    if stake:
        thrown = thrown.boosted(draw(stake, dice))
    pool = paid.gauge(stake.reserve) if paid and stake else None
    if paid and not stake and Stake(LUCK_POINTS, 1) in affordable(thrown, paid):
        pool = paid.gauge(LUCK_POINTS)
    return Rolled(roll=thrown, pool=pool, **told), paid


def affordable(thrown: Roll, sheet: Sheet) -> list[Stake]:
    return [
        stake
        for stake in thrown.stakes()
        if stake.reserve in sheet.pools and stake.points <= sheet.left(stake.reserve)
    ]


def has_last_word(ctx: Context, thrown: Roll, sheet: Sheet) -> bool:
    """With nothing left to add, a hidden difficulty's verdict need not wait for «Me planto»."""
    return ctx.action.secrecy is Secrecy.HIDDEN_DIFFICULTY and not affordable(thrown, sheet)


def verdict(view: View) -> bool | None:
    rolled = view.truth.action.event
    return (
        rolled.roll.success if isinstance(rolled, Rolled) and view.sight >= Sight.VERDICT else None
    )

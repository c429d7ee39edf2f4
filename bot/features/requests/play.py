"""The GM asks for a roll, and one card collects the answers."""

from dataclasses import replace
from enum import StrEnum
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Correction, Result
from bot.core.events import Event, Secrecy
from bot.core.games import read_roll
from bot.core.journal import Story
from bot.core.registry import System
from bot.core.stored import Roll, Sheet
from bot.core.table import Character, Table, Who
from bot.core.view import View
from bot.features.requests.answers import answer
from bot.features.rolls import play as rolls
from bot.features.rolls.play import Rolled
from bot.text.line import Line
from bot.text.options import check_public, check_unsecret
from bot.text.rolls import Order
from bot.text.terms import Kind
from mechanics.refusal import Refusal
from mechanics.rolls import Intent, Stake


class Hidden(StrEnum):
    DIFFICULTY = "dificultad"
    RESULT = "resultado"


_SECRECY = {
    None: Secrecy.OPEN,
    Hidden.DIFFICULTY: Secrecy.HIDDEN_DIFFICULTY,
    Hidden.RESULT: Secrecy.BLIND,
}


class Requested(Event, kind="requested"):
    shares = "asked"
    intent: Intent
    # The roll as a blank sheet would make it.
    plan: Roll
    comment: str
    asked: tuple[Who, ...]
    is_impossible: bool = False
    is_closed: bool = False

    def govern(self, event: Rolled) -> Event:
        roll = replace(event.roll, difficulty=self.plan.difficulty)
        return replace(event, roll=roll, comment=self.comment)

    def waits_for(self, story: Story) -> tuple[Who, ...]:
        answered = {id_ for action in story.joined for id_ in action.subject_ids}
        return () if self.is_closed else tuple(w for w in self.asked if w.id not in answered)

    def asks_of(self, who: Who) -> Intent:
        return self.intent

    def seen(self, view: View) -> Self:
        if view.is_full:
            return self
        intent = replace(self.intent, difficulty=None, ignores_naturals=False)
        return replace(self, intent=intent, plan=self.plan.untested(), is_impossible=False)

    def again(self, ctx: Attempt, correction: Correction) -> Result:
        intent = correction.amended(self.intent)
        if correction.targets or replace(intent, difficulty=self.intent.difficulty) != self.intent:
            raise Refusal("correct-request")
        plan = replace(self.plan, difficulty=intent.difficulty)
        return Result(ctx.table, replace(self, intent=intent, plan=plan))


class RequestClosed(Event, kind="request-closed"):
    def amend(self, event: Requested) -> Event:
        return replace(event, is_closed=True)


def read_request(table: Table, text: str, sheet: Sheet | None = None) -> Order:
    """A roll that somebody else will make, in the table's own game."""
    order = read_roll(text, System(table.rules.kind), table.rules, sheet)
    if order.stake:
        raise Refusal("stake-for-another", fixes=[order.phrase.restaked()])
    return check_single(order)


def check_single(order: Order) -> Order:
    if order.phrase.of(Kind.REPEAT):
        raise Refusal("request-repeats")
    return order


def request(ctx: Attempt, text: str, targets: str | None, hidden: Hidden | None) -> Result:
    ctx.require_gm()
    typed, (line, options) = Line.read(text), ctx.called(text, a=targets)
    if hidden is None:
        check_unsecret(line, "oculta", *Hidden)
    targets = options["a"]
    if targets is None and (named := names.in_line(ctx, typed, names.players(ctx))):
        raise named.question(typed, "a")
    characters = names.several(ctx, targets)
    order = read_request(ctx.table, line, characters[0].sheet if len(characters) == 1 else None)
    if hidden is None:
        check_public(order.phrase, "oculta", *Hidden)
    for unseen in [each for each in characters if hidden and each.is_hidden]:
        raise Refusal("request-would-reveal", name=unseen.name)
    if hidden is Hidden.DIFFICULTY and order.roll.difficulty is None:
        raise Refusal("no-difficulty-to-hide")
    event = Requested(
        intent=order.intent,
        plan=order.roll,
        comment=order.phrase.comment,
        asked=tuple(each.who for each in characters),
        is_impossible=order.intent.ignores_naturals,
    )
    return Result(ctx.table, event, _SECRECY[hidden])


@answer.register
def _(
    event: Requested, ctx: Attempt, who: Character, intent: Intent, stake: Stake | None
) -> Result:
    result = rolls.roll(ctx, who, intent, stake)
    assert isinstance(result.event, Rolled)
    is_final = rolls.has_last_word(ctx, result.event.roll, result.table.characters[who.id].sheet)
    return replace(result, event=replace(result.event, is_final=is_final))


def close(ctx: Attempt) -> Result:
    ctx.require_gm()
    if ctx.action.event_as(Requested).is_closed:
        raise Refusal("button-stale")
    return Result(ctx.table, RequestClosed(), amends=ctx.action)

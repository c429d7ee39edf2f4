"""The GM asks for a roll, and one card collects the answers."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Self

from bot.core.context import Attempt, Result
from bot.core.corrections import Correctable, Correction
from bot.core.events import Event, Secrecy, SharedEvent
from bot.core.journal import Story
from bot.core.orders import RollOrder
from bot.core.stored import Roll
from bot.core.table import Character, Who
from bot.core.view import Redactable, View
from bot.features.dice.requests.answers import AsksForRolls
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.play import Rolled
from mechanics.refusal import Refusal
from mechanics.rolls import Intent, Stake


class Hidden(StrEnum):
    """What the GM may keep from the table in a request."""

    DIFFICULTY = "dificultad"
    RESULT = "resultado"


_SECRECY = {
    None: Secrecy.OPEN,
    Hidden.DIFFICULTY: Secrecy.HIDDEN_DIFFICULTY,
    Hidden.RESULT: Secrecy.BLIND,
}


class Requested(SharedEvent, AsksForRolls, Redactable, Correctable, kind="requested"):
    """The GM asks some characters for the same roll."""

    shares_field = "asked"

    intent: Intent
    # The roll as a blank sheet would make it.
    plan: Roll
    asked: tuple[Who, ...]
    is_impossible: bool = False
    is_closed: bool = False

    def adjust_joined_roll(self, event: Rolled) -> Event:
        roll = replace(event.roll, difficulty=self.plan.difficulty)
        return replace(event, roll=roll, comment=self.comment)

    def awaited_characters(self, story: Story) -> tuple[Who, ...]:
        if self.is_closed:
            return ()
        answered = {id_ for action in story.joined for id_ in action.subject_ids}
        return tuple(who for who in self.asked if who.id not in answered)

    def requested_intent(self, who: Who) -> Intent:
        return self.intent

    def roll_answer(
        self, ctx: Attempt, character: Character, intent: Intent, stake: Stake | None
    ) -> Result:
        result = rolls.roll(ctx, character, intent, stake)
        assert isinstance(result.event, Rolled)
        sheet = result.table.characters[character.id].sheet
        is_final = rolls.is_verdict_due(ctx, result.event.roll, sheet)
        return replace(result, event=replace(result.event, is_final=is_final))

    def redacted_for(self, view: View) -> Self:
        if view.sees_everything:
            return self
        intent = replace(self.intent, difficulty=None, ignores_naturals=False)
        return replace(self, intent=intent, plan=self.plan.untested(), is_impossible=False)

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        intent = correction.corrected_intent(self.intent)
        if correction.targets or replace(intent, difficulty=self.intent.difficulty) != self.intent:
            raise Refusal("correct-request")
        plan = replace(self.plan, difficulty=intent.difficulty)
        return Result(ctx.table, replace(self, intent=intent, plan=plan))


class RequestClosed(Event, kind="request-closed"):
    def apply_to(self, event: Requested) -> Event:
        return replace(event, is_closed=True)


def request(
    ctx: Attempt,
    order: RollOrder,
    plan: Roll,
    characters: Sequence[Character],
    hidden: Hidden | None,
) -> Result:
    """Ask some characters for a roll. `plan` is that roll, as its card shows it."""
    ctx.require_gm()
    for character in characters:
        if hidden and character.is_hidden:
            raise Refusal("request-would-reveal", name=character.name)
    if hidden is Hidden.DIFFICULTY and order.intent.grade:
        raise Refusal("grade-shows", name=order.intent.grade)
    if hidden is Hidden.DIFFICULTY and plan.difficulty is None:
        raise Refusal("no-difficulty-to-hide")
    event = Requested(
        intent=order.intent,
        plan=plan,
        comment=order.comment,
        asked=tuple(each.who for each in characters),
        is_impossible=order.intent.ignores_naturals,
    )
    return Result(ctx.table, event, _SECRECY[hidden])


def close(ctx: Attempt) -> Result:
    """Stop waiting for the answers that a request still lacks."""
    ctx.require_gm()
    if ctx.action.event_as(Requested).is_closed:
        raise Refusal("button-stale")
    return Result(ctx.table, RequestClosed(), amends=ctx.action)

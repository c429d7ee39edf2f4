"""An opposed roll: one side throws, and its card waits for the other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.core.context import Attempt, Result
from bot.core.corrections import Correction
from bot.core.events import Event
from bot.core.journal import Action, Story
from bot.core.orders import RollOrder
from bot.core.table import Character, Who
from bot.core.view import View
from bot.features.dice.requests.answers import answer
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.play import Rolled
from mechanics.opposed import Contest, Side, TieRule, lead
from mechanics.refusal import Refusal
from mechanics.rolls import Intent, Stake
from mechanics.sheet import without


class Countered(Rolled, kind="countered"):
    """One side's throw in one round."""

    level: int


Part = TypeVar("Part", Action, View)


@dataclass(frozen=True)
class Round(Generic[Part]):
    number: int
    throws: tuple[Part | None, Part | None]
    # Above 0 the challenger wins; None until both have thrown.
    lead: int | None


class Challenged(Countered, kind="challenged"):
    contest: Contest
    rival: Who
    # None if version 1 stored a line for it that is now in doubt.
    rival_intent: Intent | None
    ties: TieRule

    @property
    def subjects(self) -> tuple[Who, Who]:
        assert self.who is not None
        return self.who, self.rival

    def latest(self, *parts: Part) -> Round[Part]:
        """`parts` are the card's own roll and those that joined it."""
        own, theirs = ([p for p in parts if side_of(p)[0] == who.id] for who in self.subjects)
        number = max(len(own), len(theirs))
        first, second = (side[-1] if len(side) == number else None for side in (own, theirs))
        if first is None or second is None:
            return Round(number, (first, second), None)
        sides = side_of(first)[1], side_of(second)[1]
        return Round(number, (first, second), lead(self.contest, *sides, self.ties))

    def awaited_characters(self, story: Story) -> tuple[Who, ...]:
        latest = self.latest(story.root, *story.joined)
        if latest.lead == 0 and self.ties is not TieRule.GM_PICKS:
            return self.subjects
        return tuple(
            w for w, thrown in zip(self.subjects, latest.throws, strict=True) if not thrown
        )

    def unapplied_characters(self, story: Story) -> Sequence[Who]:
        is_tied = self.latest(story.root, *story.joined).lead == 0
        return self.subjects if is_tied and self.ties is TieRule.GM_PICKS else ()

    def requested_intent(self, who: Who) -> Intent | None:
        return self.rival_intent if who.id == self.rival.id else self.intent

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        result = super().rerun_with_correction(ctx, correction)
        if isinstance(result.event, Rolled) and result.event.roll.difficulty is not None:
            raise Refusal("opposed-difficulty")
        return result


class TieBroken(Event, kind="tie-broken"):
    rule: TieRule

    def apply_to(self, event: Challenged) -> Event:
        return replace(event, ties=self.rule)


def side_of(part: Action | View) -> tuple[int, Side]:
    """With the id of the character that threw it."""
    event = part.event
    assert isinstance(event, Countered)
    roll = event.roll
    return event.subjects[0].id, Side(roll.total, roll.natural, roll.attribute, event.level)


def challenge(
    ctx: Attempt,
    character: Character,
    order: RollOrder,
    rival: Character,
    theirs: Intent,
    contest: Contest,
) -> Result:
    """Make one side's roll, on a card that waits for the rival to roll `theirs`."""
    if rival.id == character.id:
        raise Refusal("against-oneself")
    if order.intent.difficulty is not None or theirs.difficulty is not None:
        raise Refusal("opposed-difficulty")
    # A mark is only a number to reach: the dice alone decide nothing.
    intent = replace(order.intent, ignores_naturals=contest is Contest.MARK)
    result = _throw(ctx, character, intent, order.stake, order.comment)
    ties = ctx.table.rules.ties
    return result.with_event_kind(
        Challenged, contest=contest, rival=rival.who, rival_intent=theirs, ties=ties
    )


def _throw(
    ctx: Attempt,
    character: Character,
    intent: Intent,
    stake: Stake | None = None,
    comment: str = "",
) -> Result:
    result = rolls.roll(ctx, character, intent, stake, comment=comment)
    return result.with_event_kind(Countered, level=getattr(character.sheet, "level", 1))


@answer.register
def answer_challenged(
    event: Challenged, ctx: Attempt, who: Character, intent: Intent, stake: Stake | None
) -> Result:
    # A new round closes both rolls of the tied one.
    tied = [each.id for each in event.latest(ctx.story.root, *ctx.story.joined).throws if each]
    closed = [id_ for id_, entry in ctx.table.last_rolls.items() if entry in tied and tied[1:]]
    table = replace(ctx.table, last_rolls=without(ctx.table.last_rolls, *closed))
    return _throw(ctx.with_table(table), who, intent, stake)


def break_tie(ctx: Attempt, rule: TieRule) -> Result:
    ctx.require_gm()
    event = ctx.action.event_as(Challenged)
    if (
        event.ties is not TieRule.GM_PICKS
        or event.latest(ctx.story.root, *ctx.story.joined).lead != 0
    ):
        raise Refusal("button-stale")
    return Result(ctx.table, TieBroken(rule=rule), amends=ctx.action)

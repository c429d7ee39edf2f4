"""An opposed roll: one side throws, and its card waits for the other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.core.context import Attempt, Result
from bot.core.corrections import Correction
from bot.core.events import Event
from bot.core.journal import Action, Story
from bot.core.orders import RollOrder
from bot.core.table import Character, Table, Who
from bot.core.view import View
from bot.features.dice.requests.answers import AsksForRolls
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.play import Rolled
from mechanics.opposed import Contest, Side, TieRule, winning_margin
from mechanics.refusal import Refusal
from mechanics.rolls import Intent, Stake


class Countered(Rolled, kind="countered"):
    """One side's throw in one round."""

    level: int


Part = TypeVar("Part", Action, View)


@dataclass(frozen=True)
class Round(Generic[Part]):
    """One round of an opposed roll. A tie may call for another."""

    number: int
    # The challenger's and the rival's, each None until it is made.
    throws: tuple[Part | None, Part | None]
    # Above 0 the challenger wins, and below 0 the rival. None until both have thrown.
    lead: int | None


class Challenged(Countered, AsksForRolls, kind="challenged"):
    """The first throw of an opposed roll, whose card holds the rest."""

    contest: Contest
    rival: Who
    # None if version 0.1.0 stored a line for it that is now in doubt.
    rival_intent: Intent | None
    ties: TieRule

    @property
    def subjects(self) -> tuple[Who, Who]:
        assert self.who is not None
        return self.who, self.rival

    def latest_round(self, *parts: Part) -> Round[Part]:
        """Return the latest round, given the card's own roll and those that joined it."""
        own = [part for part in parts if part.event.subjects[0].id != self.rival.id]
        theirs = [part for part in parts if part.event.subjects[0].id == self.rival.id]
        number = max(len(own), len(theirs))
        first = own[-1] if len(own) == number else None
        second = theirs[-1] if len(theirs) == number else None
        if first is None or second is None:
            return Round(number, (first, second), None)
        margin = winning_margin(self.contest, side_of(first), side_of(second), self.ties)
        return Round(number, (first, second), margin)

    def awaited_characters(self, story: Story) -> tuple[Who, ...]:
        latest = self.latest_round(story.root, *story.joined)
        if latest.lead == 0 and self.ties is not TieRule.GM_PICKS:
            return self.subjects
        sides = zip(self.subjects, latest.throws, strict=True)
        return tuple(who for who, throw in sides if throw is None)

    def unapplied_characters(self, story: Story) -> Sequence[Who]:
        """Return both sides while the GM has yet to break their tie."""
        is_tied = self.latest_round(story.root, *story.joined).lead == 0
        return self.subjects if is_tied and self.ties is TieRule.GM_PICKS else ()

    def is_left_to_gm(self, table: Table, story: Story) -> bool:
        return not story.awaited

    def roll_answer(
        self, ctx: Attempt, character: Character, intent: Intent, stake: Stake | None
    ) -> Result:
        first, second = self.latest_round(ctx.story.root, *ctx.story.joined).throws
        if first and second:
            # A new round closes both rolls of the tied one to luck.
            last_rolls = {
                character_id: entry_id
                for character_id, entry_id in ctx.table.last_rolls.items()
                if entry_id not in (first.id, second.id)
            }
            ctx = ctx.with_table(replace(ctx.table, last_rolls=last_rolls))
        return _throw(ctx, character, intent, stake)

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


def side_of(part: Action | View) -> Side:
    """Return what the rules compare of one throw."""
    event = part.event
    assert isinstance(event, Countered)
    return Side(event.roll.standing, event.roll.natural, event.roll.attribute, event.level)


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
    return result.with_event_kind(Countered, level=character.sheet.level)


def break_tie(ctx: Attempt, rule: TieRule) -> Result:
    """Settle a tie by the rule that the GM picks."""
    ctx.require_gm()
    if not ctx.action.event_as(Challenged).unapplied_characters(ctx.story):
        raise Refusal("button-stale")
    return Result(ctx.table, TieBroken(rule=rule), amends=ctx.action)

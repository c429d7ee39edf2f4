"""An opposed roll: one side throws, and its card waits for the other."""

from dataclasses import dataclass, replace

from bot.core import names
from bot.core.context import Attempt, Result
from bot.core.games import System, read_roll
from bot.core.journal import Action, Event, Story
from bot.core.secrets import appearing, in_public
from bot.core.table import Character, Who
from bot.features.requests.answers import answer
from bot.features.requests.play import leaves_mode_open, read_request
from bot.features.rolls import play as rolls
from bot.features.rolls.play import Rolled
from bot.text.options import check_public
from bot.text.rolls import Order
from mechanics.opposed import Contest, Side, TieRule, lead
from mechanics.refusal import Refusal
from mechanics.sheet import without


@dataclass(frozen=True, kw_only=True)
class Countered(Rolled, kind="countered"):
    """One side's throw in one round."""

    level: int

    @property
    def side(self) -> Side:
        return Side(self.roll.total, self.roll.natural, self.roll.attribute, self.level)


@dataclass(frozen=True)
class Round:
    number: int
    throws: tuple[Action | None, Action | None]
    # Above 0 the challenger wins; None until both have thrown.
    lead: int | None


@dataclass(frozen=True, kw_only=True)
class Challenged(Countered, kind="challenged"):
    contest: Contest
    rival: Who
    rival_line: str
    ties: TieRule
    offers_modes: bool = False

    @property
    def subjects(self) -> tuple[Who, Who]:
        assert self.who is not None
        return self.who, self.rival

    def latest(self, story: Story) -> Round:
        own, theirs = (
            [a for a in (story.root, *story.joined) if a.event.subjects[0].id == who.id]
            for who in self.subjects
        )
        number = max(len(own), len(theirs))
        first, second = (side[-1] if len(side) == number else None for side in (own, theirs))
        if first is None or second is None:
            return Round(number, (first, second), None)
        sides = throw_of(first).side, throw_of(second).side
        return Round(number, (first, second), lead(self.contest, *sides, self.ties))

    def waits_for(self, story: Story) -> tuple[Who, ...]:
        latest = self.latest(story)
        if latest.lead == 0 and self.ties is not TieRule.GM_PICKS:
            return self.subjects
        return tuple(
            w for w, thrown in zip(self.subjects, latest.throws, strict=True) if not thrown
        )


@dataclass(frozen=True, kw_only=True)
class TieBroken(Event, kind="tie-broken"):
    rule: TieRule

    def amend(self, event: Event) -> Event:
        assert isinstance(event, Challenged)
        return replace(event, ties=self.rule)


def throw_of(action: Action) -> Countered:
    assert isinstance(action.event, Countered)
    return action.event


def challenge(
    ctx: Attempt,
    text: str,
    against: str,
    their_text: str | None,
    contest: Contest,
    acting_as: str | None,
) -> Result:
    character, rival = names.own(ctx, acting_as), names.find(ctx, against)
    if rival.id == character.id:
        raise Refusal("against-oneself")
    text, their_text = ctx.expanded(text), their_text and ctx.expanded(their_text)
    order = read_roll(text, System(ctx.table.rules.kind), ctx.table.rules, character.sheet)
    read_request(ctx.table, order.restaked(), character.sheet)
    check_public(order.phrase)
    theirs = _their_order(ctx, order, their_text, rival)
    if order.roll.difficulty is not None or theirs.roll.difficulty is not None:
        raise Refusal("opposed-difficulty")
    if contest is Contest.MARK:
        # A mark is only a number to reach: the dice alone decide nothing.
        order = replace(order, roll=order.roll.without_naturals())
    result = _throw(ctx, character, order)
    event = Challenged(
        **vars(result.event),
        contest=contest,
        rival=in_public(rival),
        rival_line=theirs.phrase.line.typed,
        ties=ctx.table.rules.ties,
        offers_modes=leaves_mode_open(theirs),
    )
    return Result(appearing(result.table, rival), event)


def _their_order(ctx: Attempt, own: Order, text: str | None, rival: Character) -> Order:
    """Unless told otherwise, the rival rolls the same scores, without the challenger's bonus."""
    try:
        return read_request(ctx.table, text or own.scores_alone(), rival.sheet)
    except Refusal as refusal:
        # Corrected lines replace the first option, and this is not it.
        refusal.fixes = ()
        raise


def _throw(ctx: Attempt, character: Character, order: Order) -> Result:
    result = rolls.roll_order(ctx, character, order, System(ctx.table.rules.kind))
    level = getattr(character.sheet, "level", 1)
    return result.retold(Countered, level=level)


@answer.register
def _(event: Challenged, ctx: Attempt, character: Character, mode: str) -> Result:
    if character.id == event.rival.id:
        line = f"{mode} {event.rival_line}" if event.offers_modes else event.rival_line
    else:
        line = event.line
    order = read_request(ctx.table, line, character.sheet)
    # A new round closes both rolls of the tied one.
    tied = [throw.id for throw in event.latest(ctx.story).throws if throw]
    closed = [id_ for id_, entry in ctx.table.last_rolls.items() if entry in tied and len(tied) > 1]
    table = replace(ctx.table, last_rolls=without(ctx.table.last_rolls, *closed))
    return replace(_throw(ctx.at(table), character, order), joins=ctx.action)


def break_tie(ctx: Attempt, rule: TieRule) -> Result:
    ctx.require_gm()
    event = ctx.action.event_as(Challenged)
    if event.ties is not TieRule.GM_PICKS or event.latest(ctx.story).lead != 0:
        raise Refusal("button-stale")
    return Result(ctx.table, TieBroken(rule=rule), amends=ctx.action)

"""An opposed roll: one side throws, and its card waits for the other."""

from dataclasses import dataclass, replace

from bot.core import names
from bot.core.context import Deed, Turn
from bot.core.games import System, read_roll
from bot.core.journal import Action, Event, Thread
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

    def latest(self, thread: Thread) -> Round:
        own, theirs = (
            [a for a in (thread.root, *thread.joined) if a.event.subjects[0].id == who.id]
            for who in self.subjects
        )
        number = max(len(own), len(theirs))
        first, second = (side[-1] if len(side) == number else None for side in (own, theirs))
        if first is None or second is None:
            return Round(number, (first, second), None)
        sides = throw_of(first).side, throw_of(second).side
        return Round(number, (first, second), lead(self.contest, *sides, self.ties))

    def waits_for(self, thread: Thread) -> tuple[Who, ...]:
        latest = self.latest(thread)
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
    turn: Turn,
    text: str,
    against: str,
    their_text: str | None,
    contest: Contest,
    acting_as: str | None,
) -> Deed:
    character, rival = names.own(turn, acting_as), names.find(turn, against)
    if rival.id == character.id:
        raise Refusal("against-oneself")
    text, their_text = turn.expanded(text), their_text and turn.expanded(their_text)
    order = read_roll(text, System(turn.table.rules.kind), turn.table.rules, character.sheet)
    read_request(turn.table, order.restaked(), character.sheet)
    check_public(order.phrase)
    theirs = _their_order(turn, order, their_text, rival)
    if order.roll.difficulty is not None or theirs.roll.difficulty is not None:
        raise Refusal("opposed-difficulty")
    if contest is Contest.MARK:
        # A mark is only a number to reach: the dice alone decide nothing.
        order = replace(order, roll=order.roll.without_naturals())
    deed = _throw(turn, character, order)
    event = Challenged(
        **vars(deed.event),
        contest=contest,
        rival=in_public(rival),
        rival_line=theirs.phrase.line.typed,
        ties=turn.table.rules.ties,
        offers_modes=leaves_mode_open(theirs),
    )
    return Deed(appearing(deed.table, rival), event)


def _their_order(turn: Turn, own: Order, text: str | None, rival: Character) -> Order:
    """Unless told otherwise, the rival rolls the same scores, without the challenger's bonus."""
    try:
        return read_request(turn.table, text or own.scores_alone(), rival.sheet)
    except Refusal as refusal:
        # Corrected lines replace the first option, and this is not it.
        refusal.fixes = ()
        raise


def _throw(turn: Turn, character: Character, order: Order) -> Deed:
    deed = rolls.roll_order(turn, character, order, System(turn.table.rules.kind))
    level = getattr(character.sheet, "level", 1)
    return deed.retold(Countered, level=level)


@answer.register
def _(event: Challenged, turn: Turn, character: Character, mode: str) -> Deed:
    if character.id == event.rival.id:
        line = f"{mode} {event.rival_line}" if event.offers_modes else event.rival_line
    else:
        line = event.line
    order = read_request(turn.table, line, character.sheet)
    # A new round closes both rolls of the tied one.
    tied = [throw.id for throw in event.latest(turn.thread).throws if throw]
    closed = [
        id_ for id_, entry in turn.table.last_rolls.items() if entry in tied and len(tied) > 1
    ]
    table = replace(turn.table, last_rolls=without(turn.table.last_rolls, *closed))
    return replace(_throw(turn.at(table), character, order), joins=turn.action)


def break_tie(turn: Turn, rule: TieRule) -> Deed:
    turn.require_gm()
    event = turn.action.event_as(Challenged)
    if event.ties is not TieRule.GM_PICKS or event.latest(turn.thread).lead != 0:
        raise Refusal("button-stale")
    return Deed(turn.table, TieBroken(rule=rule), amends=turn.action)

"""Rolling, and putting luck, Afortunado or REC into a roll."""

from dataclasses import dataclass, replace
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.games import System, read_roll
from bot.core.journal import Action, Event, Secrecy
from bot.core.mentions import mention
from bot.core.secrets import Sight, appearing, in_public, sight, takes_more
from bot.core.table import Character, Member, Sheet, Table, Who
from bot.text.options import YES, check_public
from bot.text.rolls import Order, Roll
from bot.text.terms import Kind
from mechanics.dice.source import Dice
from mechanics.pools import Gauge, Reserve
from mechanics.refusal import Refusal
from mechanics.rolls import Boost, Stake, draw, pay
from mechanics.sums import Sum


@dataclass(frozen=True, kw_only=True)
class Rolled(Event, kind="rolled"):
    roll: Roll
    command: System
    # Without its luck or Afortunado, as «Repetir» rolls it.
    line: str
    comment: str = ""
    who: Who | None = None
    # The pool that went, or could go, into the roll.
    pool: Gauge | None = None
    is_repeat: bool = False
    # Whether it takes no more luck, whatever else happens.
    is_final: bool = False
    # What it was before it was last corrected.
    was: Roll | None = None

    def sequel(self, roll: Roll, dice: Dice) -> Sum | None:
        """The further dice that its roll calls for once it has become `roll`, such as damage."""
        return None

    def with_sequel(self, sequel: Sum) -> Self:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Boosted(Event, kind="boosted"):
    who: Who
    boost: Boost
    pool: Gauge
    sequel: Sum | None = None

    @property
    def is_additive(self) -> bool:
        return self.sequel is None

    def amend(self, event: Event) -> Event:
        assert isinstance(event, Rolled)
        event = replace(event, roll=event.roll.boosted(self.boost), pool=self.pool)
        return event.with_sequel(self.sequel) if self.sequel else event


@dataclass(frozen=True, kw_only=True)
class Stood(Event, kind="stood"):
    """A player will add no more to a roll, and so may be told how it went."""

    who: Who

    def amend(self, event: Event) -> Event:
        assert isinstance(event, Rolled)
        return replace(event, is_final=True)


def roll_alone(text: str, command: System, secret: bool, dice: Dice) -> Rolled:
    """A roll with no table: scores count 0, and luck is rolled but not tracked."""
    order = read_roll(text, command, None, None)
    if not secret:
        check_public(order.phrase, "secreta", YES)
    return throw(order, command, None, dice)[0]


def roll(ctx: Attempt, text: str, command: System, secret: bool, acting_as: str | None) -> Result:
    character = roller(ctx, acting_as)
    sheet = character.sheet if character else None
    order = read_roll(ctx.expanded(text), command, ctx.table.rules, sheet)
    if not secret:
        check_public(order.phrase, "secreta", YES)
    if acting_as is None and order.phrase.of(Kind.WORD):
        _check_roller(ctx, character, order)
    return roll_order(ctx, character, order, command, secret)


def _check_roller(ctx: Attempt, character: Character | None, order: Order) -> None:
    """A comment that is only the name of another of the actor's characters may mean «como»."""
    line = order.phrase.line
    others = [each for each in names.known(ctx) if ctx.controls(each) and each is not character]
    named = mention(line, others)
    spans = [(run[0].start, run[-1].end) for run in order.phrase.runs()]
    if named and (named.start, named.end) in spans and len(named.names) == 1:
        raise named.question(line, "como")


def roller(ctx: Context, acting_as: str | None) -> Character | None:
    return ctx.table.active(ctx.actor) if acting_as is None else names.own(ctx, acting_as)


def repeat(ctx: Attempt) -> Result:
    """The same line for whoever presses: as the same character, if they rolled it themselves."""
    action = ctx.action
    rolled = action.event_as(Rolled)
    if sight(ctx.table, action, ctx.actor) is not Sight.FULL:
        raise Refusal("secret")
    is_same = rolled.who and action.entry.actor == ctx.actor.id
    character = ctx.controlled(rolled.who) if rolled.who and is_same else roller(ctx, None)
    result = roll_as(
        ctx, character, rolled.line, rolled.command, action.secrecy is not Secrecy.OPEN
    )
    assert isinstance(result.event, Rolled)
    return replace(result, event=replace(result.event, is_repeat=True))


def roll_as(
    ctx: Attempt, character: Character | None, text: str, command: System, secret: bool
) -> Result:
    order = read_roll(text, command, ctx.table.rules, character.sheet if character else None)
    return roll_order(ctx, character, order, command, secret)


def roll_order(
    ctx: Attempt, character: Character | None, order: Order, command: System, secret: bool = False
) -> Result:
    secrecy = (Secrecy.GM_ONLY if ctx.is_gm else Secrecy.PRIVATE) if secret else Secrecy.OPEN
    if character is None or order.roll.game not in (None, character.sheet.kind):
        return Result(ctx.table, throw(order, command, None, ctx.dice)[0], secrecy)
    rolled, sheet = throw(order, command, character.sheet, ctx.dice)
    assert sheet is not None
    table = ctx.table.with_sheet(character, sheet)
    who = character.who if secret else in_public(character)
    table = table if secret else appearing(table, character)
    # To close a player's open roll would give the GM's secret one away.
    if secrecy is not Secrecy.GM_ONLY or character.owner in (None, ctx.actor.id):
        table = replace(table, last_rolls={**table.last_rolls, character.id: ctx.id})
    return Result(table, replace(rolled, who=who), secrecy)


def throw(
    order: Order, command: System, sheet: Sheet | None, dice: Dice
) -> tuple[Rolled, Sheet | None]:
    """The roll, and the sheet once its stake is paid. No die is drawn until it is."""
    stake = order.stake
    paid = _pay_ahead(order, stake, sheet) if stake else sheet
    thrown = order.roll.thrown(dice)
    if stake:
        thrown = thrown.boosted(draw(stake, dice))
    pool = paid.gauge(stake.reserve) if paid and stake else None
    if paid and not stake and Stake(Reserve.LUCK, 1) in affordable(thrown, paid):
        pool = paid.gauge(Reserve.LUCK)
    line, comment = order.restaked(), order.phrase.comment
    return Rolled(roll=thrown, command=command, line=line, comment=comment, pool=pool), paid


def _pay_ahead(order: Order, stake: Stake, sheet: Sheet | None) -> Sheet | None:
    try:
        order.roll.admit(stake)
        return pay(order.roll, stake, sheet) if sheet else None
    except Refusal as refusal:
        left = refusal.facts.get("count") if stake.reserve is Reserve.LUCK else None
        refusal.fixes = (*([order.restaked(f"sue:{left}")] if left else []), order.restaked())
        raise


def affordable(thrown: Roll, sheet: Sheet) -> list[Stake]:
    return [
        stake
        for stake in thrown.stakes()
        if stake.reserve in sheet.pools and stake.points <= sheet.left(stake.reserve)
    ]


def as_seen(thrown: Roll, seen: Sight) -> Roll:
    """A roll without what a viewer may not know, so that nothing drawn from it can tell."""
    if seen is Sight.FULL:
        return thrown
    return thrown.untested() if seen > Sight.NOTICE else thrown.untested().unthrown()


def offers(table: Table, action: Action, viewer: Member | None) -> list[Stake]:
    """What its character could put into a roll right now."""
    rolled = action.event
    if not (isinstance(rolled, Rolled) and rolled.who and takes_more(table, action)):
        return []
    character = table.characters.get(rolled.who.id)
    seen = as_seen(rolled.roll, sight(table, action, viewer))
    return affordable(seen, character.sheet) if character else []


def open_roll(ctx: Attempt, revision: int | None) -> tuple[Rolled, Character]:
    """The roll that the actor wants to add to, if they may."""
    rolled = ctx.action.event_as(Rolled)
    if rolled.who is None or sight(ctx.table, ctx.action, ctx.actor) is Sight.NOTHING:
        raise Refusal("no-open-roll")
    character = ctx.controlled(rolled.who)
    if not takes_more(ctx.table, ctx.action if revision is None else ctx.action_at(revision)):
        raise Refusal("roll-settled" if rolled.is_final else "roll-closed", name=character.name)
    return rolled, character


def boost(ctx: Attempt, stake: Stake, revision: int | None = None) -> Result:
    rolled, character = open_roll(ctx, revision)
    seen = as_seen(rolled.roll, sight(ctx.table, ctx.action, ctx.actor))
    sheet = pay(seen, stake, character.sheet)
    bought = draw(stake, ctx.dice)
    sequel = rolled.sequel(rolled.roll.boosted(bought), ctx.dice)
    event = Boosted(who=character.who, boost=bought, pool=sheet.gauge(stake.reserve), sequel=sequel)
    return Result(ctx.table.with_sheet(character, sheet), event, amends=ctx.action)


def stand(ctx: Attempt) -> Result:
    return Result(ctx.table, Stood(who=open_roll(ctx, None)[1].who), amends=ctx.action)

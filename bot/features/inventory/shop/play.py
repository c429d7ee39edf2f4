"""Buy and sell things: at a price in some stack or, in a game that has them, by a roll."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.core.context import Attempt, Result
from bot.core.equipping import take
from bot.core.library import Definition, Price
from bot.core.orders import RollOrder
from bot.core.secrets import can_see_sheet, is_public
from bot.core.table import Character
from bot.features.characters.sheets.play import Edited, rewrite
from bot.features.dice.rolls.play import roll
from bot.features.resources.effects import gifts, stacks
from mechanics.refusal import Refusal
from mechanics.resale import Resale
from mechanics.things import Thing


@dataclass(frozen=True, slots=True)
class Ware:
    """So many of a thing. The entry's price is for one lot, which is as many as its thing has."""

    entry: Definition
    thing: Thing
    count: int
    # What its seller calls it, if not as the entry does.
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Trade:
    """Wares to be bought or sold: all of them, or none."""

    trader: Character
    wares: Sequence[Ware]
    note: str = ""
    # Whose money it is, if not the trader's.
    purse: Character | None = None


@dataclass(frozen=True, slots=True)
class RolledPurchase:
    """A purchase that a roll decides."""

    buyer: Character
    order: RollOrder


@dataclass(frozen=True, slots=True)
class Deal:
    thing: str
    count: int
    cost: Price


class Traded(Edited):
    """Wares changed hands for money. The first one's deal is in the event's own fields."""

    is_own_move = True

    thing: str
    count: int
    cost: Price
    more: tuple[Deal, ...] = ()
    # Whether the money was the party's.
    is_through_purse: bool = False

    @property
    def deals(self) -> tuple[Deal, ...]:
        return Deal(self.thing, self.count, self.cost), *self.more


class Bought(Traded, kind="bought"):
    pass


class Sold(Traded, kind="sold"):
    pass


def totals(deals: Iterable[Deal]) -> list[Price]:
    """Return what some deals come to, in each kind of money."""
    points: Counter[str | None] = Counter()
    for deal in deals:
        points[deal.cost.money] += deal.cost.points
    return [Price(total, money) for money, total in points.items()]


def buy(ctx: Attempt, purchase: Trade | RolledPurchase) -> Result:
    """Pay for wares, or roll for one. The roll of a buyer whose sheet is secret is secret too."""
    if isinstance(purchase, Trade):
        return _pay(ctx, purchase)
    order = purchase.order
    result = roll(ctx, purchase.buyer, order.intent, order.stake, comment=order.comment)
    if can_see_sheet(ctx.table, None, purchase.buyer):
        return result
    return replace(result, secrecy=ctx.roll_secrecy(True))


def _pay(ctx: Attempt, trade: Trade) -> Result:
    deals = [_deal_for(ware, Resale.FULL) for ware in trade.wares]
    payer = trade.purse or trade.trader
    for cost in totals(deals):
        money = cost.money or ""
        held = stacks.find(ctx.game, payer.sheet, money)
        left = held.thing.count if held else 0
        if left < cost.points:
            raise Refusal(
                "cannot-afford", name=payer.name, price=cost.points, money=money, left=left
            )
        if cost.points:
            payer, _ = stacks.spend(ctx.game, payer, money, cost.points)

    buyer = trade.trader if trade.purse else payer
    for ware in trade.wares:
        sheet = take(ctx.game, buyer.sheet, ware.thing, ware.count)
        if sheet == buyer.sheet:
            raise Refusal("already-owned", name=buyer.name, thing=ware.entry.name)
        buyer = replace(buyer, sheet=sheet)
    return _result(ctx.with_table(ctx.table.with_characters(payer)), trade, buyer, deals, Bought)


def sell(ctx: Attempt, trade: Trade) -> Result:
    """Take wares off a sheet, and pay the table's part of their price."""
    deals = [_deal_for(ware, ctx.table.rules.resale) for ware in trade.wares]
    seller = trade.trader
    for deal in deals:
        held = stacks.find(ctx.game, seller.sheet, deal.thing)
        if held is None:
            raise stacks.shortage_refusal(seller, deal.thing, 0)
        seller = gifts.part_with(ctx, seller, held, deal.count)
        if not deal.cost.points:
            raise Refusal("sale-worthless", name=deal.thing)

    paid = trade.purse or seller
    for income in totals(deals):
        sheet = stacks.add_things(ctx.game, paid.sheet, income.money or "", income.points, None)
        paid = replace(paid, sheet=sheet)
    ctx = ctx.with_table(ctx.table.with_characters(paid))
    return _result(ctx, trade, seller if trade.purse else paid, deals, Sold)


def _deal_for(ware: Ware, part: Resale) -> Deal:
    price = ware.entry.price
    assert price is not None
    points = part.paid_for(price.points, ware.thing.count or 1, ware.count)
    return Deal(ware.name or ware.entry.name, ware.count, Price(points, price.money))


def _result(
    ctx: Attempt, trade: Trade, after: Character, deals: Sequence[Deal], kind: type[Traded]
) -> Result:
    first, *more = deals
    result = rewrite(ctx, trade.trader, after, trade.note)
    if trade.purse and not is_public(result.secrecy):
        raise Refusal("purse-not-secret")
    return result.with_event_kind(
        kind,
        thing=first.thing,
        count=first.count,
        cost=first.cost,
        more=tuple(more),
        is_through_purse=bool(trade.purse),
    )

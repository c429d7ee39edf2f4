"""Buying: at a price in some stack or, in a game that has them, by a roll."""

from dataclasses import dataclass, replace

from bot.core.context import Attempt, Result
from bot.core.equipping import take
from bot.core.library import Definition, Price
from bot.core.orders import RollOrder
from bot.core.secrets import can_see_sheet
from bot.core.table import Character
from bot.features.characters.sheets.play import Edited, rewrite
from bot.features.dice.rolls.play import roll
from bot.features.resources.effects import stacks
from mechanics.refusal import Refusal
from mechanics.things import Thing


@dataclass(frozen=True, slots=True)
class Purchase:
    """Some lots of a ware. The entry's price is for one lot, which is as many as its thing has."""

    buyer: Character
    entry: Definition
    thing: Thing
    lots: int
    note: str = ""


@dataclass(frozen=True, slots=True)
class RolledPurchase:
    buyer: Character
    order: RollOrder


class Bought(Edited, kind="bought"):
    is_own_move = True

    thing: str
    count: int
    cost: Price


def buy(ctx: Attempt, purchase: Purchase | RolledPurchase) -> Result:
    if isinstance(purchase, Purchase):
        return _pay(ctx, purchase)
    order, buyer = purchase.order, purchase.buyer
    result = roll(ctx, buyer, order.intent, order.stake, comment=order.comment)
    is_public = can_see_sheet(ctx.table, None, buyer)
    return result if is_public else replace(result, secrecy=ctx.roll_secrecy(True))


def _pay(ctx: Attempt, purchase: Purchase) -> Result:
    game, buyer, entry = ctx.game, purchase.buyer, purchase.entry
    assert entry.price is not None
    cost = replace(entry.price, points=entry.price.points * purchase.lots)
    money, count = cost.money or "", purchase.lots * (purchase.thing.count or 1)
    purse = stacks.find(game, buyer.sheet, money)
    if (left := purse.thing.count if purse else 0) < cost.points:
        raise Refusal("cannot-afford", name=buyer.name, price=cost.points, money=money, left=left)
    poorer = stacks.spend(game, buyer, money, cost.points)[0] if cost.points else buyer
    after = replace(poorer, sheet=take(game, poorer.sheet, purchase.thing, count))
    if after == poorer:
        raise Refusal("already-owned", name=buyer.name, thing=entry.name)
    result = rewrite(ctx, buyer, after, purchase.note)
    return result.with_event_kind(Bought, thing=entry.name, count=count, cost=cost)

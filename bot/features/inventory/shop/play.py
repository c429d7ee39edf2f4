"""Buy a thing: at a price in some stack or, in a game that has them, by a roll."""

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
    """A purchase that a roll decides."""

    buyer: Character
    order: RollOrder


class Bought(Edited, kind="bought"):
    """A ware was paid for, and put on its buyer's sheet."""

    is_own_move = True

    thing: str
    count: int
    cost: Price


def buy(ctx: Attempt, purchase: Purchase | RolledPurchase) -> Result:
    """Pay for a ware, or roll for it. The roll of a buyer whose sheet is secret is secret too."""
    if isinstance(purchase, Purchase):
        return _pay(ctx, purchase)
    order = purchase.order
    result = roll(ctx, purchase.buyer, order.intent, order.stake, comment=order.comment)
    if can_see_sheet(ctx.table, None, purchase.buyer):
        return result
    return replace(result, secrecy=ctx.roll_secrecy(True))


def _pay(ctx: Attempt, purchase: Purchase) -> Result:
    buyer, entry = purchase.buyer, purchase.entry
    assert entry.price is not None
    money = entry.price.money or ""
    cost = Price(entry.price.points * purchase.lots, money)

    purse = stacks.find(ctx.game, buyer.sheet, money)
    left = purse.thing.count if purse else 0
    if left < cost.points:
        raise Refusal("cannot-afford", name=buyer.name, price=cost.points, money=money, left=left)
    poorer = stacks.spend(ctx.game, buyer, money, cost.points)[0] if cost.points else buyer

    count = purchase.lots * (purchase.thing.count or 1)
    after = replace(poorer, sheet=take(ctx.game, poorer.sheet, purchase.thing, count))
    if after == poorer:
        raise Refusal("already-owned", name=buyer.name, thing=entry.name)
    result = rewrite(ctx, buyer, after, purchase.note)
    return result.with_event_kind(Bought, thing=entry.name, count=count, cost=cost)

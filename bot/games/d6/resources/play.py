"""Buying with REC, and the two clocks of Sistema D6: the day and the pay."""

from dataclasses import dataclass

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.games import System
from bot.core.journal import Event
from bot.core.table import Character
from bot.features.rolls.play import roll_order
from bot.features.sessions.play import refill
from bot.games.d6.lines.purchases import read_purchase
from bot.text.rolls import Order
from mechanics.d6.rules import D6Rules
from mechanics.d6.sheet import D6Sheet
from mechanics.pools import Reserve


@dataclass(frozen=True, kw_only=True)
class TimePassed(Event, kind="time-passed"):
    restored: Reserve


def plan_purchase(ctx: Context, text: str, acting_as: str | None) -> tuple[Character, Order]:
    rules = ctx.rules_of(D6Rules)
    buyer = names.own(ctx, acting_as)
    return buyer, read_purchase(text, D6Sheet.of(buyer.sheet), rules)


def buy(ctx: Attempt, text: str, acting_as: str | None) -> Result:
    buyer, order = plan_purchase(ctx, text, acting_as)
    return roll_order(ctx, buyer, order, System.D6, secret=buyer.owner is None)


def pass_time(ctx: Attempt, restored: Reserve) -> Result:
    ctx.rules_of(D6Rules)
    ctx.require_gm()
    return Result(refill(ctx.table, restored), TimePassed(restored=restored))

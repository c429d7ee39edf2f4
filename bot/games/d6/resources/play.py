"""Buying with REC, and the two clocks of Sistema D6: the day and the pay."""

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.events import Event
from bot.core.secrets import reads_sheet
from bot.core.table import Character
from bot.features.rolls.play import roll_order
from bot.features.sessions.play import refill
from bot.games.d6.lines.purchases import read_purchase
from bot.text.rolls import Order
from mechanics.d6.rules import D6Rules
from mechanics.pools import Reserve


class TimePassed(Event, kind="time-passed"):
    restored: Reserve


def plan_purchase(ctx: Context, text: str, acting_as: str | None) -> tuple[Character, Order]:
    ctx.rules_of(D6Rules)
    buyer = names.own(ctx, acting_as)
    return buyer, read_purchase(text, ctx.game, buyer.sheet)


def buy(ctx: Attempt, text: str, acting_as: str | None) -> Result:
    buyer, order = plan_purchase(ctx, text, acting_as)
    return roll_order(ctx, buyer, order, secret=not reads_sheet(ctx.table, None, buyer))


def pass_time(ctx: Attempt, restored: Reserve) -> Result:
    ctx.rules_of(D6Rules)
    ctx.require_gm()
    return Result(refill(ctx.table, restored), TimePassed(restored=restored))

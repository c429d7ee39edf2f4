"""The two clocks of Sistema D6: the day and the pay."""

from bot.core.context import Attempt, Result
from bot.core.events import Event
from bot.features.story.sessions.play import refill
from mechanics.d6.rules import D6Rules
from mechanics.pools import Reserve


class TimePassed(Event, kind="time-passed"):
    restored: Reserve


def pass_time(ctx: Attempt, restored: Reserve) -> Result:
    ctx.rules_of(D6Rules)
    ctx.require_gm()
    return Result(refill(ctx.table, restored), TimePassed(restored=restored))

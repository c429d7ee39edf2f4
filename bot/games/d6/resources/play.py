"""The two clocks of Sistema D6: the day and the pay."""

from bot.core.context import Attempt, Result
from bot.core.events import Event
from bot.features.story.sessions.play import restore_pools
from mechanics.d6.rules import D6Rules
from mechanics.pools import FORTUNE, FUNDS, Period


class TimePassed(Event, kind="time-passed"):
    restored: str


def pass_time(ctx: Attempt, period: Period) -> Result:
    """Begin a new day or a new pay period, which refills a pool for everyone."""
    ctx.rules_of(D6Rules)
    ctx.require_gm()
    return Result(
        restore_pools(ctx.table, period),
        TimePassed(restored=FORTUNE if period is Period.DAY else FUNDS),
    )

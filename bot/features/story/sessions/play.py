"""Game sessions: the clock that restores Suerte."""

from dataclasses import replace

from bot.core.context import Attempt, Result
from bot.core.events import Event
from bot.features.resources.effects.uses import restore_everyone
from bot.features.story.sessions.tally import Tally
from mechanics.pools import Period


class SessionStarted(Event, kind="session-started"):
    number: int


class SessionClosed(Event, kind="session-closed"):
    number: int
    tallies: tuple[Tally, ...]


def close(ctx: Attempt, number: int, tallies: tuple[Tally, ...]) -> Result:
    """Close the rolls that are open to luck. Play may go on, and counts to the same session."""
    ctx.require_gm()
    table = replace(ctx.table, closed_through=ctx.table.sequence)
    return Result(table, SessionClosed(number=number, tallies=tallies))


def start(ctx: Attempt) -> Result:
    """Begin the next game session, which refills the pools that last for one."""
    ctx.require_gm()
    table = restore_everyone(ctx.table, Period.SESSION)
    table = replace(table, session=table.session + 1, closed_through=table.sequence)
    return Result(table, SessionStarted(number=table.session))

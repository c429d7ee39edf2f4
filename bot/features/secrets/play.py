"""Letting the table see what was secret."""

from dataclasses import dataclass

from bot.core.context import Attempt, Result
from bot.core.journal import Event, Secrecy
from bot.core.secrets import Sight, appearing, sight
from mechanics.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Revealed(Event, kind="revealed"):
    discloses = Secrecy.OPEN


def reveal(ctx: Attempt) -> Result:
    """Whoever sees all of a secret may tell it."""
    action = ctx.action.parent or ctx.action
    subjects = action.event_as(Event).subjects
    if action.secrecy is Secrecy.OPEN:
        raise Refusal("already-revealed")
    if sight(ctx.table, action, ctx.actor) is not Sight.FULL:
        raise Refusal("not-your-secret", game=ctx.table.rules.kind)
    named = ctx.table.still_here(subjects)
    return Result(appearing(ctx.table, *named), Revealed(), amends=action)

"""Letting the table see what was secret."""

from bot.core.context import Attempt, Result
from bot.core.events import Event, Secrecy
from bot.core.secrets import Sight, sight
from mechanics.refusal import Refusal


class Revealed(Event, kind="revealed"):
    new_secrecy = Secrecy.OPEN


def reveal(ctx: Attempt) -> Result:
    """Whoever sees all of a secret may tell it."""
    action = ctx.action.parent or ctx.action
    action.event_as(Event)
    if action.secrecy is Secrecy.OPEN:
        raise Refusal("already-revealed")
    if sight(ctx.table, action, ctx.actor) is not Sight.FULL:
        raise Refusal("not-your-secret", game=ctx.table.rules.kind)
    return Result(ctx.table, Revealed(), amends=action)

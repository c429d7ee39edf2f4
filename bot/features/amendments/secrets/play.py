"""Revealing a secret action to the whole table."""

from bot.core.context import Attempt, Result
from bot.core.events import Event, Secrecy
from bot.core.secrets import Sight, is_public, sight
from mechanics.refusal import Refusal


class Revealed(Event, kind="revealed"):
    new_secrecy = Secrecy.OPEN


def reveal(ctx: Attempt) -> Result:
    """Make a card public. Whoever sees all of a secret may tell it."""
    action = ctx.story.root
    action.event_as(Event)
    if is_public(action.secrecy):
        raise Refusal("already-revealed")
    if sight(ctx.table, action, ctx.actor) is not Sight.FULL:
        raise Refusal("not-your-secret", game=ctx.table.rules.kind)
    return Result(ctx.table, Revealed(), amends=action)

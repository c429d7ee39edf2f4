"""Rolling for a character that a card is waiting for, whatever kind of card it is."""

from collections.abc import Sequence
from functools import singledispatch

from bot.core.context import Attempt, Context, Result, UseCase
from bot.core.journal import Event
from bot.core.table import Character, Who
from bot.features.history import play as pending
from mechanics.refusal import Refusal


@singledispatch
def answer(event: Event, ctx: Attempt, character: Character, mode: str) -> Result:
    """The deed that joins the card of `event`. `mode` is a D6 mode, or nothing."""
    raise Refusal("button-gone")


def by(who: Who, mode: str) -> UseCase:
    def use_case(ctx: Attempt) -> Result:
        event, character = ctx.action.event_as(Event), ctx.controlled(who)
        if who.id not in [each.id for each in ctx.story.awaited]:
            raise Refusal("already-answered", name=who.name)
        return answer(event, ctx, character, mode)

    return use_case


def due(ctx: Context, picked: Sequence[str] = ()) -> list[Who]:
    """Those that the actor may roll for now or, among them, the `picked` ids."""
    ctx.action.event_as(Event)
    return [w for w in pending.awaited(ctx, ctx.story) if not picked or str(w.id) in picked]


def given(ctx: Context) -> int:
    """The entry of the actor's latest answer to a card; for the GM with none, the card's own."""
    for action in reversed(ctx.story.joined):
        if any(who.owner == ctx.actor.id for who in action.event.subjects):
            return action.id
    if ctx.is_gm:
        return ctx.action.id
    raise Refusal("not-asked")

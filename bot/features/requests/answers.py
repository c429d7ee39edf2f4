"""Rolling for a character that a card is waiting for, whatever kind of card it is."""

from collections.abc import Sequence
from dataclasses import replace
from functools import singledispatch

from bot.core.context import Attempt, Context, Result, UseCase
from bot.core.events import Event
from bot.core.journal import Story
from bot.core.table import Character, Who
from mechanics.refusal import Refusal


@singledispatch
def answer(event: Event, ctx: Attempt, character: Character, mode: str) -> Result:
    """The roll that is to join the card of `event`, in one of the game's modes or in none."""
    raise Refusal("button-gone")


def by(who: Who, mode: str) -> UseCase:
    def use_case(ctx: Attempt) -> Result:
        event, character = ctx.action.event_as(Event), ctx.controlled(who)
        if who.id not in [each.id for each in ctx.story.awaited]:
            raise Refusal("already-answered", name=who.name)
        return replace(answer(event, ctx, character, mode), joins=ctx.action)

    return use_case


def due(ctx: Context, picked: Sequence[str] = ()) -> list[Who]:
    """Those that the actor may roll for now or, among them, the `picked` ids."""
    ctx.action.event_as(Event)
    return [w for w in awaited(ctx, ctx.story) if not picked or str(w.id) in picked]


def given(ctx: Context) -> int:
    """The entry of the actor's latest roll on a card. The GM gets the card's own."""
    if ctx.is_gm:
        return ctx.story.root.id
    for action in reversed([ctx.story.root, *ctx.story.joined]):
        if (who := action.event.roller) and who.owner == ctx.actor.id:
            return action.id
    raise Refusal("not-asked")


def awaited(ctx: Context, story: Story) -> list[Who]:
    """Those that a card waits for, that the actor runs and that are still in play."""
    return [who for who in ctx.table.in_play(story.awaited) if ctx.controls(who)]

"""Rolling for a character that a card is waiting for, whatever kind of card it is."""

from collections.abc import Sequence
from dataclasses import replace
from functools import singledispatch

from bot.core.context import Attempt, Context, Result, UseCase
from bot.core.dice import Tray
from bot.core.events import Event, Secrecy
from bot.core.journal import Story
from bot.core.table import Character, Who
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.play import Rolled
from mechanics.dice.source import FairDice
from mechanics.refusal import Refusal
from mechanics.rolls import Intent, Stake


@singledispatch
def answer(
    event: Event, ctx: Attempt, who: Character, intent: Intent, stake: Stake | None
) -> Result:
    """The roll that is to join the card of `event`."""
    return rolls.roll(ctx, who, intent, stake)


def by(who: Who, mode: str, stake: Stake | None = None, bonus: int = 0) -> UseCase:
    def use_case(ctx: Attempt) -> Result:
        event, character = ctx.action.event_as(Event), ctx.controlled_character(who)
        if who.id not in [each.id for each in ctx.story.awaited]:
            raise Refusal("already-answered", name=who.name)
        if (asked := event.requested_intent(who)) is None:
            raise Refusal("button-gone")
        # The card gives its answers their difficulty.
        intent = replace(
            asked, mode=asked.mode or mode, bonus=asked.bonus or bonus, difficulty=None
        )
        return replace(answer(event, ctx, character, intent, stake), joins=ctx.action)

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
    asked = [who for who in awaited(ctx, ctx.story) if ctx.story.root.event.requested_intent(who)]
    if asked:
        raise Refusal("still-awaited", names=[who.name for who in asked])
    raise Refusal("not-asked")


def awaited(ctx: Context, story: Story) -> list[Who]:
    """Those that a card waits for, that the actor runs and that are still in play."""
    return [who for who in ctx.table.still_in_play(story.awaited) if ctx.controls(who)]


def is_answered_by(story: Story, rolled: Rolled) -> bool:
    """The same dice and scores. What else was typed must be what the table was told."""
    who, typed = rolled.who, rolled.intent
    is_awaited = who is not None and who.id in [each.id for each in story.awaited]
    asked = story.root.event.requested_intent(who) if who and is_awaited else None
    if not (asked and typed):
        return False
    told = asked.difficulty if story.root.secrecy is Secrecy.OPEN else None
    filled = replace(
        typed,
        scores=asked.scores if sorted(typed.scores) == sorted(asked.scores) else typed.scores,
        mode=typed.mode or asked.mode if asked.mode else asked.mode,
        bonus=(typed.bonus or asked.bonus) if asked.bonus else 0,
        difficulty=asked.difficulty,
        ignores_naturals=asked.ignores_naturals,
    )
    return filled == asked and typed.difficulty in (None, told)


def as_typed(ctx: Attempt, tried: Result) -> UseCase | None:
    """The answer to the card at hand that a line is, if any. `tried` had dice that do not count."""
    rolled = tried.event
    if tried.then or not (ctx.about and type(rolled) is Rolled and rolled.who and rolled.intent):
        return None
    # The card follows its answer, and must not leave a private thread, or its scene.
    is_here = ctx.story.location is not None and ctx.story.location.channel == ctx.place
    is_due = is_here and tried.secrecy is Secrecy.OPEN and not ctx.action.is_undone
    answering = by(rolled.who, rolled.intent.mode, rolled.stake, rolled.intent.bonus)
    if not (is_due and is_answered_by(ctx.story, rolled)):
        return None
    return lambda step: answering(replace(step, about=ctx.about))


def or_else(use_case: UseCase, ctx: Attempt) -> Result:
    """The card may have stopped waiting since it was found."""
    return (as_typed(ctx, use_case(replace(ctx, tray=Tray(FairDice())))) or use_case)(ctx)

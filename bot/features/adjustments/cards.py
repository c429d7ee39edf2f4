"""Pools and conditions that were moved by hand."""

from bot.core.view import View
from bot.features.adjustments.play import Adjusted, ConditionSet, Movement
from bot.features.rolls.cards import quoted
from bot.text.adjustments import ConditionChange, Shift
from bot.ui import throws
from bot.ui.actions import draw_event
from bot.ui.card import Card
from bot.ui.markup import Markup, join, signed
from bot.ui.people import name_rows
from bot.ui.pools import state
from bot.ui.words import say
from mechanics.pools import Rough


@draw_event.register
def _(event: Adjusted, view: View) -> Card:
    reason = quoted(event.shifts[0].reason) if event.shifts else None
    rolls = [each.amount for each in event.shifts if each.amount and any(each.amount.drawn())]
    title = join(say("adjusted-corrected" if view.was else "adjusted"), reason)
    rows = [_movement_line(each, view.rules.kind) for each in event.movements]
    return Card([title, join(*map(throws.workings, rolls)), *rows])


def _movement_line(movement: Movement, game: str) -> Markup:
    after = movement.after
    points = None if isinstance(after, Rough) else signed(after.left - movement.before)
    return join(join(movement.who.name, points, by=" "), state(after, game))


@draw_event.register
def _(event: ConditionSet, view: View) -> Card:
    message = "marked-gained" if event.is_gained else "marked-lost"
    title = join(say(message, condition=event.condition), quoted(event.reason))
    return Card([title, *name_rows(event.marked)])


def preview(order: list[Shift] | ConditionChange) -> Markup:
    if isinstance(order, ConditionChange):
        message = "marked-gained" if order.is_gained else "marked-lost"
        return say(message, condition=order.condition)
    shifts = [
        say(
            "preview-set" if each.is_target else "preview-shift",
            reserve=each.reserve,
            amount=each.amount.notation if each.amount else say("preview-maximum"),
        )
        for each in order
    ]
    return join(*shifts, quoted(order[0].reason))

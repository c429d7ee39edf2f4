"""Pools and conditions that were moved by hand."""

from bot.core.secrets import Sight
from bot.features.adjustments.play import Adjusted, ConditionSet, Movement
from bot.features.rolls.cards import quoted
from bot.text.adjustments import ConditionChange, Shift
from bot.ui import throws
from bot.ui.actions import View, draw_event
from bot.ui.card import Card
from bot.ui.markup import Markup, join, signed
from bot.ui.people import name_rows
from bot.ui.pools import consequence, health_word, reading
from bot.ui.words import say
from mechanics.pools import Reserve


@draw_event.register
def _(event: Adjusted, view: View) -> Card:
    is_full = view.sight is Sight.FULL
    title = join(
        say("adjusted-corrected" if event.is_corrected else "adjusted"),
        quoted(event.reason) if is_full else None,
    )
    rolls = [roll for roll in (event.roll, *event.other_rolls) if roll and any(roll.drawn())]
    dice = join(*map(throws.workings, rolls)) if is_full else None
    rows = [movement_line(each, view) for each in event.movements if view.knows_of(each.who)]
    return Card([title, dice, *rows])


def movement_line(movement: Movement, view: View) -> Markup:
    after, game = movement.after, view.table.rules.kind
    if not view.reads_numbers(movement.who):
        is_health = after.reserve is Reserve.HEALTH
        return join(movement.who.name, health_word(after, game) if is_health else None)
    moved = join(movement.who.name, signed(after.left - movement.before), by=" ")
    return join(moved, reading(after), consequence(after, game))


@draw_event.register
def _(event: ConditionSet, view: View) -> Card:
    message = "marked-gained" if event.is_gained else "marked-lost"
    title = join(say(message, condition=event.condition), quoted(event.reason))
    return Card([title, *name_rows([who for who in event.marked if view.knows_of(who)])])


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

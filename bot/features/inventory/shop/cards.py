"""The card of a sale or of a purchase that was paid for, and the preview of one."""

from bot.core.events import Event
from bot.core.view import View
from bot.features.characters.sheets.cards import edit_card
from bot.features.dice.rolls.play import Rolled
from bot.features.inventory.library.summaries import describe_price
from bot.features.inventory.shop.play import Bought, Traded, totals
from bot.ui import throws
from bot.ui.actions import render_event
from bot.ui.card import Card
from bot.ui.effects import describe_stack
from bot.ui.markup import Markup, join
from bot.ui.words import quoted, say


@render_event.register
def render_traded(event: Traded, view: View) -> Card:
    things = [describe_stack(d.thing, d.count) if d.count > 1 else d.thing for d in event.deals]
    title = say(event.kind, name=event.before.name, thing=join(*things, by=", "), price=_sum(event))
    note = say("trade-purse-pays" if isinstance(event, Bought) else "trade-purse-gets")
    return edit_card(title, event, view, note if event.is_through_purse else None)


def _sum(event: Traded) -> Markup:
    return join(*map(describe_price, totals(event.deals)), by=" + ")


def offer(event: Event) -> Markup:
    """Return what a purchase would cost or roll, given the event of its dry run."""
    if isinstance(event, Traded):
        return _sum(event)
    assert isinstance(event, Rolled)
    return join(throws.describe_plan(event.roll.unthrown()), quoted(event.comment))

"""The card of a purchase that was paid for, and the preview of one."""

from bot.core.events import Event
from bot.core.view import View
from bot.features.characters.sheets.cards import edit_card
from bot.features.dice.rolls.play import Rolled
from bot.features.inventory.library.summaries import describe_price
from bot.features.inventory.shop.play import Bought
from bot.ui import throws
from bot.ui.actions import render_event
from bot.ui.card import Card
from bot.ui.effects import describe_stack
from bot.ui.markup import Markup, join
from bot.ui.words import quoted, say


@render_event.register
def render_bought(event: Bought, view: View) -> Card:
    thing = describe_stack(event.thing, event.count) if event.count > 1 else event.thing
    title = say("bought", name=event.before.name, thing=thing, price=describe_price(event.cost))
    return edit_card(title, event, view)


def offer(event: Event) -> Markup:
    """Return what a purchase would cost or roll, given the event of its dry run."""
    if isinstance(event, Bought):
        return join(describe_price(event.cost))
    assert isinstance(event, Rolled)
    return join(throws.describe_plan(event.roll.unthrown()), quoted(event.comment))

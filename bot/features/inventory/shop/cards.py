"""What is told of a purchase that was paid for."""

from bot.core.events import Event
from bot.core.view import View
from bot.features.characters.sheets.cards import edit_card
from bot.features.dice.rolls.play import Rolled
from bot.features.inventory.library.cards import price
from bot.features.inventory.shop.play import Bought
from bot.ui import throws
from bot.ui.actions import render_event
from bot.ui.card import Card
from bot.ui.effects import stack
from bot.ui.markup import Markup, join
from bot.ui.words import quoted, say


@render_event.register
def render_bought(event: Bought, view: View) -> Card:
    thing = stack(event.thing, event.count) if event.count > 1 else event.thing
    return edit_card(
        say("bought", name=event.before.name, thing=thing, price=price(event.cost)), event, view
    )


def offer(event: Event) -> Markup:
    """Of a purchase that was only tried."""
    if isinstance(event, Bought):
        return join(price(event.cost))
    assert isinstance(event, Rolled)
    return join(throws.planned(event.roll.unthrown()), quoted(event.comment))

"""What is told when a character's gear changes."""

from bot.core.view import View
from bot.features.characters.sheets.cards import edit_card
from bot.features.inventory.gear.play import Equipped, Given
from bot.ui.actions import render_event
from bot.ui.card import Card
from bot.ui.effects import describe_stack
from bot.ui.words import say


@render_event.register
def render_equipped(event: Equipped, view: View) -> Card:
    return edit_card(say("gear-changed", name=event.before.name), event, view)


@render_event.register
def render_given(event: Given, view: View) -> Card:
    thing = describe_stack(event.thing, event.count) if event.count > 1 else event.thing
    given = say("gear-given", name=event.who.name, thing=thing, to=event.to.name)
    return Card([given, say("gear-given-spare", thing=event.thing) if event.is_spare else None])

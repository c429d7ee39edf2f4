"""What is told when a character's gear changes."""

from bot.core.view import View
from bot.features.gear.play import Equipped
from bot.features.sheets.cards import edit_card
from bot.ui.actions import draw_event
from bot.ui.card import Card
from bot.ui.words import say


@draw_event.register
def _(event: Equipped, view: View) -> Card:
    return edit_card(say("gear-changed", name=event.before.name), event)

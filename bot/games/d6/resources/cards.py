"""A new day, or a new pay."""

from bot.core.view import View
from bot.games.d6.resources.play import TimePassed
from bot.ui.actions import render_event
from bot.ui.card import Card
from bot.ui.words import say


@render_event.register
def render_time_passed(event: TimePassed, view: View) -> Card:
    return Card([say(f"time-passed-{event.restored}")])

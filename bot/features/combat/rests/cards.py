"""Render the card of a rest."""

from collections.abc import Sequence

from bot.core.table import Who
from bot.core.view import View
from bot.features.combat.rests.play import Rested, TimePassed
from bot.ui.actions import render_event
from bot.ui.card import Card
from bot.ui.people import some_names
from bot.ui.words import say


@render_event.register
def render_rested(event: Rested, view: View) -> Card:
    left_out = say("rested-not", names=some_names(event.dead)) if event.dead else None
    away = say("rested-away", names=some_names(event.away)) if event.away else None
    return Card([say("rested", game=view.rules.kind), left_out, away])


def missed_card(missed: Sequence[Who]) -> Card:
    """Return the notice that an undo has revived someone, who does not get a past rest."""
    return Card([say("undo-missed-rest", names=some_names(missed), count=len(missed))])


@render_event.register
def render_time_passed(event: TimePassed, view: View) -> Card:
    return Card([say(f"time-passed-{event.restored}")])

"""Render a manoeuvre, and the buttons that make one."""

from bot.core.view import View
from bot.games.d6.manoeuvres.play import Manoeuvre, Manoeuvred, empty_slots
from bot.ui.actions import render_event
from bot.ui.card import Button, Card
from bot.ui.presses import Press
from bot.ui.words import say, term
from mechanics.d6.feats import Dote
from mechanics.d6.sheet import D6Sheet


class Perform(Press, code="move"):
    manoeuvre: Manoeuvre


@render_event.register
def render_manoeuvred(event: Manoeuvred, view: View) -> Card:
    did = say(f"did-{event.manoeuvre}", name=event.who.name, points=event.points)
    return Card([did, say("did-attack-too") if event.is_too_much else None])


def turn_buttons(sheet: D6Sheet) -> list[Button]:
    """Return the manoeuvres that a fight's board offers whoever has the turn."""
    moves = [Manoeuvre.AIM, Manoeuvre.DODGE]
    if empty_slots(sheet):
        moves.append(Manoeuvre.RELOAD)
    if sheet.rank(Dote.DEFENSIVE):
        moves.append(Manoeuvre.DEFENSIVE)
    if sheet.rank(Dote.OFFENSIVE):
        moves.append(Manoeuvre.OFFENSIVE)
    return [Button(term(move), Perform(move)) for move in moves]

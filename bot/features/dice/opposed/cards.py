"""The card of an opposed roll: both sides, and who wins."""

from bot.core.view import View
from bot.features.dice.opposed.play import Challenged, Round, side_of
from bot.features.dice.requests.cards import (
    Mine,
    answer_buttons,
    answer_line,
    awaited_line,
    dice_pictures,
)
from bot.features.dice.rolls.cards import stake_buttons
from bot.ui.actions import render_event
from bot.ui.card import Button, Card, Tone
from bot.ui.markup import Markup, join
from bot.ui.presses import Press
from bot.ui.words import quoted, say
from mechanics.opposed import Contest, TieRule


class BreakTie(Press, code="tie"):
    entry: int
    rule: TieRule


@render_event.register
def render_challenged(event: Challenged, view: View) -> Card:
    latest = event.latest_round(view, *view.joined)
    awaited = view.awaited
    sides = [
        (who, throw) for who, throw in zip(event.subjects, latest.throws, strict=True) if throw
    ]
    title = say(f"opposed-{event.contest}", first=event.subjects[0].name, second=event.rival.name)
    round_number = say("opposed-round", number=latest.number) if latest.number > 1 else None
    lines = [
        _verdict(event, latest) if awaited or latest.lead is not None else say("opposed-void"),
        join(title, round_number, quoted(event.comment)),
        *[answer_line(throw) for _, throw in sides],
        awaited_line(awaited),
    ]

    buttons = answer_buttons(view, event.rival_intent) if awaited and event.rival_intent else []
    if latest.lead == 0 and not awaited:
        lines.append(say("opposed-gm-picks", game=view.rules.kind))
        for rule in view.rules.TIE_BREAKS:
            buttons.append(Button(say(f"opposed-by-{rule}"), BreakTie(view.id, rule)))
    for who, throw in sides:
        buttons += stake_buttons(throw, who.name)
    if any(throw.is_roll_open and not throw.can_see_sheet(who) for who, throw in sides):
        buttons.append(Button(say("request-mine"), Mine(view.id)))

    # A GM's answer buttons already include the stakes of her own characters.
    buttons = list(dict.fromkeys(buttons))
    pings = view.users_to_notify(awaited)
    # One side's success is the other's failure, so the colour takes neither.
    pictured = dice_pictures(view, event.roll)
    return Card(lines, buttons, tone=Tone.NEUTRAL, pings=pings, pictured=pictured)


def _verdict(event: Challenged, latest: Round[View]) -> Markup:
    """Return who wins, with the reason if the totals alone do not show it."""
    first, second = latest.throws
    if latest.lead is None or first is None or second is None:
        return say("opposed-open")
    if latest.lead == 0:
        is_tied_twice = event.ties in (TieRule.HIGHER_SCORE, TieRule.ADD_LEVEL)
        still = say(f"opposed-still-{event.ties}") if is_tied_twice else None
        return join(say("opposed-tie"), still, by=" ")

    challenger, rival = event.subjects
    winner = say("opposed-winner", name=challenger.name if latest.lead > 0 else rival.name)
    one, other = side_of(first), side_of(second)
    if (one.total, one.natural) != (other.total, other.natural):
        return winner
    reason = "mark" if event.contest is Contest.MARK else event.ties
    return join(winner, say(f"opposed-won-by-{reason}"), by=" ")

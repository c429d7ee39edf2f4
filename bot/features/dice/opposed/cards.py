"""The card of an opposed roll: both sides, and who wins."""

from bot.core.view import View
from bot.features.dice.opposed.play import Challenged, Round, side_of
from bot.features.dice.requests.cards import Mine, answer_buttons, answer_line, missing, pictured
from bot.features.dice.rolls.cards import stake_buttons
from bot.ui.actions import render_event
from bot.ui.card import Button, Card
from bot.ui.markup import Markup, join
from bot.ui.presses import Press
from bot.ui.words import quoted, say
from mechanics.opposed import Contest, TieRule


class BreakTie(Press, code="tie"):
    entry: int
    rule: TieRule


@render_event.register
def render_challenged(event: Challenged, view: View) -> Card:
    latest, awaited = event.latest(view, *view.joined), view.awaited
    sides = list(zip(event.subjects, latest.throws, strict=True))
    again = say("opposed-round", number=latest.number) if latest.number > 1 else None
    title = say(f"opposed-{event.contest}", first=sides[0][0].name, second=event.rival.name)
    lines = [
        _verdict(event, latest) if awaited or latest.lead is not None else say("opposed-void"),
        join(title, again, quoted(event.comment)),
        *[answer_line(throw) for _, throw in sides if throw],
        missing(awaited),
    ]
    buttons = answer_buttons(view, event.rival_intent) if awaited and event.rival_intent else []
    if latest.lead == 0 and not awaited:
        lines.append(say("opposed-gm-picks", game=view.rules.kind))
        buttons += [
            Button(say(f"opposed-by-{rule}"), BreakTie(view.id, rule))
            for rule in view.rules.TIE_BREAKS
        ]
    for who, throw in sides:
        buttons += stake_buttons(throw, who.name) if throw else []
    if any(throw and throw.is_roll_open and not throw.can_see_sheet(who) for who, throw in sides):
        buttons.append(Button(say("request-mine"), Mine(view.id)))
    buttons = [*dict.fromkeys(buttons)]
    return Card(
        lines, buttons, pings=view.users_to_notify(awaited), pictured=pictured(view, event.roll)
    )


def _verdict(event: Challenged, latest: Round[View]) -> Markup:
    first, second = latest.throws
    if latest.lead is None or first is None or second is None:
        return say("opposed-open")
    if latest.lead == 0:
        is_tied_twice = event.ties in (TieRule.HIGHER_SCORE, TieRule.ADD_LEVEL)
        still = say(f"opposed-still-{event.ties}") if is_tied_twice else None
        return join(say("opposed-tie"), still, by=" ")
    winner = say("opposed-winner", name=event.subjects[latest.lead < 0].name)
    one, other = side_of(first)[1], side_of(second)[1]
    if (one.total, one.natural) != (other.total, other.natural):
        return winner
    reason = "mark" if event.contest is Contest.MARK else event.ties
    return join(winner, say(f"opposed-won-by-{reason}"), by=" ")

"""The one card of a request, on which its answers collect."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.journal import Secrecy
from bot.core.secrets import Sight
from bot.core.table import Who
from bot.features.requests.play import Requested
from bot.features.rolls.cards import quoted
from bot.features.rolls.play import Rolled, as_seen, offers
from bot.text.rolls import Roll
from bot.ui import throws
from bot.ui.actions import Reveal, View, draw_event
from bot.ui.card import Button, Card
from bot.ui.markup import Markup, escape, join, signed
from bot.ui.people import some_names
from bot.ui.presses import Press
from bot.ui.words import say, score_name, term
from mechanics.d6.checks import D6Test
from mechanics.d6.modes import CHOICES
from mechanics.fantasia.checks import Check
from mechanics.sums import Sum


@dataclass(frozen=True)
class Answer(Press, code="answer"):
    """As a menu, its values are characters; as a button, it is whoever the presser runs."""

    entry: int
    mode: str = ""


@dataclass(frozen=True)
class CloseRequest(Press, code="close"):
    entry: int


@draw_event.register
def _(event: Requested, view: View) -> Card:
    action, seen = view.action, view.sight
    answers = [view.on(answer) for answer in event.answers(view.story).values()]
    awaited = view.table.in_play(view.story.awaited)
    is_ranked = seen is Sight.FULL and event.plan.difficulty is None and len(answers) > 1
    lines = [
        join(title(event.plan), _terms(event, view)),
        quoted(event.comment),
        *(_ranking(answers) if is_ranked else map(answer_line, answers)),
        missing(awaited),
        say("request-closed") if event.is_closed else None,
    ]
    buttons = answer_buttons(action.id, event.offers_modes) if awaited else []
    is_secret = action.secrecy is not Secrecy.OPEN
    if not awaited and any(is_secret or offers(view.table, each.action, None) for each in answers):
        buttons.append(Button(say("request-mine"), Answer(action.id)))
    if is_secret:
        buttons.append(Button(say("reveal"), Reveal(action.id)))
    elif awaited:
        buttons.append(Button(say("request-close"), CloseRequest(action.id)))
    return Card(lines, buttons, pings=view.players(awaited))


def missing(awaited: Sequence[Who]) -> Markup | None:
    return (
        say("request-missing", names=some_names(awaited), count=len(awaited)) if awaited else None
    )


def answer_buttons(entry: int, offers_modes: bool) -> list[Button]:
    modes = [Button(term(mode), Answer(entry, mode)) for mode in CHOICES if offers_modes]
    return [Button(say("request-roll"), Answer(entry), "primary"), *modes]


def title(plan: Roll) -> Markup:
    return say(f"request-{plan.kind}", what=asked_for(plan))


def asked_for(plan: Roll) -> Markup:
    """What is rolled, without the numbers of anyone's sheet."""
    match plan:
        case D6Test():
            names = [*map(score_name, plan.scores)] or [term(plan.mode)]
        case Check():
            names = [score_name(plan.score) if plan.score else Markup("2d")]
        case Sum():
            scores = [score_name(p.source) for p in plan.named_modifiers]
            names = [escape(plan.notation), *scores]
    return join(join(*names, by=" + "), signed(plan.bonus) if plan.bonus else None, by=" ")


def _terms(event: Requested, view: View) -> Markup:
    secrecy = view.action.secrecy
    hidden = say("request-blind" if secrecy is Secrecy.BLIND else "difficulty-hidden")
    if view.sight is not Sight.FULL:
        return hidden
    was = throws.target(event.was) if event.was else None
    return join(
        throws.target(event.plan),
        say("request-impossible") if event.is_impossible else None,
        say("corrected-from", was=was) if was else None,
        None if secrecy is Secrecy.OPEN else hidden,
    )


def answer_line(view: View) -> Markup:
    rolled, seen = view.action.event, view.sight
    assert isinstance(rolled, Rolled)
    assert rolled.who is not None
    if seen is Sight.NOTICE:
        return say("request-answered", name=rolled.who.name)
    roll = as_seen(rolled.roll, seen)
    success = rolled.roll.success if seen >= Sight.VERDICT else None
    outcome = join(
        say("row-total", name=rolled.who.name, total=roll.total),
        None if success is None else throws.outcome(success),
        throws.natural(roll) if seen is Sight.FULL else None,
        say("corrected") if rolled.was else None,
    )
    return say("row-detailed", row=outcome, details=throws.workings(roll))


def _ranking(answers: list[View]) -> list[Markup]:
    """Highest first, with equal totals sharing a place."""
    totals = {view.action.id: view.action.event_as(Rolled).roll.total for view in answers}
    ranked = sorted(totals.values(), reverse=True)
    return [
        say("request-place", place=ranked.index(totals[view.action.id]) + 1, line=answer_line(view))
        for view in sorted(answers, key=lambda view: -totals[view.action.id])
    ]

"""The one card of a request, on which its answers collect."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from bot.core.events import Secrecy
from bot.core.games import own_game
from bot.core.secrets import Sight
from bot.core.stored import Roll
from bot.core.table import Who
from bot.core.view import View
from bot.features.dice.requests.play import Requested
from bot.features.dice.rolls.boosts import offers
from bot.features.dice.rolls.cards import stake_buttons
from bot.features.dice.rolls.play import Rolled, verdict
from bot.ui import throws
from bot.ui.actions import Reveal, render_event
from bot.ui.card import Button, Card
from bot.ui.markup import Markup, join
from bot.ui.people import some_names
from bot.ui.pictures import Pictures
from bot.ui.presses import Press
from bot.ui.words import quoted, say, term
from mechanics.rolls import Intent

_MOST_STAKES = 15


class Answer(Press, code="answer"):
    """As a menu, its values are characters; as a button, it is whoever the presser runs."""

    entry: int
    mode: str = ""


class CloseRequest(Press, code="close"):
    entry: int


class Mine(Press, code="mine"):
    """Shows whoever presses their own roll on a card, with what they can add to it."""

    entry: int


@render_event.register
def render_requested(event: Requested, view: View) -> Card:
    given = {who.id: part for part in view.joined for who in part.event.subjects}
    answers, awaited = [given[who.id] for who in event.asked if who.id in given], view.awaited
    is_ranked = view.sees_everything and event.plan.difficulty is None and len(answers) > 1
    lines = [
        join(title(event.plan), _terms(event, view)),
        quoted(event.comment),
        *(_ranking(answers) if is_ranked else map(answer_line, answers)),
        missing(awaited),
        say("request-closed") if event.is_closed else None,
    ]
    is_secret = view.secrecy is not Secrecy.OPEN
    buttons = answer_buttons(view, event.intent) if awaited else part_buttons(view, is_secret)
    if is_secret and awaited:
        # A private copy is redrawn from afar for only 15 minutes.
        buttons.append(Button(say("request-look"), Mine(view.id)))
    if awaited:
        buttons.append(Button(say("request-close"), CloseRequest(view.id)))
    if is_secret:
        buttons.append(Button(say("reveal"), Reveal(view.id)))
    return Card(lines, buttons, pings=view.users_to_notify(awaited), pictured=pictured(view))


def pictured(view: View, *own: Roll | None) -> Callable[[Pictures], Mapping[str, str]]:
    """For a card's own rolls, and those that joined it."""
    joined = [part.event.roll for part in view.joined if isinstance(part.event, Rolled)]
    return partial(throws.pictured, [*own, *joined])


def part_buttons(view: View, is_secret: bool = False) -> list[Button]:
    """The way to add to the rolls on a card. In public it tells nothing of what an NPC has."""
    parts = [(part, who) for part in view.joined if (who := part.event.roller)]
    if view.is_gm and view.viewer:
        hers = [(part, who) for part, who in parts if who.owner in (None, view.viewer.id)]
        return [each for part, who in hers for each in stake_buttons(part, who.name)][:_MOST_STAKES]
    is_open = (offers(p) or (p.is_roll_open and not p.can_see_sheet(who)) for p, who in parts)
    return (
        [Button(say("request-mine"), Mine(view.id))]
        if (is_secret and parts) or any(is_open)
        else []
    )


def missing(awaited: Sequence[Who]) -> Markup | None:
    return (
        say("request-missing", names=some_names(awaited), count=len(awaited)) if awaited else None
    )


def answer_buttons(view: View, intent: Intent) -> list[Button]:
    """With one for each mode, where the line leaves that to the player."""
    modes = () if intent.mode or intent.notation else own_game(intent.game).modes
    picks = [Button(term(mode), Answer(view.id, mode)) for mode in modes]
    return [
        Button(say("request-roll"), Answer(view.id), "primary"),
        *picks,
        *(part_buttons(view) if view.is_gm else ()),
    ]


def title(plan: Roll) -> Markup:
    return say(f"request-{plan.kind}", what=throws.asked_for(plan))


def _terms(event: Requested, view: View) -> Markup:
    secrecy = view.secrecy
    hidden = say("request-blind" if secrecy is Secrecy.BLIND else "difficulty-hidden")
    if not view.sees_everything:
        return hidden
    was = (
        throws.target(before.plan)
        if isinstance(before := view.event_before_correction, Requested)
        else None
    )
    return join(
        throws.target(event.plan),
        say("request-impossible") if event.is_impossible else None,
        say("corrected-from", was=was) if was else None,
        None if secrecy is Secrecy.OPEN else hidden,
    )


def rolled_in(view: View) -> tuple[Who, Roll]:
    rolled = view.event
    assert isinstance(rolled, Rolled)
    assert rolled.who is not None
    return rolled.who, rolled.roll


def answer_line(view: View) -> Markup:
    (who, roll), success = rolled_in(view), verdict(view)
    if view.sight is Sight.NOTICE:
        return say("request-answered", name=who.name)
    outcome = join(
        say("row-total", name=who.name, total=roll.total),
        None if success is None else throws.outcome(success),
        throws.natural(roll),
        say("corrected")
        if isinstance(was := view.event_before_correction, Rolled) and was.roll != roll
        else None,
    )
    return say("row-detailed", row=outcome, details=throws.workings(roll))


def _ranking(answers: list[View]) -> list[Markup]:
    """Highest first, with equal totals sharing a place."""
    totals = {view.id: rolled_in(view)[1].total for view in answers}
    ranked = sorted(totals.values(), reverse=True)
    return [
        say("request-place", place=ranked.index(totals[view.id]) + 1, line=answer_line(view))
        for view in sorted(answers, key=lambda view: -totals[view.id])
    ]

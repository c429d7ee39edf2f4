"""The one card of a request, on which its answers collect."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from bot.core.games import default_game
from bot.core.secrets import Sight
from bot.core.stored import Roll
from bot.core.table import Who
from bot.core.view import View
from bot.features.dice.requests.play import Requested
from bot.features.dice.rolls.boosts import available_stakes
from bot.features.dice.rolls.cards import stake_buttons
from bot.features.dice.rolls.play import Rolled, verdict
from bot.ui import throws
from bot.ui.actions import LINES_OF, Reveal, render_event
from bot.ui.card import Button, Card, Tone
from bot.ui.markup import Markup, join
from bot.ui.people import some_names
from bot.ui.pictures import Pictures
from bot.ui.presses import Press
from bot.ui.words import quoted, say, term
from mechanics.rolls import Intent

_MOST_STAKE_BUTTONS = 15


class Answer(Press, code="answer"):
    """Rolls for the presser's awaited character or, as a menu, for those that are picked."""

    entry: int
    mode: str = ""


class CloseRequest(Press, code="close"):
    entry: int


class Mine(Press, code="mine"):
    """Shows whoever presses their own roll on a card, with what they can add to it."""

    entry: int


@render_event.register
def render_requested(event: Requested, view: View) -> Card:
    awaited = view.awaited
    if awaited:
        buttons = answer_buttons(view, event.intent)
        if not view.is_public:
            # A private copy is redrawn from afar for only 15 minutes.
            buttons.append(Button(say("request-look"), Mine(view.id)))
        buttons.append(Button(say("request-close"), CloseRequest(view.id)))
    else:
        buttons = joined_roll_buttons(view, is_secret=not view.is_public)
    if not view.is_public:
        buttons.append(Button(say("reveal"), Reveal(view.id)))
    return Card(
        list(_request_lines(event, view)),
        buttons,
        tone=Tone.NEUTRAL if awaited else Tone.of_all(map(verdict, _answers(event, view))),
        pings=view.users_to_notify(awaited),
        pictured=dice_pictures(view),
    )


def _answers(event: Requested, view: View) -> list[View]:
    """Return the rolls that answer a request, in the order in which it names their characters."""
    by_character = {who.id: part for part in view.joined for who in part.event.subjects}
    return [by_character[who.id] for who in event.asked if who.id in by_character]


def _request_lines(event: Requested, view: View) -> Iterator[Markup | None]:
    yield join(request_title(event.plan), _difficulty_line(event, view))
    yield quoted(event.comment)
    answers = _answers(event, view)
    is_ranked = view.sees_everything and not event.plan.is_tested and len(answers) > 1
    yield from _ranking(answers) if is_ranked else map(answer_line, answers)
    yield awaited_line(view.awaited)
    if event.is_closed:
        yield say("request-closed")


LINES_OF[Requested] = _request_lines


def dice_pictures(view: View, *own: Roll | None) -> Callable[[Pictures], Mapping[str, str]]:
    """Return what draws the dice of a card's own rolls, and of those that joined it."""
    joined = [part.event.roll for part in view.joined if isinstance(part.event, Rolled)]
    return partial(throws.pictured, [*own, *joined])


def joined_roll_buttons(view: View, is_secret: bool = False) -> list[Button]:
    """Return the buttons that add to the rolls on a card.

    A GM gets the stakes of the characters that they run. The table gets one button that opens
    each presser's own roll, and that tells nothing of what an NPC could still spend.
    """
    rolls = [(part, who) for part in view.joined if (who := part.event.roller)]
    if view.is_gm and view.viewer:
        own = [(part, who) for part, who in rolls if who.owner in (None, view.viewer.id)]
        buttons = [button for part, who in own for button in stake_buttons(part, who.name)]
        return buttons[:_MOST_STAKE_BUTTONS]
    for part, who in rolls:
        is_open_npc_roll = part.is_roll_open and not part.can_see_sheet(who)
        if is_secret or is_open_npc_roll or available_stakes(part):
            return [Button(say("request-mine"), Mine(view.id))]
    return []


def awaited_line(awaited: Sequence[Who]) -> Markup | None:
    if not awaited:
        return None
    return say("request-missing", names=some_names(awaited), count=len(awaited))


def answer_buttons(view: View, intent: Intent) -> list[Button]:
    """Return «Tirar», and a button for each mode if the request leaves that to the player."""
    buttons = [Button(say("request-roll"), Answer(view.id), "primary")]
    if not (intent.mode or intent.notation):
        buttons += [
            Button(term(mode), Answer(view.id, mode)) for mode in default_game(intent.game).modes
        ]
    if view.is_gm:
        buttons += joined_roll_buttons(view)
    return buttons


def request_title(plan: Roll) -> Markup:
    return say(f"request-{plan.kind}", what=throws.describe_request(plan))


def _difficulty_line(event: Requested, view: View) -> Markup:
    """Return what a request's rolls are against, and what the table is not told."""
    hidden = say("request-blind" if view.public.sight is Sight.NOTICE else "difficulty-hidden")
    if not view.sees_everything:
        return hidden
    before = view.event_before_correction
    was = _shared_target(before.plan) if isinstance(before, Requested) else None
    return join(
        _shared_target(event.plan),
        say("request-impossible") if event.is_impossible else None,
        say("corrected-from", was=was) if was else None,
        None if view.is_public else hidden,
    )


def _shared_target(plan: Roll) -> Markup | None:
    """Return a request's difficulty. A target that comes from a sheet is each roller's own."""
    return None if plan.difficulty is None else throws.target(plan)


def roller_and_roll(view: View) -> tuple[Who, Roll]:
    """Return the character and the roll of an answer."""
    rolled = view.event
    assert isinstance(rolled, Rolled)
    assert rolled.who is not None
    return rolled.who, rolled.roll


def answer_line(view: View) -> Markup:
    """Return one answer's row on the card that it joined."""
    who, roll = roller_and_roll(view)
    if view.sight is Sight.NOTICE:
        return say("request-answered", name=who.name)
    success = verdict(view)
    was = view.event_before_correction
    outcome = join(
        say("row-total", name=who.name, total=roll.total),
        throws.named_outcome(roll.label, success) if roll.label or success is not None else None,
        throws.natural(roll),
        say("corrected") if isinstance(was, Rolled) and was.roll != roll else None,
    )
    return say("row-detailed", row=outcome, details=throws.workings(roll))


def _ranking(answers: list[View]) -> list[Markup]:
    """Return the answers' rows, highest first. Equal totals share a place."""
    ranked = sorted(answers, key=_total, reverse=True)
    totals = [_total(answer) for answer in ranked]
    return [
        say("request-place", place=totals.index(_total(answer)) + 1, line=answer_line(answer))
        for answer in ranked
    ]


def _total(answer: View) -> int:
    return roller_and_roll(answer)[1].total

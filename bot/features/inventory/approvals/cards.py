"""A sheet or a change that waits for the GM, and what came of it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.core.view import View
from bot.features.inventory.approvals.play import Submitted
from bot.ui.actions import Open, author_name, render_event
from bot.ui.beats import Beat, tell_event
from bot.ui.card import Button, Card
from bot.ui.people import some_names
from bot.ui.presses import Press
from bot.ui.words import say


class Approve(Press, code="approve"):
    entry: int


class Decline(Press, code="decline-sheet"):
    entry: int


@render_event.register
def render_submitted(event: Submitted, view: View) -> Card:
    """Return the card that the change would have had, under a title that says how it stands."""
    card = render_event(event.proposed, view)
    if event.verdict == "approved":
        return replace(card, lines=[*card.lines, say("approval-approved")])

    title = say(
        "approval-title",
        verdict=event.verdict or "",
        what="sheet" if event.is_new_sheet else "edit",
        names=some_names(event.subjects),
        player=author_name(view),
    )
    lines = [title, *card.lines[1:]]
    if event.verdict:
        return Card(lines)

    buttons = [
        Button(say("approval-approve"), Approve(view.id), "success"),
        Button(say("approval-decline"), Decline(view.id), "danger"),
    ]
    if not view.sees_everything:
        # Nobody should approve what the card does not show.
        buttons = [Button(say("approval-review"), Open(view.id), "primary")]
    hint = say("approval-hint", game=view.rules.kind)
    return Card([*lines, hint], buttons, pings=view.gms_to_notify())


@tell_event.register
def tell_submitted(event: Submitted, view: View) -> Iterable[Beat]:
    return tell_event(event.proposed, view) if event.verdict == "approved" else ()

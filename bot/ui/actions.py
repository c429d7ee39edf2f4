"""Drawing an entry for one viewer. Each feature registers how its own events read."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial, singledispatch
from itertools import islice
from typing import Any

from bot.core.events import Event
from bot.core.secrets import Sight
from bot.core.view import View
from bot.ui.card import Button, Card, Source
from bot.ui.markup import Markup, clip, escape, flatten, join, width, without_spoilers
from bot.ui.people import some_names
from bot.ui.pools import render_status
from bot.ui.presses import Press
from bot.ui.words import has_message, say

_SUMMARY_ROOM = 160

Lines = Iterable[str | None]
# For an event of exactly one of these common or long kinds: its card's lines, made one at a time
# and with no buttons.
LINES_OF: dict[type[Event], Callable[[Any, View], Lines]] = {}


class Open(Press, code="open"):
    """Shows whoever presses a page of what they may see of an action."""

    entry: int
    page: int = 0


class OpenChosen(Press, code="chosen"):
    """Like `Open`, for a menu whose values are entries."""


class Publish(Press, code="publish"):
    """Posts the table's copy of a card, where the bot could not by itself."""

    entry: int


class Reveal(Press, code="reveal"):
    """Makes a secret action public."""

    entry: int


class Run(Press, code="run"):
    """Runs a command as whoever presses: with a line, with a menu's value, or bare."""

    command: str
    line: str


def member_name(view: View, member_id: int | None) -> Markup:
    name = view.member_name(member_id)
    return escape(name) if name else say("someone")


def author_name(view: View) -> Markup:
    return member_name(view, view.author_id)


def reveal_buttons(view: View) -> list[Button]:
    """Return «Revelar» for a viewer who sees all of a secret action."""
    may_reveal = not view.is_public and view.sees_everything
    return [Button(say("reveal"), Reveal(view.id))] if may_reveal else []


@singledispatch
def render_event(event: Event, view: View) -> Card:
    """Return an event's card, for a viewer who may see at least a notice of it."""
    raise NotImplementedError(event.kind)


def render_lines(view: View) -> Lines:
    """Return the text of an event's card, for a summary or a file, which need nothing else."""
    event = view.event
    if type(event) in LINES_OF and view.sight > Sight.NOTICE:
        return LINES_OF[type(event)](event, view)
    return render_event(event, view).lines


def render_action(view: View) -> Card | None:
    """Return an action's card as it now stands, or None if the viewer may see nothing of it."""
    if view.sight is Sight.NOTHING:
        return None
    card = render_event(view.event, view)
    if view.is_undone:
        return Card([say("undone", what=_summarize(card.lines))], is_framed=card.is_framed)

    if footnotes := _footnotes(view):
        card = replace(card, lines=[*card.lines, *footnotes])
    if width(card.text) > card.room:
        card = replace(card, turn_to=partial(Open, view.id))
    return card


def _footnotes(view: View) -> list[Markup]:
    """Return who acted for another's character, and the pools that a correction has changed."""
    lines = []
    if note := proxy_note(view):
        lines.append(note)
    if gauges := view.gauges_since_correction:
        lines.append(say("corrected-since"))
        lines += [join(who.name, render_status(gauge, view.rules)) for who, gauge in gauges]
    return lines


def render_private_copy(view: View) -> Card | None:
    """Return one person's copy of an action's card, marked with what it was drawn from."""
    assert view.viewer is not None
    if card := render_action(view.whole):
        return replace(card, pings=(), source=Source(view.card_id, view.id, view.viewer))
    return None


def proxy_note(view: View) -> Markup | None:
    """Return the line that says who acted for another's character, if anyone did."""
    proxies = view.proxies
    if not proxies:
        return None
    members = {member_id: member_name(view, member_id) for member_id, _ in proxies}
    return say("proxy", by=list(members.values()), names=some_names([who for _, who in proxies]))


def summary(view: View, lines: int = 3) -> Markup:
    """Return an action in one line."""
    return _summarize(render_lines(view), lines)


def _summarize(text: Lines, lines: int = 3) -> Markup:
    """Return as many of a card's first lines as fit in one, stopping at a list or a bar."""
    first, *rest = without_spoilers("\n".join(islice(filter(None, text), lines))).split("\n")
    if width(first) > _SUMMARY_ROOM:
        return escape(clip(flatten(first), _SUMMARY_ROOM))
    for line in rest[: lines - 1]:
        if width(first) + width(line) > _SUMMARY_ROOM or line.startswith(("-", "▰", "▱")):
            break
        first += f" · {line}"
    return Markup(first)


def action_label(view: View, amendment: str | None, lines: int = 3) -> Markup:
    """Return an action's summary or, given a kind of amendment, what that did to the action."""
    if amendment is None:
        return summary(view, lines)
    message = f"amendment-{amendment}"
    return say(message if has_message(message) else "amendment", action=summary(view, lines))

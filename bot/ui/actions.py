"""Drawing an entry for one viewer. Each feature registers how its own events read."""

from dataclasses import replace
from functools import partial, singledispatch

from bot.core.events import Event
from bot.core.secrets import Sight
from bot.core.view import View
from bot.ui.card import Button, Card, Source
from bot.ui.markup import Markup, clip, escape, flatten, join, width, without_spoilers
from bot.ui.people import some_names
from bot.ui.pools import state
from bot.ui.presses import Press
from bot.ui.words import has_message, say

_SUMMARY_ROOM = 160


class Open(Press, code="open"):
    """Shows whoever presses a page of what they may see of an action."""

    entry: int
    page: int = 0


class Publish(Press, code="publish"):
    entry: int


class Reveal(Press, code="reveal"):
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
    may_tell = not view.is_public and view.sees_everything
    return [Button(say("reveal"), Reveal(view.id))] if may_tell else []


@singledispatch
def render_event(event: Event, view: View) -> Card:
    """The card for a viewer who may see at least a notice of the event."""
    raise NotImplementedError(event.kind)


def render_action(view: View) -> Card | None:
    if view.sight is Sight.NOTHING:
        return None
    card = render_event(view.event, view)
    if view.is_undone:
        return Card([say("undone", what=_gist(card))], is_framed=card.is_framed)
    since = [
        join(who.name, state(now, view.rules.kind)) for who, now in view.gauges_since_correction
    ]
    if (proxies := proxy_note(view)) or since:
        card = replace(
            card, lines=[*card.lines, proxies, say("corrected-since") if since else None, *since]
        )
    return card if width(card.text) <= card.room else replace(card, turn_to=partial(Open, view.id))


def render_private_copy(view: View) -> Card | None:
    """Return one person's copy of an action's card, marked with what it was drawn from."""
    assert view.viewer is not None
    if card := render_action(view.whole):
        return replace(card, pings=(), source=Source(view.card_id, view.id, view.viewer))
    return None


def proxy_note(view: View) -> Markup | None:
    if not (acted := view.proxies):
        return None
    by = [member_name(view, each) for each in dict.fromkeys(each for each, _ in acted)]
    return say("proxy", by=by, names=some_names([who for _, who in acted]))


def summary(view: View, lines: int = 3) -> Markup:
    return _gist(render_event(view.event, view), lines)


def _gist(card: Card, lines: int = 3) -> Markup:
    """As many of a card's first lines as fit in one."""
    first, *rest = without_spoilers(card.text).split("\n")
    if width(first) > _SUMMARY_ROOM:
        return escape(clip(flatten(first), _SUMMARY_ROOM))
    for line in rest[: lines - 1]:
        if width(first) + width(line) > _SUMMARY_ROOM or line.startswith(("-", "▰", "▱")):
            break
        first += f" · {line}"
    return Markup(first)


def action_label(view: View, amendment: str | None, lines: int = 3) -> Markup:
    """An action by its summary; an amendment of some kind, by what it did to that action."""
    if amendment is None:
        return summary(view, lines)
    message = f"amendment-{amendment}"
    return say(message if has_message(message) else "amendment", action=summary(view, lines))

"""Several rolls on one card, and the words that they were made in."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from bot.core.view import View
from bot.features.dice.rolls.cards import before_correction, details, stake_buttons
from bot.features.dice.rolls.play import Rolled
from bot.features.story.telling.play import MARKS, Spoken, Told
from bot.reading.several import MAX_TEXT
from bot.ui import throws
from bot.ui.actions import Open, author_name, render_event, reveal_buttons
from bot.ui.card import Button, Card, Form, Question
from bot.ui.markup import Markup, brief, excerpt, join, quote
from bot.ui.people import some_names
from bot.ui.pools import reading
from bot.ui.presses import Press
from bot.ui.words import quoted, say
from mechanics.pools import Gauge

_MOST_STAKES = 20
_EXCERPT_ROOM = 80
_RESULT_ROOM = 60
_LEFT = attrgetter("left")


class Speak(Press, code="speak"):
    acting_as: str = ""


class Spoke(Speak, code="spoke"):
    pass


@render_event.register
def render_told(event: Told, view: View) -> Card:
    names = some_names(event.rollers) if event.rollers else author_name(view)
    if not view.sees_everything:
        return Card([say("roll-secret", name=names)], [Button(say("open"), Open(view.id))])
    lines, buttons = _rolls(view, is_named=bool(event.rollers[1:]))
    head = join(say("told-title", names=names), quoted(event.comment))
    return Card([head, *lines], [*buttons, *reveal_buttons(view)])


@render_event.register
def render_spoken(event: Spoken, view: View) -> Card:
    lines, buttons = _rolls(view, is_named=bool(event.subjects[bool(event.who) :]))
    head = say("spoken-title", name=event.who.name if event.who else author_name(view))
    return Card(
        [head, *quote(event.prose), *lines], buttons, portrait=event.portrait, is_framed=True
    )


def post_summary(view: View) -> Markup | None:
    """Return a post in one line: who, how its text starts and every result. None for no post."""
    event = view.event
    if not (isinstance(event, Told) and view.sees_everything):
        return None
    if isinstance(event, Spoken):
        title = say("spoken-title", name=event.who.name if event.who else author_name(view))
        text = event.prose
    else:
        title = say(
            "told-title", names=some_names(event.rollers) if event.rollers else author_name(view)
        )
        text = event.comment
    results = []
    for mark, part in zip(MARKS, view.joined, strict=False):
        assert isinstance(part.event, Rolled)
        results.append(join(mark, brief(throws.headline(part.event.roll), _RESULT_ROOM), by=" "))
    return join(title, quoted(excerpt(text, _EXCERPT_ROOM)), *results)


def _rolls(view: View, is_named: bool) -> tuple[list[Markup], list[Button]]:
    lines, buttons = [], []
    # Each roll read its pool at a moment of its own, and the lowest reading is the last.
    pools: dict[tuple[str | None, str], Gauge] = {}
    for mark, part in zip(MARKS, view.joined, strict=False):
        rolled = part.event
        assert isinstance(rolled, Rolled)
        name = rolled.who.name if rolled.who and is_named else None
        lines += _roll_lines(mark, replace(rolled, pool=None), name, before_correction(part))
        if pool := rolled.pool:
            pools[name, pool.reserve] = min(pool, pools.get((name, pool.reserve), pool), key=_LEFT)
        buttons += stake_buttons(part, mark)
    left = join(*[join(name, reading(pool), by=": ") for (name, _), pool in pools.items()])
    return [*lines, left], buttons[:_MOST_STAKES]


def _roll_lines(mark: str, rolled: Rolled, name: str | None, before: Markup | None) -> list[Markup]:
    about, *rest = details(rolled, name, before)
    headline = join(mark, join(throws.headline(rolled.roll), about), by=" ")
    return [headline, Markup(f"-# {join(*rest).replace(' · -# ', ' · ')}")]


def unstored_card(rolled: Sequence[Rolled], name: str | None, comment: str) -> Card:
    head = join(say("told-title", names=name) if name else say("told-title-bare"), quoted(comment))
    pairs = zip(MARKS, rolled, strict=False)
    return Card(
        [head, *(line for mark, each in pairs for line in _roll_lines(mark, each, None, None))]
    )


def speech_form(acting_as: str, draft: str) -> Form:
    question = Question(
        say("note-text"), say("speech-example"), MAX_TEXT, answer=draft, is_long=True
    )
    return Form(say("speech-form"), Spoke(acting_as), [question])

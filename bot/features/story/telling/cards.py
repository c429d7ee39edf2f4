"""Render several rolls on one card, with the words that they were made in."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.core.view import View
from bot.features.dice.requests.cards import dice_pictures
from bot.features.dice.rolls.cards import correction_note, roll_details, steady_stake_buttons
from bot.features.dice.rolls.play import Rolled, verdict
from bot.features.story.telling.play import MARKS, Spoken, Told
from bot.reading.finding_rolls import MAX_TEXT
from bot.ui import throws
from bot.ui.actions import Open, author_name, render_event, reveal_buttons
from bot.ui.card import Button, Card, Form, Question, Tone
from bot.ui.markup import Markup, brief, excerpt, join, quote
from bot.ui.people import some_names
from bot.ui.pools import render_gauge
from bot.ui.presses import Press
from bot.ui.words import quoted, say
from mechanics.pools import Gauge

_MOST_STAKES = 20
_EXCERPT_ROOM = 80
_RESULT_ROOM = 60


class Speak(Press, code="speak"):
    """Opens the form of `/decir`."""

    acting_as: str = ""


class Spoke(Speak, code="spoke"):
    """Sends that form."""


@render_event.register
def render_told(event: Told, view: View) -> Card:
    if not view.sees_everything:
        notice = say("roll-secret", name=_roller_names(event, view))
        return Card([notice], [Button(say("open"), Open(view.id))])
    lines, buttons = _render_rolls(view, is_named=len(event.rollers) > 1)
    head = join(_title(event, view), quoted(event.comment))
    return Card(
        [head, *lines],
        [*buttons, *reveal_buttons(view)],
        tone=Tone.of_all(map(verdict, view.joined)),
        pictured=dice_pictures(view),
    )


@render_event.register
def render_spoken(event: Spoken, view: View) -> Card:
    lines, buttons = _render_rolls(view, is_named=any(who != event.who for who in event.rollers))
    tone = Tone.of_all(map(verdict, view.joined)) if view.joined else None
    card = Card(lines, buttons, tone=tone, pictured=dice_pictures(view))
    if view.viewer is None and view.has_second_message and event.rollers:
        # The words are in a message of their own, where no result is ever shown.
        return replace(card, lines=[say("told-title", names=_roller_names(event, view)), *lines])
    words = [say("post-gone")] if event.is_deleted else quote(event.prose)
    lines = [_title(event, view), *words, *lines]
    return replace(card, lines=lines, portrait=event.portrait, is_framed=True)


def post_summary(view: View) -> Markup | None:
    """Return a post in one line: who, how its text starts and every result. None for no post."""
    event = view.event
    if not (isinstance(event, Told) and view.sees_everything):
        return None
    text = event.prose if isinstance(event, Spoken) else event.comment
    results = [say("post-gone")] if isinstance(event, Spoken) and event.is_deleted else []
    for mark, part in zip(MARKS, view.joined, strict=False):
        assert isinstance(part.event, Rolled)
        results.append(join(mark, brief(throws.headline(part.event.roll), _RESULT_ROOM), by=" "))
    return join(_title(event, view), quoted(excerpt(text, _EXCERPT_ROOM)), *results)


def unstored_rolls_card(rolls: Sequence[Rolled], name: str | None, comment: str) -> Card:
    """Return the card of several rolls that were made where there is no table."""
    title = say("told-title", names=name) if name else say("told-title-bare")
    lines = [join(title, quoted(comment))]
    for mark, rolled in zip(MARKS, rolls, strict=False):
        lines += _roll_lines(mark, rolled, None, None)
    thrown = [rolled.roll for rolled in rolls]
    tone = Tone.of_all(roll.success for roll in thrown)
    return Card(lines, tone=tone, pictured=partial(throws.pictured, thrown))


def speech_form(acting_as: str, draft: str) -> Form:
    """Return the form of `/decir`, with a text that was refused before, if there is one."""
    question = Question(
        say("note-text"), say("speech-example"), MAX_TEXT, answer=draft, is_long=True
    )
    return Form(say("speech-form"), Spoke(acting_as), [question])


def _title(event: Told, view: View) -> Markup:
    if isinstance(event, Spoken):
        return say("spoken-title", name=event.who.name if event.who else author_name(view))
    return say("told-title", names=_roller_names(event, view))


def _roller_names(event: Told, view: View) -> object:
    return some_names(event.rollers) if event.rollers else author_name(view)


def _render_rolls(view: View, is_named: bool) -> tuple[list[Markup], list[Button]]:
    """Return the lines and buttons of a card's rolls, with what is left of each pool once."""
    lines, buttons = [], []
    lowest: dict[tuple[str | None, str], Gauge] = {}
    for mark, part in zip(MARKS, view.joined, strict=False):
        rolled = part.event
        assert isinstance(rolled, Rolled)
        name = rolled.who.name if rolled.who and is_named else None
        lines += _roll_lines(mark, replace(rolled, pool=None), name, correction_note(part))
        buttons += steady_stake_buttons(rolled, part, mark)
        # Each roll read its pool at a moment of its own, and the lowest reading is the latest.
        pool = rolled.pool
        if pool and pool.left <= lowest.get((name, pool.reserve), pool).left:
            lowest[name, pool.reserve] = pool

    pools = [join(name, render_gauge(pool), by=": ") for (name, _), pool in lowest.items()]
    return [*lines, join(*pools)], buttons[:_MOST_STAKES]


def _roll_lines(mark: str, rolled: Rolled, name: str | None, before: Markup | None) -> list[Markup]:
    """Return a roll in two lines: its result and what it is about, and its dice in small print."""
    about, *rest = roll_details(rolled, name, before)
    headline = join(mark, join(throws.headline(rolled.roll), about), by=" ")
    return [headline, Markup(f"-# {join(*rest).replace(' · -# ', ' · ')}")]

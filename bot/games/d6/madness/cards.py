"""Render a Locura roll, with every die of its chain, and what is done to a madness later."""

from collections.abc import Iterator
from functools import partial

from bot.core.view import View
from bot.features.story.sessions.cards import in_summary
from bot.games.d6.facts import affliction_name, madness_name
from bot.games.d6.madness.play import Maddened, MadnessLifted, MadnessNoted
from bot.ui import throws
from bot.ui.actions import render_event, reveal_buttons
from bot.ui.beats import Beat, tell_event
from bot.ui.card import Button, Card, Tone
from bot.ui.markup import Markup, escape, join
from bot.ui.pictures import Pictures
from bot.ui.presses import Press
from bot.ui.words import say

# Vetoes can make a chain long, and only its end is shown.
_MAX_STEPS = 30


class PickMadness(Press, code="madness"):
    """One half of an «A o B» result."""

    entry: int
    affliction: str


@render_event.register
def render_maddened(event: Maddened, view: View) -> Card:
    madness = event.madness
    result = join(*map(affliction_name, madness.options), by=f" {say('or')} ")
    lines = [
        say("madness-title", tier=madness.tier, result=result),
        _dice_line(event, None),
    ]
    buttons = reveal_buttons(view) if view.is_confided else []
    if len(madness.options) > 1:
        lines.append(say("madness-pick"))
        buttons = [
            Button(affliction_name(option), PickMadness(view.id, option), "primary")
            for option in madness.options
        ]
    lines.append(say(f"madness-mood-{madness.tier}"))
    return Card(
        lines,
        buttons,
        portrait=view.portrait(event.who),
        tone=Tone.MADNESS,
        pictured=throws.pictured_line(partial(_dice_line, event)),
        is_framed=True,
    )


def _dice_line(event: Maddened, pictures: Pictures | None) -> Markup:
    """Return whose madness it is, and the die of each tier that it went through."""
    if not event.steps:
        return escape(event.who.name)
    steps = [
        say(
            "madness-vetoed" if step.vetoed else "madness-step",
            tier=step.tier,
            face=throws.faces_or_pictures((step.face,), pictures),
        )
        for step in event.steps[-_MAX_STEPS:]
    ]
    return join(event.who.name, join(throws.dice_mark(pictures), join(*steps, by=" → "), by=" "))


@render_event.register
def render_madness_lifted(event: MadnessLifted, view: View) -> Card:
    if event.madness is None:
        return Card([say("madness-forgiven", name=event.who.name)])
    return Card([say("madness-lifted", name=event.who.name, madness=madness_name(event.madness))])


@render_event.register
def render_madness_noted(event: MadnessNoted, view: View) -> Card:
    noted = say("madness-noted", name=event.who.name, madness=madness_name(event.madness))
    replaced = event.before.note if event.before else None
    return Card([noted, say("madness-note-lost", note=replaced) if replaced else None])


@in_summary.register
def summarize_maddened(event: Maddened) -> Markup:
    return join("🌀", madness_name(event.madness), by=" ")


@tell_event.register
def tell_maddened(event: Maddened, view: View) -> Iterator[Beat]:
    yield Beat("madness", event.who, madness_name(event.madness))


@tell_event.register
def tell_madness_lifted(event: MadnessLifted, view: View) -> Iterator[Beat]:
    if event.madness:
        yield Beat("madness-lifted", event.who, madness_name(event.madness))

"""A Locura roll, with every die of its chain."""

from dataclasses import replace

from bot.core.view import View
from bot.features.story.sessions.cards import in_summary
from bot.games.d6.facts import affliction_name, madness_name
from bot.games.d6.madness.play import Maddened, MadnessLifted, MadnessNoted
from bot.ui.actions import render_event, reveal_buttons
from bot.ui.card import Button, Card, Tone
from bot.ui.markup import Markup, join
from bot.ui.presses import Press
from bot.ui.words import say

_STEPS_SHOWN = 30


class PickMadness(Press, code="madness"):
    entry: int
    affliction: str


@render_event.register
def render_maddened(event: Maddened, view: View) -> Card:
    card = _madness_card(event, view)
    return replace(
        card,
        lines=[*card.lines, say(f"madness-mood-{event.madness.tier}")],
        portrait=view.portrait(event.who),
        tone=Tone.MADNESS,
        is_framed=True,
    )


def _madness_card(event: Maddened, view: View) -> Card:
    options = event.madness.options
    steps = [
        say("madness-vetoed" if step.vetoed else "madness-step", tier=step.tier, face=step.face)
        for step in event.steps[-_STEPS_SHOWN:]
    ]
    result = join(*map(affliction_name, options), by=f" {say('or')} ")
    lines = [
        say("madness-title", tier=event.madness.tier, result=result),
        join(event.who.name, Markup(f"🎲 {join(*steps, by=' → ')}")),
    ]
    if len(options) == 1:
        return Card(lines, reveal_buttons(view) if view.is_confided else [])
    picks = [
        Button(affliction_name(each), PickMadness(view.id, each), "primary") for each in options
    ]
    return Card([*lines, say("madness-pick")], picks)


@render_event.register
def render_madness_lifted(event: MadnessLifted, view: View) -> Card:
    if event.madness is None:
        return Card([say("madness-forgiven", name=event.who.name)])
    return Card([say("madness-lifted", name=event.who.name, madness=madness_name(event.madness))])


@render_event.register
def render_madness_noted(event: MadnessNoted, view: View) -> Card:
    noted = say("madness-noted", name=event.who.name, madness=madness_name(event.madness))
    lost = event.before and event.before.note
    return Card([noted, say("madness-note-lost", note=lost) if lost else None])


@in_summary.register
def summarize_madness(event: Maddened) -> Markup:
    return join("🌀", madness_name(event.madness), by=" ")

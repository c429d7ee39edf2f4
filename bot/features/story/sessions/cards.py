"""The start of a game session, and the summary at its close."""

from functools import singledispatch

from bot.core.events import Event
from bot.core.view import View
from bot.features.story.sessions.play import SessionClosed, SessionStarted
from bot.features.story.sessions.tally import Tally
from bot.ui.actions import render_event
from bot.ui.card import Card
from bot.ui.markup import Markup, bold, join, signed
from bot.ui.words import say


@render_event.register
def render_session_started(event: SessionStarted, view: View) -> Card:
    return Card([say("session-started", number=event.number, game=view.rules.kind)])


@render_event.register
def render_session_closed(event: SessionClosed, view: View) -> Card:
    rolls = sum(each.rolls for each in event.tallies)
    lines = [say("session-closed", number=event.number, count=rolls)]
    lines += map(_tally_line, event.tallies)
    if rollers := [each for each in event.tallies if each.best is not None]:
        best = max(rollers, key=lambda each: each.best or 0)
        lines.append(say("session-best", name=best.who.name, total=best.best))
    return Card(lines)


@singledispatch
def in_summary(event: Event) -> Markup:
    """Return how a session's summary tells one of a tally's notable events."""
    raise NotImplementedError(event.kind)


def _tally_line(tally: Tally) -> Markup:
    tested = tally.successes + tally.failures
    return join(
        bold(tally.who.name),
        say("tally-rolls", count=tally.rolls) if tally.rolls else None,
        say("tally-successes", count=tally.successes, tested=tested) if tested else None,
        say("tally-luck", count=tally.luck_spent) if tally.luck_spent else None,
        say("tally-awards", count=tally.awards) if tally.awards else None,
        say("tally-sanity", points=tally.sanity_lost) if tally.sanity_lost else None,
        say("insane") if tally.went_insane else None,
        *dict.fromkeys(map(in_summary, tally.notable)),
        say("tally-experience", points=signed(tally.experience)) if tally.experience else None,
    )

"""Spans of real time, in words."""

from bot.reading.times import DAY, HOUR
from bot.ui.markup import Markup
from bot.ui.words import say


def describe_span(seconds: int) -> Markup:
    """Return a time in whole hours or, from three days on, in whole days."""
    if seconds < 3 * DAY:
        return say("span-hours", count=seconds // HOUR)
    return say("span-days", count=seconds // DAY)

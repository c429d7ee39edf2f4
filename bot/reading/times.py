"""Read a span of time, or the day on which it ends: `3 días`, `24 h`, `hasta el lunes`."""

from datetime import UTC, datetime

from bot.grammar.grammar import Hole
from bot.grammar.holes import Words
from bot.grammar.terms import Term
from mechanics.refusal import Refusal

HOUR = 3600
DAY = 24 * HOUR
MOST_DAYS = 365
_UNITS = {"hours": HOUR, "days": DAY, "weeks": 7 * DAY}
_WEEKDAYS = ("lunes", "martes", "miercoles", "jueves", "viernes", "sabado", "domingo")
# The bot knows nobody's time zone. At 08:00 UTC, a day has begun from Madrid to Tijuana.
_DAY_BEGINS = 8 * HOUR

TIME_HOLES: dict[str, Hole] = {"weekday": Words(("times.weekdays",))}


def seconds_of(term: Term) -> int:
    """Return the length of a term whose code is its unit: 86400 for `24 h`."""
    seconds: int = term["count"] * _UNITS[term.code]
    if not HOUR <= seconds <= MOST_DAYS * DAY:
        raise Refusal("span-limits", days=MOST_DAYS)
    return seconds


def end_of(term: Term, now: int) -> int:
    """Return when a term's span ends if it starts now, or when the day that it names begins."""
    if term.code in _UNITS:
        return now + seconds_of(term)
    tomorrow = now + DAY - (now - _DAY_BEGINS) % DAY
    if term.code == "tomorrow":
        return tomorrow
    days = _WEEKDAYS.index(term["weekday"]) - datetime.fromtimestamp(tomorrow, UTC).weekday()
    return tomorrow + days % 7 * DAY

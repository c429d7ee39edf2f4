"""Read a span of time, or the day on which it ends: `3 días`, `24 h`, `hasta el 15 de enero`."""

from datetime import UTC, datetime

from bot.grammar.grammar import Hole, Source
from bot.grammar.holes import Found, Words
from bot.grammar.terms import Term
from bot.grammar.vocabulary import Names
from mechanics.refusal import Refusal

HOUR = 3600
DAY = 24 * HOUR
MOST_DAYS = 365
_UNITS = {"hours": HOUR, "days": DAY, "weeks": 7 * DAY}
_WEEKDAYS = ("lunes", "martes", "miercoles", "jueves", "viernes", "sabado", "domingo")
# The bot knows nobody's time zone. At 08:00 UTC, a day has begun from Madrid to Tijuana.
_DAY_BEGINS = 8 * HOUR
_COUPLE = Words(("times.couple",))


class Days(Hole):
    """A number of days with its unit: `3d`, which elsewhere is dice, or «un par de días»."""

    def read(self, source: Source, at: int) -> Found:
        count, unit, rest = source.line.tokens[at].text.partition("d")
        if count.isdecimal() and unit and not rest:
            return [(int(count), at + 1)]
        return [(int(count), end) for count, end in _COUPLE.read(source, at)]

    def write(self, value: int, names: Names, quoted: bool) -> str:
        return f"{value}d"


TIME_HOLES: dict[str, Hole] = {
    "days": Days(),
    "weekday": Words(("times.weekdays",)),
    "month": Words(("times.months",)),
}


def seconds_of(term: Term) -> int:
    """Return the length of a term whose code is its unit: 86400 for `24 h`."""
    seconds: int = term.value * _UNITS[term.code]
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
    if term.code == "after-tomorrow":
        return tomorrow + DAY
    for start in range(tomorrow, tomorrow + MOST_DAYS * DAY, DAY):
        if _names_day(term, datetime.fromtimestamp(start, UTC)):
            return start
    raise Refusal("no-such-day")


def _names_day(term: Term, day: datetime) -> bool:
    if term.code == "weekday":
        return bool(term["weekday"] == _WEEKDAYS[day.weekday()])
    return term["count"] == day.day and int(term.values.get("month", day.month)) == day.month

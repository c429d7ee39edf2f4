"""Read the numbers that open a row of a random table: `1-3 nada`, `|2|calma|`, `1,2,3 lobos`."""

from dataclasses import dataclass
from string import digits

from bot.text.line import fold
from bot.text.words import phrases, word_set

_MOST_DIGITS = 4
# What may stand around the numbers, as in a pasted list or table.
_OPENING_MARKS = "|(*• "
_CLOSING_MARKS = "%)*"
_PARTING_MARKS = (":", "=", ". ", ", ", "- ", "->", "→", "|", ")")


@dataclass(frozen=True, slots=True)
class Numbering:
    """`1-3: nada` is `Numbering([(1, 3)], "1-3:", "nada")`."""

    ranges: list[tuple[int, int]]
    # The numbers as they were typed, with their marks.
    typed: str
    # The rest of the row, which may be empty.
    text: str


def numbering_of(row: str) -> Numbering | None:
    """Return the totals that a row begins with, or None if it begins with none."""
    found = _take_number(row.removeprefix("- ").lstrip(_OPENING_MARKS))
    if found is None or row.startswith("||"):
        return None
    ranges = []
    while found:
        low = found[0]
        high, rest = _take_after("table.range", found[1]) or found
        ranges.append((low, high))
        found = _take_after("table.list", rest)

    rest = rest.lstrip(_CLOSING_MARKS)
    text = rest.lstrip()
    # A pair of bars opens a spoiler.
    if text.startswith(_PARTING_MARKS) and not text.startswith("||"):
        mark = next(mark for mark in _PARTING_MARKS if text.startswith(mark))
        text = text.removeprefix(mark).lstrip()
    elif rest[:1].strip() or fold(text).startswith(tuple(word_set("table.open-range"))):
        # `5+ lobos` and `5 o más` give no range.
        return None

    typed = row.removesuffix(text).strip()
    if row.startswith("|") and text.count("|") % 2:
        text = text.removesuffix("|").strip()
    return Numbering(ranges, typed, text)


def _take_number(text: str) -> tuple[int, str] | None:
    """Return the total that a text begins with and the rest of it, or None. `2d6` is no total."""
    rest = text.lstrip(digits)
    number = text.removesuffix(rest)
    if not 0 < len(number) <= _MOST_DIGITS or rest[:1].isalpha():
        return None
    # Percentile dice show 100 as two zeros.
    return 100 if number == "00" else int(number), rest


def _take_after(joints: str, text: str) -> tuple[int, str] | None:
    """Return the total that follows one of a list of the locale's and the rest, or None."""
    text = text.lstrip("% ")
    for joint in phrases(joints):
        if fold(text).startswith(joint) and (found := _take_number(text[len(joint) :].lstrip())):
            return found
    return None

"""Read the numbers that open a row of a random table: `1-3 nada`, `|2|calma|`, `1,2,3 lobos`."""

from dataclasses import dataclass
from string import digits

from bot.text.line import fold
from bot.text.words import phrases, word_set
from mechanics.dice.limits import MAX_SIDES
from mechanics.random_tables import MOST_SUMMED, Die

_MOST_DIGITS = 4
_PERCENTILE = 100
# What may stand around the numbers, as in a pasted list or table.
_OPENING_MARKS = "|(*• "
# The last two make an emoji of a digit.
_CLOSING_MARKS = "%)*\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}"
_PARTING_MARKS = (":", "=", ". ", ", ", "- ", "– ", "— ", ".- ", ".) ", "->", "→", "|", ")")


@dataclass(frozen=True, slots=True)
class Numbering:
    """`1-3: nada` is `Numbering([(1, 3)], "1-3:", "nada")`."""

    ranges: list[tuple[int, int]]
    # The numbers as they were typed, with their marks.
    typed: str
    # The rest of the row, which may be empty.
    text: str
    # Whether its totals run on to the die's lowest, or to its highest: `2 o menos`, `12+`.
    is_or_less: bool = False
    is_or_more: bool = False

    @property
    def span(self) -> range:
        """The totals from its first number to its last."""
        return range(self.ranges[0][0], self.ranges[-1][1] + 1)

    def ranges_on(self, die: Die | None) -> list[tuple[int, int]]:
        """Return its totals on a die, whose 0 is its highest face if it is rolled alone."""
        if die is None:
            return self.ranges
        least, most = die.totals[0], die.totals[-1]
        ranges = []
        for low, high in self.ranges:
            if self.is_or_less:
                ranges.append((min(least, high), high))
            elif self.is_or_more:
                ranges.append((low, max(most, low)))
            elif die.count == 1 and low == 0 == high:
                ranges.append((most, most))
            elif die.count == 1 and low in (0, most) and 0 < high < most:
                ranges += [(least, high), (most, most)]
            else:
                ranges.append((low, high))
        return ranges


def numbering_of(row: str) -> Numbering | None:
    """Return the totals that a row begins with, or None if it begins with none."""
    rest = row.removeprefix("- ").lstrip(_OPENING_MARKS)
    if rest.startswith("🔟"):
        rest = rest.replace("🔟", "10", 1)
    is_at_most, rest = _take_phrase("table.at-most", rest)
    is_at_least, rest = _take_phrase("table.at-least", rest)
    found = _take_number(rest.lstrip())
    if found is None or row.startswith("||"):
        return None
    ranges = []
    while found:
        low = found[0]
        high, rest = _take_after("table.range", found[1]) or found
        ranges.append((low, high))
        found = _take_after("table.list", rest)

    is_or_less, rest = _take_phrase("table.or-less", rest)
    is_or_more, rest = _take_phrase("table.or-more", rest)
    rest = rest.lstrip(_CLOSING_MARKS)
    text = rest.lstrip()
    # A pair of bars opens a spoiler.
    if text.startswith(_PARTING_MARKS) and not text.startswith("||"):
        mark = next(mark for mark in _PARTING_MARKS if text.startswith(mark))
        text = text.removeprefix(mark).lstrip()
    elif rest[:1].strip():
        return None

    typed = row.removesuffix(text).strip()
    if row.startswith("|") and text.count("|") % 2:
        text = text.removesuffix("|").strip()
    return Numbering(ranges, typed, text, is_or_less or is_at_most, is_or_more or is_at_least)


def dice_named_in(title: str) -> list[Die]:
    """Return the dice that a heading names: `Clima (2d6)` gives `[Die(2, 6)]`."""
    text = fold(title).replace("d%", f"d{_PERCENTILE}")
    words = "".join(each if each.isalnum() else " " for each in text).split()
    return list(dict.fromkeys(filter(None, map(_die_of, words))))


def _die_of(word: str) -> Die | None:
    count, _, sides = word.partition("d")
    if not (word.isascii() and sides.isdigit() and (count or "1").isdigit()):
        return None
    if len(word) > 2 * _MOST_DIGITS:
        return None
    die = Die(int(count or 1), _total_of(sides))
    if die == Die(1, 66):
        return Die(2, 6, is_paired=True)
    most_sides = MAX_SIDES if die.count == 1 else _PERCENTILE
    return die if 1 <= die.count <= MOST_SUMMED and 1 < die.sides <= most_sides else None


def _take_phrase(listed: str, text: str) -> tuple[bool, str]:
    """Return whether a text begins with one of a list of the locale's, and the rest of it."""
    start = text.lstrip()
    for phrase in word_set(listed):
        rest = start[len(phrase) :]
        if fold(start[: len(phrase)]) == phrase:
            # In `1 +2 al daño` and `1: +2`, the sign is the result's.
            is_sign = phrase == "+" and (start != text or rest[:1].isdigit())
            if not (is_sign or rest[:1].isalpha()):
                return True, rest
    return False, text


def _take_number(text: str) -> tuple[int, str] | None:
    """Return the total that a text begins with and the rest of it, or None. `2d6` is no total."""
    rest = text.lstrip(digits)
    number = text.removesuffix(rest)
    if not 0 < len(number) <= _MOST_DIGITS or rest[:1].isalpha():
        return None
    return _total_of(number), rest


def _total_of(number: str) -> int:
    # Percentile dice show 100 as two zeros, and three of them show 1000 as three.
    return int(f"1{number}" if number in ("00", "000") else number)


def _take_after(joints: str, text: str) -> tuple[int, str] | None:
    """Return the total that follows one of a list of the locale's and the rest, or None."""
    text = text.lstrip("% ")
    for joint in phrases(joints):
        if fold(text).startswith(joint) and (found := _take_number(text[len(joint) :].lstrip())):
            return found
    return None

"""Read the numbers that open a row of a random table: `1-3 nada`, `|2|calma|`, `1,2,3 lobos`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import digits

from bot.text.line import fold
from bot.text.words import phrases, word_set

_MOST_DIGITS = 4
# What may stand around the numbers, as in a pasted list or table.
_OPENING_MARKS = "|([{*• "
_CLOSING_MARKS = "|)]}*%:=.,>→-"
# Those that close the numbers after a space too, with one more after them.
_SPACED_MARKS = ("| ", "- ", "-> ", "→ ", ":", "=", ")", "|")
Range = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Numbering:
    ranges: tuple[Range, ...]
    # The rest of the row, which may be empty.
    text: str
    # Whether it is more than a number and a space, which may as well be a count.
    is_marked: bool

    @property
    def has_range(self) -> bool:
        return len(self.ranges) > 1 or self.ranges[0][0] != self.ranges[0][1]


def numbering_of(row: str) -> Numbering | None:
    """Return the totals that a row begins with, or None if it begins with none."""
    row = row.removeprefix("- ")
    start = len(row) - len(row.lstrip(_OPENING_MARKS))
    if row[start : start + 1] not in tuple(digits) or row.startswith(("[[", "||")):
        return None
    folded, is_opened = fold(row), bool(row[:start].strip("• "))
    for ranges, end in reversed(list(_ranges(folded, start))):
        closing = _closing(folded[end:])
        # In `1-5nada`, only the space is missing.
        if not folded[:end].isdigit() and folded[end : end + 2].isalpha() and folded[end + 1 :]:
            closing = ""
        if closing is None or (is_opened and not closing.strip()):
            continue
        text = row[end + len(closing) :].strip()
        if row.startswith("|") and not text.endswith("||"):
            text = text.rstrip("| ")
        is_marked = bool(closing.strip("% ")) or not folded[:end].isdigit()
        return Numbering(ranges, text, is_marked)
    return None


def _ranges(folded: str, at: int) -> Iterator[tuple[tuple[Range, ...], int]]:
    """Yield the totals up to each number that may be a row's last, with where that ends."""
    ranges: list[Range] = []
    is_range = False
    while number := _digits(folded[at:]):
        total = 100 if number == "00" else int(number)
        if is_range or (ranges and ranges[-1][1] + 1 == total):
            ranges[-1] = ranges[-1][0], total
        else:
            ranges.append((total, total))
        at += len(number)
        yield tuple(ranges), at
        rest = folded[at:].lstrip("% ")
        joints = phrases("table.list") + (() if is_range else phrases("table.range"))
        joint = next(
            (j for j in joints if rest.startswith(j) and _digits(rest[len(j) :].lstrip())), ""
        )
        # `1,500 gil` is a quantity.
        is_thousands = joint == "," and len(_digits(rest[1:])) == 3 and total != 99
        if not joint or is_thousands:
            return
        is_range = joint in phrases("table.range")
        at = len(folded) - len(rest[len(joint) :].lstrip())


def _digits(text: str) -> str:
    """Return the number that a text begins with, if it is short enough to be a total."""
    number = text[: len(text) - len(text.lstrip(digits))]
    return number if len(number) <= _MOST_DIGITS else ""


def _closing(rest: str) -> str | None:
    """Return what parts a row's numbers from its text, or None if they run on into it."""
    if rest[:1] in (":", "=", ")"):
        glued = rest[: len(rest) - len(rest[1:].lstrip(":)"))]
    else:
        glued = rest[: len(rest) - len(rest.lstrip(_CLOSING_MARKS))]
    after = rest[len(glued) :]
    if glued in ("", ".", ",", "-") and (after[:1].isdigit() or (after[:1].strip() and not glued)):
        return None
    if not glued.endswith((":", "=", ".")):
        for mark in _SPACED_MARKS:
            if after.startswith(f" {mark}") and not after.startswith(" ||"):
                return f"{glued} {mark}"
    return glued


def is_open_ended(row: str) -> bool:
    """Say whether a row begins like `5+ lobos`, `5 o más: lobos` or `≥5 lobos`."""
    number = _digits(row)
    if not number:
        return row.startswith(tuple("<>≤≥")) and bool(_digits(row.lstrip("<>≤≥= ")))
    rest = fold(row[len(number) :])
    return rest.startswith(("+ ", "+:", *(f" {each}" for each in word_set("table.open-range"))))


def has_unclear_dash(rows: Sequence[str]) -> bool:
    """Say whether ` - ` ends the number of one row, and may make a range of another's."""
    after = [row.partition(" - ")[2] for row in rows if row.partition(" - ")[0].isdigit()]
    counts = [each for each in after if _digits(each) and " - " not in each]
    return 0 < len(counts) < len(after) and any(numbering_of(each) for each in counts)

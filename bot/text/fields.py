"""Reading the signed numbers of a thing or a state: `agi+2`, `+1 suerte`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bot.text.line import Line
from bot.text.modifiers import modifier_pattern
from bot.text.names import checked_name as checked_name
from bot.text.terms import bounded
from mechanics.refusal import Refusal
from mechanics.sheet import Score

MAX_SCORE = 999


@dataclass(frozen=True, slots=True)
class Number:
    """`fis2`, `fis=2`, `sue+1` or `+1 sue`."""

    code: str
    value: int
    # Signed and with no `=`: in an edit or after a trait's name, that is a change.
    is_signed: bool
    start: int
    end: int


def read_number(found: re.Match[str], scores: Mapping[str, str]) -> Number:
    """From a match of a `score` and its `number`, or of `number_first`."""
    score, typed = found["score"] or found["led"], found["number"] or found["lead"]
    is_signed = typed[0] in "+-" and not found.groupdict().get("equals")
    return Number(scores[score], int(typed.replace(" ", "")), is_signed, *found.span())


def read_modifiers(line: Line, scores: Mapping[str, str]) -> list[Number]:
    return [read_number(each, scores) for each in modifier_pattern(*scores).finditer(line.body)]


def settle(
    line: Line, numbers: list[Number], current: Mapping[str, int] | None = None
) -> dict[str, int]:
    """The value that each score gets. `current` holds those of a sheet that is being edited."""
    values: dict[str, int] = {}
    for number in numbers:
        code, value, span = number.code, number.value, (number.start, number.end)
        now = current.get(code, 0) if current and number.is_signed else 0
        if now and value < 0:
            fixes = [line.swap(*span, f"{code}={meant}") for meant in (now + value, value)]
            raise Refusal("lower-or-set", score=Score(code), fixes=fixes)
        value = bounded(now + value, MAX_SCORE)
        if values.setdefault(code, value) != value:
            raise Refusal("score-twice", score=Score(code), fixes=[line.swap(*span)])
    return values

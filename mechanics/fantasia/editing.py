"""Change a Fantasía sheet by hand."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from mechanics.editing import with_final_number
from mechanics.fantasia.advancement import MAX_LEVEL
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.scores import INITIATIVE, PRIMARIES, SECONDARIES
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.pools import HEALTH, MAGIC_POINTS
from mechanics.refusal import Refusal
from mechanics.sheet import Score

MAX_POOL_DICE = 20
POOL_DICE = {"dpv": HEALTH, "dpm": MAGIC_POINTS}
LEVEL = "nivel"
_DERIVED = (*SECONDARIES, INITIATIVE)


def numbers_of(sheet: FantasiaSheet, rules: FantasiaRules) -> dict[str, int]:
    """Return every number that can be set, by its code."""
    derived = {code: sheet.value(code, rules) for code in _DERIVED}
    dice = {code: sheet.growth[reserve].dice for code, reserve in POOL_DICE.items()}
    return {**sheet.scores, **derived, **dice, LEVEL: sheet.level}


def with_numbers(
    sheet: FantasiaSheet, numbers: Mapping[str, int], rules: FantasiaRules, is_new: bool
) -> FantasiaSheet:
    """Return the sheet with these primaries, dice and level, and then these derived values."""
    scores = {code: numbers.get(code, sheet.scores.get(code, 0)) for code in PRIMARIES}
    level = numbers.get(LEVEL, sheet.level)
    if not 1 <= level <= MAX_LEVEL:
        raise Refusal("score-range", score=Score(LEVEL), low=1, high=MAX_LEVEL)
    sheet = replace(sheet, scores={code: n for code, n in scores.items() if n}, level=level)
    for code in POOL_DICE:
        if code in numbers:
            sheet = _with_dice(sheet, code, numbers)
    derived = partial(FantasiaSheet.value, rules=rules)
    for code, value in numbers.items():
        if code in _DERIVED:
            sheet = with_final_number(sheet, code, value, derived, is_new)
    return sheet


def _with_dice(sheet: FantasiaSheet, code: str, numbers: Mapping[str, int]) -> FantasiaSheet:
    reserve, dice = POOL_DICE[code], numbers[code]
    if not 0 <= dice <= MAX_POOL_DICE:
        raise Refusal("score-range", score=Score(code), low=0, high=MAX_POOL_DICE)
    was = sheet.growth[reserve]
    # A first level that was rolled cannot follow its dice, as one at their maximum does.
    is_stale = was.first_roll is not None and was.dice != dice
    if is_stale and not (was.gains or reserve in numbers or reserve in sheet.fixed):
        raise Refusal("rolled-with-other-dice", reserve=Score(reserve), count=was.dice)
    return replace(sheet, growth={**sheet.growth, reserve: replace(was, typed_dice=dice)})

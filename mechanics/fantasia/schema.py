"""The schema of a Fantasía sheet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from mechanics.dice.source import Dice, Faces
from mechanics.fantasia import scores
from mechanics.fantasia.advancement import MAX_LEVEL
from mechanics.fantasia.rules import FantasiaRules, StartRule
from mechanics.fantasia.sheet import POOL_ATTRIBUTE, FantasiaSheet
from mechanics.pools import HEALTH, MAGIC_POINTS
from mechanics.refusal import Refusal
from mechanics.schema import DerivedValue, Schema, ScoreGroup
from mechanics.sheet import Modifiers, Score, without

LEVEL = "nivel"
# The codes of the dice that a profession gives, and the pool that each is for.
POOL_DICE = {"dpv": HEALTH, "dpm": MAGIC_POINTS}
MAX_POOL_DICE = 20

_PRIMARIES = ScoreGroup(
    "primaries", scores.PRIMARIES, range(2), sum(scores.BASE_SCORES), range_reason="base-score"
)
_SECONDARIES = [
    DerivedValue(code, "secondaries", is_key=code in (scores.DEFENCE, scores.MAGIC_DEFENCE))
    for code in scores.SECONDARIES
]


@dataclass
class FantasiaSchema(Schema[FantasiaSheet]):
    rules: FantasiaRules

    blank = FantasiaSheet()
    derived = (*_SECONDARIES, DerivedValue(scores.INITIATIVE, section=None))

    def groups(self, sheet: FantasiaSheet) -> list[ScoreGroup]:
        return [_PRIMARIES]

    def breakdown(self, sheet: FantasiaSheet, code: str) -> Modifiers:
        _, *from_states = sheet.roll_parts(code, self.rules)
        return *sheet.parts(code, self.rules), *from_states

    def numbers(self, sheet: FantasiaSheet) -> dict[str, int]:
        dice = {code: sheet.growth[pool].dice for code, pool in POOL_DICE.items()}
        return {**super().numbers(sheet), **dice, LEVEL: sheet.level}

    def with_numbers(
        self, sheet: FantasiaSheet, numbers: Mapping[str, int], is_new: bool
    ) -> FantasiaSheet:
        level = numbers.get(LEVEL, sheet.level)
        sheet = replace(sheet, level=_checked(LEVEL, level, 1, MAX_LEVEL))

        for code, pool in POOL_DICE.items():
            if code not in numbers:
                continue
            growth, dice = sheet.growth[pool], _checked(code, numbers[code], 0, MAX_POOL_DICE)
            # A first level that was rolled cannot follow its dice, as one at their maximum does.
            is_stale = growth.first_roll is not None and growth.dice != dice
            if is_stale and not (growth.gains or pool in numbers or pool in sheet.fixed):
                raise Refusal("rolled-with-other-dice", reserve=Score(pool), count=growth.dice)
            sheet = sheet.with_growth(pool, replace(growth, typed_dice=dice))

        return super().with_numbers(sheet, without(numbers, LEVEL, *POOL_DICE), is_new)

    def is_fixed_when_new(self, sheet: FantasiaSheet, code: str) -> bool:
        # The dice of PV and PM may have yet to be rolled.
        return code in POOL_ATTRIBUTE

    def problems(self, sheet: FantasiaSheet) -> Iterator[Refusal]:
        yield from super().problems(sheet)
        if sheet.level > 1 + sheet.advances:
            yield Refusal("typed-level")

    def roll_new_sheet(
        self, sheet: FantasiaSheet, mode: str, dice: Dice
    ) -> tuple[FantasiaSheet, Faces]:
        faces: Faces = ()
        for pool in POOL_ATTRIBUTE:
            if self.rules.starting_health is StartRule.ROLLED and pool not in sheet.fixed:
                growth = sheet.growth[pool]
                rolled = dice.roll(growth.dice)
                sheet = sheet.with_growth(pool, replace(growth, first_roll=sum(rolled)))
                faces += rolled
        return sheet.with_luck(sheet.score(scores.LUCK)), faces


def _checked(code: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise Refusal("score-range", score=Score(code), low=low, high=high)
    return value

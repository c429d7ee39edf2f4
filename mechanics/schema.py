"""A sheet's schema: the numbers that it has, and how they may be chosen and edited.

A sheet's line, form, card, builder and file are all made from its game's schema.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from mechanics.dice.source import Dice, Faces
from mechanics.refusal import Refusal
from mechanics.sheet import BaseSheet, Modifier, Modifiers, Score, add_up, without

SheetT = TypeVar("SheetT", bound=BaseSheet)


@dataclass(frozen=True, slots=True)
class ScoreGroup:
    """Scores that are chosen together, such as the attributes.

    A code that the locale does not know is typed and shown as it is, so it can be any name.
    """

    # Names its section of the card and its step of the builder.
    key: str
    codes: Sequence[str]
    # What a new character may have in each score and, if there is a limit, in all of them.
    values: range
    points: int | None = None
    # The reasons for refusing a value that is out of range, and too many points.
    range_reason: str = "score-range"
    points_reason: str = "attribute-points"
    # The scores whose values are not the group's.
    own_values: Mapping[str, range] = field(default_factory=dict)

    def values_of(self, code: str) -> range:
        """Return what a new character may have in one of its scores."""
        return self.own_values.get(code, self.values)


@dataclass(frozen=True, slots=True)
class DerivedValue:
    """A value that comes from a formula, unless a final number is typed for it."""

    code: str
    # Its section of the card, or None if the card does not show it.
    section: str | None = "derived"
    # Whether the list of characters shows it too.
    is_key: bool = False


class Schema(ABC, Generic[SheetT]):
    """The shape of a game's sheets, under one table's rules. The blank sheet declares the pools."""

    blank: SheetT
    derived: Sequence[DerivedValue] = ()

    @abstractmethod
    def groups(self, sheet: SheetT) -> Sequence[ScoreGroup]:
        """Return a sheet's groups of scores. Their codes and their points may depend on it."""

    def breakdown(self, sheet: SheetT, code: str) -> Modifiers:
        """Return what adds up to a value as the sheet shows it.

        A schema with derived values overrides this to give their formulas.
        """
        own = sheet.fixed.get(code, sheet.scores.get(code, 0))
        return Modifier("base", own), *sheet.condition_modifiers(code)

    def roll_modifier(self, sheet: SheetT, code: str) -> int | None:
        """Return what a score adds to a roll, in a game where that is not the score itself."""
        return None

    def written_formula(self, sheet: SheetT, code: str) -> str:
        """Return the formula that a value or a maximum follows, if a table wrote one."""
        return ""

    # Editing.

    def score_codes(self, sheet: SheetT) -> list[str]:
        return [code for group in self.groups(sheet) for code in group.codes]

    @property
    def fixable_codes(self) -> list[str]:
        """Return the derived values and the pools for which a final number may be typed."""
        pools = [key for key, spec in self.blank.pool_specs.items() if spec.has_typed_size]
        return [derived.code for derived in self.derived] + pools

    def numbers(self, sheet: SheetT) -> dict[str, int]:
        """Return every number that can be typed, as it now stands, by its code."""
        scores = {code: sheet.scores.get(code, 0) for code in self.score_codes(sheet)}
        return scores | {code: self.final_number(sheet, code) for code in self.fixable_codes}

    def final_number(self, sheet: SheetT, code: str) -> int:
        """Return a derived value or a pool's maximum, with all that a typed one includes."""
        if code in sheet.pool_specs:
            return sheet.size(code) or 0
        return add_up(self.breakdown(sheet, code))

    def with_numbers(self, sheet: SheetT, numbers: Mapping[str, int], is_new: bool) -> SheetT:
        """Return the sheet with the typed scores, and then with the typed final numbers."""
        fixable = self.fixable_codes
        sheet = sheet.with_scores(without(numbers, *fixable))
        for code, value in numbers.items():
            if code in fixable:
                sheet = self._with_final_number(sheet, code, value, is_new)
        return sheet

    def _with_final_number(self, sheet: SheetT, code: str, value: int, is_new: bool) -> SheetT:
        by_formula = replace(sheet, fixed=without(sheet.fixed, code))
        must_fix = is_new and self.is_fixed_when_new(sheet, code)
        if self.final_number(by_formula, code) == value and not must_fix:
            return by_formula

        pool = sheet.pool_specs.get(code)
        if pool and value < (1 if pool.is_vital else 0):
            raise Refusal("size-too-small", reserve=Score(code))

        # The typed number includes the bonuses of gear and traits, which are stored apart.
        with_zero = replace(sheet, fixed={**sheet.fixed, code: 0})
        bonuses = add_up(self.breakdown(with_zero, code))
        return replace(sheet, fixed={**sheet.fixed, code: value - bonuses})

    def is_fixed_when_new(self, sheet: SheetT, code: str) -> bool:
        """Return whether a new sheet keeps a typed number even if its formula gives the same."""
        return False

    # Creation.

    def points_spent(self, sheet: SheetT, group: ScoreGroup) -> int:
        """Return the creation points that a sheet has put into a group."""
        return sum(sheet.scores.get(code, 0) for code in group.codes)

    def unspent(self, sheet: SheetT) -> dict[str, int]:
        """Return the creation points left in each group that has any. Below 0, it is overspent."""
        return {
            group.key: group.points - self.points_spent(sheet, group)
            for group in self.groups(sheet)
            if group.points is not None
        }

    def problems(self, sheet: SheetT) -> Iterator[Refusal]:
        """Yield each creation rule that a sheet breaks. Leaving points unspent breaks none."""
        for group in self.groups(sheet):
            for code in group.codes:
                values = group.values_of(code)
                if code in sheet.scores and sheet.scores[code] not in values:
                    low, high = values[0], values[-1]
                    yield Refusal(group.range_reason, score=Score(code), low=low, high=high)

            spent, limit = self.points_spent(sheet, group), group.points
            if limit is not None and spent > limit:
                yield Refusal(group.points_reason, spent=spent, limit=limit, count=spent - limit)

        for derived in self.derived:
            if derived.code in sheet.fixed:
                yield Refusal("typed-derived-value", score=Score(derived.code))

    def roll_new_sheet(self, sheet: SheetT, mode: str, dice: Dice) -> tuple[SheetT, Faces]:
        """Return a new sheet with the dice of its creation rolled, and the faces that they showed.

        `mode` is how the line asked for them to be rolled, if it did.
        """
        return sheet, ()

"""The schema of a sheet, made from a table's own rules."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from mechanics.own.formulas import names_in, read_formula
from mechanics.own.rules import Group, OwnRules, PointsRule, PoolRule, Role, ScoreRule, ValueRule
from mechanics.own.sheet import OwnSheet, Values, fit_sheet, parts_of
from mechanics.refusal import Refusal
from mechanics.schema import DerivedValue, Schema, ScoreGroup
from mechanics.sheet import Modifiers, Score

# Each group's section of the card, and its step of the builder.
_SECTIONS = {Group.ATTRIBUTES: "primaries", Group.SKILLS: "skills", Group.VALUES: "values"}


class OwnSchema(Schema[OwnSheet]):
    def __init__(self, rules: OwnRules) -> None:
        self._rules = rules
        self.blank = fit_sheet(rules, OwnSheet())
        defence = rules.roles.get(Role.DEFENCE)
        self.derived = [
            DerivedValue(rule.name, "values", is_key=rule.name == defence)
            for rule in rules.all(ValueRule)
        ]

        points = {rule.group: rule.points for rule in rules.all(PointsRule)}
        self._groups = []
        for group, section in _SECTIONS.items():
            scores = [rule for rule in rules.all(ScoreRule) if rule.group is group]
            ranges = {rule.name: range(rule.low, rule.high + 1) for rule in scores}
            if ranges:
                widest = range(min(r.low for r in scores), max(r.high for r in scores) + 1)
                self._groups.append(
                    ScoreGroup(
                        section,
                        list(ranges),
                        widest,
                        points.get(group),
                        points_reason=f"{group.name.lower()}-overspent",
                        own_values=ranges,
                    )
                )

    def groups(self, sheet: OwnSheet) -> list[ScoreGroup]:
        return self._groups

    def breakdown(self, sheet: OwnSheet, code: str) -> Modifiers:
        own, *bonuses = parts_of(self._rules, sheet, code)
        return replace(own, source="base"), *bonuses

    def roll_modifier(self, sheet: OwnSheet, code: str) -> int | None:
        if not (self._rules.modifier and self._rules.is_attribute(code)):
            return None
        return Values(self._rules, sheet, sheet.bonuses).modifier_of(code)

    def written_formula(self, sheet: OwnSheet, code: str) -> str:
        # A sheet of the past may have a pool that these rules lack.
        rule = self._rules.numbers.get(code)
        if not isinstance(rule, ValueRule | PoolRule) or code in sheet.fixed:
            return ""
        return rule.formula if names_in(read_formula(rule.formula)) else ""

    def with_numbers(self, sheet: OwnSheet, numbers: Mapping[str, int], is_new: bool) -> OwnSheet:
        # A 0 is usually left out, but a score that is left out is at its start.
        zeros = {
            rule.name: 0
            for rule in self._rules.all(ScoreRule)
            if rule.start and numbers.get(rule.name, sheet.scores.get(rule.name)) == 0
        }
        sheet = super().with_numbers(sheet, numbers, is_new)
        return replace(sheet, scores={**sheet.scores, **zeros})

    def is_fixed_when_new(self, sheet: OwnSheet, code: str) -> bool:
        rule = self._rules.numbers[code]
        return isinstance(rule, PoolRule) and not rule.formula

    def problems(self, sheet: OwnSheet) -> Iterator[Refusal]:
        yield from super().problems(sheet)
        for rule in self._rules.all(PoolRule):
            typed = sheet.fixed.get(rule.name)
            if typed is not None and rule.formula:
                yield Refusal("typed-derived-value", score=Score(rule.name))
            elif typed is not None and not rule.low <= typed <= rule.high:
                yield Refusal("score-range", score=Score(rule.name), low=rule.low, high=rule.high)


schema_of = lru_cache(maxsize=256)(OwnSchema)

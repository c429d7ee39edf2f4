"""A table's own game, as the bot plays it."""

from collections.abc import Sequence

from bot.core.games import Game
from bot.core.stored import Roll, Sheet
from mechanics.own.changing import check_rules
from mechanics.own.planning import plan_roll, score_parts
from mechanics.own.rules import Group, OwnRules, ScoreRule
from mechanics.own.schema import OwnSchema, schema_of
from mechanics.own.sheet import OwnSheet, Values, fit_sheet
from mechanics.rolls import Intent
from mechanics.sheet import Modifiers


class OwnGame(Game[OwnSheet, OwnRules]):
    @property
    def schema(self) -> OwnSchema:
        return schema_of(self.rules)

    def sheet_or_blank(self, sheet: Sheet | None) -> OwnSheet:
        return sheet if isinstance(sheet, OwnSheet) else self.blank

    def fitted(self, sheet: OwnSheet) -> OwnSheet:
        return fit_sheet(self.rules, sheet)

    def check_rules(self) -> None:
        check_rules(self.rules)

    def check_numbers(self, sheet: OwnSheet) -> None:
        # Rules are checked against each score's range, which a thing or a state may take it out of.
        for count in range(len(sheet.bonuses) + 1):
            values = Values(self.rules, sheet, sheet.bonuses[:count])
            for code in self.rules.numbers:
                values.modifier_of(code)

    def parts(self, sheet: Sheet | None, code: str) -> Modifiers:
        return score_parts(self.rules, self.sheet_or_blank(sheet), code)

    def plan_test(self, intent: Intent, sheet: Sheet | None) -> Roll:
        planned = plan_roll(self.rules, self.sheet_or_blank(sheet), intent)
        return planned.without_naturals() if intent.ignores_naturals else planned

    @property
    def usual_scores(self) -> Sequence[str]:
        if "" not in self.rules.rolls:
            return []
        return [rule.name for rule in self.rules.all(ScoreRule) if rule.group is not Group.VALUES]


GAME = OwnGame(OwnRules())

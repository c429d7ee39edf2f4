"""A table's own game, as the bot plays it."""

from collections.abc import Mapping, Sequence

from bot.core.game_parts import Combat
from bot.core.games import Game
from bot.core.stored import Roll, Sheet
from bot.games.own import arms, inventory
from mechanics.own.changing import check_rules
from mechanics.own.combat import plan_sum
from mechanics.own.planning import plan_roll, score_parts
from mechanics.own.rules import Group, OwnRules, PoolRule, ScoreRule
from mechanics.own.schema import OwnSchema, schema_of
from mechanics.own.sheet import Gear, OwnSheet, Values, fit_sheet
from mechanics.rolls import Intent
from mechanics.sheet import Modifiers


class OwnGame(Game[OwnSheet, OwnRules], Combat):
    # It is in lower case, which none of a table's own scores is.
    initiative = "iniciativa"
    plan_strike = staticmethod(arms.plan_strike)
    usual_attacks = staticmethod(arms.usual_attacks)

    has_gear = True
    thing_type = Gear
    belongings = staticmethod(inventory.belongings)
    put = put_on = staticmethod(inventory.put)
    unequip = staticmethod(inventory.unequip)
    sheathed = staticmethod(inventory.spares)

    @property
    def has_initiative(self) -> bool:
        return self.rules.initiative is not None

    def plain_thing(self, name: str) -> Gear:
        return Gear(name=name)

    def order_for(self, name: str) -> inventory.GearOrder:
        return inventory.GearOrder(name=name)

    def counts(self, sheet: OwnSheet) -> dict[str, tuple[int, int]]:
        return {"things": (len(sheet.things), inventory.MAX_THINGS)}

    def pool_spellings(self) -> Mapping[str, str]:
        pools = self.rules.all(PoolRule)
        return {text: rule.name for rule in pools for text in (rule.name, rule.short) if text}

    def in_sight(self, sheet: OwnSheet) -> OwnSheet:
        return inventory.sheet_in_sight(self.rules, sheet)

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
        if intent.scores == (self.initiative,) and self.rules.initiative:
            formula = self.rules.initiative.formula
            return plan_sum(self.rules, self.sheet_or_blank(sheet), formula, intent.bonus)
        planned = plan_roll(self.rules, self.sheet_or_blank(sheet), intent)
        return planned.without_naturals() if intent.ignores_naturals else planned

    @property
    def usual_scores(self) -> Sequence[str]:
        if "" not in self.rules.rolls:
            return []
        return [rule.name for rule in self.rules.all(ScoreRule) if rule.group is not Group.VALUES]


GAME = OwnGame(OwnRules())

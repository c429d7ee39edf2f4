"""La Fantasía Final, as the bot plays it."""

from bot.core.game_parts import Advancement, Combat
from bot.core.games import Game
from bot.core.library import Shelf
from bot.core.stored import Roll, Sheet
from bot.games.fantasia import arms, inventory
from bot.games.fantasia.equipping import TraitOrder
from bot.games.fantasia.levels import play as levels
from mechanics.fantasia import scores
from mechanics.fantasia.checks import plan_check
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.schema import FantasiaSchema
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import Role, Spell, Trait
from mechanics.odds import Way
from mechanics.pools import LUCK_POINTS
from mechanics.rolls import Intent, Stake
from mechanics.sheet import Modifiers

MAX_TRAITS = MAX_SPELLS = 30
_FEWEST_LUCK_SHOWN = 3
_MOST_LUCK_SHOWN = 6


class Fantasia(Game[FantasiaSheet, FantasiaRules], Combat, Advancement):
    shelves = (Shelf.TRIBE, Shelf.PROFESSION)
    usual_scores = tuple(code for code in scores.ROLLED if code != scores.INITIATIVE)

    initiative = scores.INITIATIVE
    plan_strike = staticmethod(arms.plan_strike)
    usual_attacks = staticmethod(arms.usual_attacks)

    improve = staticmethod(levels.improve)

    has_gear = True
    thing_type = Trait | Spell
    belongings = staticmethod(inventory.belongings)
    put = staticmethod(inventory.put)
    put_on = staticmethod(inventory.put_on)
    unequip = staticmethod(inventory.unequip)
    sheathed = staticmethod(inventory.unused_gear)
    still_equipped = staticmethod(inventory.still_equipped)

    def plain_thing(self, name: str) -> Trait:
        return Trait(Role.ITEM, name)

    def order_for(self, name: str) -> TraitOrder:
        return TraitOrder(name=name)

    @property
    def schema(self) -> FantasiaSchema:
        return FantasiaSchema(self.rules)

    def counts(self, sheet: FantasiaSheet) -> dict[str, tuple[int, int]]:
        return {
            "traits": (len(sheet.traits), MAX_TRAITS),
            "spells": (len(sheet.spells), MAX_SPELLS),
        }

    def parts(self, sheet: Sheet | None, code: str) -> Modifiers:
        return FantasiaSheet.of(sheet).roll_parts(code, self.rules)

    def plan_test(self, intent: Intent, sheet: Sheet | None) -> Roll:
        score = intent.scores[0] if intent.scores else None
        check = plan_check(
            FantasiaSheet.of(sheet), self.rules, score, intent.bonus, intent.difficulty
        )
        return check.without_naturals() if intent.ignores_naturals else check

    def ways(self, roll: Roll, stake: Stake | None, sheet: Sheet | None) -> list[Way]:
        """Return the roll with each further point of Suerte, if it takes any."""
        if Stake(LUCK_POINTS, 1) not in roll.stakes():
            return []
        left = sheet.left(LUCK_POINTS) if sheet else 0
        most = min(max(left, _FEWEST_LUCK_SHOWN), _MOST_LUCK_SHOWN)
        return [(roll, None), *((roll, Stake(LUCK_POINTS, n)) for n in range(1, most + 1))]


GAME = Fantasia(FantasiaRules())

"""La Fantasía Final, as the bot plays it."""

from bot.core.combat import Combat
from bot.core.games import Game
from bot.core.library import Shelf
from bot.core.stored import Roll, Sheet
from bot.games.fantasia import arms, inventory
from bot.games.fantasia.equipping import TraitOrder
from bot.games.fantasia.levels import play as levels
from mechanics.dice.source import Dice, Faces
from mechanics.fantasia import creation, scores
from mechanics.fantasia.checks import plan_check
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import Role, Trait
from mechanics.odds import Way
from mechanics.pools import LUCK_POINTS
from mechanics.rolls import Intent, Stake
from mechanics.sheet import Modifiers
from mechanics.things import Thing

MAX_TRAITS = MAX_SPELLS = 30
_FEWEST_LUCK_SHOWN, _MOST_LUCK_SHOWN = 3, 6


class FantasiaCombat(Combat):
    initiative = scores.INITIATIVE
    plan_strike = staticmethod(arms.plan_strike)
    usual_attacks = staticmethod(arms.usual_attacks)


class Fantasia(Game[FantasiaSheet, FantasiaRules]):
    shelves = (Shelf.TRIBE, Shelf.PROFESSION)
    blank = FantasiaSheet()
    combat = FantasiaCombat()
    usual_scores = tuple(code for code in scores.ROLLED if code != scores.INITIATIVE)

    problems = staticmethod(creation.problems)
    belongings = staticmethod(inventory.belongings)
    put_on = staticmethod(inventory.put_on)
    improve = staticmethod(levels.improve)

    def parts(self, sheet: Sheet | None, code: str) -> Modifiers:
        return FantasiaSheet.of(sheet).named(code, self.rules)

    def plan_test(self, intent: Intent, sheet: Sheet | None) -> Roll:
        score, numbers = next(iter(intent.scores), None), (intent.bonus, intent.difficulty)
        check = plan_check(FantasiaSheet.of(sheet), self.rules, score, *numbers)
        return check.without_naturals() if intent.ignores_naturals else check

    def ways(self, roll: Roll, stake: Stake | None, sheet: Sheet | None) -> list[Way]:
        """The roll with each further point of luck, if it takes any."""
        if Stake(LUCK_POINTS, 1) not in roll.stakes():
            return []
        most = min(
            max(sheet.left(LUCK_POINTS) if sheet else 0, _FEWEST_LUCK_SHOWN), _MOST_LUCK_SHOWN
        )
        return [(roll, None), *((roll, Stake(LUCK_POINTS, n + 1)) for n in range(most))]

    def begin(self, sheet: FantasiaSheet, mode: str, dice: Dice) -> tuple[FantasiaSheet, Faces]:
        return creation.begin(sheet, self.rules, dice)

    def counts(self, sheet: FantasiaSheet) -> dict[str, tuple[int, int]]:
        return {
            "traits": (len(sheet.traits), MAX_TRAITS),
            "spells": (len(sheet.spells), MAX_SPELLS),
        }

    def sheathed(self, sheet: FantasiaSheet) -> list[str]:
        carried = [t for t in sheet.traits.values() if t.count and t is not sheet.weapon]
        return [each.name for each in carried if each.arm or each.is_spare]

    def order_for(self, name: str) -> TraitOrder:
        return TraitOrder(name=name)

    def plain_thing(self, name: str) -> Thing:
        return Trait(Role.ITEM, name)

    def put(self, sheet: FantasiaSheet, thing: Thing) -> FantasiaSheet:
        return inventory.put(sheet, thing).succeeding(sheet)

    def still_equipped(self, sheet: FantasiaSheet, before: FantasiaSheet) -> FantasiaSheet:
        return inventory.still_equipped(sheet, before).succeeding(sheet)

    def unequip(self, sheet: FantasiaSheet, slot: str) -> FantasiaSheet:
        return inventory.unequip(sheet, slot).succeeding(sheet)


GAME = Fantasia(FantasiaRules())

"""Sistema D6, as the bot plays it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core.game_parts import Advancement, Combat
from bot.core.games import Game
from bot.core.library import Shelf
from bot.core.stored import Roll, Sheet
from bot.games.d6 import arms, inventory
from bot.games.d6.advancement import play as advancement
from bot.games.d6.areas import play as areas
from bot.games.d6.equipping import D6Order
from bot.games.d6.manoeuvres.play import COVERED
from mechanics.d6 import creation, scores
from mechanics.d6.checks import D6Test, plan_test
from mechanics.d6.combat import LEAVES
from mechanics.d6.feats import MAX_FEATS
from mechanics.d6.gear import Gear, Item
from mechanics.d6.modes import CHOICES, Mode
from mechanics.d6.rules import D6Rules
from mechanics.d6.schema import D6Schema
from mechanics.d6.sheet import D6Sheet
from mechanics.odds import Way
from mechanics.pools import FORTUNE
from mechanics.rolls import Intent, Stake
from mechanics.sheet import ALLY, DEAD, INSANE, Modifiers

MAX_GEAR = MAX_MADNESSES = 30


class D6(Game[D6Sheet, D6Rules], Combat, Advancement):
    shelves = (Shelf.FEAT, Shelf.HORROR)
    labels = (DEAD, ALLY, INSANE, COVERED, *LEAVES.values())
    rolls_to_buy = True
    modes = CHOICES
    usual_scores = (*scores.ATTRIBUTES, *scores.SAVES, scores.INITIATIVE)

    initiative = scores.INITIATIVE
    plan_strike = staticmethod(arms.plan_strike)
    usual_attacks = staticmethod(arms.usual_attacks)
    attack_area = staticmethod(areas.attack_area)
    may_follow_up = staticmethod(arms.may_finish)
    after_downing = staticmethod(arms.after_downing)

    improve = staticmethod(advancement.improve)

    has_gear = True
    thing_type = Gear | Item
    belongings = staticmethod(inventory.belongings)
    put = staticmethod(inventory.put)
    put_on = staticmethod(inventory.put_on)
    unequip = staticmethod(inventory.unequip)
    sheathed = staticmethod(inventory.spare_armour)
    still_equipped = staticmethod(inventory.still_equipped)

    def plain_thing(self, name: str) -> Item:
        return Item(name)

    def order_for(self, name: str) -> D6Order:
        return D6Order(name=name)

    @property
    def schema(self) -> D6Schema:
        return D6Schema(self.rules)

    def counts(self, sheet: D6Sheet) -> dict[str, tuple[int, int]]:
        return {
            "gear": (len(sheet.gear) + len(sheet.items), MAX_GEAR),
            "feats": (len(sheet.held_feats), MAX_FEATS),
            "madnesses": (len(sheet.madnesses), MAX_MADNESSES),
        }

    def owed(self, sheet: D6Sheet) -> dict[str, list[str]]:
        undecided = [slot for slot, held in sheet.madnesses.items() if len(held.options) > 1]
        return {"madness": [*sheet.owed_madness], "choice": undecided}

    def parts(self, sheet: Sheet | None, code: str) -> Modifiers:
        return D6Sheet.of(sheet).parts(code)

    def plan_test(self, intent: Intent, sheet: Sheet | None) -> Roll:
        mode = Mode(intent.mode) if intent.mode else None
        test = plan_test(
            D6Sheet.of(sheet), self.rules, intent.scores, mode, intent.bonus, intent.difficulty
        )
        return replace(test, is_purchase=True) if intent.is_purchase else test

    def ways(self, roll: Roll, stake: Stake | None, sheet: Sheet | None) -> list[Way]:
        """Return a test in each mode, and then with Afortunado for whoever has it."""
        if not isinstance(roll, D6Test):
            return []
        tests = [replace(roll, mode=mode) for mode in CHOICES]
        ways: list[Way] = [(test, None) for test in tests]
        if stake or (sheet and sheet.left(FORTUNE)):
            ways += [(test, Stake(FORTUNE, 1)) for test in tests if test.mode is not Mode.TAKE]
        return ways

    def pairings(self, sheet: D6Sheet) -> Mapping[str, Sequence[str]]:
        return dict.fromkeys(scores.ATTRIBUTES, creation.techniques(sheet, self.rules))


GAME = D6(D6Rules())

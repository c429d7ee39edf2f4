"""Read a purchase of Sistema D6: `escopeta dif 6`. It is always a test of SOC and REC."""

from dataclasses import replace

from bot.core.orders import RollOrder
from bot.core.registry import System
from bot.games.d6.reading.rolls import DIE, FORTUNE, MODE, NO_LUCK, ROLLS, mode_of
from bot.grammar.grammar import Slot
from bot.grammar.terms import Reading
from bot.reading.purchases import PURCHASE, RolledPurchases
from bot.reading.rolls import BONUS, DIFFICULTY, ROLL_HOLES, bonus_of
from mechanics.d6.scores import FUNDS
from mechanics.rolls import Intent

_SCORES = ("soc", FUNDS)


class D6Purchases(RolledPurchases):
    grammar = replace(
        PURCHASE, name="d6.purchase", holes={**ROLL_HOLES, **PURCHASE.holes}
    ).with_slots(
        MODE,
        DIE,
        BONUS,
        replace(DIFFICULTY, subject=True),
        FORTUNE,
        Slot("d6-thing.scores", many=True, unlisted=True),
        NO_LUCK,
    )

    def order(self, reading: Reading, difficulty: int, comment: str) -> RollOrder:
        intent = Intent(
            game=System.D6.value,
            scores=_SCORES,
            mode=mode_of(reading) or "",
            bonus=bonus_of(reading),
            difficulty=difficulty,
            is_purchase=True,
        )
        return RollOrder(intent, ROLLS.stake(reading), comment)


PURCHASES = D6Purchases()

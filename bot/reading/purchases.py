"""Read what is bought: `2 Pociones`, `Flechas x40`. A game that rolls to buy adds its roll."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import ClassVar

from bot.core.games import AnyGame
from bot.core.orders import RollOrder
from bot.core.stored import Sheet
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import Known, Number
from bot.grammar.reader import read
from bot.grammar.terms import Reading, Term
from bot.reading.near_entries import without_article
from bot.reading.thing_names import KNOWN, STACKS, Name
from bot.reading.things import THING_HOLES, Order, dialect, names_for, thing_orders
from mechanics.refusal import Refusal
from mechanics.things import MAX_COUNT

# One thing, whose name no «y» cuts short.
ONE_THING_HOLES = THING_HOLES | {"name": Name(STACKS, joiners="gear.joiners")}
PURCHASE = Grammar(
    "purchase",
    [
        Slot("thing.leading-count", rivals=("count",), needs="name", unlisted=True, yields=True),
        Slot("gear.ware", name="name", subject=True),
        Slot("thing.count", needs="name"),
        Slot("gear.public", refused=True),
    ],
    holes=ONE_THING_HOLES,
    is_action=True,
    missing="name-missing",
)
# Several things that the table knows: `Poción x2, Éter`.
BASKET = Grammar(
    "basket",
    [
        Slot("trade.ware", subject=True, many=True),
        Slot("trade.through-purse"),
        Slot("gear.public", refused=True),
    ],
    holes={"ware": Known(KNOWN), "count": Number(may_be_spelt=True, least=1, most=MAX_COUNT)},
    joints=("common.pauses", "trade.joints"),
    between=", ",
    is_action=True,
    missing="sell-what",
)
SALE = replace(BASKET, name="sale").with_slots(
    Slot("trade.every", subject=True, many=True), Slot("trade.to-purse", name="through-purse")
)


class RolledPurchases(ABC):
    """How a purchase is typed in a game where it takes a roll."""

    grammar: ClassVar[Grammar]

    @abstractmethod
    def order(self, reading: Reading, difficulty: int, comment: str) -> RollOrder:
        """Return the roll that a reading asks for. Its comment begins with what is bought."""


def bought_orders(label: str, game: AnyGame, sheet: Sheet | None) -> list[Order]:
    """Return the orders that add one more of what was bought, even a weapon that the sheet has."""
    label = without_article(label)
    try:
        reading = read(label, dialect(game.rules.kind).grammar, names=names_for(game, sheet))
        orders = thing_orders([reading], game, sheet)
    except Refusal as refusal:
        if refusal.reason in ("gear-type", "gear-own-bonus", "near-name"):
            raise Refusal("purchase-needs-type", text=label) from None
        # A button cannot be asked about a name, so it is taken as it was bought.
        orders = thing_orders([Reading([Term("name", "new", {"name": label})])], game, sheet)
    return [
        replace(order, count=order.count or (order.copy.count if order.copy else 1))
        for order in orders
    ]

"""Read what is bought: `2 Pociones`, `Flechas x40`. A game that rolls to buy adds its roll."""

from abc import ABC, abstractmethod
from typing import ClassVar

from bot.core.context import Context
from bot.core.library import Definition, Shelf, find
from bot.core.orders import RollOrder
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.terms import Reading
from bot.reading.near_entries import likely
from bot.reading.thing_names import ThingName
from bot.reading.things import THING_HOLES, without_article
from bot.text.words import word_set
from mechanics.refusal import Fix, Refusal

PURCHASE = Grammar(
    "purchase",
    [
        Slot("thing.leading-count", rivals=("count",), needs="name", unlisted=True, yields=True),
        Slot("gear.ware", name="name", subject=True),
        Slot("thing.count", needs="name"),
        Slot("gear.public", refused=True),
    ],
    holes=THING_HOLES | {"name": ThingName(parts_list=False)},
    is_action=True,
    missing="name-missing",
)


class RolledPurchases(ABC):
    """How a purchase is typed in a game where it takes a roll."""

    grammar: ClassVar[Grammar]

    @abstractmethod
    def order(self, reading: Reading, difficulty: int, comment: str) -> RollOrder:
        """Return the roll that a reading asks for. Its comment begins with what is bought."""


def ware_of(ctx: Context, reading: Reading) -> Definition | None:
    """Return the entry of the library that a purchase names, if it names one."""
    name = reading.value("name", "")
    entry = find(ctx.table.library, Shelf.THING, name)
    entry = entry or find(ctx.table.library, Shelf.THING, without_article(name))
    following = reading.line.tokens[reading.unread[0]].text if reading.unread else ""
    if entry and following in word_set("common.separators") and "difficulty" not in reading:
        raise Refusal("buy-plainly", name=entry.name)
    return entry


def likely_wares(ctx: Context, reading: Reading) -> list[Fix]:
    """Return the lines that buy what an unknown name may stand for."""
    return [
        Fix(reading.replacing(term, each), "spelling", each)
        for term in reading.all("name")
        for each in likely(ctx.table.library, [Shelf.THING], term.value)
    ]

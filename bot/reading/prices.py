"""Read and write what a thing of the library costs: `precio: 50 gil`, `precio: dif 6`."""

from dataclasses import replace

from bot.core.library import Price
from bot.grammar.grammar import Grammar, Hole, Slot, Source
from bot.grammar.holes import Found, Number, Words
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import WORD
from bot.grammar.writing import spell_term
from bot.reading.states import MAX_SCORE
from bot.text.names import checked_name
from bot.text.words import word_set
from mechanics.refusal import Refusal
from mechanics.things import MAX_COUNT


class Money(Hole):
    """The name of a coin: one word, or three as in `piezas de oro`."""

    def read(self, source: Source, at: int) -> Found:
        tokens = source.line.tokens[at : at + 3]
        if tokens[0].kind != WORD:
            return ()
        is_long = len(tokens) == 3 and tokens[1].text in word_set("library.of")
        end = at + 3 if is_long and tokens[2].kind == WORD else at + 1
        return [(source.line.text(at, end), end)]


# A price on its own, as in a spreadsheet's cell.
PRICE = Grammar(
    "price",
    [
        Slot("library.price", also=("library.rolled-price",)),
        Slot("library.unread-price", refused=True),
    ],
    holes={
        "points": Number(most=MAX_COUNT),
        "more": Number(),
        "value": Number(most=MAX_SCORE),
        "money": Money(),
        "coin": Words(("library.coin",)),
    },
    joints=(),
)
NO_PRICE = Slot("library.no-price", refused=True)


def price_slots(may_roll: bool) -> tuple[Slot, Slot]:
    """Return the slots of a price. `may_roll` says whether it may be the difficulty of a roll."""
    price, unread = PRICE.slots
    return price if may_roll else replace(price, also=()), unread


def price_of(reading: Reading, may_roll: bool) -> Price | None:
    """Return the price that a reading gives: `Price(50, "gil")` for `precio: 50 gil`."""
    term = reading.one("price")
    if term is None or term.code == "none":
        return None
    if term.code == "money":
        return Price(term["points"], checked_name(term["money"]))
    if not may_roll:
        raise Refusal("price-form")
    return Price(term.value)


def price_term(price: Price) -> Term:
    """Return the term that reads as a price."""
    if price.money:
        return Term("price", "money", {"points": price.points, "money": price.money})
    return Term("price", "difficulty", {"value": price.points})


def price_text(price: Price) -> str:
    """Return a price as it is typed, with its key."""
    return spell_term(PRICE, price_term(price), {})

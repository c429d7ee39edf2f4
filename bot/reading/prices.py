"""Read and write what a thing of the library costs: `precio: 50 gil`, `precio: dif 6`."""

from dataclasses import replace
from functools import cache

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
    """The name of a coin: one word, or two as in `piezas de oro`."""

    def read(self, source: Source, at: int) -> Found:
        line, joints = source.line, word_set("library.of")
        is_joined = line.text(at + 1, min(at + 2, len(line.tokens))).lower() in joints
        for end in (at + 3, at + 1) if is_joined else (at + 1,):
            words, following = line.tokens[at:end], line.tokens[end : end + 1]
            is_key = any(token.text == ":" for token in following)
            runs_on = line.is_glued(end) and following[0].text not in ",;."
            is_whole = len(words) == end - at and all(token.kind == WORD for token in words)
            if is_whole and not (is_key or runs_on):
                return [(line.text(at, end), end)]
        return ()


PRICE_HOLES: dict[str, Hole] = {
    "points": Number(most=MAX_COUNT),
    "thousands": Number(most=MAX_COUNT),
    "value": Number(most=MAX_SCORE),
    "money": Money(),
    "coin": Words(("library.coin",)),
    "change": Words(("library.coin", "library.change")),
}
_PRICE = Slot("library.price", also=("library.rolled-price",))
_MAYBE_PRICE = Slot("library.maybe-price", rivals=("price",), asks=True, yields=True, local=True)
_UNREAD_PRICE = Slot("library.unread-price", refused=True)
NO_PRICE = Slot("library.no-price", refused=True)
# A price on its own, as in a spreadsheet's cell.
PRICE = Grammar("price", [_PRICE, _MAYBE_PRICE, _UNREAD_PRICE], holes=PRICE_HOLES, joints=())


@cache
def price_slots(may_roll: bool) -> tuple[Slot, ...]:
    """Return the slots of a price. `may_roll` says whether it may be the difficulty of a roll."""
    price = _PRICE if may_roll else replace(_PRICE, also=())
    return replace(price, after="name"), replace(_MAYBE_PRICE, after="name"), _UNREAD_PRICE


def price_of(reading: Reading, may_roll: bool) -> Price | None:
    """Return the price that a reading gives, or refuse one that is in doubt."""
    if doubtful := reading.one("maybe-price"):
        raise Refusal(doubtful.code)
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
    return spell_term(PRICE, price_term(price), {})

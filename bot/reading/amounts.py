"""Read how much of something is given or taken: `+2d`, `-3`, `-(1d-2)`."""

from bot.grammar.grammar import Source
from bot.grammar.holes import HOLES, MAX_NUMBER, Found, Notation, Words
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import FRACTION, NUMBER
from bot.text.words import word_set
from mechanics.dice.limits import checked_bounds
from mechanics.dice.notation import parse
from mechanics.refusal import Refusal
from mechanics.things import MAX_COUNT


class Amount(Notation):
    """Dice or arithmetic, or a number of thousands: `2 mil`, `1,5k`."""

    def read(self, source: Source, at: int) -> Found:
        number, *rest = source.line.tokens[at : at + 2]
        if rest and rest[0].text in word_set("effect.thousands"):
            whole, _, decimals = number.text.replace(",", ".").partition(".")
            if number.kind in (NUMBER, FRACTION) and len(decimals) < 3 and "." not in decimals:
                return [(str(int(whole + decimals.ljust(3, "0"))), at + 2)]
        return super().read(source, at)


AMOUNT_HOLES = HOLES | {
    "pool": Words(("effect.pools",)),
    "element": Words(("effect.elements",)),
    "amount": Amount(may_lack_dice=True),
}
_OPERATORS = "+-*/×÷x"


def notation_of(reading: Reading, term: Term, is_loss: bool) -> str:
    """Return a term's amount as dice notation, which begins with a minus for a loss.

    An amount is worked out first and then taken, so `-1d+2` takes `1d+2`.
    """
    amount: str = term["amount"]
    _check_plain(reading, term, amount, is_loss)
    limit = MAX_NUMBER if "pool" in term.values else MAX_COUNT
    if max(map(abs, checked_bounds(parse(amount).expression))) > limit:
        raise Refusal("number-too-big", limit=limit)
    if not is_loss:
        return amount
    return f"-({amount})" if _outer_operators(amount) else f"-{amount}"


def _check_plain(reading: Reading, term: Term, amount: str, is_loss: bool) -> None:
    """Ask about an amount that is arithmetic to the parser, but not to most people."""
    operators, typed = _outer_operators(amount), reading.text(term)

    def fixes(*meant: str) -> list[str]:
        return [reading.replacing(term, typed.lower().replace(amount, each)) for each in meant]

    # `pv =10/13` is how a sheet shows it, and `cordura -1/1d6` is another game's way.
    first, _, second = amount.partition("/")
    if operators == "/" and (term.code == "target" or "d" in second):
        raise Refusal("adjust-pair", fixes=fixes(first.strip(), second.strip()))
    # `-1d-2` takes two more to some and two fewer to others, and `-8+2` may take six or ten.
    if is_loss and ("-" in operators or ("+" in operators and "d" not in amount)):
        added, taken = amount.replace("-", "+"), amount.replace("+", "-")
        raise Refusal("adjust-brackets", fixes=fixes(f"({added})", f"({taken})"))


def _outer_operators(notation: str) -> str:
    """Return the operators that are outside every bracket."""
    depth, found = 0, ""
    for character in notation:
        depth += (character in "([{") - (character in ")]}")
        if depth == 0 and character in _OPERATORS:
            found += character
    return found


def split_sign(notation: str) -> tuple[str, str]:
    """Return the code and the amount of the term that reads as a notation."""
    if notation.startswith("-"):
        return "loss", notation[1:].strip()
    return "gain", notation.removeprefix("+").strip()

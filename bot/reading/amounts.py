"""Read and write how much of something is given or taken: `+2d`, `-3`, `-(1d-2)`."""

from bot.grammar.holes import HOLES, MAX_NUMBER, Words
from bot.grammar.terms import Term
from mechanics.dice.limits import checked_bounds
from mechanics.dice.notation import parse
from mechanics.refusal import Refusal

# The vocabulary of a game's pools that the locale does not spell.
OWN_POOLS = "own pool"
POOL = Words(("effect.pools",), also=OWN_POOLS)
AMOUNT_HOLES = HOLES | {"pool": POOL}
_OPERATORS = "+-*/×÷x"


def notation_of(term: Term, limit: int = MAX_NUMBER) -> str:
    """Return a term's amount as dice notation: `-(1d+2)` for `pv -1d+2`, since all of it is taken.

    An amount that is arithmetic to the parser, but not to most people, is refused.
    """
    amount: str = term["amount"]
    if max(map(abs, checked_bounds(parse(amount).expression))) > limit:
        raise Refusal("number-too-big", limit=limit)

    operators = _outer_operators(amount)
    # `pv =10/13` is how a sheet shows it, and `cordura -1/1d6` is another game's way.
    if operators == "/" and (term.code == "target" or "d" in amount.partition("/")[2]):
        raise Refusal("adjust-pair")
    if term.code != "loss":
        return amount
    # `-1d-2` takes two more to some and two fewer to others, and `-8+2` may take six or ten.
    if "-" in operators or ("+" in operators and "d" not in amount):
        raise Refusal("adjust-brackets")
    return f"-({amount})" if operators else f"-{amount}"


def _outer_operators(notation: str) -> str:
    """Return the operators that are outside every bracket."""
    depth = 0
    found = ""
    for character in notation:
        if character in "([{":
            depth += 1
        elif character in ")]}":
            depth -= 1
        elif depth == 0 and character in _OPERATORS:
            found += character
    return found


def amount_term(slot: str, notation: str, **subject: str) -> Term:
    """Return the term that adds a notation to a pool or a stack, or takes it if it has a minus."""
    code = "loss" if notation.startswith("-") else "gain"
    return Term(slot, code, subject | {"amount": notation.lstrip("+- ")})

"""Read and write an effect: `pv +2d, estado -veneno, gil -50`."""

from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import Nested
from bot.grammar.terms import Reading, Term
from bot.grammar.writing import spell_term
from bot.reading.amounts import AMOUNT_HOLES, notation_of, split_sign
from bot.reading.states import STATE, state_of, state_terms
from bot.reading.thing_names import StackName
from bot.text.names import checked_name, state_key
from bot.text.words import word_set
from mechanics.effects import Amount, Effect, Restock, Shift
from mechanics.pools import EXPERIENCE, HEALTH, MAGIC_POINTS
from mechanics.refusal import Fix, Refusal
from mechanics.sums import Sum

MAX_CHANGES = 8

EFFECT = Grammar(
    "effect",
    [
        Slot("effect.stock", subject=True, many=True),
        Slot("effect.shift", subject=True, many=True),
        Slot("effect.lift", subject=True, many=True),
        Slot("effect.gain", subject=True, many=True),
        Slot("effect.unsigned", subject=True, asks=True, yields=True),
        Slot("effect.maybe-gain", subject=True, asks=True),
        Slot("effect.maybe-lift", subject=True, asks=True),
        Slot("effect.unfinished", refused=True),
    ],
    holes=AMOUNT_HOLES | {"state": Nested(STATE), "name": StackName()},
    joints=("common.pauses", "effect.joints"),
    between=", ",
    missing="adjust-what",
)


def effect_of(reading: Reading) -> Effect:
    """Return the effect that a reading of `EFFECT`, or of a grammar with its slots, describes."""
    _check_sure(reading)
    if len(reading.all("stock", "shift", "lift", "gain")) > MAX_CHANGES:
        raise Refusal("effect-limit", limit=MAX_CHANGES)
    states = [state_of(term.value) for term in reading.all("gain")]
    lifted = [checked_name(term.value) for term in reading.all("lift")]
    effect = Effect(
        shifts=tuple(each for term in reading.all("shift") for each in _shifts(reading, term)),
        restocks=tuple(_restock(reading, term) for term in reading.all("stock")),
        lifts={state_key(name): name for name in lifted},
        gains={state_key(state.name): state for state in states},
    )
    if len({each.subject for each in effect.amounts}) < len(effect.amounts):
        raise Refusal("adjust-twice")
    return effect


def _check_sure(reading: Reading) -> None:
    """Ask about an amount with no sign, and about words that may only tell of a state."""
    if term := reading.one("unsigned"):
        values = {"pool": term.values.get("pool", HEALTH), "amount": term["amount"]}
        codes = ["loss"] if term.code == "harm" else ["loss", "gain", "target"]
        # `pv 10/13` is how a sheet shows what is left.
        meant = [Term("shift", c, values) for c in (["target"] if "/" in term["amount"] else codes)]
        raise Refusal("adjust-direction", fixes=[_fix(reading, term, each) for each in meant])
    for term in reading.all("maybe-gain", "maybe-lift"):
        # In `estado -veneno, ceguera`, the second state may go the way of the first.
        follows_lift = any(each.end == term.start for each in reading.all("lift"))
        if term.slot == "maybe-lift" or follows_lift:
            change = Term("lift", "state", {"name": term.value})
        else:
            change = Term(
                "gain", "state", {"state": Reading([Term("name", "new", {"name": term.value})])}
            )
        fixes = [_fix(reading, term, change), Fix(reading.line.commenting(*term.span), "comment")]
        raise Refusal("state-or-comment", text=reading.text(term), fixes=fixes)


def _fix(reading: Reading, typed: Term, meant: Term) -> Fix:
    text = spell_term(EFFECT, meant, {})
    first = reading.line.text(typed.start, typed.start + 1)
    joint = f"{first} " if first in word_set("common.separators") else ""
    return Fix(reading.replacing(typed, joint + text), "with", text)


def _shifts(reading: Reading, term: Term) -> list[Shift]:
    unnamed = EXPERIENCE if term.code == "earned" else HEALTH
    reserve = term.values.get("pool", unnamed)
    if term.code in ("fill", "fill-both"):
        reserves = [reserve] if term.code == "fill" else [HEALTH, MAGIC_POINTS]
        return [Shift(reserve=each, amount=None, is_target=True) for each in reserves]
    return [Shift(reserve=reserve, amount=_sum(reading, term), is_target=term.code == "target")]


def _restock(reading: Reading, term: Term) -> Restock:
    name = checked_name(term["name"])
    return Restock(name=name, amount=_sum(reading, term), is_target=term.code == "target")


def _sum(reading: Reading, term: Term) -> Sum:
    return Sum(notation=notation_of(reading, term, is_loss=term.code in ("loss", "harm")))


def effect_terms(effect: Effect) -> list[Term]:
    """Return the terms that read as an effect."""
    terms = [_amount_term("stock", {"name": each.name}, each) for each in effect.restocks]
    terms += [_amount_term("shift", {"pool": each.reserve}, each) for each in effect.shifts]
    terms += [Term("lift", "state", {"name": name}) for name in effect.lifts.values()]
    for state in effect.gains.values():
        terms.append(Term("gain", "state", {"state": Reading(state_terms(state))}))
    return terms


def _amount_term(slot: str, subject: dict[str, str], change: Amount) -> Term:
    if change.amount is None:
        return Term(slot, "fill", subject)
    code, amount = split_sign(change.amount.notation)
    return Term(slot, "target" if change.is_target else code, subject | {"amount": amount})

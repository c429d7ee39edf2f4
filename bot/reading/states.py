"""Read and write a state: `prisa agi+2 3 turnos`, `veneno pv-1d por turno`."""

from collections.abc import Iterable, Mapping

from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import Known, Number
from bot.grammar.terms import Reading, Term
from bot.reading.amounts import AMOUNT_HOLES, notation_of, split_sign
from bot.reading.thing_names import StateName
from bot.text.names import checked_name
from bot.text.words import phrases
from mechanics.refusal import Fix, Refusal
from mechanics.sheet import Score
from mechanics.states import End, State

MAX_SCORE = 999
MAX_TURNS = 99

# `modifiable` is the vocabulary of the scores that a state may modify in the table's game.
MODIFIER_HOLES = {
    "score": Known("modifiable"),
    "signed": Number(must_be_signed=True, most=MAX_SCORE),
}
STATE = Grammar(
    "state",
    [
        Slot("state.name", subject=True, opens=True),
        Slot("state.modifier", many=True),
        Slot("state.tick", many=True),
        Slot("state.loses-turn"),
        Slot("state.end"),
        Slot("state.untimed", asks=True),
        Slot("state.unread", refused=True),
    ],
    holes=AMOUNT_HOLES | MODIFIER_HOLES | {"name": StateName()},
    joints=("state.joints",),
    missing="name-missing",
)


def state_of(reading: Reading) -> State:
    """Return the state that a reading of `STATE` describes."""
    if untimed := reading.one("untimed"):
        text = reading.text(untimed)
        end, each_turn = reading.terms[-1].end, phrases("state.each-turn")[0]
        once = reading.line.edited([(untimed.span, ""), ((end, end), f", {text}")])
        fixes = [Fix(reading.replacing(untimed, f"{text} {each_turn}"), "with", each_turn), once]
        raise Refusal("state-pool", text=text, fixes=fixes)
    ends, turns = _end_of(reading)
    return State(
        checked_name(reading.value("name")),
        modifiers_of(reading, reading.all("modifier")),
        each_turn={
            term["pool"]: notation_of(reading, term, is_loss=term.code == "loss")
            for term in reading.all("tick")
        },
        loses_turn="loses-turn" in reading or any(t.code == "lost-turns" for t in reading.terms),
        ends=ends,
        turns=turns,
    )


def _end_of(reading: Reading) -> tuple[End | None, int | None]:
    end = reading.one("end")
    if end is None:
        return None, None
    if not end.values:
        return End(end.code), None
    if not 1 <= end.value <= MAX_TURNS:
        raise Refusal("state-turns", limit=MAX_TURNS)
    return End.TURNS, end.value


def modifiers_of(reading: Reading, terms: Iterable[Term]) -> dict[str, int]:
    """Return what these terms add to each score. A score that is given twice is asked about."""
    modifiers: dict[str, int] = {}
    for term in terms:
        if modifiers.setdefault(term["score"], term["signed"]) != term["signed"]:
            fixes = [Fix(reading.line.commenting(*term.span), "comment")]
            raise Refusal("score-twice", score=Score(term["score"]), fixes=fixes)
    return modifiers


def modifier_terms(modifiers: Mapping[str, int]) -> list[Term]:
    """Return the terms that read as these modifiers."""
    return [Term("modifier", "score", {"score": s, "signed": n}) for s, n in modifiers.items()]


def state_terms(state: State) -> list[Term]:
    """Return the terms that read as a state."""
    terms = [Term("name", "new", {"name": state.name}), *modifier_terms(state.modifiers)]
    for reserve, notation in state.each_turn.items():
        code, amount = split_sign(notation)
        terms.append(Term("tick", code, {"pool": reserve, "amount": amount}))
    if state.loses_turn:
        terms.append(Term("loses-turn", "yes"))
    if state.ends is End.TURNS:
        terms.append(Term("end", End.TURNS.value, {"count": state.turns}))
    elif state.ends:
        terms.append(Term("end", state.ends.value))
    return terms

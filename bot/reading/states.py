"""Read and write a state: `prisa agi+2 3 turnos`, `veneno pv-1d por turno`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import Known, Number, Words
from bot.grammar.terms import Reading, Term
from bot.reading.amounts import AMOUNT_HOLES, OWN_POOLS, amount_term, notation_of
from bot.reading.asking import ask_about
from bot.reading.thing_names import STATES, Name
from bot.text.line import key
from bot.text.names import checked_name
from bot.text.words import codes, phrases
from mechanics.dice.limits import checked_bounds
from mechanics.dice.notation import parse
from mechanics.refusal import Refusal
from mechanics.sheet import Score
from mechanics.states import End, State

MAX_SCORE = 999
MAX_TURNS = 99

# `modifiable` is the vocabulary of the scores that a state may modify in the table's game.
MODIFIER_HOLES = {
    "score": Known("modifiable"),
    "signed": Number(must_be_signed=True, most=MAX_SCORE),
}
STATE_NAME = Name(STATES, joiners="state.joiners", opening=Words(("state.magic-bans",)))
STATE = Grammar(
    "state",
    [
        Slot("state.name", subject=True, opens=True),
        Slot("state.modifier", many=True),
        Slot("state.tick", many=True),
        # A table may have a score of that name.
        Slot("state.damage", yields=1),
        Slot("state.bars-magic"),
        Slot("state.loses-turn"),
        Slot("state.end"),
        Slot("state.untimed", unlisted=True),
        Slot("state.unread", refused=True),
    ],
    holes=AMOUNT_HOLES | MODIFIER_HOLES | {"name": STATE_NAME, "reserve": Known(OWN_POOLS)},
    joints=("state.joints",),
    missing="name-missing",
)
# In any other line, «en secreto» is said of the whole line.
STATE_ENTRY = replace(STATE, name="state.entry").with_slots(Slot("common.secret"))


def state_of(reading: Reading, is_secret: bool = False) -> State:
    """Return the state of a reading of `STATE`: `State("prisa", {"agi": 2})` for `prisa agi+2`."""
    if untimed := reading.one("untimed"):
        text = reading.text(untimed)
        meant = [f"{text} {phrases('state.each-turn')[0]}", f", {text}"]
        raise ask_about(reading, untimed, "state-pool", meant)

    ends = None
    end = reading.one("end")
    duration = end.values if end else {}
    if end and duration:
        ends = End.TURNS
        check_turns(str(end.value))
    elif end:
        ends = End(end.code)
    # `pierde 2 turnos` says both what the state does and how long it lasts.
    is_lost_turns = end is not None and end.code in ("lost-turns", "lost-rolled")
    name = checked_name(reading.value("name"))
    return State(
        name,
        modifiers_of(reading, reading.all("modifier")),
        each_turn={term["pool"]: notation_of(term) for term in reading.all("tick")},
        loses_turn="loses-turn" in reading or is_lost_turns,
        ends=ends,
        turns=duration.get("count"),
        turn_dice=duration.get("dice"),
        damage=_checked_damage(reading.value("damage", 0)),
        bars_magic="bars-magic" in reading or key(name) in codes("state.magic-bans"),
        is_secret=is_secret or "secret" in reading,
    )


def check_turns(notation: str) -> None:
    """Refuse a number of turns, or dice, that may come to too few or too many."""
    parsed = parse(notation)
    low, high = checked_bounds(parsed.expression)
    # A state is shown wherever it goes, so its dice carry no free text.
    if low < 1 or high > MAX_TURNS or parsed.repeats != 1 or "[" in notation:
        raise Refusal("state-turns", limit=MAX_TURNS)


def _checked_damage(points: int) -> int:
    if abs(points) > MAX_SCORE:
        raise Refusal("number-too-big", limit=MAX_SCORE)
    return points


def modifiers_of(reading: Reading, terms: Iterable[Term]) -> dict[str, int]:
    """Return what these terms add to each score. A score that is given twice is asked about."""
    modifiers: dict[str, int] = {}
    for term in terms:
        if modifiers.setdefault(term["score"], term["signed"]) != term["signed"]:
            raise ask_about(reading, term, "score-twice", score=Score(term["score"]))
    return modifiers


def modifier_terms(modifiers: Mapping[str, int]) -> list[Term]:
    """Return the terms that read as these modifiers."""
    return [
        Term("modifier", "score", {"score": score, "signed": points})
        for score, points in modifiers.items()
    ]


def state_terms(state: State) -> list[Term]:
    """Return the terms that read as a state."""
    terms = [Term("name", "new", {"name": state.name}), *modifier_terms(state.modifiers)]
    terms += [amount_term("tick", amount, pool=pool) for pool, amount in state.each_turn.items()]
    if state.damage:
        terms.append(Term("damage", "signed", {"signed": state.damage}))
    if state.bars_magic:
        terms.append(Term("bars-magic", "yes"))
    if state.loses_turn:
        terms.append(Term("loses-turn", "yes"))
    if state.turn_dice:
        terms.append(Term("end", "rolled", {"dice": state.turn_dice}))
    elif state.ends:
        terms.append(Term("end", state.ends.value, {"count": state.turns} if state.turns else {}))
    return terms

"""The effects and states in a sheet's file. They are values or, in versions 1 and 2, lines."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.grammar.holes import MAX_NUMBER
from bot.grammar.reader import exact_match, read, reading_of
from bot.grammar.terms import Term
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Names, Vocabulary
from bot.reading.effects import EFFECT, MAX_CHANGES, effect_of
from bot.reading.states import MAX_TURNS, STATE, check_turns, state_of
from bot.text.documents import Node
from bot.text.line import key
from bot.text.names import checked_name, state_key
from bot.text.words import codes, word_set
from mechanics.dice.limits import checked_bounds
from mechanics.dice.notation import parse
from mechanics.effects import Amount, Effect, Restock, Shift
from mechanics.refusal import Refusal
from mechanics.states import End, State
from mechanics.sums import Sum

Json = dict[str, object]


class Spellings(NamedTuple):
    """The code of each score that a state may modify, pool and defence, by its spellings."""

    scores: Mapping[str, str]
    pools: Mapping[str, str]
    defences: Mapping[str, str] = {}
    read_modifiers: Callable[[Node, Mapping[str, str]], dict[str, int]] = Node.numbers


_ENDS = {"proximo turno": End.NEXT_TURN, "combate": End.FIGHT, "descanso": End.REST}
_STATE_VALUES = (
    "modificadores",
    "por_turno",
    "dano",
    "sin_magia",
    "pierde_el_turno",
    "turnos",
    "dados_de_turnos",
    "hasta",
    "secreto",
)
_FULL = "max"


def unless_empty(**fields: object) -> Json:
    """Return the fields that have something to say: not None, false, 0 or empty."""
    return {name: value for name, value in fields.items() if value}


def write_effect(effect: Effect) -> Json:
    return unless_empty(
        reservas={shift.reserve: _write_amount(shift) for shift in effect.shifts},
        objetos={restock.name: _write_amount(restock) for restock in effect.restocks},
        quita=[*effect.lifts.values()],
        da=[*map(write_state, effect.gains.values())],
    )


def write_state(state: State) -> Json | str:
    """Return a state as a file holds it. One that does nothing is only its name."""
    fields = unless_empty(
        modificadores=dict(state.modifiers),
        por_turno={pool: _with_sign(amount) for pool, amount in state.each_turn.items()},
        dano=state.damage,
        sin_magia=state.bars_magic,
        pierde_el_turno=state.loses_turn,
        turnos=state.turns,
        dados_de_turnos=state.turn_dice,
        secreto=state.is_secret,
        hasta=next((name for name, end in _ENDS.items() if end is state.ends), None),
    )
    return {"nombre": state.name, **fields} if fields else state.name


def _write_amount(change: Amount) -> str:
    if change.amount is None:
        return _FULL
    return f"={change.amount.notation}" if change.is_target else _with_sign(change.amount.notation)


def _with_sign(notation: str) -> str:
    return notation if notation.startswith(("-", "+")) else f"+{notation}"


def read_effect(node: Node, known: Spellings) -> Effect | None:
    """Return the effect of `{"reservas": {"pv": "+2d"}}` or `"pv +2d"`, or None if it is empty."""
    with node.blamed():
        effect = _from_values(node, known) if node.is_object else _from_line(node.text(), known)
        if len(effect.amounts) + len(effect.lifts) + len(effect.gains) > MAX_CHANGES:
            raise Refusal("effect-limit", limit=MAX_CHANGES)
        if len({key(amount.subject) for amount in effect.amounts}) < len(effect.amounts):
            raise Refusal("adjust-twice")
    return None if effect == Effect() else effect


def read_state(node: Node, known: Spellings) -> State:
    """Return the state that a field holds. A bare text is a label, whatever it says."""
    fields = node.fields_or_name("efecto", *_STATE_VALUES)
    name, line = fields["nombre"].name(), fields["efecto"].text()
    has_values = any(fields[each] for each in _STATE_VALUES)
    endings = [each for each in ("turnos", "dados_de_turnos", "hasta") if fields[each]]
    if (line and has_values) or len(endings) > 1:
        raise node.fault(Refusal("file-state-twice"))
    if line:
        with fields["efecto"].blamed():
            reading = read(_line_of_terms(line), STATE, names=_names(known))
            return replace(state_of(reading), name=name)

    each_turn = {}
    for pool, child in fields["por_turno"].coded(known.pools).items():
        with child.blamed():
            each_turn[pool] = _checked_notation(child.text(), "+-")
    turns = fields["turnos"].optional_number(1, MAX_TURNS)
    if turn_dice := fields["dados_de_turnos"].text():
        with fields["dados_de_turnos"].blamed():
            check_turns(turn_dice)
    ends = fields["hasta"].choice(_ENDS) if fields["hasta"] else None
    return State(
        name,
        modifiers=known.read_modifiers(fields["modificadores"], known.scores),
        each_turn=each_turn,
        loses_turn=fields["pierde_el_turno"].flag(),
        ends=End.TURNS if turns or turn_dice else ends,
        turns=turns,
        turn_dice=turn_dice or None,
        damage=fields["dano"].number(default=0),
        bars_magic=fields["sin_magia"].flag(),
        is_secret=fields["secreto"].flag(),
    )


def _from_values(node: Node, known: Spellings) -> Effect:
    fields = node.fields("reservas", "objetos", "quita", "da")
    amounts: list[Amount] = []
    for pool, child in fields["reservas"].coded(known.pools).items():
        with child.blamed():
            amounts.append(_shift(pool, child.text()))
    for name, child in fields["objetos"].entries(MAX_CHANGES).items():
        with child.blamed():
            amounts.append(_restock(Node(name, child.path).name(), child.text()))
    lifted = [each.name() for each in fields["quita"].items()]
    states = [read_state(each, known) for each in fields["da"].items()]
    return _effect(amounts, lifted, states)


def _effect(amounts: list[Amount], lifted: Iterable[str], states: Iterable[State]) -> Effect:
    return Effect(
        shifts=tuple(amount for amount in amounts if isinstance(amount, Shift)),
        restocks=tuple(amount for amount in amounts if isinstance(amount, Restock)),
        lifts={state_key(name): name for name in lifted},
        gains={state_key(state.name): state for state in states},
    )


def _shift(pool: str, text: str) -> Shift:
    """Return the change that `+2d`, `-3`, `=5` or `max` makes to a pool."""
    amount = None if text == _FULL else Sum(notation=_checked_notation(text))
    return Shift(reserve=pool, amount=amount, is_target=text[0] not in "+-")


def _restock(name: str, text: str) -> Restock:
    """Return the change that `+2d`, `-3` or `=5` makes to a stack."""
    return Restock(
        name=name, amount=Sum(notation=_checked_notation(text)), is_target=text[0] == "="
    )


def _checked_notation(text: str, signs: str = "+-=") -> str:
    """Return the dice of a signed amount, keeping only a minus: `2d` for `+2d`, `-3` for `-3`."""
    if not text.startswith(tuple(signs)):
        raise Refusal("file-wants-amount")
    notation = text if text.startswith("-") else text[1:].strip()
    parsed = parse(notation)
    if parsed.repeats != 1:
        raise Refusal("file-wants-amount")
    if max(map(abs, checked_bounds(parsed.expression))) > MAX_NUMBER:
        raise Refusal("number-too-big", limit=MAX_NUMBER)
    return notation


# The lines of versions 1 and 2.

_GAINS = "estado +"
_LIFTS = "estado -"


def _from_line(text: str, known: Spellings) -> Effect:
    """Return the effect of a line that the bot exported or, failing that, that a person typed."""
    with suppress(Refusal):
        return _from_exported_line(text, known)
    return effect_of(read(text, EFFECT, names=_names(known)))


def _from_exported_line(text: str, known: Spellings) -> Effect:
    """Read `gil -50, pv +2d, estado -veneno, estado +prisa agi+2`, whatever its names hold.

    Those versions wrote one change between commas, and no quotes around a name that needs them now.
    """
    amounts, lifted, states = [], [], []
    for change in filter(None, text.split(", ")):
        if change.startswith(_LIFTS):
            lifted.append(_exported_name(change.removeprefix(_LIFTS).strip('"')))
        elif change.startswith(_GAINS):
            states.append(_exported_state(change.removeprefix(_GAINS), known))
        else:
            amounts.append(_exported_amount(change, known))
    return _effect(amounts, lifted, states)


def _exported_amount(text: str, known: Spellings) -> Amount:
    """Return the change of `pv +2d` or `Balas de plata -1`."""
    words = text.split()
    at = next((at for at, word in enumerate(words) if not word[0].isalpha()), len(words) - 1)
    name, amount = " ".join(words[:at]), " ".join(words[at:])
    if name in known.pools.values():
        return _shift(name, amount)
    # A pool was exported by its key, and no stack had a colon or a score's name.
    if key(name) in codes("effect.pools") or key(name) in known.scores or ":" in name:
        raise Refusal("adjust-what")
    return _restock(_exported_name(name), amount)


def _exported_state(text: str, known: Spellings) -> State:
    """Return the state whose name is all that comes before the terms that end its line."""
    words = text.split()
    state, name = State(""), text
    for at in range(1, len(words)):
        # A name could end in «y», and no such word was written before the terms.
        if words[at] in word_set("sheet.dangling") and "".join(words[at + 1 :])[:1].isalpha():
            continue
        match = exact_match(_line_of_terms(" ".join(words[at:])), STATE, names=_names(known))
        if match and all(map(_could_be_exported, match.terms)):
            state, name = state_of(reading_of(match)), " ".join(words[:at])
            break

    # No state's name could hold a bonus, so this is a misspelt one: `prisa agu+2`.
    if any(part[:1].isdigit() for part in name.split("+")[1:]):
        raise Refusal("adjust-what")
    return replace(state, name=_exported_name(name))


def _could_be_exported(term: Term) -> bool:
    """Return whether those versions had a term. To them, `1d4 turnos` was part of a name."""
    is_newer = term.slot in ("damage", "bars-magic") or "dice" in term.values
    return not (is_newer or term.is_refused)


def _exported_name(name: str) -> str:
    """Return a name, unless it holds a comment or another change, as no exported one does."""
    if "#" in name or _GAINS in name or _LIFTS in name:
        raise Refusal("adjust-what")
    return checked_name(name)


def _line_of_terms(terms: str) -> Line:
    """Return a state's line for terms that come with no name, by giving them a placeholder."""
    text = f'"…" {terms}'
    return Line.of(text, len(text))


def _names(known: Spellings) -> Names:
    return {"modifiable": Vocabulary(known.scores.items, has_plurals=False)}

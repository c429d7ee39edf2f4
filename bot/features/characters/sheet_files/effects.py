"""The effects and states in a sheet's file. Versions 1 and 2 held them as lines, not as values."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from bot.grammar.holes import MAX_NUMBER
from bot.grammar.reader import exact_match, read, reading_of
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Names, Vocabulary
from bot.reading.effects import EFFECT, MAX_CHANGES, effect_of
from bot.reading.states import MAX_TURNS, STATE, state_of
from bot.text.documents import Node
from bot.text.line import key
from bot.text.names import checked_name, state_key
from bot.text.words import codes, word_set
from mechanics.dice.limits import checked_bounds
from mechanics.dice.notation import parse
from mechanics.effects import Amount, Effect, Restock, Shift
from mechanics.pools import EXPERIENCE, FORTUNE, FUNDS, HEALTH, LUCK_POINTS, MAGIC_POINTS, SANITY
from mechanics.refusal import Refusal
from mechanics.states import End, State
from mechanics.sums import Sum

# The code of each score that a state may modify, by its spellings.
Scores = Mapping[str, str]

_RESERVES = {
    key: key for key in (HEALTH, MAGIC_POINTS, SANITY, LUCK_POINTS, FUNDS, FORTUNE, EXPERIENCE)
}
_ENDS = {"proximo turno": End.NEXT_TURN, "combate": End.FIGHT, "descanso": End.REST}
_FULL, _GAINS, _LIFTS = "max", "estado +", "estado -"
# A name in quotes, to read the terms of a state whose own name is known.
_ANY_NAME = '"…"'


def written_effect(effect: Effect) -> dict[str, object]:
    """Return an effect as a file holds it."""
    fields = {
        "reservas": {each.reserve: _written_amount(each) for each in effect.shifts},
        "objetos": {each.name: _written_amount(each) for each in effect.restocks},
        "quita": [*effect.lifts.values()],
        "da": [*map(written_state, effect.gains.values())],
    }
    return {name: value for name, value in fields.items() if value}


def _written_amount(change: Amount) -> str:
    if change.amount is None:
        return _FULL
    return f"={change.amount.notation}" if change.is_target else _signed(change.amount.notation)


def _signed(notation: str) -> str:
    return notation if notation.startswith(("-", "+")) else f"+{notation}"


def written_state(state: State) -> object:
    """Return a state as a file holds it. One that does nothing is only its name."""
    fields = {
        "modificadores": dict(state.modifiers),
        "por_turno": {reserve: _signed(amount) for reserve, amount in state.each_turn.items()},
        "pierde_el_turno": state.loses_turn,
        "turnos": state.turns,
        "hasta": next((name for name, end in _ENDS.items() if end is state.ends), None),
    }
    terms = {name: value for name, value in fields.items() if value}
    return {"nombre": state.name, **terms} if terms else state.name


def read_effect(node: Node, scores: Scores) -> Effect | None:
    """Return the effect that a field holds, as values or as a line, or None if it is empty."""
    with node.blamed():
        effect = _from_values(node, scores) if node.is_object else _from_line(node.text(), scores)
        if len(effect.amounts) + len(effect.lifts) + len(effect.gains) > MAX_CHANGES:
            raise Refusal("effect-limit", limit=MAX_CHANGES)
        if len({key(each.subject) for each in effect.amounts}) < len(effect.amounts):
            raise Refusal("adjust-twice")
    return None if effect == Effect() else effect


def _from_values(node: Node, scores: Scores) -> Effect:
    fields = node.fields("reservas", "objetos", "quita", "da")
    amounts: list[Amount] = []
    for reserve, each in fields["reservas"].coded(_RESERVES).items():
        with each.blamed():
            amounts.append(_amount(reserve, each.text(), is_pool=True))
    for name, each in fields["objetos"].entries(MAX_CHANGES).items():
        with each.blamed():
            amounts.append(_amount(Node(name, each.path).name(), each.text()))
    lifted = [each.name() for each in fields["quita"].items(MAX_CHANGES)]
    states = [read_state(each, scores) for each in fields["da"].items(MAX_CHANGES)]
    return _effect(amounts, lifted, states)


def _effect(amounts: list[Amount], lifted: list[str], states: list[State]) -> Effect:
    return Effect(
        shifts=tuple(each for each in amounts if isinstance(each, Shift)),
        restocks=tuple(each for each in amounts if isinstance(each, Restock)),
        lifts={state_key(name): name for name in lifted},
        gains={state_key(state.name): state for state in states},
    )


def _amount(subject: str, text: str, is_pool: bool = False) -> Amount:
    """Return the change that `+2d`, `-3`, `=5` or `max` makes to a pool, or to a named stack."""
    if is_pool and text == _FULL:
        return Shift(reserve=subject, amount=None, is_target=True)
    amount, is_target = Sum(notation=_notation(text, "+-=")), text.startswith("=")
    if is_pool:
        return Shift(reserve=subject, amount=amount, is_target=is_target)
    return Restock(name=subject, amount=amount, is_target=is_target)


def _notation(text: str, signs: str) -> str:
    if not text.startswith(tuple(signs)):
        raise Refusal("file-wants-amount")
    notation = text if text.startswith("-") else text[1:].strip()
    parsed = parse(notation)
    if parsed.repeats != 1:
        raise Refusal("file-wants-amount")
    if max(map(abs, checked_bounds(parsed.expression))) > MAX_NUMBER:
        raise Refusal("number-too-big", limit=MAX_NUMBER)
    return notation


def read_state(node: Node, scores: Scores) -> State:
    """Return the state that a field holds. A bare text is a label, whatever it says."""
    values = ("modificadores", "por_turno", "pierde_el_turno", "turnos", "hasta")
    fields = node.fields_or_name("efecto", *values)
    name, line = fields["nombre"].name(), fields["efecto"].text()
    if (line and any(fields[each] for each in values)) or (fields["turnos"] and fields["hasta"]):
        raise node.fault(Refusal("file-state-twice"))
    if line:
        with fields["efecto"].blamed():
            reading = read(_unnamed(line), STATE, names=_names(scores))
            return replace(state_of(reading), name=name)
    each_turn = {}
    for reserve, each in fields["por_turno"].coded(_RESERVES).items():
        with each.blamed():
            each_turn[reserve] = _notation(each.text(), "+-")
    turns = fields["turnos"].optional_number(1, MAX_TURNS)
    ends = fields["hasta"].choice(_ENDS) if fields["hasta"] else None
    return State(
        name,
        fields["modificadores"].numbers(scores),
        each_turn,
        fields["pierde_el_turno"].flag(),
        End.TURNS if turns else ends,
        turns,
    )


def _from_line(text: str, scores: Scores) -> Effect:
    """Return the effect of a line that a release wrote or, failing that, that a person did."""
    with suppress(Refusal):
        return _from_written_line(text, scores)
    return effect_of(read(text, EFFECT, names=_names(scores)))


def _from_written_line(text: str, scores: Scores) -> Effect:
    """Read `gil -50, pv +2d, estado -veneno, estado +prisa agi+2`, whatever its names hold.

    Releases wrote one change between commas, and no quotes around a name that needs them now.
    """
    amounts, lifted, states = [], [], []
    for change in text.split(", ") if text else ():
        if change.startswith(_LIFTS):
            lifted.append(_written_name(change.removeprefix(_LIFTS).strip('"')))
        elif change.startswith(_GAINS):
            states.append(_written_state(change.removeprefix(_GAINS), scores))
        else:
            amounts.append(_written_change(change, scores))
    return _effect(amounts, lifted, states)


def _written_change(text: str, scores: Scores) -> Amount:
    """Return the change of `pv +2d` or `Balas de plata -1`."""
    words = text.split()
    at = next((at for at, word in enumerate(words) if not word[0].isalpha()), len(words) - 1)
    name, amount = " ".join(words[:at]), " ".join(words[at:])
    if name in _RESERVES:
        return _amount(name, amount, is_pool=True)
    # A release wrote each pool by its code, and no stack with a colon or a score's name.
    if key(name) in codes("effect.pools") or key(name) in scores or ":" in name:
        raise Refusal("adjust-what")
    return _amount(_written_name(name), amount)


def _written_state(text: str, scores: Scores) -> State:
    """Return the state whose name is all that comes before the terms that end its line."""
    words = text.split()
    for at in range(1, len(words)):
        terms = " ".join(words[at:])
        # A release let a name end in «y», and wrote no such word before the terms.
        if words[at] in word_set("sheet.dangling") and "".join(words[at + 1 :])[:1].isalpha():
            continue
        match = exact_match(_unnamed(terms), STATE, names=_names(scores))
        if match and not any(term.is_refused for term in match.terms):
            return replace(state_of(reading_of(match)), name=_state_name(" ".join(words[:at])))
    return State(_state_name(text))


def _state_name(name: str) -> str:
    # No release let a state's name hold a bonus, so this is a misspelt one: `prisa agu+2`.
    if any(part[:1].isdigit() for part in name.split("+")[1:]):
        raise Refusal("adjust-what")
    return _written_name(name)


def _written_name(name: str) -> str:
    """Return a name, unless it holds a comment or another change, as no written one does."""
    if "#" in name or _GAINS in name or _LIFTS in name:
        raise Refusal("adjust-what")
    return checked_name(name)


def _unnamed(terms: str) -> Line:
    text = f"{_ANY_NAME} {terms}"
    return Line.of(text, len(text))


def _names(scores: Scores) -> Names:
    return {"modifiable": Vocabulary(scores.items, has_plurals=False)}

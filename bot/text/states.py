"""Reading a state: `prisa agi+2 3 turnos`, `veneno pv-1d por turno`, `dormido pierde el turno`."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from bot.text.amounts import RESERVES, read_amount
from bot.text.fields import checked_name, read_number, settle
from bot.text.line import Line, key
from bot.text.modifiers import check_unread, either, modifier_pattern
from bot.text.spanish import COUNTS
from mechanics.effects import Shift
from mechanics.refusal import Refusal
from mechanics.sheet import ALLY, DEAD, INSANE
from mechanics.states import End, State

MAX_TURNS = 99

# What a cure lifts to lift them all.
EVERY_STATE = "todos"
_SAME = {"muerta": DEAD, "loca": INSANE, "locura permanente": INSANE, "aliada": ALLY}
_SAME |= dict.fromkeys(("todo", "todos los estados", "cualquiera"), EVERY_STATE)
_TURN = r"(?:turnos?|rondas?|asaltos?)"
EACH_TURN = rf" ?(?:(?:por|cada|al|en cada) |/ ?){_TURN}"
_RESERVE, _DICE = either(RESERVES), r"[-+] ?[0-9d(][-+*/() 0-9d]*?"
_PARTS = {
    "tick": rf"(?P<amount>(?:{_RESERVE}):? ?{_DICE}|{_DICE} ?(?:de )?(?:{_RESERVE})){EACH_TURN}",
    "loses": rf"pierden? (?:el |su |los |sus )?{_TURN}|no puede actuar|no actua"
    rf"|pierden?(?= \w+ {_TURN})",
    End.TURNS.name: rf"(?:durante |por |x ?)?(?P<turns>[0-9]+|{either(COUNTS)}) ?{_TURN}",
    End.NEXT_TURN.name: r"hasta (?:su|el|mi) (?:proximo|siguiente) turno",
    End.FIGHT.name: r"(?:hasta (?:el )?(?:final|fin) del?|hasta (?:terminar|que (?:acabe|termine))"
    r"|todo|durante(?: todo)?) (?:el |la )?(?:combate|pelea|batalla)",
    End.REST.name: r"hasta (?:(?:el|un) (?:proximo |siguiente )?descanso|descansar|que descanse)",
    "pool": rf"(?:pv|pm|cordura):? ?{_DICE}(?=$|[ ,])",
}
LASTING = re.compile("|".join([EACH_TURN, *(rf"\b{_PARTS[each.name]}\b" for each in End)]))
# What no name holds, since it was meant to do something.
_RULE = re.compile(
    rf"(?<= )(?:[0-9]+ ?(?:d6?|p[vm])\b|pierden?\b|no pueden?\b|(?:por|cada) {_TURN}\b)"
)
_GAPS = re.compile(r"(?:[ ,;:.()]|\b(?:y|e|con)\b)*")


def state_key(name: str) -> str:
    return _SAME.get(key(name), key(name))


@lru_cache(maxsize=64)
def _pattern(scores: tuple[str, ...]) -> re.Pattern[str]:
    parts = "|".join(f"(?P<{name}>{pattern})" for name, pattern in _PARTS.items())
    return re.compile(rf"(?<!\w)(?:{parts}|{modifier_pattern(*scores).pattern})(?!\w)")


def read_state(line: Line, scores: Mapping[str, str], name: str = "") -> State:
    """Unless it is given, its name is all that comes before the first thing that it does."""
    found = list(_pattern(tuple(scores)).finditer(line.body))
    end = found[0].start() if found else len(line.body)
    check_unread(line, line.body[:end], scores, ())
    if unread := None if name else _RULE.search(line.body, 0, end):
        fixes = [line.commenting(unread.start(), end)] if "puede" in unread[0] else []
        raise Refusal("state-unread", text=line.typed[unread.start() : end].strip(), fixes=fixes)
    if name and end:
        raise Refusal("state-unread", text=line.typed[:end])
    for before, after in zip(found, [*found[1:], None], strict=False):
        span = before.end(), after.start() if after else len(line.body)
        if not _GAPS.fullmatch(line.body, *span):
            text = line.typed[slice(*span)].strip(" ,;")
            raise Refusal("state-unread", text=text, fixes=[line.commenting(*span)])
    modifiers = [read_number(each, scores) for each in found if each["score"] or each["led"]]
    state = State(name or checked_name(line.typed[:end].strip(" .,:(")), settle(line, modifiers))
    for each in found:
        state = _with_part(state, line, each)
    return state


def _with_part(state: State, line: Line, found: re.Match[str]) -> State:
    if found["pool"]:
        fixes = [line.swap(found.end(), found.end(), " por turno ")]
        fixes.append(f"{line.swap(*found.span())}, {line.typed[slice(*found.span())]}")
        raise Refusal("state-pool", text=line.typed[slice(*found.span())], fixes=fixes)
    if found["tick"]:
        shift, _ = read_amount(Line.read(found["amount"]))
        assert isinstance(shift, Shift)
        assert shift.amount is not None
        return replace(state, each_turn={**state.each_turn, shift.reserve: shift.amount.notation})
    if found["loses"]:
        return replace(state, loses_turn=True)
    ends = next((each for each in End if found[each.name]), None)
    if ends and state.ends:
        raise Refusal("state-two-ends", fixes=[line.swap(*found.span())])
    turns = COUNTS.get(found["turns"]) or int(found["turns"]) if found["turns"] else None
    if turns is not None and not 1 <= turns <= MAX_TURNS:
        raise Refusal("state-turns", limit=MAX_TURNS)
    return replace(state, ends=ends, turns=turns) if ends else state


def state_line(state: State) -> str:
    """What to type after its name."""
    ends = {
        End.TURNS: f"{state.turns} turnos",
        End.NEXT_TURN: "hasta su próximo turno",
        End.FIGHT: "hasta el final del combate",
        End.REST: "hasta el descanso",
    }
    parts = [f"{code}{value:+}" for code, value in state.modifiers.items()]
    parts += [f"{pool} {signed(dice)} por turno" for pool, dice in state.each_turn.items()]
    parts += ["pierde el turno"] * state.loses_turn
    return " ".join([*parts, *([ends[state.ends]] if state.ends else [])])


def signed(notation: str) -> str:
    return notation if notation.startswith(("-", "+")) else f"+{notation}"

"""The one grammar of `/ajustar` and of `efecto:`: `pv +2d, estado -veneno, gil -50`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise

from bot.text.amounts import RESERVES, read_amount
from bot.text.fields import checked_name
from bot.text.line import Line
from bot.text.modifiers import check_no_affinity, either
from bot.text.states import EACH_TURN, LASTING, read_state, signed, state_key, state_line
from mechanics.effects import Amount, Effect, Restock, Shift
from mechanics.pools import Reserve
from mechanics.refusal import Refusal, mending

MAX_CHANGES = 8
# As `effect_line` writes it, so that a sheet's file can hold it.
MAX_LINE = 250

_STATE = re.compile(r"(?:estados?\b:? ?([+-]?)|([+-])(?=[a-z]{3})) ?")
_SEVERAL = re.compile(r"(?:,| [ye]) -?| -(?=[a-z])", re.IGNORECASE)
_LIFTING = re.compile(
    r"estados?:? ((?:quita\w*|curar?|sin|se le pasa|ya no(?: esta| tiene)?)(?: el| la)? )"
)
_LIFTING_UNKEYED = re.compile(
    r"(?:quitar?|se le pasa|ya no (?:esta|tiene))(?: el| la)? (?=[a-z]+$)"
)
_AMOUNT = r":? ?(?:[-+=] ?[0-9d(]|max|al max)"
_AFTER_AMOUNT = re.compile(
    r"\bestados?:? ?[+-]|(?:(?<=[,;] )|(?<= y )|(?<=[0-9d] ))estados?:? (?=\w)"
    rf"|\b(?:{either(RESERVES)})\b(?:{_AMOUNT}|:? ?[0-9])"
    rf"|(?<=[,;] )[a-z][a-z ]*?(?<! y){_AMOUNT}"
)
# A state has scores and amounts of its own, so another change needs a mark before it.
_AFTER_STATE = re.compile(
    r"\bestados?:? ?[+-]|(?:(?<=[,;] )|(?<= y )|(?<=[,;]))(?:[+-][a-z]{3}"
    rf"|(?:pv|pm|vida|cordura|xp)(?:{_AMOUNT}(?![-+*/() 0-9d]*{EACH_TURN})| [a-z]{{3}}))"
)


def read_effect(line: Line, scores: Mapping[str, str]) -> tuple[Effect, str]:
    """With the reason that is given for it. `scores` are those that a state may modify."""
    effect, starts = Effect(), [*_starts(line.body)]
    reasons: list[str] = []
    if len(starts) > MAX_CHANGES:
        raise Refusal("effect-limit", limit=MAX_CHANGES)
    for start, end in pairwise([*starts, len(line.body)]):
        end = start + len(
            re.sub(r"(?:[ ,;]| y\b)+$" if starts[1:] else "$", "", line.body[start:end])
        )
        opening = _STATE.match(line.body, start, end)
        if lifting := _LIFTING.match(line.body, start, end):
            fixes = [
                line.swap(*lifting.span(1), "-"),
                line.swap(lifting.start(1), lifting.start(1), "+"),
            ]
            raise Refusal("state-on-or-off", fixes=fixes)
        if lifting := _LIFTING_UNKEYED.match(line.body, start, end):
            raise Refusal("adjust-what", fixes=[line.swap(*lifting.span(), "estado -")])
        with within(line, opening.end() if opening else start, end) as part:
            if opening:
                effect = _with_state(effect, part, scores, "-" in opening.groups())
            else:
                _check_once(part)
                amount, reason = read_amount(part)
                effect, reasons = _with_amount(effect, amount), [*reasons, reason]
    return check_length(effect), " · ".join(filter(None, [*reasons, line.note]))


def check_length(effect: Effect) -> Effect:
    if len(written := effect_line(effect)) > MAX_LINE:
        raise Refusal("line-too-long", limit=MAX_LINE, length=len(written))
    return effect


@contextmanager
def within(line: Line, start: int, end: int) -> Iterator[Line]:
    """A span as a line of its own. Whatever fixes it is a fix of the whole line."""

    def whole(fix: str) -> str:
        part, _, note = fix.partition(" # ")
        mended = Line.read(line.swap(start, end, f"{part} "))
        return mended.commenting(0, 0, note=note) if note else mended.typed

    with mending(whole):
        yield Line(line.typed[start:end], line.body[start:end], "")


def _starts(body: str) -> Iterator[int]:
    at = 0
    while True:
        yield at
        is_state = _STATE.match(body, at)
        own = is_state or _AFTER_AMOUNT.search(body, at)
        # Words may come before the first amount: they are its reason.
        is_first = is_state or (own and not re.search(r"[-+=] ?[0-9]", body[at : own.start()]))
        pattern = _AFTER_STATE if is_state else _AFTER_AMOUNT
        found = pattern.search(body, own.end() if own and is_first else at + 1)
        if found is None:
            return
        at = found.start()


def _with_state(effect: Effect, line: Line, scores: Mapping[str, str], is_lifted: bool) -> Effect:
    if is_lifted:
        if _SEVERAL.search(line.body) and not line.typed.startswith('"'):
            each = _SEVERAL.sub(", -", line.typed)
            raise Refusal("lifts-several", fixes=[each, f'"{line.typed}"'])
        name = checked_name(line.typed.strip(' ."'))
        return replace(effect, lifts={**effect.lifts, state_key(name): name})
    check_no_affinity(line)
    state = read_state(line, scores)
    return replace(effect, gains={**effect.gains, state_key(state.name): state})


def _check_once(line: Line) -> None:
    """Only a state lasts, so `por turno` is no reason."""
    if found := LASTING.search(line.body):
        fixes = [line.swap(0, 0, "estado +efecto "), line.commenting(found.start(), len(line.body))]
        raise Refusal(
            "only-states-last", text=line.typed[slice(*found.span())].strip(), fixes=fixes
        )


def _with_amount(effect: Effect, amount: Shift | Restock) -> Effect:
    if amount.subject in [each.subject for each in effect.amounts]:
        raise Refusal("adjust-twice")
    if isinstance(amount, Shift):
        return replace(effect, shifts=(*effect.shifts, amount))
    return replace(effect, restocks=(*effect.restocks, amount))


def effect_line(effect: Effect) -> str:
    """A line that reads as this effect."""
    parts = [f"{each.subject} {how_much(each)}" for each in (*effect.restocks, *effect.shifts)]
    lifts = [f'"{name}"' if _SEVERAL.search(name) else name for name in effect.lifts.values()]
    parts += [f"estado -{name}" for name in lifts]
    parts += [f"estado +{each.name} {state_line(each)}".strip() for each in effect.gains.values()]
    return ", ".join(parts)


def how_much(amount: Amount) -> str:
    if amount.amount is None:
        return "max"
    return f"={amount.amount.notation}" if amount.is_target else signed(amount.amount.notation)


def as_health(order: Restock) -> list[str]:
    """What `daño -2d` or `cura +3` may have meant."""
    return [f"{Reserve.HEALTH} {how_much(order)} # {order.name}"]

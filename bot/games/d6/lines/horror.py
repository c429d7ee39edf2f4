"""Reading a horror: a level of the book's, one of the library's or bare dice, and a modifier."""

import re
from dataclasses import replace

from bot.games.d6.horror.terror import MAX_HORROR_DICE, MAX_MODIFIER, Terror
from bot.text.gear import leftover_name
from bot.text.line import Line, key
from bot.text.terms import bounded
from mechanics.d6.horror import Horror
from mechanics.refusal import Refusal

_HORROR = re.compile(r"/?horror\b ?(?:nivel: ?)?")
_MODIFIER = r"(?: ?(?:mod:? ?|(?=[+-]))(?P<modifier>[+-]? ?[0-9]+))?\.?"
_STRENGTH = re.compile(
    rf"(?<!\S)(?:(?:criatura |monstruosidad )?(?P<level>{'|'.join(Horror)})(?: y aberrante)?"
    rf"|(?P<dice>[0-9]+) ?d(?:6|ados?)?){_MODIFIER}$"
)


def after_horror(line: Line) -> Line | None:
    """The rest of a line that is about a horror."""
    word = _HORROR.match(line.body)
    return Line.read(line.typed[word.end() :]) if word else None


def define_terror(line: Line) -> Terror:
    if not (found := _STRENGTH.search(line.body)):
        offered = [f"{line.typed}d"] * line.body[-1:].isdigit() or [
            line.plus(f"{n}d") for n in (2, 3, 4)
        ]
        raise Refusal("horror-strength", fixes=offered)
    name = leftover_name(line, [found.span()])
    if _STRENGTH.fullmatch(key(name)):
        raise Refusal("horror-taken", text=name)
    return replace(_terror(found), name=name, own=_modifier(found), added=0)


def _terror(found: re.Match[str]) -> Terror:
    level = Horror(found["level"]) if found["level"] else None
    dice = level.dice if level else int(found["dice"])
    if not 1 <= dice <= MAX_HORROR_DICE:
        raise Refusal("horror-dice", limit=MAX_HORROR_DICE)
    return Terror(dice, _modifier(found), level)


def _modifier(found: re.Match[str]) -> int:
    return bounded(int((found["modifier"] or "0").replace(" ", "")), MAX_MODIFIER)

"""Reading what hits an area: `dinamita x3`, `disparo automático`."""

import re
from dataclasses import dataclass

from bot.games.d6.lines.attacks import d6_phrase, named_gear
from bot.text.line import Line, fold
from bot.text.options import check_public
from bot.text.spelling import check_numerals
from bot.text.terms import Kind, bounded
from mechanics.d6.gear import Explosive, Gear, Weapon
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal

_STICKS = "cartuchos? de|dinamita|granada|bomba"
_CHARGES = re.compile(
    rf"(?i)(?<!\S)(?:[x×] ?([0-9]+)|([0-9]+)(?: ?(?:[x×]|cargas?)|(?= (?:{_STICKS}))))(?!\S)"
)


def sprays(text: str, sheet: D6Sheet) -> bool:
    return "automatico" in fold(text) and bool(d6_phrase(text, sheet).answering("spray"))


def names_fire(text: str, sheet: D6Sheet) -> bool:
    """Whether it names automatic fire, or a weapon that has it."""
    named = named_gear(d6_phrase(_CHARGES.sub("", text), sheet), sheet)
    return any(gear.type is Weapon.MACHINE_GUN for _, gear in named)


@dataclass(frozen=True, slots=True)
class BlastLine:
    gear: Gear
    charges: int
    bonus: int
    comment: str


def read_blast(text: str, sheet: D6Sheet) -> BlastLine | None:
    """An explosive with its charges, or None if the line names none."""
    found = _CHARGES.search(text.partition("#")[0])
    rest = f"{text[: found.start()]} {text[found.end() :]}" if found else text
    phrase = d6_phrase(re.sub(r"(?i)\bc-?4\b", "explosivo plastico", rest, count=1), sheet)
    named = named_gear(phrase, sheet)
    if not any(isinstance(gear.type, Explosive) for _, gear in named):
        return None
    check_public(phrase)
    check_numerals(Line.read(text), f"carga|cartucho|{_STICKS}")
    known = (named[0][0], *phrase.of(Kind.WORD, Kind.PUNCTUATION, Kind.FILLER, Kind.SIGN))
    for term in phrase.terms:
        if term not in known and not phrase.follows(term, "+", "-"):
            raise Refusal("leftover", text=phrase.text(term))
    charges = bounded(int(found[1] or found[2])) if found else 1
    return BlastLine(named[0][1], charges, phrase.bonus(), phrase.comment)

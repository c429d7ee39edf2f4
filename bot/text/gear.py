"""What the lines of `/equipo` share in every game."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from bot.text.fields import Fields, checked_name
from bot.text.line import Line
from bot.text.modifiers import either
from mechanics.refusal import Refusal

SheetT = TypeVar("SheetT")
Span = tuple[int, int]

_EDGES = ' ,;.:=-"«»“”'


@dataclass(frozen=True, slots=True)
class Belonging:
    """Something that can be taken off a sheet."""

    # Unique on its sheet.
    slot: str
    name: str
    # What else it answers to.
    aliases: tuple[str, ...] = ()


def any_of(names: Iterable[str]) -> re.Pattern[str]:
    """Matches the longest of these names that stands as whole words."""
    return re.compile(rf"(?<!\w)(?:{either(names)})(?!\w)")


def blanked(text: str, read: Iterable[Span], blank: str = " ") -> str:
    for start, end in read:
        text = f"{text[:start]}{blank * (end - start)}{text[end:]}"
    return text


def leftover(line: Line, read: Iterable[Span]) -> str:
    """The line as it was typed, without the parts that were read as rules."""
    kept = blanked(line.typed[: len(line.body)], read)
    return " ".join(re.sub(r"\([ ,;]*\)", "", kept).split()).strip(_EDGES)


def leftover_name(line: Line, read: Iterable[Span]) -> str:
    return checked_name(leftover(line, read))


def with_listed_gear(
    sheet: SheetT, fields: Fields, equip: Callable[[SheetT, Line], SheetT]
) -> SheetT:
    """Each `equipo:` of a sheet's line is read as `/equipo poner` would read it."""
    # In `equipo: habilidad: Robar`, the second key takes the text.
    for clause in filter(fields.text, fields.clauses("gear")):
        try:
            sheet = equip(sheet, Line.read(fields.text(clause)))
        except Refusal as refusal:
            line = fields.line
            refusal.fixes = tuple(line.swap(clause.start, clause.end, f) for f in refusal.fixes)
            raise
    return sheet

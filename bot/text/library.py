"""What a definition of the library says besides the words of its command: a price and notes."""

import re

from bot.text.fields import checked_name
from bot.text.gear import Span
from bot.text.line import Line
from bot.text.spelling import check_thousands
from bot.text.terms import bounded
from mechanics.refusal import Refusal
from mechanics.things import MAX_COUNT

_NUMBER = r"[0-9]{1,3}(?:[.,][0-9]{3})+|[0-9]+"
_DIFFICULTY = r"(?:dif|dificultad)\b[.:]? ?|dif(?=[0-9])"
_PRICE = re.compile(
    rf"(?:\b(?:precio|cuesta)\b ?:? ?(?P<rolled>{_DIFFICULTY})?|\b(?P<bare>{_DIFFICULTY}))"
    rf"(?P<points>{_NUMBER})(?![.,]?[0-9]|d\b)"
    r"(?(rolled)|(?(bare)|(?: ?(?P<money>[^\W\d]+(?: de [^\W\d]+)?)(?=$|[ ,;]))?))"
)
_NOTES = re.compile(r"\bnotas? ?: ?")


def split_notes(line: Line) -> tuple[Line, str]:
    found = _NOTES.search(line.body)
    notes = line.typed[found.end() :] if found else line.note
    return Line.read(line.typed[: found.start() if found else len(line.body)].rstrip(" ,;")), notes


def read_price(line: Line, may_roll: bool) -> tuple[Span, int, str | None] | None:
    """Where it is, its points, and the stack that they are of unless they are a difficulty."""
    check_thousands(line)
    found = _PRICE.search(line.body)
    if not found:
        if re.search(r"\bprecio ?:", line.body):
            raise Refusal("price-form")
        return None
    points = bounded(int(re.sub("[.,]", "", found["points"])), MAX_COUNT)
    money = checked_name(line.typed[slice(*found.span("money"))]) if found["money"] else None
    is_rolled = bool(found["rolled"] or found["bare"])
    if not (money or (is_rolled and may_roll)):
        meant = f"dif {points}" if may_roll else f"{points} gil"
        raise Refusal("price-form", fixes=[line.swap(*found.span(), f"precio: {meant}")])
    return found.span(), points if money else bounded(points), money

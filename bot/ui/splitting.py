"""Cutting someone's own words into messages that Discord takes."""

from bot.text.line import SPOILER
from bot.ui.markup import width

_MESSAGE_ROOM = 2000
# Leaves room to close a spoiler and a block of code.
_PART_ROOM = _MESSAGE_ROOM - 10
# Where to cut, best first.
_BREAKS = ("\n\n", "\n", ". ", " ")
_FENCE = "```"


def split_message(text: str) -> list[str]:
    """Return a text in parts. A spoiler or a block of code that is cut goes on in the next."""
    parts = []
    while width(text) > _MESSAGE_ROOM:
        cut = _cut_point(text)
        part, rest = text[:cut].rstrip(), text[cut:]
        if part.count(_FENCE) % 2 and _FENCE in rest:
            part, rest = f"{part}\n{_FENCE}", f"{_FENCE}\n{rest}"
        if any(found.start() < cut < found.end() for found in SPOILER.finditer(text)):
            part, rest = f"{part}||", f"||{rest}"
        parts.append(part)
        text = rest.lstrip()
    return [*parts, text]


def _cut_point(text: str) -> int:
    """Return the end of the last paragraph, line, sentence or word that fits, if not too early."""
    head = text.encode("utf-16-le")[: 2 * _PART_ROOM].decode("utf-16-le", "ignore")
    for mark in _BREAKS:
        if (at := head.rfind(mark)) > len(head) // 2:
            return at + len(mark)
    return len(head.rstrip("|")) or len(head)

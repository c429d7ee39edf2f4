"""Reading a horror whose odds are asked for: `horror considerable +1`."""

import re

from bot.text.line import Line
from bot.text.spelling import nearest
from mechanics.d6.horror import Horror
from mechanics.refusal import Refusal

_HORROR = re.compile(r"/?horror\b")
_LEVEL = re.compile(r" (?:nivel: ?)?([a-z]+)(?: ?(?:mod:? ?([+-]?)|([+-])) ?([0-9]{1,2}))?\.?")


def read_horror(line: Line) -> tuple[Horror, int] | None:
    """Its level and modifier, or None for a line that is not about a horror."""
    body = line.body
    word = _HORROR.match(body)
    if word is None:
        return None
    found = _LEVEL.fullmatch(body, word.end())
    if found and found[1] in list(Horror):
        return Horror(found[1]), int(f"{found[2] or found[3] or ''}{found[4] or 0}")
    likely = nearest(found[1], Horror) if found else []
    fixes = [body.replace(found[1], level) for level in likely] if found else []
    raise Refusal("odds-which-horror", fixes=fixes)

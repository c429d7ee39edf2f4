"""The lines of a `.env` file that its reader would skip in silence, leaving a default in force.

A refusal gives a line's number and never its text, which may hold a secret.
"""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from dotenv.parser import parse_stream
from rapidfuzz.distance import OSA

from bot.ops.terminal import Problem

# Two slips in a long name, and one in a short one.
_ALIKE = 0.8
_QUOTES = "\"'`“”‘’«»"


class Line(NamedTuple):
    number: int
    name: str
    value: str | None


def read(path: Path, settings: Collection[str]) -> list[Line]:
    if not path.is_file():
        return []
    lines = []
    # A quote that is left open runs on to the next one, over whatever lies between.
    swallowed = re.compile(rf"(?i)\n\s*(export\s+)?({'|'.join(settings)})\s*=")
    with path.open(encoding="utf-8-sig") as file:
        for key, value, (text, start), is_unreadable in parse_stream(file):
            number = start + text.removesuffix(text.lstrip()).count("\n")
            name, typed = (key or "").lower(), value or ""
            # A token sheds its own quotes, but in a path they would name another file.
            is_torn = "\n" in typed or (name != "discord_token" and typed != typed.strip(_QUOTES))
            if (
                is_unreadable
                or not all(character.isalnum() or character in "_.-" for character in name)
                or swallowed.search(typed)
                or (name in settings and is_torn)
            ):
                raise Problem("terminal-env-line", path=path, line=str(number))
            lines.append(Line(number, name, value))
    return lines


def require_heeded(path: Path, lines: list[Line], unset: Collection[str]) -> None:
    """No line may have been meant for a setting that is still unset. Any other is left alone."""
    for number, name, value in lines:
        for setting in unset:
            is_blank = name == setting and value == ""
            if not is_blank and OSA.normalized_similarity(name, setting) >= _ALIKE:
                raise Problem(
                    "terminal-env-unheeded", path=path, line=str(number), name=setting.upper()
                )

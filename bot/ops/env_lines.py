"""Refusing the lines of a `.env` file that would be skipped in silence, leaving a default.

A refusal gives a line's number and never its text, which may hold a secret.
"""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from dotenv.parser import parse_stream
from rapidfuzz.distance import OSA

from bot.ops.terminal import Problem

# This allows two slips in a long name, and one in a short one.
_ALIKE = 0.8
_QUOTES = "\"'`“”‘’«»"


class Line(NamedTuple):
    number: int
    name: str
    value: str | None


def read_lines(path: Path, settings: Collection[str]) -> list[Line]:
    """Return a file's lines, and refuse one like `DATABASE_URL: x` or with an unclosed quote."""
    if not path.is_file():
        return []
    lines = []
    # A quote that is left open runs on to the next one, over whatever lies between.
    swallowed = re.compile(rf"(?i)\n\s*(export\s+)?({'|'.join(settings)})\s*=")
    with path.open(encoding="utf-8-sig") as file:
        for key, value, (text, start), is_unreadable in parse_stream(file):
            # The text of a binding begins with the blank lines before it.
            number = start + text.removesuffix(text.lstrip()).count("\n")
            name, typed = (key or "").lower(), value or ""
            # A token sheds its own quotes, but in a path they would name another file.
            is_quoted = name != "discord_token" and typed != typed.strip(_QUOTES)
            has_stray_quote = is_quoted or "\n" in typed
            has_odd_name = not all(each.isalnum() or each in "_.-" for each in name)
            is_misquoted = swallowed.search(typed) or (name in settings and has_stray_quote)
            if is_unreadable or has_odd_name or is_misquoted:
                raise Problem("terminal-env-line", path=path, line=str(number))
            lines.append(Line(number, name, value))
    return lines


def refuse_near_misses(path: Path, lines: list[Line], unset: Collection[str]) -> None:
    """Refuse a line that may have been meant for a setting that is unset, like `DATABASE_URI`."""
    for number, name, value in lines:
        for setting in unset:
            is_blank = name == setting and value == ""
            if not is_blank and OSA.normalized_similarity(name, setting) >= _ALIKE:
                raise Problem(
                    "terminal-env-unheeded", path=path, line=str(number), name=setting.upper()
                )

"""Check a text of several paragraphs, such as a note or a character's speech."""

import re

from bot.text.line import tidy
from mechanics.refusal import Refusal

MAX_PROSE = 4_000
# As a command's text, it opens the command's form.
FORM_MARK = "+"
# In a line, it stands for a new line of a text.
LINE_BREAK = "¶"


def checked_prose(text: str, limit: int = MAX_PROSE) -> str:
    """Return a text with tidy lines and single blank ones. Refuse one that is empty or too long."""
    if len(text) > limit:
        raise Refusal("line-too-long", limit=limit, length=len(text))
    lines = "\n".join(tidy(line, MAX_PROSE) for line in text.splitlines())
    if not (prose := re.sub(r"\n{3,}", "\n\n", lines).strip()):
        raise Refusal("prose-missing")
    return prose[:MAX_PROSE]


def asks_for_form(text: str) -> bool:
    """Return whether a command's text only asks for its form."""
    return text.strip() in (FORM_MARK, "...", "…")

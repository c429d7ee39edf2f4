"""Make typed text comparable whatever its case, accents, spacing, dashes and apostrophes."""

import re
import unicodedata
from functools import lru_cache

from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

# Autocomplete shows `line ⟶ how it is read`, which a client sends back if it is then edited.
PREVIEW_MARK = "⟶"

# Phones paste these in. The joiner and the variation selectors stay, since emoji need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"
    "\ud800-\udfff]"
)
# Tidying joins accents and drops spaces, but a text is not expected to shrink by more than this.
_MOST_SHRINKAGE = 4
_DASHES = "−–—‐‑‒"
_APOSTROPHES = "’‘ʼ´"
_ASCII = bytes(range(128))
# The query of a link to one of Discord's uploads, which works as well without it.
_UPLOAD_QUERY = re.compile(
    r"(https://(?:cdn\.discordapp\.com|media\.discordapp\.net)/attachments/[^\s?]+)\?[\w=&%-]*"
)
SPOILER = re.compile(r"\|\|(.+?)\|\|", re.DOTALL)


def tidy(text: str, limit: int = MAX_LENGTH) -> str:
    """Return a text as one line with single spaces, or refuse it if it is too long."""
    # Measured first, since ordering a run of accents takes time by the square of its length.
    if len(text) <= _MOST_SHRINKAGE * limit:
        text = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())
        if len(text) > limit:
            text = _UPLOAD_QUERY.sub(r"\1", text)
    if len(text) > limit:
        raise Refusal("line-too-long", limit=limit, length=len(text))
    return text


def blank_spoilers(text: str) -> str:
    """Return the text with spaces in place of its spoilers, so that positions still match."""
    if "||" not in text:
        return text
    return SPOILER.sub(lambda found: " " * len(found[0]), text)


def fold(text: str) -> str:
    """Return a text in lower case with no accents. Each character stays at its position."""
    if not text.isascii():
        # By way of bytes, since a whole library is folded at once and a regex is ten times slower.
        others = text.encode("utf-8", "surrogatepass").translate(None, _ASCII)
        for character in set(others.decode("utf-8", "surrogatepass")):
            text = text.replace(character, _fold_character(character))
    return text.lower()


@lru_cache(maxsize=1024)
def _fold_character(character: str) -> str:
    if character in _DASHES:
        return "-"
    if character in _APOSTROPHES:
        return "'"
    base = unicodedata.normalize("NFD", character)[0]
    return base if base.isascii() else character


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """Return what the spellings of one name have in common: `pocion`, for ` Poción. `."""
    return fold(tidy(text)).strip(" .")

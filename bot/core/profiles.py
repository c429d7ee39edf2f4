"""The texts of a character's public profile."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.core.table import Character
from bot.text.line import tidy
from bot.text.names import MAX_NAME, checked_name
from bot.text.prose import checked_prose
from mechanics.refusal import Refusal

# The longest text of each field. A line's slots have the same names.
PROFILE_LIMITS = {"nickname": MAX_NAME, "age": MAX_NAME, "appearance": 1000, "backstory": 2000}


def profile_of(character: Character) -> dict[str, str]:
    """Return each text of a character's profile by its field, even those that are empty."""
    return {field: getattr(character, field) or "" for field in PROFILE_LIMITS}


def with_profile(character: Character, texts: Mapping[str, str]) -> Character:
    """Return the character with these texts in its profile, or refuse one that is too long."""
    current = profile_of(character)
    changed: dict[str, Any] = {
        field: _checked_text(field, text) for field, text in texts.items() if text != current[field]
    }
    return replace(character, **changed)


def _checked_text(field: str, text: str) -> str | None:
    limit = PROFILE_LIMITS[field]
    if len(text) > limit:
        raise Refusal("profile-too-long", field=field, limit=limit, length=len(text))
    if not text.strip():
        return None
    if field == "nickname":
        return checked_name(tidy(text))
    return tidy(text) if field == "age" else checked_prose(text)

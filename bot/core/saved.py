"""A line that was read once and is kept as its values, as a macro or a library entry is."""

from dataclasses import dataclass

from pydantic import JsonValue


@dataclass(frozen=True, slots=True)
class SavedTerm:
    """One term of a line. Its slot, its code and its holes' names are part of the stored format.

    A value is a number, a text, a list of values, or `{"terms": […]}` for a nested line.
    """

    slot: str
    code: str
    values: dict[str, JsonValue]


SavedTerms = tuple[SavedTerm, ...]

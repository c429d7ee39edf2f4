"""Name a rule's term without its game's types."""

from enum import Enum


def term_id(value: Enum) -> str:
    """Return the id of an enum's member in the catalogue: `weapon-rifle`, for `Weapon.RIFLE`."""
    letters = [f"-{char}" if char.isupper() else char for char in type(value).__name__]
    kind = "".join(letters).removeprefix("-")
    return f"{kind}-{value.name}".lower().replace("_", "-")

"""Naming a rule's term without its game's types."""

from enum import Enum


def term_id(value: Enum) -> str:
    """`Weapon.RIFLE` is `weapon-rifle`, which is also its message in the catalogue."""
    letters = [f"-{each}" if each.isupper() else each for each in type(value).__name__]
    kind = "".join(letters).removeprefix("-")
    return f"{kind}-{value.name}".lower().replace("_", "-")

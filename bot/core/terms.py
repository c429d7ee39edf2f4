"""Naming a rule's term without its game's types."""

import re
from enum import Enum


def term_id(value: Enum) -> str:
    """`Weapon.RIFLE` is `weapon-rifle`, which is also its message in the catalogue."""
    kind = re.sub(r"(?<=.)(?=[A-Z])", "-", type(value).__name__)
    return f"{kind}-{value.name}".lower().replace("_", "-")

"""An order to roll one of the library's random tables."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.core.library import Definition


@dataclass(frozen=True, slots=True)
class Find:
    """Something that a result names: a thing of the library, its money, or one of its NPCs."""

    name: str
    count: int


@dataclass(frozen=True, slots=True)
class TableOrder:
    entry: Definition
    comment: str
    is_secret: bool
    # A result's words are only known once it is rolled, so these find what it names then.
    loot_in: Callable[[str], tuple[Find, ...]]
    npcs_in: Callable[[str], tuple[Find, ...]]

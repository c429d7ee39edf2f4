"""An order to roll one of the library's random tables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bot.core.library import Definition


@dataclass(frozen=True, slots=True)
class Find:
    """Something that a result names: a thing of the library, its money, or one of its NPCs."""

    name: str
    count: int
    # Of what the fallen carried: the thing as JSON, whose it was, and how many each had, by id.
    built: str = ""
    source: str = ""
    carried: Mapping[int, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class TableOrder:
    entry: Definition
    comment: str
    is_secret: bool
    # A result's words are only known once it is rolled, so these find what it names then.
    loot_in: Callable[[str], tuple[Find, ...]]
    npcs_in: Callable[[str], tuple[Find, ...]]

"""The one place that lists the games, and that imports them."""

from enum import StrEnum
from functools import cache
from importlib import import_module
from typing import Any, Literal


class System(StrEnum):
    D6 = "d6"
    FANTASIA = "fantasia"


@cache
def part_of(system: str, part: Literal["game", "style"]) -> Any:
    """A game is built on the features, so it is imported only once it is asked for."""
    return getattr(import_module(f"bot.games.{System(system)}.{part}"), part.upper())

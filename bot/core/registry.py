"""The one place that lists the games, and that imports them."""

from enum import StrEnum
from functools import cache
from importlib import import_module
from typing import Any


class System(StrEnum):
    """Each game, by the name of its package in `bot/games`."""

    D6 = "d6"
    FANTASIA = "fantasia"


@cache
def part_of(system: str, part: str) -> Any:
    """Return what a game's module is named for: its `reading.rolls` holds `ROLLS`.

    A game is built on the features, so it is imported only once it is asked for.
    """
    module = import_module(f"bot.games.{System(system)}.{part}")
    return getattr(module, part.rpartition(".")[2].upper())

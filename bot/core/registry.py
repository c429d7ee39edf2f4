"""The one place that lists the games, and that imports them."""

from enum import StrEnum
from functools import cache
from importlib import import_module
from typing import Any

from mechanics.refusal import Refusal


class System(StrEnum):
    """Each game. Its name, in lower case, is that of its package in `bot/games`."""

    D6 = "d6"
    FANTASIA = "fantasia"
    OWN = "propio"


# The games that have a rulebook and a command of their own, and so can be rolled with no table.
PUBLISHED = (System.D6, System.FANTASIA)


@cache
def part_of(system: str, part: str) -> Any:
    """Return what a game's module is named for: its `reading.rolls` holds `ROLLS`.

    A game is built on the features, so it is imported only once it is asked for. A command that
    needs a module which the game leaves out, such as `reading.attacks`, is refused.
    """
    name = f"bot.games.{System(system).name.lower()}.{part}"
    try:
        module = import_module(name)
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        raise Refusal("game-lacks-part") from None
    return getattr(module, part.rpartition(".")[2].upper())

"""The optional parts of a game that act on a table. A game that has one inherits from it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from bot.core.combat import Means, Strike
from bot.core.context import Attempt, Result
from bot.core.descriptions import Improvement
from bot.core.games import AnyGame
from bot.core.orders import AttackOrder
from bot.core.table import Character, Table
from mechanics.refusal import Refusal


class Combat(ABC):
    """A game's rules for attacks and initiative."""

    # The code of the score that initiative is rolled with.
    initiative: str

    @property
    def has_initiative(self) -> bool:
        """Return whether its rules give a way to order a fight."""
        return True

    @abstractmethod
    def plan_strike(
        self, ctx: Attempt, attacker: Character, targets: Sequence[Character], intent: Any
    ) -> Strike:
        """Return the strike that one of the game's own intents makes, or refuse it."""

    @abstractmethod
    def usual_attacks(self, sheet: Any) -> Iterator[tuple[Means, str]]:
        """Yield what a character can attack with at a tap, and the line that the tap types."""

    def attack_area(self, ctx: Attempt, attacker: Character, order: AttackOrder) -> Result:
        """Carry out an attack on an area, in a game that has them."""
        raise Refusal("not-in-this-game", game=attacker.sheet.kind)

    def after_downing(self, ctx: Attempt, attacker: Character, foes: int) -> Character:
        """Return an attacker once they have brought some foes down."""
        return attacker

    def may_follow_up(self, table: Table, character: Character) -> bool:
        """Return whether a character has earned a free attack."""
        return False


class Advancement(ABC):
    """A game's rules for improving characters."""

    @abstractmethod
    def improve(self, ctx: Attempt, characters: list[Character], wanted: Improvement) -> Result:
        """Carry out `/mejorar` for these characters."""


def has_fights(game: AnyGame) -> bool:
    return isinstance(game, Combat) and game.has_initiative


def has_attacks(game: AnyGame) -> bool:
    return isinstance(game, Combat) and game.blank.health_pool is not None


def require_fights(game: AnyGame) -> Combat:
    """Return a game's combat rules, or refuse the command if they cannot order a fight."""
    if not isinstance(game, Combat):
        raise game.lacks_part()
    if not game.has_initiative:
        raise Refusal("lacks-initiative")
    return game


def require_attacks(game: AnyGame) -> Combat:
    """Return a game's combat rules, or refuse the command if there is no health to attack."""
    if not isinstance(game, Combat):
        raise game.lacks_part()
    if not has_attacks(game):
        raise Refusal("lacks-health")
    return game

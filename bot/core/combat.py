"""What combat asks of a game. Each function is chosen by the table's rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import singledispatch

from bot.core.context import Attempt
from bot.core.table import Character, Table
from bot.games.d6.manoeuvres.play import Manoeuvre
from bot.text.rolls import Order
from mechanics.d6.combat import Tactic
from mechanics.d6.feats import Hold
from mechanics.d6.gear import Range, Weapon
from mechanics.fantasia.traits import Reach
from mechanics.harm import Harm
from mechanics.sheet import BaseRules


@dataclass(frozen=True, kw_only=True)
class Means:
    """What an attack is made with: a name from the sheet, a kind of weapon, or neither."""

    name: str = ""
    weapon: Weapon | None = None
    range: Range | None = None
    hold: Hold | None = None
    tactics: tuple[Tactic, ...] = ()
    reach: Reach | None = None
    # A spell has one, even if it is 0.
    cost: int | None = None


@dataclass(frozen=True, kw_only=True)
class Strike:
    """An attack about to be thrown, with its attacker as making it leaves them."""

    attacker: Character
    target: Character | None
    order: Order
    harm: Harm
    means: Means
    # The code of the score that it is rolled against.
    defence: str
    # The attack of opportunity that it provokes.
    provoked: "Strike | None" = None


@singledispatch
def ready(
    rules: BaseRules, ctx: Attempt, attacker: Character, target: Character | None, text: str
) -> Strike:
    raise NotImplementedError(type(rules))


@singledispatch
def defence_of(rules: BaseRules, table: Table, target: Character, code: str) -> int:
    raise NotImplementedError(type(rules))


@singledispatch
def usual_attacks(rules: BaseRules, character: Character) -> Iterator[tuple[Means, str]]:
    """What a character can attack with at a tap, and the line of each."""
    raise NotImplementedError(type(rules))


@singledispatch
def usual_manoeuvres(rules: BaseRules, character: Character) -> list[Manoeuvre]:
    """Those to offer in public on a character's turn."""
    return []


@singledispatch
def movement(rules: BaseRules, character: Character) -> int | None:
    """The metres that a character covers in a turn, in a game that counts them."""
    return None

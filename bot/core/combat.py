"""An attack, in the terms that every game shares."""

from dataclasses import dataclass
from typing import Annotated

from bot.core.stored import ByKind, Roll
from bot.core.table import Character
from bot.text.phrase import Phrase
from mechanics.harm import Harm
from mechanics.rolls import Stake


@dataclass(frozen=True, kw_only=True)
class BaseAttack:
    """What an attack's line asks for. Each game adds what it is made with."""

    kind: str = ""
    bonus: int = 0
    # A defence that was typed, in place of the target's.
    difficulty: int | None = None
    # Whether it is the free attack that bringing a foe down may give.
    is_follow_up: bool = False


AttackIntent = Annotated[BaseAttack, ByKind]


@dataclass(frozen=True, slots=True)
class AttackOrder:
    phrase: Phrase
    intent: AttackIntent
    stake: Stake | None


@dataclass(frozen=True, kw_only=True)
class Means:
    """What an attack is made with: a name from the sheet, the terms that describe it, or both."""

    name: str = ""
    sort: str = ""
    details: tuple[str, ...] = ()
    # A spell has one, even if it is 0.
    cost: int | None = None


@dataclass(frozen=True, kw_only=True)
class Strike:
    """An attack about to be thrown, with its attacker as making it leaves them."""

    attacker: Character
    target: Character | None
    roll: Roll
    harm: Harm
    means: Means
    # The code of the score that it is rolled against.
    defence: str
    # The attack that its target may make first, and so foil it.
    provoked: AttackIntent | None = None

"""What a line asks for, once it is read. A use case takes one of these, and never a line."""

from collections.abc import Sequence

from bot.core.combat import AttackIntent
from bot.core.table import Character
from mechanics.frozen import frozen
from mechanics.rolls import Intent, Stake
from mechanics.states import Scale


@frozen(slots=True)
class RollOrder:
    intent: Intent
    # What is put into the roll beforehand.
    stake: Stake | None = None
    comment: str = ""
    is_secret: bool = False
    # As it was typed but for its stake, to be suggested again.
    line: str = ""


@frozen(slots=True)
class AttackOrder:
    """An attack, or the use of a thing."""

    intent: AttackIntent
    stake: Stake | None = None
    comment: str = ""
    targets: Sequence[Character] = ()
    # Whether it hits everyone in an area, and how many charges an explosive has.
    is_area: bool = False
    charges: int = 1
    # What a correction has made of its damage.
    scale: Scale | None = None

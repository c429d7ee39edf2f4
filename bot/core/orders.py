"""What a line asks for, once it is read. A use case takes one of these, and never a line."""

from dataclasses import dataclass

from mechanics.rolls import Intent, Stake


@dataclass(frozen=True, slots=True)
class RollOrder:
    intent: Intent
    # What is put into the roll beforehand.
    stake: Stake | None = None
    comment: str = ""
    is_secret: bool = False
    # As it was typed but for its stake, to be suggested again.
    line: str = ""

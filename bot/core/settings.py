"""What a table may set."""

from dataclasses import dataclass

from bot.core.stored import Rules


@dataclass(frozen=True, slots=True)
class Settings:
    """All that `/mesa ajustes` sets."""

    rules: Rules
    name: str
    reads_chat: bool
    # Whether public cards say what is left of stacks and discreet pools.
    shows_totals: bool = True
    has_voices: bool = False
    # In seconds. With 0 there are no reminders.
    reminds_after: int = 0

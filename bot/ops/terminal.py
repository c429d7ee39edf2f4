"""What goes wrong at the terminal, in words for whoever is typing there."""

from pathlib import Path

from bot.store.faults import Outage, UnusableDatabase
from bot.ui.words import say_plain

# How long a server that removed the bot keeps its tables, in case it is invited back.
PURGE_DAYS = 30


class Problem(Exception):
    """Something that the person can put right. Its text says how, and needs no traceback."""

    def __init__(self, message_id: str, /, **facts: object) -> None:
        super().__init__(say_plain(message_id, **facts))


class RejectedToken(Problem):
    """Discord does not accept the bot's token."""

    def __init__(self, env_file: Path) -> None:
        super().__init__("terminal-token-rejected", path=env_file)


def explain(error: Problem | Outage | UnusableDatabase) -> str:
    """Return what went wrong and how to put it right."""
    if isinstance(error, UnusableDatabase):
        return say_plain(f"terminal-database-{error.fault}", path=error.place, cause=error.cause)
    return say_plain("terminal-outage", cause=error) if isinstance(error, Outage) else str(error)

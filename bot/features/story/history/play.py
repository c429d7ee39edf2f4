"""What is still owed by the sheets."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.core.context import Context
from bot.core.table import Who


@dataclass(frozen=True, slots=True)
class Owed:
    who: Who
    what: str
    times: int
    # The oldest entry that calls for it, whose card has the button. An imported debt has none.
    entry: int | None


def owed(ctx: Context) -> Iterator[Owed]:
    """The turns, rolls and choices of the characters that the actor runs."""
    for character in [c for c in ctx.table.all_characters if ctx.controls(c) and not c.is_retired]:
        if ctx.table.is_on_turn(character.id):
            yield Owed(character.who, "turn", 1, None)
        for what, slots in ctx.game.owed(character.sheet).items():
            entry = next((int(slot) for slot in slots if slot.isdigit()), None)
            if slots:
                yield Owed(character.who, what, len(slots), entry)

"""What characters still owe: a turn, a roll or a choice."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.core.context import Context
from bot.core.table import Who


@dataclass(frozen=True, slots=True)
class Owed:
    """Something that a character has yet to do, so many times."""

    who: Who
    what: str
    times: int
    # The oldest entry that calls for it, whose card has the button. An imported debt has none.
    entry: int | None


def owed(ctx: Context) -> Iterator[Owed]:
    """Yield what is owed by each character that the actor controls."""
    for character in ctx.table.all_characters:
        if character.is_retired or not ctx.controls(character):
            continue
        if ctx.table.is_on_turn(character.id):
            yield Owed(character.who, "turn", 1, None)
        for what, slots in ctx.game.owed(character.sheet).items():
            if slots:
                entry = next((int(slot) for slot in slots if slot.isdigit()), None)
                yield Owed(character.who, what, len(slots), entry)

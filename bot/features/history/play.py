"""What is still owed, by the cards and by the sheets."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from bot.core.context import Context
from bot.core.journal import Story
from bot.core.table import Who
from mechanics.d6.sheet import D6Sheet


@dataclass(frozen=True, slots=True)
class Owed:
    who: Who
    what: Literal["madness", "choice"]
    times: int
    # The oldest entry that calls for it, whose card has the button. An imported debt has none.
    entry: int | None


def owed(ctx: Context) -> Iterator[Owed]:
    """The Locura rolls and choices of the characters that the actor runs."""
    for character in ctx.table.cast:
        if isinstance(sheet := character.sheet, D6Sheet) and ctx.controls(character):
            undecided = [slot for slot, held in sheet.madnesses.items() if len(held.options) > 1]
            debts: dict[Literal["madness", "choice"], list[str]] = {
                "madness": [*sheet.owed_madness],
                "choice": undecided,
            }
            for what, slots in debts.items():
                if slots and not character.is_retired:
                    entry = next((int(slot) for slot in slots if slot.isdigit()), None)
                    yield Owed(character.who, what, len(slots), entry)


def awaited(ctx: Context, story: Story) -> list[Who]:
    """Those that a card waits for, that the actor runs and that are still in play."""
    return [who for who in ctx.table.in_play(story.awaited) if ctx.controls(who)]

"""`/opuesto`."""

from collections.abc import Iterator

from bot.core.registry import System
from bot.features.dice.opposed import play as opposed
from bot.features.dice.opposed import reading
from bot.features.dice.opposed.cards import BreakTie
from bot.features.dice.rolls.cog import preview_roll, suggest_rolls
from bot.gateway.declaring import action, amendment
from bot.gateway.suggestions import Suggestion, Typing
from bot.reading.macros import called


async def suggest_challenge(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    system = System(ctx.table.rules.kind)
    return await suggest_rolls(
        typing, system, lambda line: preview_roll(typing, system, called(ctx, line).line)
    )


_OPTIONS = "tirada", "contra", "su_tirada", "tipo", "como"
action("opuesto", reading.challenge, *_OPTIONS, suggest={"tirada": suggest_challenge})
amendment(BreakTie, opposed.break_tie)

"""`/opuesto`."""

from collections.abc import Iterator

from bot.core.registry import System
from bot.features.dice.opposed import play as opposed
from bot.features.dice.opposed import reading
from bot.features.dice.opposed.cards import BreakTie
from bot.features.dice.rolls.cog import preview_roll, roll_syntax, suggest_rolls
from bot.gateway.declaring import action_command, amend_press
from bot.gateway.suggestions import Suggestion, Typing
from bot.reading.macros import expand_roll_macro


async def suggest_challenge(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    system = System(ctx.table.rules.kind)
    return await suggest_rolls(
        typing, system, lambda line: preview_roll(typing, system, expand_roll_macro(ctx, line).line)
    )


action_command(
    "opuesto",
    reading.challenge,
    "tirada",
    "contra",
    "su_tirada",
    "tipo",
    "como",
    suggest={"tirada": suggest_challenge},
    syntax=lambda game: roll_syntax(game, game),
)
amend_press(BreakTie, lambda ctx, press: opposed.break_tie(ctx, press.rule))

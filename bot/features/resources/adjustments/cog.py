"""`/ajustar`."""

from collections.abc import Iterator

from bot.core.context import Attempt, Result
from bot.features.resources.adjustments import play as adjustments
from bot.features.resources.adjustments import reading
from bot.features.resources.adjustments.cards import preview
from bot.gateway.declaring import action_command
from bot.gateway.suggestions import Suggestion, Typing, examples, previews
from bot.gateway.syntax import Syntax
from bot.reading.targets import BARE_TARGET


def suggest_change(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    samples = examples(f"examples-adjust-{ctx.table.rules.kind if ctx.is_gm else 'player'}")
    if character := ctx.active_character:
        held = ctx.game.belongings(character.sheet)
        samples += [f"{belonging.name} -1" for belonging in held if belonging.thing.count > 1]

    return previews(
        typing.text,
        lambda text: preview(*reading.previewed(ctx, text)),
        samples,
        typing.completions,
    )


def adjust(ctx: Attempt, text: str, targets: str | None, is_secret: bool = False) -> Result:
    return adjustments.adjust(ctx, reading.adjustment(ctx, text, targets, is_secret))


action_command(
    "ajustar",
    adjust,
    "cambio",
    "a",
    "secreto",
    suggest={"cambio": suggest_change},
    syntax=lambda _: [Syntax([reading.ADJUSTMENT.with_slots(BARE_TARGET)])],
)

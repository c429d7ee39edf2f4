"""`/ajustar`."""

from collections.abc import Iterator

from bot.features.adjustments import play as adjustments
from bot.features.adjustments.cards import preview
from bot.gateway.registry import command
from bot.gateway.sending import Interaction
from bot.gateway.showing import act
from bot.gateway.suggestions import Suggestion, Typing, examples, previews
from bot.text.adjustments import read_adjustments


def suggest_change(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    samples = examples(f"examples-adjust-{ctx.table.rules.kind if ctx.is_gm else 'player'}")
    return previews(typing.text, lambda line: preview(read_adjustments(line)), samples)


@command("ajustar", suggest={"cambio": suggest_change})
async def ajustar(interaction: Interaction, cambio: str, a: str | None = None) -> None:
    await act(interaction, lambda ctx: adjustments.adjust(ctx, cambio, a))

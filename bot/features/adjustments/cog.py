"""`/ajustar`."""

from collections.abc import Iterator

from bot.features.adjustments import play as adjustments
from bot.features.adjustments.cards import preview
from bot.gateway.declaring import action
from bot.gateway.suggestions import Suggestion, Typing, examples, previews
from bot.text.adjustments import read_adjustments


def suggest_change(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    samples = examples(f"examples-adjust-{ctx.table.rules.kind if ctx.is_gm else 'player'}")
    return previews(typing.text, lambda line: preview(read_adjustments(line)), samples)


action("ajustar", adjustments.adjust, "cambio", "a", suggest={"cambio": suggest_change})

"""`/mejorar`."""

from collections.abc import Iterator

from bot.features.advancement import play as advancement
from bot.features.advancement.cards import prices
from bot.features.sheets.cog import bare_examples, being_edited, is_unnamed
from bot.gateway.registry import command
from bot.gateway.sending import Interaction
from bot.gateway.showing import act
from bot.gateway.suggestions import Suggestion, Typing, previews


def suggest_upgrade(typing: Typing) -> Iterator[Suggestion]:
    if is_unnamed(typing):
        return bare_examples(typing, "examples-improve")
    lines, read = prices(being_edited(typing).sheet, typing.at_table.table.rules)
    bare = [line.removeprefix("dote ") for line in lines] if typing.text.strip() else []
    return previews(typing.text, read, [*lines, *bare])


@command("mejorar", suggest={"mejora": suggest_upgrade})
async def mejorar(interaction: Interaction, mejora: str, personaje: str | None = None) -> None:
    await act(interaction, lambda ctx: advancement.improve(ctx, mejora, personaje))

"""`/equipo`."""

from collections.abc import Iterator

from bot.features.gear import play as gear
from bot.features.sheets.cog import being_edited, edit_previews
from bot.gateway.registry import command
from bot.gateway.sending import Interaction
from bot.gateway.showing import act
from bot.gateway.suggestions import Suggestion, Typing
from bot.ui.markup import escape


def suggest_new(typing: Typing) -> Iterator[Suggestion]:
    return edit_previews(typing, gear.equipped, "examples-gear")


def suggest_held(typing: Typing) -> Iterator[Suggestion]:
    held = gear.belongings(typing.at_table, being_edited(typing))
    lines = [gear.called(each, held) for each in gear.matching(held, typing.text)]
    return ((escape(line), line) for line in lines)


@command("equipo poner", suggest={"objeto": suggest_new})
async def poner(interaction: Interaction, objeto: str, personaje: str | None = None) -> None:
    await act(interaction, lambda ctx: gear.put(ctx, objeto, personaje))


@command("equipo quitar", suggest={"objeto": suggest_held})
async def quitar(interaction: Interaction, objeto: str, personaje: str | None = None) -> None:
    await act(interaction, lambda ctx: gear.remove(ctx, objeto, personaje))

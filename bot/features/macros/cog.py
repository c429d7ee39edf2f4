"""`/macro`."""

from collections.abc import Iterator

from bot.features.macros import play as macros
from bot.features.macros.cards import MacroPage, macro_list
from bot.features.rolls.cards import preview
from bot.gateway.asking import look
from bot.gateway.registry import command, on
from bot.gateway.sending import Interaction, reply, turn_page
from bot.gateway.showing import act
from bot.gateway.suggestions import Suggestion, Typing, explained, previews
from bot.text.line import key


def suggest_line(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    return previews(typing.text, lambda line: preview(macros.read_macro(ctx, line)))


def suggest_name(typing: Typing) -> Iterator[Suggestion]:
    for name, line in typing.at_table.actor.macros.items():
        if key(typing.text) in key(name):
            yield explained(name, line)


@command("macro guardar", suggest={"tirada": suggest_line})
async def guardar(interaction: Interaction, nombre: str, tirada: str) -> None:
    await act(interaction, lambda ctx: macros.save(ctx, nombre, tirada))


@command("macro lista")
async def lista(interaction: Interaction) -> None:
    await reply(interaction, macro_list((await look(interaction)).actor.macros), private=True)


@on(MacroPage)
async def macro_page(interaction: Interaction, press: MacroPage) -> None:
    await turn_page(interaction, macro_list((await look(interaction)).actor.macros), press.page)


@command("macro borrar", suggest={"nombre": suggest_name})
async def borrar(interaction: Interaction, nombre: str) -> None:
    await act(interaction, lambda ctx: macros.delete(ctx, nombre))

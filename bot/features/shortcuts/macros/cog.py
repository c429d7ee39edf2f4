"""`/macro`."""

from collections.abc import Iterator

from bot.core.macros import Kind, line_of
from bot.features.dice.rolls.cards import preview
from bot.features.dice.rolls.cog import roll_syntax
from bot.features.shortcuts.macros import play as macros
from bot.features.shortcuts.macros import reading
from bot.features.shortcuts.macros.cards import macro_list
from bot.gateway.declaring import action_command, list_command
from bot.gateway.suggestions import Suggestion, Typing, previews, with_preview
from bot.reading.rollers import read_in_either_game
from bot.text.line import key
from bot.ui.words import say


def suggest_line(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table

    def preview_line(line: str) -> str:
        macro = reading.read_macro(ctx, "", line)
        if macro.kind is not Kind.ROLL:
            return say(f"macro-kind-{macro.kind}")
        roll = read_in_either_game(ctx, macro.line)
        return preview(roll.order, roll.planned(ctx))

    return previews(typing.text, preview_line)


def suggest_name(typing: Typing) -> Iterator[Suggestion]:
    for name, macro in typing.at_table.actor.macros.items():
        if key(typing.text) in key(name):
            yield with_preview(name, line_of(macro))


action_command(
    "macro guardar",
    reading.save,
    "nombre",
    "tirada",
    suggest={"tirada": suggest_line},
    syntax=lambda game: roll_syntax(game, game, option="tirada"),
)
list_command("macro lista", lambda ctx: macro_list(ctx.actor.macros), code="macros")
action_command("macro borrar", macros.delete, "nombre", suggest={"nombre": suggest_name})

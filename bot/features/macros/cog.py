"""`/macro`."""

from collections.abc import Iterator

from bot.features.macros import play as macros
from bot.features.macros.cards import macro_list
from bot.features.rolls.cards import preview
from bot.gateway.declaring import action, listing
from bot.gateway.suggestions import Suggestion, Typing, explained, previews
from bot.text.line import key


def suggest_line(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    return previews(typing.text, lambda line: preview(macros.read_macro(ctx, line)))


def suggest_name(typing: Typing) -> Iterator[Suggestion]:
    for name, line in typing.at_table.actor.macros.items():
        if key(typing.text) in key(name):
            yield explained(name, line)


action("macro guardar", macros.save, "nombre", "tirada", suggest={"tirada": suggest_line})
listing("macro lista", "macros", lambda ctx: macro_list(ctx.actor.macros))
action("macro borrar", macros.delete, "nombre", suggest={"nombre": suggest_name})

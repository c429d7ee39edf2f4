"""`/equipo`."""

from collections.abc import Iterator

from bot.features.gear import play as gear
from bot.features.sheets.cog import being_edited, edit_previews
from bot.gateway.declaring import action
from bot.gateway.suggestions import Suggestion, Typing
from bot.ui.markup import escape


def suggest_new(typing: Typing) -> Iterator[Suggestion]:
    return edit_previews(typing, gear.equipped, "examples-gear")


def suggest_held(typing: Typing) -> Iterator[Suggestion]:
    held = gear.belongings(typing.at_table, being_edited(typing))
    lines = [gear.called(each, held) for each in gear.matching(held, typing.text)]
    return ((escape(line), line) for line in lines)


action("equipo poner", gear.put, "objeto", "personaje", suggest={"objeto": suggest_new})
action("equipo quitar", gear.remove, "objeto", "personaje", suggest={"objeto": suggest_held})

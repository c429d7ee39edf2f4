"""The table's card. For the GM it is a panel, whose buttons run her usual commands."""

from collections.abc import Collection
from dataclasses import replace

from bot.core import names
from bot.core.context import Context
from bot.core.game_parts import has_fights
from bot.core.library import Shelf, shelved
from bot.features.table.tables.cards import table_card
from bot.text.prose import FORM_MARK
from bot.ui.actions import Run
from bot.ui.card import MENU_ROOM, Button, Card, Menu, Option
from bot.ui.markup import escape
from bot.ui.presses import Press
from bot.ui.steps import OpenBookmark
from bot.ui.words import say

# Each button's message, with the command whose form it opens.
_FORM_BUTTONS = {
    "request": "pedir",
    "horror": "horror",
    "adjust": "ajustar",
    "npc": "pnj crear",
    "equip": "equipo poner",
    "define": "biblioteca guardar",
}
# Each button's message, with the command that it runs with no options.
_FIGHT_BUTTONS = {"fight": "combate iniciar", "fight-end": "combate terminar"}
_COMMAND_BUTTONS = {
    "library": "biblioteca ver",
    "settings": "mesa ajustes",
}


def panel_card(ctx: Context, commands: Collection[str]) -> Card:
    """Return the table's card for whoever asks. `commands` are those with a form in its game."""
    card = table_card(ctx.table, is_brief=ctx.is_gm)
    if not ctx.is_gm:
        return card
    presses: dict[str, Press] = {
        name: Run(each, FORM_MARK) for name, each in _FORM_BUTTONS.items() if each in commands
    }
    plain = _FIGHT_BUTTONS | _COMMAND_BUTTONS if has_fights(ctx.game) else _COMMAND_BUTTONS
    presses |= {name: Run(each, "") for name, each in plain.items()}
    if shelved(ctx.table.library, Shelf.ADVENTURE) or ctx.table.bookmark:
        presses = {"adventure": OpenBookmark(), **presses}
    if "sistema poner" in commands:
        presses = {"rules": Run("sistema ver", ""), **presses}
    # With more than a menu holds, the newest are likelier to be wanted.
    characters = names.known_characters(ctx)[-MENU_ROOM:]
    sheets = [Option(escape(each.name), names.unique_name(ctx, each)) for each in characters]
    return replace(
        card,
        buttons=[Button(say(f"gm-panel-{name}"), run) for name, run in presses.items()],
        menus=[Menu(say("gm-panel-sheets"), Run("ficha ver", ""), sheets)] if sheets else [],
    )

"""The buttons of `/panel`."""

from collections.abc import Collection, Mapping

from bot.core.games import own_game
from bot.core.registry import System
from bot.core.table import Character
from bot.features.attacks.cards import Arm
from bot.features.rolls.cards import Repeat
from bot.features.rolls.play import Rolled
from bot.ui.card import Button, Card, Menu, Option
from bot.ui.markup import escape
from bot.ui.presses import Press
from bot.ui.words import say, score_name

# With ten scores, «Atacar» and five recent rolls, these fill the 25 buttons of a message.
_MOST_MACROS = 9


class RollLine(Press, code="line"):
    """A character of 0 is none."""

    character: int
    command: System
    line: str


class RollMacro(Press, code="macro"):
    """With no name, a menu of them."""

    character: int
    name: str = ""


def panel_card(
    character: Character | None, macros: Collection[str], recent: Mapping[int, Rolled]
) -> Card:
    who = character.id if character else 0
    scores = own_game(character.sheet.kind).usual_scores if character else ()
    buttons = [
        Button(score_name(code), RollLine(who, System(character.sheet.kind), code))
        for code in scores
        if character
    ]
    buttons += [Button(say("fight-attack"), Arm(who), "danger")] if character else []
    menus = []
    if len(macros) > _MOST_MACROS:
        options = [Option(escape(name), name) for name in macros]
        menus.append(Menu(say("panel-macros"), RollMacro(who), options))
    else:
        buttons += [Button(escape(name), RollMacro(who, name), "primary") for name in macros]
    buttons += [
        Button(say("panel-again", line=each.line), Repeat(entry))
        for entry, each in recent.items()
        if each.line not in scores and each.comment not in macros
    ]
    title = say("panel-title", name=character.name) if character else say("panel-no-sheet")
    return Card([title, say("panel-how" if buttons or menus else "macros-none")], buttons, menus)

"""The buttons of `/panel`."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.core.games import System
from bot.core.table import Character
from bot.features.panel.play import usual_scores
from bot.features.rolls.play import Rolled
from bot.ui.card import Button, Card, Menu, Option
from bot.ui.markup import escape
from bot.ui.presses import Press
from bot.ui.words import say, score_name

# With ten scores, these fill the 25 buttons of a message.
_MOST_MACROS, _MOST_RECENT = 10, 5


@dataclass(frozen=True)
class RollLine(Press, code="line"):
    """A character of 0 is none."""

    character: int
    command: System
    line: str


@dataclass(frozen=True)
class RollMacro(Press, code="macro"):
    """With no name, a menu of them."""

    character: int
    name: str = ""


def panel_card(
    character: Character | None, macros: Collection[str], recent: Iterable[Rolled]
) -> Card:
    who = character.id if character else 0
    scores = usual_scores(character.sheet) if character else ()
    buttons = [
        Button(score_name(code), RollLine(who, System(character.sheet.kind), code))
        for code in scores
        if character
    ]
    menus = []
    if len(macros) > _MOST_MACROS:
        options = [Option(escape(name), name) for name in macros]
        menus.append(Menu(say("panel-macros"), RollMacro(who), options))
    else:
        buttons += [Button(escape(name), RollMacro(who, name), "primary") for name in macros]
    again = [
        RollLine(who, each.command, each.line)
        for each in recent
        if each.line not in scores and each.comment not in macros
    ]
    fitting = [press for press in again if press.fits][:_MOST_RECENT]
    buttons += [Button(say("panel-again", line=press.line), press) for press in fitting]
    title = say("panel-title", name=character.name) if character else say("panel-no-sheet")
    return Card([title, say("panel-how" if buttons or menus else "macros-none")], buttons, menus)

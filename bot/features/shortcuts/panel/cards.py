"""The buttons of `/panel`."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from bot.core.games import game_of, own_game
from bot.core.registry import System
from bot.core.stored import Rules
from bot.core.table import Character
from bot.features.combat.attacks.cards import Arm
from bot.features.dice.rolls.cards import Repeat
from bot.features.dice.rolls.play import Rolled
from bot.ui.card import Button, Card, Menu, Option
from bot.ui.markup import escape
from bot.ui.presses import Press
from bot.ui.words import say, score_name
from mechanics.refusal import Refusal

# With ten scores, «Atacar» and five recent rolls, these fill the 25 buttons of a message.
_MOST_MACROS = 9


class RollLine(Press, code="line"):
    """A character of 0 is none."""

    character: int
    command: System
    line: str


class Pair(Press, code="pair"):
    """Shows what may be rolled with a score or, with none, the whole panel."""

    character: int
    score: str = ""


class RollMacro(Press, code="macro"):
    """With no name, a menu of them."""

    character: int
    name: str = ""


def score_buttons(
    character: Character, rules: Rules, named: Callable[[str], str] = score_name
) -> list[Button]:
    game, who = game_of(rules), character.id
    paired = game.pairings(character.sheet)
    return [
        Button(
            named(code),
            Pair(who, code) if code in paired else RollLine(who, System(rules.kind), code),
        )
        for code in game.usual_scores
    ]


def pairs_card(character: Character, rules: Rules, score: str) -> Card:
    """The other scores stay, so that the next test takes two taps as well."""
    pairings = game_of(rules).pairings(character.sheet)
    roll = partial(RollLine, character.id, System(rules.kind))
    if score not in pairings:
        raise Refusal("button-gone")
    buttons = [
        Button(
            score_name(code), Pair(character.id, code), "primary" if code == score else "secondary"
        )
        for code in pairings
    ]
    buttons.append(Button(say("panel-back"), Pair(character.id)))
    buttons += [
        Button(say("panel-with", score=score_name(code)), roll(f"{score} {code}"), "success")
        for code in pairings[score]
    ]
    buttons.append(Button(say("panel-alone"), roll(score), "success"))
    return Card(
        [say("panel-title", name=character.name), say("panel-pair", score=score_name(score))],
        buttons,
    )


def panel_card(
    character: Character | None, rules: Rules, macros: Collection[str], recent: Mapping[int, Rolled]
) -> Card:
    who = character.id if character else 0
    scores = own_game(character.sheet.kind).usual_scores if character else ()
    buttons = score_buttons(character, rules) if character else []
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

"""Render `/panel`: a button for each of a character's usual rolls."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from bot.core.game_parts import has_attacks
from bot.core.games import game_of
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
_MOST_SCORES = 10
_SCORES_A_PAGE = 20


class RollLine(Press, code="line"):
    """Rolls a line as a character."""

    character: int
    command: System
    line: str


class Pair(Press, code="pair"):
    """Shows what may be rolled with a score or, with none, the whole panel.

    A number in place of the score shows the scores from that position on.
    """

    character: int
    score: str = ""


class RollMacro(Press, code="macro"):
    """Rolls a macro or, with no name, the one picked in a menu. A character of 0 is none."""

    character: int
    name: str = ""


def score_buttons(
    character: Character, rules: Rules, named: Callable[[str], str] = score_name
) -> list[Button]:
    """Return a button for each usual score, which rolls it or offers what to pair it with."""
    game = game_of(rules)
    paired = game.pairings(character.sheet)
    roll = partial(RollLine, character.id, System(rules.kind))
    buttons = [
        Button(named(code), Pair(character.id, code) if code in paired else roll(code))
        for code in game.usual_scores
    ]
    if len(buttons) <= _MOST_SCORES:
        return buttons
    shown = _MOST_SCORES - 1
    return [*buttons[:shown], Button(say("panel-more"), Pair(character.id, str(shown)))]


def more_scores_card(character: Character, rules: Rules, start: int) -> Card:
    """Return a page of the scores that the panel has no room for."""
    roll = partial(RollLine, character.id, System(rules.kind))
    scores, end = game_of(rules).usual_scores, start + _SCORES_A_PAGE
    buttons = [Button(score_name(code), roll(code)) for code in scores[start:end]]
    if len(scores) > end:
        buttons.append(Button(say("panel-more"), Pair(character.id, str(end))))
    buttons.append(Button(say("panel-back"), Pair(character.id)))
    return Card([say("panel-title", name=character.name)], buttons)


def pairs_card(character: Character, rules: Rules, score: str) -> Card:
    """Return the techniques to roll with a score. The other scores stay, for the next test."""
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
    """Return the panel: scores, macros, and `recent` rolls by their entry's id."""
    title = say("panel-no-sheet")
    who = character.id if character else 0
    buttons = []
    scores: Collection[str] = ()
    if character:
        title = say("panel-title", name=character.name)
        scores = game_of(rules).usual_scores
        buttons = score_buttons(character, rules)
        if has_attacks(game_of(rules)):
            buttons.append(Button(say("fight-attack"), Arm(who), "danger"))

    menus = []
    if len(macros) > _MOST_MACROS:
        options = [Option(escape(name), name) for name in macros]
        menus.append(Menu(say("panel-macros"), RollMacro(who), options))
    else:
        buttons += [Button(escape(name), RollMacro(who, name), "primary") for name in macros]
    buttons += [
        Button(say("panel-again", line=rolled.line), Repeat(entry))
        for entry, rolled in recent.items()
        if rolled.line not in scores and rolled.comment not in macros
    ]
    return Card([title, say("panel-how" if buttons or menus else "macros-none")], buttons, menus)

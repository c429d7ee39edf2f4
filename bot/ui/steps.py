"""Buttons that take a newcomer to the next thing: a table, a character, a first roll."""

from enum import StrEnum

from bot.core.games import game_of
from bot.core.registry import System
from bot.core.stored import Rules
from bot.core.table import MAX_TABLE_NAME
from bot.ui.card import Button, Form, Question
from bot.ui.presses import Press
from bot.ui.words import say


class NewTable(Press, code="new-table"):
    """Asks for the name of a new table."""

    system: System


class TableNamed(NewTable, code="table-named"):
    """That form, once it is sent."""


class NewCharacter(Press, code="new-character"):
    """Asks for a name and starts the builder."""


class FirstRoll(Press, code="first-roll"):
    system: System


class AddExample(Press, code="example-library"):
    """Adds the example library to the table's."""


class HouseAdventure(Press, code="house-adventure"):
    """Adds a game's own adventure to the library, and opens it."""

    system: System


class OpenScene(Press, code="scene-open"):
    """Moves the GM's bookmark to a scene of the library. As a menu, its value is the slot."""

    slot: str


class OpenBookmark(Press, code="bookmark"):
    """Shows the GM the scene at which she left off."""


class StartingPoint(StrEnum):
    """Ready-made rules for a table's own game, by the name of their file in the locale."""

    D20 = "d20"
    PERCENTILE = "percentile"
    BANDS = "bands"
    POOL = "pool"
    FUDGE = "fudge"


class UseStartingPoint(Press, code="rules-start"):
    start: StartingPoint


class AskScores(Press, code="rules-scores"):
    """Asks a GM for her own attributes."""

    # Whether the form starts with the answers that were last refused.
    is_retry: bool = False


def own_scores_button() -> Button:
    return Button(say("step-own-scores"), AskScores(), "primary")


def starting_buttons() -> list[Button]:
    """Return the ways to give a table its first rules."""
    ready_made = [
        Button(say("step-start", start=each.value), UseStartingPoint(each))
        for each in StartingPoint
    ]
    return [own_scores_button(), *ready_made]


def example_button() -> Button:
    return Button(say("library-example"), AddExample())


def house_adventure_button(system: str) -> list[Button]:
    """Return the button for a game's house adventure. A table's own game has none."""
    if system == System.OWN:
        return []
    return [Button(say("adventure-house"), HouseAdventure(System(system)), "success")]


def scene_button() -> Button:
    """Return the button of a public card that takes the GM back to her adventure's scene."""
    return Button(say("adventure-gm-scene"), OpenBookmark())


def new_table_buttons() -> list[Button]:
    return [Button(say("step-table", system=each), NewTable(each), "primary") for each in System]


def table_form(system: System) -> Form:
    question = Question(say("step-table-name"), say(f"step-table-example-{system}"), MAX_TABLE_NAME)
    return Form(say("step-table", system=system), TableNamed(system), [question])


def new_character_button() -> Button:
    return Button(say("builder-start"), NewCharacter(), "primary")


def first_roll_line(rules: Rules) -> str:
    """Return a roll for a newcomer to try. In a table's own game, it is of the first score."""
    scores = game_of(rules).usual_scores
    return scores[0] if scores and rules.kind == System.OWN else say(f"step-line-{rules.kind}")


def first_roll_button(rules: Rules) -> Button:
    label = say("step-roll", line=first_roll_line(rules))
    return Button(label, FirstRoll(System(rules.kind)), "success")


def first_step_buttons(reason: str) -> list[Button]:
    """Return what to offer with a refusal that only says that a first step is missing."""
    if reason == "no-table":
        return new_table_buttons()
    return [new_character_button()] if reason == "no-sheet" else []

"""Buttons that take a newcomer to the next thing: a table, a character, a first roll."""

from bot.core.registry import System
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


def example_button() -> Button:
    return Button(say("library-example"), AddExample())


def new_table_buttons() -> list[Button]:
    return [Button(say("step-table", system=each), NewTable(each), "primary") for each in System]


def table_form(system: System) -> Form:
    question = Question(say("step-table-name"), say(f"step-table-example-{system}"), MAX_TABLE_NAME)
    return Form(say("step-table", system=system), TableNamed(system), [question])


def new_character_button() -> Button:
    return Button(say("builder-start"), NewCharacter(), "primary")


def first_roll_button(system: System) -> Button:
    return Button(say("step-roll", line=say(f"step-line-{system}")), FirstRoll(system), "success")


def first_step_buttons(reason: str) -> list[Button]:
    """Return what to offer with a refusal that only says that a first step is missing."""
    if reason == "no-table":
        return new_table_buttons()
    return [new_character_button()] if reason == "no-sheet" else []

"""The buttons that open a form which is already filled in."""

from bot.ui.card import Button
from bot.ui.presses import Press
from bot.ui.words import say


class EditSheet(Press, code="edit-sheet"):
    character: int


class EditProfile(Press, code="edit-profile"):
    character: int


class EditThing(Press, code="edit-thing"):
    """A menu whose values are the names of a character's things."""

    character: int


class EditEntry(Press, code="edit-entry"):
    slot: str


def edit_button(press: EditSheet | EditProfile | EditEntry) -> Button:
    return Button(say("form-edit"), press)

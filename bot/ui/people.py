"""Lists of characters: to read, and to pick from."""

from collections.abc import Sequence

from bot.core.table import Who
from bot.ui.card import Card, Menu, Option
from bot.ui.markup import Markup, escape, join
from bot.ui.presses import Press
from bot.ui.words import say

_IN_A_ROW = 8


def name_rows(characters: Sequence[Who]) -> list[Markup]:
    """Return the names several to a line, so that no line outgrows a page."""
    names = [who.name for who in characters]
    return [join(*names[at : at + _IN_A_ROW], by=", ") for at in range(0, len(names), _IN_A_ROW)]


def some_names(characters: Sequence[Who]) -> Markup:
    """Return the first few names on one line, and how many more there are."""
    names = join(*(who.name for who in characters[:_IN_A_ROW]), by=", ")
    more = len(characters) - _IN_A_ROW
    return join(names, say("and-more", count=more), by=" ") if more > 0 else names


def character_options(characters: Sequence[Who]) -> list[Option]:
    """Return a menu's options whose values are the characters' ids."""
    return [Option(escape(who.name), str(who.id)) for who in characters]


def character_picker(press: Press, characters: Sequence[Who], takes_many: bool = False) -> Card:
    """Return the card that asks for whom a button was meant. Its menu repeats the same press."""
    menu = Menu(say("character"), press, character_options(characters), takes_many)
    return Card([say("for-whom")], menus=[menu])

"""Lists of characters: to read, and to pick from."""

from collections.abc import Sequence

from bot.core.table import Who
from bot.ui.card import Card, Menu, Option
from bot.ui.markup import Markup, escape, join
from bot.ui.presses import Press
from bot.ui.words import say

_IN_A_ROW = 8


def name_rows(characters: Sequence[Who]) -> list[Markup]:
    """Several to a line, but never so many that a page could not hold one."""
    names = [who.name for who in characters]
    return [join(*names[at : at + _IN_A_ROW], by=", ") for at in range(0, len(names), _IN_A_ROW)]


def some_names(characters: Sequence[Who]) -> Markup:
    """One line, however many there are."""
    rest = len(characters) - _IN_A_ROW
    return join(
        *name_rows(characters)[:1], say("and-more", count=rest) if rest > 0 else None, by=" "
    )


def character_picker(press: Press, characters: Sequence[Who], takes_many: bool = False) -> Card:
    """Asks for whom a button was meant. The menu repeats its press, with character ids."""
    options = [Option(escape(who.name), str(who.id)) for who in characters]
    return Card([say("for-whom")], menus=[Menu(say("character"), press, options, takes_many)])

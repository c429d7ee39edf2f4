"""Render a saved or deleted macro, and the list of a player's macros."""

from collections.abc import Mapping

from bot.core.macros import MAX_MACROS, Macro, line_of
from bot.core.view import View
from bot.features.shortcuts.macros.play import MacroSet
from bot.ui.actions import render_event
from bot.ui.card import Card
from bot.ui.words import say


@render_event.register
def render_macro_set(event: MacroSet, view: View) -> Card:
    was = say("macro-was", line=event.was) if event.was else None
    if event.line is None:
        return Card([say("macro-deleted", name=event.name), was])
    return Card([say("macro-saved", name=event.name, line=event.line), was, say("macro-how")])


def macro_list(macros: Mapping[str, Macro | str]) -> Card:
    """Return the card of `/macro lista`."""
    if not macros:
        return Card([say("macros-none")])
    rows = [say("macro-row", name=name, line=line_of(macro)) for name, macro in macros.items()]
    title = say("macros-title", total=len(macros), limit=MAX_MACROS)
    return Card([title, *rows, say("macro-how")])

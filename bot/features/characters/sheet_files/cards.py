"""A sheet's file, and what the table is told when one is brought in."""

from bot.core.games import AnyGame
from bot.core.table import Character
from bot.core.view import View
from bot.features.characters.sheet_files.format import files_of, write_character
from bot.features.characters.sheet_files.play import Imported, Overwritten
from bot.features.characters.sheets.cards import created_card, edit_card
from bot.ui.actions import member_name, render_event
from bot.ui.card import Card, File
from bot.ui.markup import Markup, file_stem, join
from bot.ui.pools import render_gauge
from bot.ui.words import say


def export_card(character: Character, game: AnyGame) -> Card:
    """Return the private message that carries a character's file."""
    stem = file_stem(character.name) or "ficha"
    file = File(f"{stem}.json", write_character(character, game))
    left_out = files_of(game.rules.kind).left_out(game, character.sheet)
    warning = say("exported-without", names=left_out) if left_out else None
    return Card([say("exported", name=character.name), warning], files=[file])


@render_event.register
def render_imported(event: Imported, view: View) -> Card:
    character = event.character
    if character.owner is None:
        return created_card(say("imported-npc", name=character.name), event, view)
    title = say("imported", name=character.name, player=member_name(view, character.owner))
    pools = say("imported-pools", pools=join(*map(render_gauge, event.pools)))
    return created_card(title, event, view, pools, _unearned(event.advances))


@render_event.register
def render_overwritten(event: Overwritten, view: View) -> Card:
    return edit_card(
        say("overwritten", name=event.before.name),
        event,
        view,
        say("overwritten-state") if event.has_other_state else None,
        _unearned(event.after.sheet.advances - event.before.sheet.advances),
    )


def _unearned(count: int) -> Markup | None:
    """Return the warning about improvements that only the file vouches for, if it has any."""
    return say("imported-advances", count=count) if count > 0 else None

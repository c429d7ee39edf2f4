"""The journal a page at a time, and what it is still waiting for."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from bot.core.table import Table
from bot.core.view import View
from bot.features.story.notes.cards import note_label
from bot.features.story.notes.play import Noted
from bot.features.story.telling.cards import post_summary
from bot.ui.actions import OpenChosen, proxy_note, summary
from bot.ui.card import ROOM, Button, Card, Menu, Option
from bot.ui.markup import Markup, join, moment, width
from bot.ui.presses import Press
from bot.ui.words import quoted, say, term

PAGE = 7
_NOTE_ROOM = 80


class Format(StrEnum):
    MARKDOWN = "md"
    CSV = "csv"


class HistoryPage(Press, code="history"):
    """Shows the page that follows an entry, or with 0 the first. A filter of 0 is none."""

    character: int
    session: int
    after: int = 0


class Download(Press, code="download"):
    """Sends the whole history with these filters as a file."""

    character: int
    session: int
    format: Format


def filtered_title(message: str, table: Table, character_id: int, session: int) -> Markup:
    """Return a card's title, followed by the character and the session that it is limited to."""
    character = table.characters.get(character_id)
    return join(
        say(message, name=table.name),
        character.name if character else None,
        say("history-session", number=session) if session else None,
    )


def history_card(table: Table, page: HistoryPage, views: Sequence[View], has_more: bool) -> Card:
    """Return a page with as many of these actions as fit, newest first."""
    lines = [filtered_title("history-title", table, page.character, page.session)]
    if not views:
        return Card([*lines, say("history-empty")])

    options: list[Option] = []
    for view in views:
        when = join(moment(view.created_at), say("history-session", number=view.session))
        what = _history_line(view)
        item = [Markup(f"-# {when}"), what]
        if note := proxy_note(view):
            item.append(note)
        if options and width("\n".join(lines + item)) > ROOM:
            has_more = True
            break
        lines += item
        options.append(Option(what, str(view.id)))

    buttons = []
    if page.after:
        buttons.append(Button(say("history-latest"), replace(page, after=0)))
    if has_more:
        last_shown = views[len(options) - 1]
        buttons.append(Button(say("history-earlier"), replace(page, after=last_shown.id)))
    buttons += [Button(term(each), Download(page.character, page.session, each)) for each in Format]
    return Card(lines, buttons, [Menu(say("history-open"), OpenChosen(), options)])


def _history_line(view: View) -> Markup:
    if view.is_undone:
        return say("undone", what=summary(view))
    if isinstance(view.event, Noted):
        return join(summary(view, lines=1), quoted(note_label(view.event, _NOTE_ROOM)))
    return post_summary(view) or summary(view)

"""The journal a page at a time, and what it is still waiting for."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from bot.core.table import Table, Who
from bot.core.view import View
from bot.features.dice.rolls.cards import quoted
from bot.features.story.history.play import Owed
from bot.features.story.notes.play import Noted
from bot.features.story.telling.cards import post_summary
from bot.ui.actions import OpenChosen, proxy_note, summary
from bot.ui.card import ROOM, Button, Card, Menu, Option
from bot.ui.markup import Markup, channel_link, excerpt, join, moment, width
from bot.ui.people import some_names
from bot.ui.presses import Press
from bot.ui.words import say, term

PAGE = 7
_NOTE_ROOM = 80


class Format(StrEnum):
    MARKDOWN = "md"
    CSV = "csv"


class HistoryPage(Press, code="history"):
    """A filter of 0 is none. The page is the one that follows an entry, or with 0 the first."""

    character: int
    session: int
    after: int = 0


class Download(Press, code="download"):
    character: int
    session: int
    format: Format


def told(view: View) -> Markup:
    """Return an action's line in the history."""
    if view.is_undone:
        return say("undone", what=summary(view))
    if post := post_summary(view):
        return post
    if isinstance(note := view.event, Noted):
        return join(summary(view, lines=1), quoted(excerpt(note.prose, _NOTE_ROOM)))
    return summary(view)


def history_card(table: Table, page: HistoryPage, views: Sequence[View], has_more: bool) -> Card:
    character = table.characters.get(page.character)
    lines = [
        join(
            say("history-title", name=table.name),
            character.name if character else None,
            say("history-session", number=page.session) if page.session else None,
        )
    ]
    options: list[Option] = []
    for view in views:
        at, number = view.created_at, view.session
        session, line = say("history-session", number=number), told(view)
        row = [Markup(f"-# {join(moment(at), session)}"), line, *filter(None, [proxy_note(view)])]
        if options and width("\n".join(lines + row)) > ROOM:
            has_more = True
            break
        lines += row
        options.append(Option(line, str(view.id)))
    if not views:
        return Card([*lines, say("history-empty")])
    buttons = [Button(say("history-latest"), replace(page, after=0))] if page.after else []
    if has_more:
        buttons.append(
            Button(say("history-earlier"), replace(page, after=views[len(options) - 1].id))
        )
    buttons += [Button(term(each), Download(page.character, page.session, each)) for each in Format]
    return Card(lines, buttons, [Menu(say("history-open"), OpenChosen(), options)])


def pending_card(
    waiting: Sequence[tuple[View, Sequence[Who]]], owed: Sequence[Owed], place: int
) -> Card:
    rows = [
        say("pending-card", names=some_names(awaited), what=summary(view, 2))
        for view, awaited in waiting
    ]
    rows += [say(f"pending-{each.what}", name=each.who.name, count=each.times) for each in owed]
    options = [Option(row, str(view.id)) for row, (view, _) in zip(rows, waiting, strict=False)]
    entries = {each.entry: row for row, each in zip(rows[len(waiting) :], owed, strict=True)}
    options += [Option(row, str(entry)) for entry, row in entries.items() if entry]
    for at, (view, _) in enumerate(waiting):
        rows[at] = join(
            rows[at], channel_link(view.channel) if view.channel not in (0, place) else None
        )
    return Card(
        [say("pending-title") if rows else say("pending-none"), *rows],
        menus=[Menu(say("pending-open"), OpenChosen(), options)] if options else [],
    )

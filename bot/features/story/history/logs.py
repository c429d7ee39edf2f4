"""The journal as a file: Markdown to read, or CSV for a spreadsheet."""

import csv
from collections.abc import Mapping
from functools import lru_cache
from io import StringIO
from time import gmtime, strftime

from bot.core.secrets import Sight
from bot.core.view import View
from bot.features.dice.rolls.play import Rolled, verdict
from bot.features.story.history.cards import Format
from bot.text.cells import guarded
from bot.ui.actions import author_name, proxy_note, render_lines
from bot.ui.card import File
from bot.ui.markup import Markup, escape, file_stem, flatten, join
from bot.ui.words import say


class Log:
    """Builds the file from actions, given oldest first and each as its reader may see it."""

    def __init__(self, table_name: str, kind: Format, thread_names: Mapping[int, str]) -> None:
        self._table_name = table_name
        self._kind = kind
        self._thread_names = thread_names
        self._text = StringIO()
        # Where decimals take a comma, Excel separates with semicolons.
        self._csv = csv.writer(self._text, delimiter=";")
        # The game session and the thread of the latest headings in Markdown.
        self._session = 0
        self._thread: str | None = None
        if kind is Format.CSV:
            self._csv.writerow(say("log-columns").split(", "))
        else:
            self._text.write(f"# {say('log-title', name=table_name)}\n")

    def add(self, view: View) -> None:
        if self._kind is Format.CSV:
            self._csv.writerow(_csv_row(view))
        elif not view.is_in_group:
            # A roll that was made with others is already on the card of their group.
            self._add_headings(view)
            self._text.write(_markdown_paragraph(view))

    def _add_headings(self, view: View) -> None:
        if view.session != self._session:
            self._session = view.session
            self._thread = None
            self._text.write(f"\n## {say('log-session', number=view.session)}\n")
        thread = self._thread_names.get(view.channel)
        if thread != self._thread:
            self._thread = thread
            self._text.write(f"\n### {escape(thread)}\n" if thread else "\n---\n")

    def file(self) -> File:
        stem = file_stem(self._table_name) or "mesa"
        # Excel reads UTF-8 only after a byte order mark.
        encoding = "utf-8-sig" if self._kind is Format.CSV else "utf-8"
        return File(f"historial-{stem}.{self._kind}", self._text.getvalue().encode(encoding))


def _markdown_paragraph(view: View) -> str:
    byline = _byline(view.member_name(view.author_id), view.is_undone, _is_secret(view))
    # In Markdown, two spaces end a line without ending its paragraph.
    text = _card_text(view).replace("\n", "  \n")
    return f"\n*{_utc_time(view)} UTC · {byline}*  \n{text}\n"


@lru_cache(maxsize=256)
def _byline(author: str | None, is_undone: bool, is_secret: bool) -> Markup:
    return join(
        author or say("someone"),
        say("log-undone") if is_undone else None,
        say("log-secret") if is_secret else None,
    )


def _csv_row(view: View) -> list[str | int | None]:
    event, success = view.event, verdict(view)
    total = difficulty = None
    if isinstance(event, Rolled) and view.sight >= Sight.TOTAL:
        total, difficulty = event.roll.total, event.roll.target
    return [
        _utc_time(view),
        view.session,
        _name_cell(author_name(view)),
        _name_cell(join(*[who.name for who in event.subjects], by=", ")),
        total,
        difficulty,
        None if success is None else _yes_or_no(success),
        _yes_or_no(view.is_undone),
        _cell(_card_text(view).replace("\n", " | ")),
        _yes_or_no(_is_secret(view)),
    ]


def _card_text(view: View) -> str:
    """Return all that an action's card says, without Discord's mark for small print."""
    lines = [*render_lines(view), proxy_note(view)]
    if view.revision:
        lines += [say("log-spared", name=who.name) for who in view.undone_shares]
    return "\n".join(filter(None, lines)).replace("\n-# ", "\n")


def _utc_time(view: View) -> str:
    return strftime("%Y-%m-%d %H:%M:%S", gmtime(view.created_at))


def _is_secret(view: View) -> bool:
    """Return whether the reader is told more of an action than the table is."""
    if view.is_public:
        return False
    public = view.public
    return public.sight < view.sight or public.event != view.event


def _yes_or_no(answer: bool) -> str:
    return say("yes" if answer else "no")


def _cell(markup: str) -> str:
    return guarded(flatten(markup))


# The same few names fill two cells of every row.
_name_cell = lru_cache(maxsize=256)(_cell)

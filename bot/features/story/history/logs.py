"""The journal as a file: Markdown to read, or CSV for a spreadsheet."""

import csv
from collections.abc import Mapping
from dataclasses import replace
from io import StringIO
from time import gmtime, strftime

from bot.core.events import Secrecy
from bot.core.secrets import Sight
from bot.core.view import View
from bot.features.dice.rolls.play import Rolled, verdict
from bot.features.story.history.cards import Format
from bot.text.cells import guarded
from bot.ui.actions import author_name, proxy_note, render_event
from bot.ui.card import File
from bot.ui.markup import Markup, escape, file_stem, flatten, join
from bot.ui.words import say


class Log:
    """Takes actions oldest first, each as its viewer may see it."""

    def __init__(self, name: str, kind: Format, places: Mapping[int, str]) -> None:
        self._name, self._kind, self._places = name, kind, places
        self._place: str | None = None
        self._text = StringIO()
        self._session = 0
        # Where decimals take a comma, Excel separates with semicolons.
        self._table = csv.writer(self._text, delimiter=";")
        if kind is Format.CSV:
            self._table.writerow(say("log-columns").split(", "))
        else:
            self._text.write(f"# {say('log-title', name=name)}\n")

    def add(self, view: View) -> None:
        _, at, session = view.made
        spared = [say("log-spared", name=who.name) for who in view.undone_shares]
        told = [*render_event(view.event, view).lines, proxy_note(view), *spared]
        lines = "\n".join(filter(None, told)).replace("\n-# ", "\n").split("\n")
        when = strftime("%Y-%m-%d %H:%M:%S", gmtime(at))
        if self._kind is Format.CSV:
            self._table.writerow([when, session, *_cells(view, lines)])
            return
        if view.is_in_group:
            return
        if session != self._session:
            self._session, self._place = session, None
            self._text.write(f"\n## {say('log-session', number=session)}\n")
        if (place := self._places.get(view.channel)) != self._place:
            self._place = place
            self._text.write(f"\n### {escape(place)}\n" if place else "\n---\n")
        undone = say("log-undone") if view.is_undone else None
        secret = say("log-secret") if _is_secret(view) else None
        heading = join(Markup(f"{when} UTC"), author_name(view), undone, secret)
        self._text.write("  \n".join([f"\n*{heading}*", *lines]) + "\n")

    def file(self) -> File:
        stem = file_stem(self._name) or "mesa"
        # Excel reads UTF-8 only after a byte order mark.
        encoding = "utf-8-sig" if self._kind is Format.CSV else "utf-8"
        return File(f"historial-{stem}.{self._kind}", self._text.getvalue().encode(encoding))


def _cells(view: View, lines: list[str]) -> list[str | int | None]:
    event, success = view.event, verdict(view)
    total = difficulty = None
    if isinstance(event, Rolled) and view.sight >= Sight.TOTAL:
        total, difficulty = event.roll.total, event.roll.difficulty
    return [
        _text(author_name(view)),
        _text(join(*[who.name for who in event.subjects], by=", ")),
        total,
        difficulty,
        None if success is None else say("yes" if success else "no"),
        say("yes" if view.is_undone else "no"),
        _text(" | ".join(lines)),
        say("yes" if _is_secret(view) else "no"),
    ]


def _is_secret(view: View) -> bool:
    """Whether its reader is told more of it than the table is."""
    if view.secrecy is Secrecy.OPEN:
        return False
    public = replace(view, viewer=None)
    return public.sight < view.sight or public.event != view.event


def _text(markup: str) -> str:
    return guarded(flatten(markup))

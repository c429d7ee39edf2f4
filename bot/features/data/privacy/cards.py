"""What is stored about one person: a summary, a file, and the question before erasing it."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from bot.core.context import Context
from bot.core.erasure import is_only_member
from bot.core.journal import Entry, Story
from bot.core.macros import line_of
from bot.core.secrets import Sight, can_find_card
from bot.core.table import Character
from bot.core.view import View
from bot.features.characters.sheet_files.format import write_character
from bot.features.story.pending.cards import SetDirectMessages
from bot.ui.actions import action_label, render_action
from bot.ui.card import Button, Card
from bot.ui.markup import Markup, bold, flatten, join
from bot.ui.people import some_names
from bot.ui.presses import Press
from bot.ui.words import say, say_plain

_TABLES_NAMED = 5


class Erase(Press, code="erase"):
    """Answers the question before an erasure, for whoever presses it."""

    is_confirmed: bool


def _own_characters(ctx: Context) -> list[Character]:
    return [character for character in ctx.table.all_characters if character.owner == ctx.actor.id]


def seat_line(ctx: Context, actions: int) -> Markup:
    """Return what one table holds about the actor, who made that many of its entries."""
    characters = [character.who for character in _own_characters(ctx)]
    macros = len(ctx.actor.macros)
    return join(
        bold(ctx.table.name),
        None if ctx.table.channels else say("data-closed"),
        say("data-name", name=ctx.actor.name),
        say("data-gm") if ctx.is_gm else None,
        some_names(characters) if characters else None,
        say("data-actions", count=actions),
        say("data-macros", count=macros) if macros else None,
    )


def summary_card(seats: Sequence[Markup], privacy: Markup | None, is_quiet: bool) -> Card:
    """Return the answer of `/datos ver`, given the `seat_line` of each table."""
    quiet = say("data-quiet") if is_quiet else None
    if not seats:
        return Card([quiet or say("data-none"), privacy])
    lines = [say("data-title", count=len(seats)), *sorted(seats), quiet, say("data-next"), privacy]
    return Card(lines)


def direct_messages_card(is_on: bool) -> Card:
    """Return what follows from having direct messages on or off, with a button to switch."""
    label = say("direct-turn-off" if is_on else "direct-turn-on")
    button = Button(label, SetDirectMessages(not is_on))
    return Card([say("direct-on" if is_on else "direct-off")], [button])


class Question:
    """The question before an erasure, which warns of what it would do to each table added."""

    def __init__(self, is_quiet: bool) -> None:
        self._is_quiet = is_quiet
        self._count = 0
        # By the message of each warning, the tables that it is about.
        self._table_names: dict[str, list[str]] = {"erase-deletes": [], "erase-leaves-no-gm": []}

    def add(self, ctx: Context) -> None:
        self._count += 1
        if is_only_member(ctx.table, ctx.actor):
            self._table_names["erase-deletes"].append(ctx.table.name)
        elif ctx.table.gms == (ctx.actor.id,):
            self._table_names["erase-leaves-no-gm"].append(ctx.table.name)

    def card(self) -> Card:
        if not (self._count or self._is_quiet):
            return Card([say("data-none")])
        warnings = [
            say(message, names=_first_names(names))
            for message, names in self._table_names.items()
            if names
        ]
        return Card(
            [
                say("erase-question", count=self._count) if self._count else None,
                say("erase-quiet") if self._is_quiet else None,
                *warnings,
                say("erase-final"),
            ],
            [
                Button(say("erase-confirm"), Erase(True), "danger"),
                Button(say("erase-cancel"), Erase(False)),
            ],
        )


def _first_names(names: list[str]) -> Markup:
    rest = len(names) - _TABLES_NAMED
    shown = [say("quoted", text=name[:40]) for name in sorted(names)[:_TABLES_NAMED]]
    return join(join(*shown, by=", "), say("and-more", count=rest) if rest > 0 else None, by=" ")


_dumps = partial(json.dumps, ensure_ascii=False)


def quiet_record(user_id: int) -> str:
    """Return the JSON which says that someone has turned off direct messages, for their file."""
    return _dumps({"usuario": str(user_id), "mensajes_directos": False})


def seat_record(ctx: Context) -> str:
    """Return the JSON of the actor's place at a table, for their file.

    Discord's ids are written as text, since not every reader keeps numbers that long.
    """
    member = ctx.actor
    return _dumps(
        {
            "mesa": ctx.table.name,
            "servidor": str(ctx.table.guild_id),
            "usuario": str(member.user_id),
            "nombre": member.name,
            "dirige": ctx.is_gm,
            "macros": {name: line_of(macro) for name, macro in member.macros.items()},
            "fichas": [
                json.loads(write_character(each, ctx.game)) for each in _own_characters(ctx)
            ],
        }
    )


def entry_record(ctx: Context, entry: Entry, story: Story) -> str | None:
    """Return the JSON of an entry as the actor sees it, if it is theirs or their character's."""
    view = View.at(ctx.table, story, entry.id, ctx.actor)
    is_theirs = entry.actor == ctx.actor.id
    is_seen = view.sight is not Sight.NOTHING
    can_find = is_seen and can_find_card(ctx.table, story, ctx.actor)
    is_about_them = can_find and any(who.owner == ctx.actor.id for who in view.event.subjects)
    if not (is_theirs or (is_about_them and entry.amends is None)):
        return None

    if not is_seen:
        text = say_plain("refusal-secret")
    elif entry.amends is None and (card := render_action(view)):
        text = flatten(card.text)
    else:
        text = flatten(action_label(view, entry.amendment_kind))
    return _dumps(
        {
            "mesa": ctx.table.name,
            "fecha": datetime.fromtimestamp(entry.at, UTC).isoformat(),
            "sesion": entry.session,
            "tuya": is_theirs,
            "texto": text,
        }
    )

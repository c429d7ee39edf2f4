"""Entries that are kept as typed: those of 0.2.0 that are in doubt, and how the GM settles them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf
from bot.core.random_tables import Rows
from bot.reading.entries import read_entry, table_entry
from bot.reading.random_tables import read_rows, without_last_note
from bot.reading.released_entries import may_differ, released_table
from bot.reading.saved import MAX_WRITTEN
from bot.reading.thing_names import quoted
from bot.text.line import key
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

MAX_ANSWERS = 3
_MOST_TRIALS = 20


def upgraded_entry(game: AnyGame, kept: Definition) -> Definition:
    """Return an entry of 0.2.0 as its values or, unless they are surely the same, as it was.

    The game's library must hold only what the entry may name: see `game_for_shelf`.
    """
    with suppress(Refusal):
        if kept.shelf is Shelf.TABLE:
            table = released_table(kept.wording)
            if read_rows(kept.wording) == table:
                return _with_table(game, kept, table)
            return kept
        entry = read_entry(game, kept.shelf, kept.wording).entry
        is_plain = not (entry.price or entry.notes) and key(entry.name) == key(kept.name)
        if is_plain and not may_differ(game, entry, kept.wording):
            return replace(kept, wording="", content=entry.content)
    return kept


def _with_table(game: AnyGame, kept: Definition, table: Rows) -> Definition:
    # 0.2.0 left a table's description in its last row.
    table, note = without_last_note(table)
    return replace(table_entry(game, kept.name, table), notes=_joined(note, kept.notes))


def _joined(*notes: str) -> str:
    return " · ".join(filter(None, notes))[:MAX_LENGTH]


def doubt_about(game: AnyGame, kept: Definition) -> Refusal | None:
    """Return the question that a kept entry's line raises, or None if it can be read."""
    try:
        _read(game, kept, kept.wording)
    except Refusal as refusal:
        return refusal
    return None


def answers_for(game: AnyGame, kept: Definition) -> list[Definition]:
    """Return what a kept entry may mean. Each has been tried, and keeps its price and notes."""
    return list(dict.fromkeys(_answers(game, kept)))[:MAX_ANSWERS]


def _answers(game: AnyGame, kept: Definition) -> Iterator[Definition]:
    lines = [kept.wording]
    # A fix that only leads to another question gives way to that one's fixes.
    for line in islice(lines, _MOST_TRIALS):
        try:
            yield _read(game, kept, line)
        except Refusal as refusal:
            lines += [fix for fix in refusal.fixes if fix not in lines]
    if kept.shelf is Shelf.TABLE:
        with suppress(Refusal):
            yield _with_table(game, kept, released_table(kept.wording))


def only_the_name(game: AnyGame, kept: Definition) -> list[Definition]:
    """Return the answer that is left when no other works: its line becomes its description."""
    with suppress(Refusal):
        entry = _read(game, kept, quoted(kept.name))
        return [replace(entry, notes=_joined(kept.notes, kept.wording))]
    return []


def _read(game: AnyGame, kept: Definition, line: str) -> Definition:
    if kept.shelf is Shelf.TABLE:
        return _with_table(game, kept, read_rows(line))
    entry = read_entry(game, kept.shelf, line, MAX_WRITTEN).entry
    if kept.price and entry.price:
        raise Refusal("price-one-coin")
    return replace(entry, price=kept.price or entry.price, notes=_joined(kept.notes, entry.notes))

"""Entries that are kept as typed: which of 0.2.0 need not be, and what the others may mean."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf
from bot.core.random_tables import Row
from bot.reading.entries import read_entry, table_entry
from bot.reading.random_tables import equally_likely, read_rows
from bot.reading.released_entries import is_read_as_released
from bot.reading.saved import MAX_WRITTEN
from bot.reading.thing_names import quoted
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

MAX_ANSWERS = 3
_MOST_TRIALS = 20


def upgraded_entry(game: AnyGame, kept: Definition) -> Definition:
    """Return an entry of 0.2.0 as its values or, unless they are surely the same, as it was.

    The game's library must hold only what the entry may name: see `game_for_shelf`.
    """
    with suppress(Refusal):
        entry = reread(game, kept, kept.wording)
        if is_read_as_released(game, kept, entry):
            return replace(entry, name=kept.name)
    return kept


def reread(game: AnyGame, kept: Definition, line: str) -> Definition:
    """Return the entry that a line gives in place of a kept one, with its price and its notes."""
    if kept.shelf is Shelf.TABLE:
        table = read_rows(line)
        # 0.2.0 left a table's description in its last row.
        *others, last = table.bands
        bands = [*others, replace(last, result=Row(last.result.pieces))]
        entry = table_entry(game, kept.name, replace(table, bands=bands))
        return replace(entry, notes=_joined(last.result.note, kept.notes))

    entry = read_entry(game, kept.shelf, line, MAX_WRITTEN)
    if kept.price and entry.price:
        raise Refusal("price-one-coin")
    return replace(entry, price=kept.price or entry.price, notes=_joined(kept.notes, entry.notes))


def answers_for(game: AnyGame, kept: Definition) -> list[Definition]:
    """Return what a kept entry may mean. Each has been tried."""
    lines = [kept.wording]
    if kept.shelf is Shelf.TABLE:
        # That is what 0.2.0 made of rows whose numbers it did not know.
        lines.append(equally_likely(kept.wording.split("; ")))

    answers = []
    # A fix that only leads to another question gives way to that one's fixes.
    for line in islice(lines, _MOST_TRIALS):
        try:
            answers.append(reread(game, kept, line))
        except Refusal as refusal:
            lines += [fix for fix in refusal.fixes if fix not in lines]
    return list(dict.fromkeys(answers))[:MAX_ANSWERS]


def only_the_name(game: AnyGame, kept: Definition) -> list[Definition]:
    """Return the answer that is left when no other works: its line becomes its description."""
    with suppress(Refusal):
        entry = reread(game, kept, quoted(kept.name))
        return [replace(entry, notes=_joined(kept.notes, kept.wording))]
    return []


def _joined(*notes: str) -> str:
    return " · ".join(filter(None, notes))[:MAX_LENGTH]

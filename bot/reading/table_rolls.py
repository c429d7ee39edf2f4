"""Read the line that rolls a random table: `tabla Camino en secreto`."""

from functools import partial

from bot.core.context import Context
from bot.core.library import Shelf, find
from bot.core.table_rolls import TableOrder
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import Known
from bot.grammar.reader import Match, best_match, reading_of
from bot.grammar.terms import Reading
from bot.grammar.vocabulary import Vocabulary, listed_words
from bot.reading.near_entries import likely, resembling
from bot.reading.rolls import SECRET, Setting, roll_grammars
from bot.reading.table_results import find_loot, find_npcs
from bot.text.line import fold
from bot.text.words import phrases, word_set
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Fix, Refusal

TABLE_ROLL = Grammar(
    "table-roll",
    [Slot("table.rolled", name="table", subject=True), SECRET],
    holes={"table": Known("table")},
    is_action=True,
)


def starts_table(text: str) -> bool:
    """Return whether a line begins with the words for a table. Every roll pays for this test."""
    start = fold(text.lstrip()[:MAX_LENGTH]).replace(":", " ") + " "
    return any(start.startswith(f"{words} ") for words in word_set("table.opening"))


def read_table_roll(ctx: Context, text: str, is_secret: bool = False) -> Reading | None:
    """Return the reading of a line that rolls a table, or None for one like `tabla de surf agi`."""
    if not starts_table(text):
        return None
    tables = ctx.game.entry_names[Shelf.TABLE] if ctx.is_gm else ()
    match = best_match(text, TABLE_ROLL, names={"table": Vocabulary.of(tables)})
    if not match.whole or match.start:
        if best_match(text, *roll_grammars(Setting.at(ctx.table.rules))).whole:
            return None
        raise _unknown_table(ctx, match)

    reading = reading_of(match, given=["secret"] if is_secret else [])
    # The «raor» of `tabla Botín raor` may be a slip in another table's name.
    longer_name = f"{reading.value('table')} {reading.comment}"
    if reading.unread and resembling(ctx.table.library, [Shelf.TABLE], longer_name):
        raise _unknown_table(ctx, match)
    return reading


def as_table_roll(ctx: Context, text: str) -> list[Fix]:
    """Return the line with the word for a table before it, if it may begin with one's name."""
    first = text.strip().partition(" ")[0]
    if not (ctx.is_gm and first and likely(ctx.table.library, [Shelf.TABLE], first)):
        return []
    word = phrases("table.opening")[0]
    return [Fix(f"{word} {text}", "with", word)]


def table_order(ctx: Context, reading: Reading, is_secret: bool = False) -> TableOrder:
    """Return the order that a reading of `read_table_roll` gives."""
    entry = find(ctx.table.library, Shelf.TABLE, reading.value("table"))
    assert entry is not None
    return TableOrder(
        entry,
        reading.comment,
        is_secret or "secret" in reading,
        loot_in=partial(find_loot, ctx.game),
        npcs_in=partial(find_npcs, ctx.table.library),
    )


def _unknown_table(ctx: Context, match: Match) -> Refusal:
    """Return the refusal of a line that names no table, which offers the likely ones."""
    ctx.require_gm()
    line = match.line
    start = listed_words("table.opening").find(line.tokens, 0)[0][1]
    # The name ends where the line asks for secrecy, which a fix must keep.
    end = min([t.start for t in best_match(line, TABLE_ROLL).terms], default=len(line.tokens))
    name = line.text(start, end).strip(": ")
    if not name:
        return Refusal("table-unnamed")
    likely_names = likely(ctx.table.library, [Shelf.TABLE], name)
    fixes = [Fix(line.replacing(start, end, each), "spelling", each) for each in likely_names]
    return Refusal("no-such-table", text=name, fixes=fixes)

"""Databases to measure on: really played, and then made large by copying rows in SQL."""

import asyncio
import random
import shutil
import sqlite3
from contextlib import closing, contextmanager
from typing import NamedTuple

from benchmarks.script import Visit, play, read_script
from benchmarks.stage import CUBILETE, DATABASE, staged

SMALL_CAST = 4
# With those that the tour brings, a table's limit of 200.
LARGE_CAST = 195
SESSION_LENGTH = 400
_MOST_REGULARS = 8


class Census(NamedTuple):
    tables: int
    entries: int
    largest_cast: int
    longest_journal: int


def _moved(column):
    """Another id for each copy, as scattered as the real ones."""
    return f"(({column} + stride) % (1 << 52))"


async def played(run, cast):
    """The home of a bot whose one server has a table of each game, with so many characters."""
    original = run.folder / f"played-{cast}"
    if not original.exists():
        original.mkdir()
        await _play(run, original, cast)
    return shutil.copytree(original, run.new_home(), dirs_exist_ok=True)


async def _play(run, home, cast):
    async with staged(run, CUBILETE, 1, home=home) as stage:
        await play(stage, "founding.txt")
        regulars = min(cast, _MOST_REGULARS)
        for number in range(regulars):
            await play(stage, "regular.txt", 500 + number)
        extras = [Visit(stage, 500 + number) for number in range(regulars, cast)]
        for line in read_script("regular.txt"):
            # The rest come all at once, so they leave out what would need a card of their own.
            if "alone" not in line.tags:
                await asyncio.gather(*(each.play(line) for each in extras))


def lengthen(home, length):
    """Fills each table's journal up to about `length` entries, over many sessions."""
    with _opened(home) as database:
        for table, last in database.execute("SELECT id, sequence FROM tables").fetchall():
            # Only cards that changed nothing, so that the journal still leads to the same table.
            database.executescript(f"""
                DROP TABLE IF EXISTS pattern;
                CREATE TEMP TABLE pattern AS
                SELECT *, row_number() OVER (ORDER BY sequence) AS nth FROM entries
                WHERE table_id = {table} AND coalesce(card, id) NOT IN (
                    SELECT coalesce(card, id) FROM entries
                    WHERE changes != '[]' OR is_waiting OR sequence = 1
                )""")
            [(size,)] = database.execute("SELECT count(*) FROM pattern")
            copies = _count_copies(database, round((length - last) / size))
            sequence = f"({last} + (n - 1) * {size} + nth)"
            end = last + copies * size
            database.executescript(f"""
                {_copy_pattern("table_id", sequence, f"1 + {sequence} / {SESSION_LENGTH}")};
                INSERT INTO subjects SELECT table_id, character_id, {sequence}
                FROM subjects JOIN pattern USING (table_id, sequence), copies;
                UPDATE tables SET sequence = {end}, data = json_set(
                    data, '$.session', {1 + end // SESSION_LENGTH}, '$.closed_through', {end}
                ) WHERE id = {table}""")


def multiply(home, servers):
    """Copies the one server until there are so many, each with its own people."""
    with _opened(home) as database:
        _count_copies(database, servers - 1)
        table, guild = _moved("table_id"), "guild_id + (n << 22)"
        channel, user = "channels.id + (n << 22)", "user_id + (n << 32)"
        database.executescript(f"""
            INSERT INTO tables (id, guild_id, sequence, data)
            SELECT {_moved("tables.id")}, {guild}, sequence, json_set(
                data, '$.id', {_moved("tables.id")}, '$.guild_id', {guild},
                '$.channels', json_array({channel})
            ) FROM copies, tables JOIN channels ON table_id = tables.id;
            INSERT INTO channels SELECT {channel}, {table} FROM copies, channels;
            INSERT INTO members SELECT {table}, {user}, json_set(data, '$.user_id', {user})
            FROM copies, members;
            INSERT INTO characters SELECT {table}, id, {_moved("last_roll")}, data
            FROM copies, characters;
            INSERT INTO subjects SELECT {table}, character_id, sequence FROM copies, subjects;
            CREATE TEMP TABLE pattern AS SELECT * FROM entries;
            {_copy_pattern(table, "sequence", "session")}""")


def census(home):
    with _opened(home) as database:
        return Census(
            *database.execute("""
            SELECT count(*), (SELECT count(*) FROM entries), (
                SELECT count(*) FROM characters WHERE NOT data ->> 'is_retired'
                GROUP BY table_id ORDER BY 1 DESC
            ), max(sequence) FROM tables""").fetchone()
        )


def _copy_pattern(table, sequence, session):
    return f"""
        INSERT INTO entries (
            table_id, sequence, id, interaction_id, session, at, actor, secrecy, card, amends,
            kind, event, changes, dice, children, place, is_waiting, channel_id, message_id, facts,
            is_notable
        ) SELECT
            {table}, {sequence}, {_moved("id")}, {_moved("id")}, {session}, at, actor, secrecy,
            {_moved("card")}, {_moved("amends")}, kind,
            json_replace(event, '$.revisions[0].entry', {_moved("amends")}),
            changes, dice, children, place, is_waiting, channel_id, message_id, facts, is_notable
        FROM copies CROSS JOIN pattern"""


def _count_copies(database, count):
    chance = random.Random(database.execute("SELECT count(*) FROM entries").fetchone()[0])
    database.executescript("DROP TABLE IF EXISTS copies; CREATE TEMP TABLE copies (n, stride)")
    rows = [(n, chance.getrandbits(52)) for n in range(1, count + 1)]
    database.executemany("INSERT INTO copies VALUES (?, ?)", rows)
    return count


@contextmanager
def _opened(home):
    with closing(sqlite3.connect(home / DATABASE)) as database, database:
        # The bot sets its own when it opens the file.
        database.executescript(
            "PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-500000"
        )
        yield database

import asyncio
import logging
import textwrap
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import event

from bot.demo.console import BETWEEN_MESSAGES, INDENT, Console
from bot.store.database import open_database, sqlite_file
from tests.demo.limits import check_request


class StrictConsole(Console):
    """A console that fails on an error in the bot's log, on scripted faces left unrolled, and on a
    request past Discord's limits.

    `store`, `database`, `bot` and `dice` are the real ones. `discord.seen_by("ana")` gives the raw
    messages that one person can see, and `discord.requests` every call that the bot made.
    """

    _blank = None

    def __init__(self, *args, caplog):
        super().__init__(*args)
        self._caplog = caplog
        self._checked = 0

    async def __aenter__(self):
        # Migrating takes longer than most tests, so a new database is a copy of the first.
        if (path := sqlite_file(self._database_url)) and not path.exists():
            StrictConsole._blank = self._blank or await _migrated()
            path.write_bytes(self._blank)
        return await super().__aenter__()

    async def _new_bot(self):
        bot = await super()._new_bot()
        if sqlite_file(self._database_url):
            for engine in (self.database.reader, self.database.writer):
                event.listen(engine.sync_engine, "connect", _skip_waiting)
        return bot

    async def play(self, lines, *, errors_expected=False):
        """Enter each line, and return what the bot answered, without the indentation.

        Edits to other people's private messages are left out: `discord.posts()` has them.
        """
        return "\n".join(
            [
                shown[2:]
                for line in textwrap.dedent(lines).splitlines()
                for shown in without_others_copies(
                    await self.enter(line, errors_expected=errors_expected)
                )
            ]
        )

    async def enter(self, line, *, errors_expected=False):
        logged = len(self._caplog.records)
        shown = await super().enter(line)
        for request in self.discord.requests[self._checked :]:
            check_request(request.method, request.path, request.json)
        self._checked = len(self.discord.requests)
        errors = [r for r in self._caplog.records[logged:] if r.levelno >= logging.ERROR]
        if errors and not errors_expected:
            details = "\n".join(map(logging.Formatter().format, errors))
            pytest.fail(f"the bot logged an error on {line!r}:\n{details}", pytrace=False)
        return shown

    def script_dice(self, faces):
        self.check_all_rolled()
        super().script_dice(faces)

    def check_all_rolled(self):
        left = list(self.dice.coming)
        self.dice.coming.clear()
        assert not left, f"scripted faces were never rolled: {left}"


def without_others_copies(lines):
    """Return an answer's lines without the private messages of anyone but who typed."""
    rule = INDENT + BETWEEN_MESSAGES
    blocks = [list(block) for is_rule, block in groupby(lines, rule.__eq__) if not is_rule]
    kept = [block for block in blocks if not block[0].startswith(f"{INDENT}🔒 (lo ve ")]
    return [line for block in kept for line in (rule, *block)][1:]


def _skip_waiting(connection, _record):
    """Spare a SQLite connection its syncs to disk, and the trip to a thread for each statement.

    tests/store and tests/ops, which are about durability and locks, keep both.
    """

    async def execute_here(function, *args, **kwargs):
        if function.__name__ in ("execute", "executemany", "commit"):
            await asyncio.sleep(0)  # Other tasks still get their turn between statements.
        return function(*args, **kwargs)

    connection.driver_connection._execute = execute_here
    cursor = connection.cursor()
    cursor.execute("PRAGMA synchronous=OFF")
    cursor.close()


async def _migrated():
    with TemporaryDirectory() as folder:
        path = Path(folder, "blank.db")
        async with open_database(f"sqlite+aiosqlite:///{path}"):
            pass
        return path.read_bytes()  # noqa: ASYNC240

"""Connections to SQLite and to PostgreSQL, whose outages all come out as `Outage`."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import event, exc
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store import files
from bot.store.faults import Outage, is_outage, sqlite_fault

# How long one try waits for a lock that something else holds.
LOCK_SECONDS = 4
_NETWORK_SECONDS = 30
_POLL_SECONDS = 0.002

Exclusion = Callable[[], AbstractAsyncContextManager[None]]


class Engine(AsyncEngine):
    """Each of its connections is used within a `turn`, and each transaction opens with `begin`."""

    def __init__(
        self, url: str, begin: str = "", turn: Exclusion = nullcontext, **options: Any
    ) -> None:
        # Parameters hold players' secrets, which do not belong in a logged error.
        super().__init__(create_async_engine(url, hide_parameters=True, **options).sync_engine)
        self._turn = turn
        if begin:
            event.listen(self.sync_engine, "begin", lambda opened: opened.exec_driver_sql(begin))

    async def aclose(self) -> None:
        await self.dispose()

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:  # type: ignore[override]
        try:
            async with super().connect() as connection, self._turn():
                yield connection
        except Exception as error:
            if is_outage(error) or isinstance(error, exc.TimeoutError):  # The pool's.
                raise Outage(error) from error
            raise

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[AsyncConnection]:
        is_committing = False
        try:
            async with self.connect() as connection, connection.begin():
                yield connection
                is_committing = True
        except Outage as outage:
            outage.may_have_committed = is_committing and not sqlite_fault(outage)
            raise


def sqlite(
    url: str, begin: str, turn: Exclusion = nullcontext, *, pool: int = 1, foreign_keys: bool = True
) -> Engine:
    waits = {"timeout": LOCK_SECONDS}
    engine = Engine(url, begin, turn, connect_args=waits, pool_size=pool, max_overflow=0)
    # With secure_delete, what a user erased does not live on in free pages, nor so in backups.
    # On macOS, only fullfsync reaches the disk itself.
    pragmas = "journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "secure_delete=ON"

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: DBAPIConnection, _: object) -> None:
        # Left to itself, the driver begins a transaction only at the first write.
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in (*pragmas, f"foreign_keys={foreign_keys:d}"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


@contextmanager
def writers_turns(path: Path) -> Iterator[Exclusion]:
    """One process at a time, for a commit and for the checkpoint that follows it.

    SQLite's own lock covers only the first, and before 3.51.3 a commit during another connection's
    checkpoint can corrupt the file. The lock is an empty database, which works on every system.
    """
    lock_file = Path(f"{path}-lock")
    if not lock_file.exists():  # Touching opens it, and closing a file drops the process's locks.
        lock_file.touch(mode=0o600)

    @asynccontextmanager
    async def turn() -> AsyncIterator[None]:
        deadline = time.monotonic() + LOCK_SECONDS
        while True:
            try:
                # With no journal on disk, so that taking it writes nothing.
                lock.execute("PRAGMA journal_mode=MEMORY")
                lock.execute("BEGIN IMMEDIATE")
                break
            except sqlite3.OperationalError:
                if time.monotonic() >= deadline:
                    raise
                await asyncio.sleep(_POLL_SECONDS)
        try:
            yield
        finally:
            lock.rollback()

    with files.connect(lock_file, "mode=rw", timeout=0) as lock:
        yield turn


def postgres(url: str, isolation: str, begin: str = "", *, is_patient: bool = False) -> Engine:
    """Nothing outlasts a transaction, since behind a pooler the next may be in another session."""
    waits = {"timeout": LOCK_SECONDS, "command_timeout": _NETWORK_SECONDS}
    waits = {"timeout": _NETWORK_SECONDS} if is_patient else waits
    unnamed = {"statement_cache_size": 0, "prepared_statement_cache_size": 0}
    return Engine(url, begin, isolation_level=isolation, connect_args=waits | unnamed)


def postgres_writer(url: str) -> Engine:
    timeouts = (
        f"SELECT set_config('lock_timeout', '{LOCK_SECONDS}s', true),"
        # A machine that vanishes in mid-transaction must not keep its tables locked.
        f" set_config('idle_in_transaction_session_timeout', '{2 * _NETWORK_SECONDS}s', true)"
    )
    return postgres(url, "READ COMMITTED", timeouts)

"""Connections to SQLite and to PostgreSQL, whose outages all come out as `Outage`."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import aiosqlite
from sqlalchemy import Connection, event, exc
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store import files
from bot.store.faults import Outage, is_outage, sqlite_fault

# How long one try waits for a lock that something else holds.
LOCK_SECONDS = 4
_NETWORK_SECONDS = 30
_POLL_SECONDS = 0.002
# Firewalls forget an idle connection after a few minutes, and tell neither end.
_RECYCLE_SECONDS = 60
# The `application_name` of a connection that is opening the database, and not yet playing on it.
STARTING = "cubilete-starting"

_SELECT_REVISION = "SELECT version_num FROM alembic_version"
_TIMEOUTS = (
    "set_config('lock_timeout', '{lock}s', true),"
    # A machine that vanishes in mid-transaction must not keep its tables locked.
    f" set_config('idle_in_transaction_session_timeout', '{2 * _NETWORK_SECONDS}s', true)"
)

# Returns a context in which no other process writes.
TakeTurn = Callable[[], AbstractAsyncContextManager[None]]


class Engine(AsyncEngine):
    """An engine that raises `Outage` whenever the database itself is at fault.

    Each connection is used within a `turn`, and each transaction opens with the SQL in `begin`.
    """

    def __init__(
        self,
        url: str,
        begin: str = "",
        turn: TakeTurn = nullcontext,
        **options: Any,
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
            # SQLAlchemy's timeout is that of waiting for a free connection.
            if is_outage(error) or isinstance(error, exc.TimeoutError):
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
    url: str,
    begin: str,
    turn: TakeTurn = nullcontext,
    *,
    pool: int = 1,
    foreign_keys: bool = True,
) -> Engine:
    """Return an engine for a SQLite file, whose every commit is synced to disk."""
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


def sqlite_writer(url: str, turn: TakeTurn) -> Engine:
    """Return an engine whose transactions take the write lock, and then check the schema."""
    engine = sqlite(url, "", turn)

    async def lock(driver: aiosqlite.Connection) -> str:
        # Through the driver, each statement takes one trip to its thread instead of several.
        await driver.execute_fetchall("BEGIN IMMEDIATE")
        [(revision,)] = await driver.execute_fetchall(_SELECT_REVISION)
        return str(revision)

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        _require_current_schema(connection.connection.run_async(lock))

    return engine


def _require_current_schema(revision: str | None) -> None:
    """Stop a write to a database that another version has migrated since this one opened it."""
    own = files.current_revision()
    if revision != own:
        raise Outage(RuntimeError(f"the schema is now {revision}, not {own}: upgrade and restart"))


@contextmanager
def writer_turns(path: Path) -> Iterator[TakeTurn]:
    """Yield a way for processes to write one at a time, through a commit and its checkpoint.

    SQLite's own lock covers only the commit, and before 3.51.3 a commit during another connection's
    checkpoint can corrupt the file. The lock is an empty database, which works on every system.
    """
    lock_file = Path(f"{path}-lock")
    # Touching a file opens and closes it, which would drop this process's locks on it.
    if not lock_file.exists():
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


def postgres(url: str, isolation: str, begin: str = "", *, is_starting: bool = False) -> Engine:
    """Return an engine for PostgreSQL that keeps nothing from one transaction to the next.

    Behind a pooler such as PgBouncer, the next one may be in another session.
    """
    options: dict[str, Any] = {"statement_cache_size": 0, "prepared_statement_cache_size": 0}
    if is_starting:
        # A migration takes as long as it takes.
        options |= {"timeout": _NETWORK_SECONDS, "server_settings": {"application_name": STARTING}}
    else:
        options |= {"timeout": LOCK_SECONDS, "command_timeout": _NETWORK_SECONDS}
    engine = Engine(
        url, begin, isolation_level=isolation, pool_recycle=_RECYCLE_SECONDS, connect_args=options
    )

    @event.listens_for(engine.sync_engine, "close")
    def close_at_once(connection: Any, _: object) -> None:
        # A polite close waits for an answer, which a forgotten connection never brings.
        connection.driver_connection.terminate()

    return engine


def postgres_unchecked(url: str) -> Engine:
    """Return an engine that connects as the writer does, to a database of any schema."""
    return postgres(url, "READ COMMITTED", f"SELECT {_TIMEOUTS.format(lock=LOCK_SECONDS)}")


def postgres_writer(url: str) -> Engine:
    """Return an engine whose transactions check the schema, and hold off a migration of it."""
    engine = postgres(url, "READ COMMITTED")
    query = f"SELECT ({_SELECT_REVISION}), {_TIMEOUTS.format(lock=LOCK_SECONDS)}"

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        _require_current_schema(connection.exec_driver_sql(query).scalar())

    return engine

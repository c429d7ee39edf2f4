"""Opening the database: checked, migrated, and with the engines that the store needs."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import aiosqlite
from sqlalchemy import Connection, event, func, inspect, make_url, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import engines, files
from bot.store.backups import Backups
from bot.store.engines import Engine
from bot.store.faults import Outage, UnusableDatabase, sqlite_fault
from bot.store.pacing import Pacer

_MIGRATION_LOCK = int.from_bytes(b"cubilete")
_OTHER_SESSIONS = text(
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = session_user"
    " AND backend_type = 'client backend' AND pid != pg_backend_pid()"
    " AND application_name != :starting"
).bindparams(starting=engines.STARTING)


@dataclass(frozen=True)
class Database:
    writer: Engine
    """Its transactions hold SQLite's write lock from the start. In PostgreSQL they must lock the
    rows of their tables, as `reading.sequences` does, for what they read not to go stale."""
    reader: Engine
    """Its transactions see a snapshot and never block the writer."""
    pacer: Pacer = field(default_factory=Pacer)


def sqlite_file(url: str) -> Path | None:
    parsed = make_url(url)
    return Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None


def place_of(url: str) -> str:
    """Where a database is, fit for a log."""
    return str(sqlite_file(url) or make_url(url).set(drivername="postgresql", query={}))


@asynccontextmanager
async def open_database(url: str, backup_folder: Path | None = None) -> AsyncIterator[Database]:
    async with AsyncExitStack() as stack:
        if path := sqlite_file(url):
            with files.faults_named(path):
                database = await _open_sqlite(url, Backups(path, backup_folder), stack)
        else:
            await _prepare_postgres(url)
            reader = engines.postgres(url, "REPEATABLE READ")
            database = Database(engines.postgres_writer(url), reader)
            stack.push_async_callback(database.writer.dispose)
            stack.push_async_callback(database.reader.dispose)
        yield database


@asynccontextmanager
async def visiting(url: str) -> AsyncIterator[Database]:
    """A database that exists, to be read as it is. PostgreSQL is reached as its writer would."""
    if path := sqlite_file(url):
        uri = files.untouched_uri(path)
        engine = Engine(url, async_creator=lambda: aiosqlite.connect(uri, uri=True))
    else:
        engine = engines.postgres_visitor(url)
    async with aclosing(engine):
        with _outage_named(url):
            yield Database(engine, engine)


async def revision_of(url: str, backup_folder: Path | None) -> str | None:
    """The schema of a database that can be opened, which this leaves as it is; None if new."""
    if path := sqlite_file(url):
        return Backups(path, backup_folder).revision()
    async with visiting(url) as database, database.reader.connect() as connection:
        revision = await connection.run_sync(_revision)
    if revision not in (None, *files.revisions()):
        raise UnusableDatabase("newer", place_of(url))
    return revision


async def _open_sqlite(url: str, backups: Backups, stack: AsyncExitStack) -> Database:
    path = backups.database
    await asyncio.to_thread(_make_ready, backups)
    turn = stack.enter_context(engines.writers_turns(path))
    # Shards start together, and only the first must migrate.
    async with turn():
        await asyncio.to_thread(_prepare_migration, backups)
        await _migrate_sqlite(url)

    reader = engines.sqlite(url, "BEGIN", pool=15)
    stack.push_async_callback(reader.dispose)
    # While this is open the -wal file stays the same one, and a restore knows that it is in use.
    await stack.enter_async_context(AsyncConnection(reader))
    require_in_place = files.watch(path)

    @asynccontextmanager
    async def turn_in_place() -> AsyncIterator[None]:
        async with turn():
            require_in_place()
            yield

    writer = engines.sqlite_writer(url, turn_in_place)
    stack.push_async_callback(writer.dispose)
    for engine in (reader, writer):
        # A new connection would create an empty file, or pair another with this one's -wal.
        event.listen(engine.sync_engine, "do_connect", lambda *_: require_in_place())
    return Database(writer, reader)


def _make_ready(backups: Backups) -> None:
    """Refuse a database that is damaged, lost or newer, and create one that is missing."""
    path = backups.database
    backups.revision()
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # SQLite gives the -wal and -shm files the mode of this one.
        path.touch(mode=0o600)
    for part in files.parts(path):
        files.make_private(part)


def _prepare_migration(backups: Backups) -> None:
    """If a migration is due, refuse it while the database is in use, and back up before it."""
    path = backups.database
    if files.has_content(path) and files.revision(path) not in (None, files.revisions()[0]):
        # The wait is for a shard that is starting too, and is still checking the file.
        files.require_unused(path, engines.LOCK_SECONDS)
        backups.take("migration")


async def _migrate_sqlite(url: str) -> None:
    # Altering a table drops and rebuilds it, which foreign keys would cascade to its children.
    engine = engines.sqlite(url, "BEGIN IMMEDIATE", foreign_keys=False)
    async with aclosing(engine), engine.begin() as connection:
        if not await connection.run_sync(_revision):
            # Its copies carry this number, which tells them from those of any other database.
            await connection.exec_driver_sql(f"PRAGMA user_version={secrets.randbits(30) + 1}")
        await connection.run_sync(_migrate)
        # SQLite opens a read-only file without complaint, until something writes to it.
        await connection.exec_driver_sql("DELETE FROM alembic_version WHERE 0")


async def _prepare_postgres(url: str) -> None:
    engine = engines.postgres(url, "READ COMMITTED", is_starting=True)
    with _outage_named(url):
        async with aclosing(engine), engine.begin() as connection:
            # Shards start together, and only the first must migrate.
            await connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            revision = await connection.run_sync(_revision)
            if revision not in (None, *files.revisions()):
                raise UnusableDatabase("newer", place_of(url))
            if revision not in (None, files.revisions()[0]):
                await _require_unused_postgres(connection, url)
                # Every write begins by reading this table, so none can overlap the migration.
                await connection.exec_driver_sql("LOCK TABLE alembic_version")
            await connection.run_sync(_migrate)


async def _require_unused_postgres(connection: AsyncConnection, url: str) -> None:
    """Refuse to go on while another process is connected. One that just stopped has time to go."""
    deadline = time.monotonic() + engines.LOCK_SECONDS
    while count := await connection.scalar(_OTHER_SESSIONS):
        if time.monotonic() >= deadline:
            raise UnusableDatabase("shared", place_of(url), count)
        await asyncio.sleep(0.1)
        # Otherwise a transaction keeps seeing the sessions that it saw first.
        await connection.execute(select(func.pg_stat_clear_snapshot()))


@contextmanager
def _outage_named(url: str) -> Iterator[None]:
    try:
        yield
    except Outage as outage:
        fault = sqlite_fault(outage) or "unreachable"
        raise UnusableDatabase(fault, place_of(url), outage.orig) from outage


def _revision(connection: Connection) -> str | None:
    query = text("SELECT version_num FROM alembic_version")
    return connection.scalar(query) if inspect(connection).has_table("alembic_version") else None


def _migrate(connection: Connection) -> None:
    if _revision(connection) != files.revisions()[0]:
        # It weighs 12 MB, and most starts have no use for it.
        from alembic import command, config

        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", "cubilete_migrations:.")
        command.upgrade(settings, "head")

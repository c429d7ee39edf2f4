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
    """An open database."""

    # Its transactions hold SQLite's write lock from the start. In PostgreSQL they must lock their
    # tables' rows, as `reading.lock_tables` does, or what they read may go stale.
    writer: Engine
    # Its transactions see a snapshot, and never block the writer.
    reader: Engine
    pacer: Pacer = field(default_factory=Pacer)


def sqlite_file(url: str) -> Path | None:
    """Return the path of a SQLite database, or None for PostgreSQL."""
    parsed = make_url(url)
    return Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None


def describe_location(url: str) -> str:
    """Return where a database is, with no password, for a message or a log."""
    return str(sqlite_file(url) or make_url(url).set(drivername="postgresql", query={}))


@asynccontextmanager
async def open_database(url: str, backup_folder: Path | None = None) -> AsyncIterator[Database]:
    """Open a database to play on, after creating it or migrating it if need be."""
    async with AsyncExitStack() as stack:
        if path := sqlite_file(url):
            with files.naming_faults(path):
                database = await _open_sqlite(url, Backups(path, backup_folder), stack)
        else:
            await _prepare_postgres(url)
            reader = engines.postgres(url, "REPEATABLE READ")
            database = Database(engines.postgres_writer(url), reader)
            stack.push_async_callback(database.writer.dispose)
            stack.push_async_callback(database.reader.dispose)
        yield database


@asynccontextmanager
async def open_unchanged(url: str) -> AsyncIterator[Database]:
    """Open a database that exists, to read it as it is and whatever its schema."""
    if path := sqlite_file(url):
        uri = files.untouched_uri(path)
        engine = Engine(url, async_creator=lambda: aiosqlite.connect(uri, uri=True))
    else:
        engine = engines.postgres_unchecked(url)
    async with aclosing(engine):
        with _naming_outage(url):
            yield Database(engine, engine)


async def revision_of(url: str, backup_folder: Path | None) -> str | None:
    """Return a database's schema, or None if it has yet to be created. Nothing is changed."""
    if path := sqlite_file(url):
        return Backups(path, backup_folder).revision()
    async with open_unchanged(url) as database, database.reader.connect() as connection:
        return await _known_revision(connection, url)


async def _known_revision(connection: AsyncConnection, url: str) -> str | None:
    """Return the database's schema, or None if it is empty. Refuse one from a later version."""
    revision = await connection.run_sync(_revision)
    if revision not in (None, *files.revisions()):
        raise UnusableDatabase("newer", describe_location(url))
    return revision


async def _open_sqlite(url: str, backups: Backups, stack: AsyncExitStack) -> Database:
    path = backups.database
    await asyncio.to_thread(_make_ready, backups)
    turn = stack.enter_context(engines.writer_turns(path))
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
    for part in files.parts_of(path):
        files.make_private(part)


def _prepare_migration(backups: Backups) -> None:
    """Back up before a migration that is due, or refuse it while the database is in use."""
    path = backups.database
    if files.has_content(path) and files.revision(path) not in (None, files.current_revision()):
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
    """Create or migrate the schema. Refuse a database that is newer, or older and in use."""
    engine = engines.postgres(url, "READ COMMITTED", is_starting=True)
    with _naming_outage(url):
        async with aclosing(engine), engine.begin() as connection:
            # Shards start together, and only the first must migrate.
            await connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            if await _known_revision(connection, url) not in (None, files.current_revision()):
                await _require_unused_postgres(connection, url)
                # Every write begins by reading this table, so none can overlap the migration.
                await connection.exec_driver_sql("LOCK TABLE alembic_version")
            await connection.run_sync(_migrate)


async def _require_unused_postgres(connection: AsyncConnection, url: str) -> None:
    """Refuse to go on while another process is connected. One that just stopped has time to go."""
    deadline = time.monotonic() + engines.LOCK_SECONDS
    while count := await connection.scalar(_OTHER_SESSIONS):
        if time.monotonic() >= deadline:
            raise UnusableDatabase("shared", describe_location(url), count)
        await asyncio.sleep(0.1)
        # Otherwise a transaction keeps seeing the sessions that it saw first.
        await connection.execute(select(func.pg_stat_clear_snapshot()))


@contextmanager
def _naming_outage(url: str) -> Iterator[None]:
    """Turn an outage into an `UnusableDatabase` that says where the database is."""
    try:
        yield
    except Outage as outage:
        fault = sqlite_fault(outage) or "unreachable"
        raise UnusableDatabase(fault, describe_location(url), outage.orig) from outage


def _revision(connection: Connection) -> str | None:
    query = text("SELECT version_num FROM alembic_version")
    return connection.scalar(query) if inspect(connection).has_table("alembic_version") else None


def _migrate(connection: Connection) -> None:
    """Bring the schema up to date, inside the connection's transaction."""
    if _revision(connection) != files.current_revision():
        # It weighs 12 MB, and most starts have no use for it.
        from alembic import command, config

        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", "cubilete_migrations:.")
        command.upgrade(settings, "head")

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.ops.settings import database_url
from bot.store import database as database_module
from bot.store import engines, files
from bot.store.database import open_database
from bot.store.faults import StorageFailure, UnusableDatabase
from bot.store.schema import metadata
from tests.store.jobs import check, luck, open_store, seat


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a new folder?" / "100%.db"


@pytest.fixture
def url(path):
    return database_url(str(path), path.parent)


async def value(connection, sql):
    return (await connection.exec_driver_sql(sql)).scalar()


async def opened(url):
    async with open_database(url):
        pass


async def fault_of(url):
    with pytest.raises(UnusableDatabase) as refused:
        await opened(url)
    return refused.value.fault


async def test_the_migrations_build_exactly_the_schema(any_url):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        return compare_metadata(context, metadata)

    async with open_database(any_url) as database, database.reader.connect() as connection:
        assert await connection.run_sync(differences) == []


async def test_both_engines_are_durable_and_check_foreign_keys(url):
    async with open_database(url) as database:
        for engine in (database.writer, database.reader):
            async with engine.connect() as connection:
                pragmas = ("journal_mode", "synchronous", "foreign_keys")
                assert [await value(connection, f"PRAGMA {p}") for p in pragmas] == ["wal", 2, 1]


async def test_the_writer_locks_from_its_first_read_and_a_reader_does_not_block_it(url, path):
    async with open_database(url) as database, database.reader.begin() as reader:
        assert await value(reader, "SELECT count(*) FROM alembic_version") == 1
        async with database.writer.begin() as writer:
            with (
                closing(sqlite3.connect(path, timeout=0)) as other,
                pytest.raises(sqlite3.OperationalError, match="locked"),
            ):
                other.execute("BEGIN IMMEDIATE")
            await writer.exec_driver_sql("DELETE FROM alembic_version")
        assert await value(reader, "SELECT count(*) FROM alembic_version") == 1


async def test_a_migration_runs_without_foreign_keys_and_leaves_nothing_if_it_fails(
    url, path, monkeypatch
):
    def failing(connection):
        connection.exec_driver_sql("CREATE TABLE half_done (id)")
        raise RuntimeError(f"keys={connection.exec_driver_sql('PRAGMA foreign_keys').scalar()}")

    monkeypatch.setattr(database_module, "_migrate", failing)
    with pytest.raises(RuntimeError, match="keys=0"):
        await fault_of(url)
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("SELECT name FROM sqlite_master").fetchall() == []


async def test_damage_past_the_header_is_found_at_start(url, path):
    await opened(url)
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)
    assert await fault_of(url) == "damaged"


async def test_a_read_only_file_is_found_at_start(sqlite_url, monkeypatch):
    await opened(sqlite_url)
    engine = engines.sqlite

    # File modes would not stop root.
    def read_only(url, *arguments, **options):
        return engine(url.replace(":///", ":///file:") + "?mode=ro&uri=true", *arguments, **options)

    monkeypatch.setattr(engines, "sqlite", read_only)
    assert await fault_of(sqlite_url) == "unwritable"


async def test_a_database_from_a_later_version_is_refused(any_url):
    async with open_database(any_url) as database, database.writer.begin() as connection:
        await connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'later'")
    assert await fault_of(any_url) == "newer"


@pytest.mark.parametrize("left", ["closed", "killed", "as a backup", "by another program"])
async def test_a_refused_database_keeps_every_byte(left, url, path, tmp_path):
    await opened(url)
    folder = tmp_path / "refused"
    with closing(sqlite3.connect(path, isolation_level=None)) as later:
        later.execute("UPDATE alembic_version SET version_num = 'later'")
        if left == "killed":
            shutil.copytree(path.parent, folder)
        elif left == "as a backup":
            later.execute("PRAGMA journal_mode=DELETE")
        elif left == "by another program":
            later.execute("DROP TABLE alembic_version")
    if left != "killed":
        shutil.copytree(path.parent, folder)

    def contents():
        # The -shm file is only an index of the -wal, which every reader rebuilds.
        return {f.name: f.read_bytes() for f in folder.iterdir() if not f.name.endswith("-shm")}

    before = contents()
    assert await fault_of(database_url(path.name, folder)) == "newer"
    assert contents() == before


async def test_a_database_that_another_program_holds_is_reported(url, path, monkeypatch):
    await opened(url)
    monkeypatch.setattr(engines, "LOCK_SECONDS", 0)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert await fault_of(url) == "locked"


async def test_its_files_are_private_whether_new_or_found_open_to_all(url, path):
    async with open_database(url):
        assert [part.stat().st_mode & 0o777 for part in files.parts_of(path)] == [0o600] * 3
        for part in files.parts_of(path):
            part.chmod(0o666)
        await opened(url)
        assert [part.stat().st_mode & 0o777 for part in files.parts_of(path)] == [0o600] * 3


async def test_a_migration_waits_for_its_backup(url, path, monkeypatch):
    await opened(url)
    await opened(url)
    backups = path.with_name("backups")
    assert not backups.exists()
    known, found = files.revisions(), []
    monkeypatch.setattr(files, "revisions", lambda: ["next", *known])
    monkeypatch.setattr(database_module, "_migrate", lambda _: found.extend(backups.iterdir()))

    backups.write_text("a file where the folder should be")
    assert await fault_of(url) == "backup"
    backups.unlink()
    await opened(url)
    [copy] = found
    assert copy.name.endswith("-migration.db")
    assert files.checked_revision(copy) == known[0]


async def test_shards_that_start_together_on_postgres_migrate_once(postgres_url):
    await asyncio.gather(*(opened(postgres_url) for _ in range(3)))
    async with open_database(postgres_url) as database, database.reader.connect() as connection:
        assert await value(connection, "SELECT count(*) FROM alembic_version") == 1


async def test_a_postgres_database_that_is_not_there_is_reported(postgres_url):
    assert await fault_of(postgres_url.replace("cubilete_test_", "missing_")) == "unreachable"


async def test_no_process_writes_until_another_has_let_go_of_its_writer(url, monkeypatch):
    """A checkpoint runs outside SQLite's write lock, on the connection that has just committed."""
    async with open_database(url) as first, open_database(url) as second:
        monkeypatch.setattr(engines, "LOCK_SECONDS", 0)
        async with first.writer.connect():
            with pytest.raises(StorageFailure, match="locked"):
                async with second.writer.begin():
                    pass
        async with second.writer.begin() as connection:
            assert await value(connection, "SELECT count(*) FROM alembic_version") == 1


MISHAPS = {
    "folder deleted": lambda path: shutil.rmtree(path.parent),
    "folder moved": lambda path: path.parent.rename(path.parent.with_name("elsewhere")),
    "file deleted": lambda path: path.unlink(),
    "file replaced": lambda path: shutil.move(shutil.copy(path, f"{path}.new"), path),
    "file emptied": lambda path: path.write_bytes(b""),
    "log deleted": lambda path: files.parts_of(path)[1].unlink(),
}


@pytest.mark.parametrize("mishap", MISHAPS)
async def test_nothing_is_written_once_the_files_are_not_in_their_place(url, path, mishap):
    async with open_store(url) as store:
        await seat(store)
        assert await luck(store) == 3
        MISHAPS[mishap](path)
        with pytest.raises(StorageFailure, match=r"100%\.db.* while in use"):
            await store.submit(check("agi sue:1"))
        assert await luck(store) == 3


async def test_a_new_reader_does_not_create_a_deleted_database(url, path):
    async with open_database(url) as database, database.reader.connect():
        path.unlink()
        with pytest.raises(StorageFailure, match="deleted"):
            async with database.reader.connect():
                pass
    assert not path.exists()

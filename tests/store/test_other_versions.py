"""Two versions of the bot never write to one database, and what an older one left is upgraded."""

import asyncio
import json
import shutil
from contextlib import asynccontextmanager

import pytest
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store import engines, files, servers
from bot.store.database import open_database, revision_of
from bot.store.faults import StorageFailure, UnusableDatabase
from tests.store import older
from tests.store.audit import all_rows
from tests.store.jobs import check, luck, open_store, seat


@asynccontextmanager
async def another_process(url):
    """Keep a connection open, as every version of the bot does."""
    engine = create_async_engine(url)
    async with engine.connect() as connection:
        await connection.exec_driver_sql("SELECT count(*) FROM tables")
        await connection.commit()
        yield connection
    await engine.dispose()


async def opened_rows(url):
    """Open the database and return its rows, with their JSON parsed."""

    def parsed(value):
        if not str(value).startswith(("{", "[")):
            return value
        # A new macro replaced none, whether or not its entry says so.
        return json.loads(value.replace(',"was":null', ""))

    async with open_database(url) as database:
        found = await all_rows(database)
    return {name: [[*map(parsed, row)] for row in rows] for name, rows in found.items()}


async def test_a_database_in_use_is_not_migrated_until_it_is_free(any_url, tmp_path, monkeypatch):
    monkeypatch.setattr(engines, "LOCK_SECONDS", 0.5)
    await older.as_first_release(any_url)
    async with another_process(any_url):
        with pytest.raises(UnusableDatabase, match=r"in-use|shared"):
            await opened_rows(any_url)
    assert await revision_of(any_url, None) == older.FIRST
    assert not (tmp_path / "backups").exists()

    await opened_rows(any_url)
    assert await revision_of(any_url, None) == files.current_revision()


async def test_shards_that_start_together_on_an_older_database_all_open_it(
    any_url, tmp_path, monkeypatch
):
    monkeypatch.setattr(engines, "LOCK_SECONDS", 30)
    await older.as_first_release(any_url)
    all_open = asyncio.Barrier(3)

    async def start():
        async with open_database(any_url):
            await all_open.wait()

    await asyncio.gather(start(), start(), start())
    assert len([*tmp_path.glob("backups/*")]) == (1 if any_url.startswith("sqlite") else 0)


async def test_a_process_stops_writing_once_the_schema_is_not_its_own(any_url):
    async with open_store(any_url) as store, another_process(any_url) as later_version:

        async def set_revision(revision):
            await later_version.exec_driver_sql(
                f"UPDATE alembic_version SET version_num = '{revision}'"
            )
            await later_version.commit()

        await seat(store)
        before = await all_rows(store.database)
        await set_revision("later")
        with pytest.raises(StorageFailure, match="schema"):
            await store.submit(check("agi sue:1"))
        with pytest.raises(StorageFailure, match="schema"):
            await servers.note_present(store.database, 501, [1], 0)
        assert await all_rows(store.database) == before

        await set_revision(files.current_revision())
        await store.submit(check("agi sue:1"))
        assert await luck(store) == 2


LATE_ROWS = {
    "all": lambda number: True,
    "even": lambda number: number % 2 == 0,
    "odd": lambda number: number % 2 == 1,
}


@pytest.mark.parametrize("late", LATE_ROWS)
async def test_rows_written_after_a_migration_are_upgraded_like_the_rest(any_url, tmp_path, late):
    in_time = shutil.copyfile(older.FIRST_RELEASE, tmp_path / "in-time.db")
    await older.migrated_under_first_release(any_url, LATE_ROWS[late])
    assert await opened_rows(any_url) == await opened_rows(f"sqlite+aiosqlite:///{in_time}")


async def test_a_damaged_row_keeps_no_other_from_being_upgraded(sqlite_url):
    await older.migrated_under_first_release(sqlite_url)
    async with another_process(sqlite_url) as connection:
        await connection.exec_driver_sql(
            "UPDATE characters SET data = 'damaged' WHERE data LIKE '%\"Zeldarina\"%'"
        )
        await connection.exec_driver_sql("UPDATE entries SET event = '{}' WHERE kind = 'marked'")
        await connection.commit()
    rows = await opened_rows(sqlite_url)
    sheets = [data for *_, data in rows["characters"]]
    assert "damaged" in sheets
    [bruno] = [each for each in sheets if each != "damaged" and each["name"] == "Bruno"]
    assert bruno["sheet"]["items"] == {"objeto linterna": {"name": "linterna"}}
    assert sum("marked" in row for row in rows["entries"]) == 1
    assert sum("attack-corrected" in row for row in rows["entries"]) == 0


async def test_repairing_late_rows_leaves_those_of_the_second_release_alone(sqlite_url, tmp_path):
    released = older.FIRST_RELEASE.parents[1] / "0.2.0" / "campaigns.db"
    shutil.copyfile(released, tmp_path / "cubilete.db")
    queries = [
        f"SELECT * FROM {name} ORDER BY 1, 2" for name in ("tables", "characters", "entries")
    ]
    async with another_process(sqlite_url) as connection:
        # As in an imported campaign, so that only their form tells who wrote them.
        await connection.exec_driver_sql("UPDATE entries SET place = 0")
        await connection.commit()
        before = [(await connection.exec_driver_sql(query)).all() for query in queries]
    await older.migrate(sqlite_url, "0004")
    async with another_process(sqlite_url) as connection:
        assert [(await connection.exec_driver_sql(query)).all() for query in queries] == before


async def test_a_damaged_roll_or_table_keeps_no_other_from_getting_its_facts(sqlite_url, tmp_path):
    shutil.copyfile(older.FIRST_RELEASE.parents[1] / "0.2.0/campaigns.db", tmp_path / "cubilete.db")
    rolls = "SELECT id, table_id FROM entries WHERE kind = 'rolled' AND card IS NULL"
    unreadable = json.dumps({"kind": "sum", "notation": "((", "difficulty": 3})
    async with another_process(sqlite_url) as connection:
        table_of = dict((await connection.exec_driver_sql(rolls)).all())
        roll = min(table_of)
        table = min(set(table_of.values()) - {table_of[roll]})
        await connection.exec_driver_sql(
            "UPDATE entries SET event = json_set(event, '$.roll', json(?)) WHERE id = ?",
            (unreadable, roll),
        )
        await connection.exec_driver_sql("UPDATE tables SET data = 'x' WHERE id = ?", (table,))
        await connection.commit()

    await older.migrate(sqlite_url, "head")
    async with another_process(sqlite_url) as connection:
        skipped = set((await connection.exec_driver_sql(f"{rolls} AND facts IS NULL")).scalars())
    assert skipped == {roll, *(id_ for id_, its in table_of.items() if its == table)}

import asyncio
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot.store import files
from bot.store.backups import Backups, restore
from bot.store.faults import UnusableDatabase
from bot.store.schema import tables
from tests.store.audit import audit
from tests.store.jobs import all_of, check, luck, open_store, seat

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


def url_of(path):
    return f"sqlite+aiosqlite:///{path}"


@pytest.fixture
async def backups(sqlite_url, tmp_path):
    async with open_store(sqlite_url) as store:
        await seat(store)
    return Backups(tmp_path / "cubilete.db")


async def luck_in(path):
    async with open_store(url_of(path)) as store:
        await audit(store.database)
        return await luck(store)


async def test_a_copy_taken_in_mid_play_is_one_private_file_with_all_that_was_answered(
    backups, sqlite_url
):
    async with open_store(sqlite_url) as store:
        await store.submit(check("agi sue:1"))
        copy, _ = await asyncio.gather(
            asyncio.to_thread(backups.take, "manual"), all_of(store, [check()] * 300)
        )
    assert list(backups.folder.iterdir()) == [copy]
    assert [each.stat().st_mode & 0o777 for each in (copy, backups.folder)] == [0o600, 0o700]
    assert await luck_in(copy) == 2


def test_there_is_one_copy_a_day_and_none_outlives_its_days(backups):
    backups.take("manual", NOON)
    theirs = backups.folder / "cubilete-keep-this.db"
    theirs.touch()
    (backups.folder / "cubilete-20260301-110000-0000-daily.partial").touch()
    taken = [backups.rotate(3, NOON + timedelta(hours=12 * n)) for n in range(11)]
    assert [bool(copy) for copy in taken] == [False] + [False, True] * 5
    assert set(backups.folder.iterdir()) == {theirs, taken[6], taken[8], taken[10]}


def test_a_long_stop_or_a_wrong_clock_does_not_wipe_the_copies(backups):
    old = [backups.rotate(3, NOON + timedelta(days=n)) for n in range(3)]
    new = backups.rotate(3, NOON + timedelta(days=900))
    assert set(backups.folder.iterdir()) == {*old[1:], new}
    assert backups.rotate(3, NOON + timedelta(days=3))


def test_a_damaged_database_pushes_out_no_good_copy(backups):
    good = backups.rotate(1, NOON)
    backups.database.write_bytes(backups.database.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(UnusableDatabase, match="backup"):
        backups.rotate(1, NOON + timedelta(days=9))
    assert list(backups.folder.iterdir()) == [good]


async def test_a_restore_after_a_crash_keeps_the_old_file_with_its_last_writes(
    backups, sqlite_url, tmp_path
):
    copy, crashed = backups.take("manual"), tmp_path / "crashed" / "cubilete.db"
    crashed.parent.mkdir()
    async with open_store(sqlite_url) as store:
        await store.submit(check("agi sue:2"))
        for part in files.parts_of(backups.database):
            shutil.copy(part, crashed.parent)
    kept = restore(copy, crashed)
    assert crashed.stat().st_mode & 0o777 == 0o600
    assert (await luck_in(crashed), await luck_in(kept)) == (3, 1)


async def test_a_restore_replaces_a_damaged_file_or_a_missing_one(backups, tmp_path):
    copy = backups.take("manual")
    backups.database.write_bytes(b"garbage" * 1000)
    assert restore(copy, backups.database).read_bytes() == b"garbage" * 1000
    assert restore(copy, tmp_path / "new" / "a.db") is None
    assert await luck_in(backups.database) == await luck_in(tmp_path / "new" / "a.db") == 3


def test_only_a_sound_copy_that_this_version_can_open_is_restored(backups):
    empty, cut, later = (backups.take("manual") for _ in range(3))
    empty.write_bytes(b"")
    cut.write_bytes(cut.read_bytes()[:10_000])
    with closing(sqlite3.connect(later, isolation_level=None)) as database:
        database.execute("UPDATE alembic_version SET version_num = 'later'")
    before = backups.database.read_bytes()
    for copy, fault in ((empty, "unsound"), (cut, "unsound"), (later, "newer")):
        with pytest.raises(UnusableDatabase, match=fault):
            restore(copy, backups.database)
    assert backups.database.read_bytes() == before


@pytest.mark.parametrize("is_gone", [True, False], ids=["gone", "0 bytes"])
async def test_a_lost_database_is_refused_until_its_copies_are_moved_away(backups, is_gone):
    good, cut = backups.take("daily", NOON), backups.take("daily", NOON + timedelta(days=1))
    cut.write_bytes(b"cut short")
    backups.database.write_bytes(b"")
    if is_gone:
        backups.database.unlink()

    for fault, named in (("lost", good), ("leftover", cut)):
        with pytest.raises(UnusableDatabase) as refused:
            await luck_in(backups.database)
        assert (refused.value.fault, refused.value.cause) == (fault, named)
        assert backups.database.exists() != is_gone
        named.unlink()
    async with open_store(url_of(backups.database)) as store:
        await seat(store)


@pytest.mark.parametrize("beside", [[], ["cubilete.db"]], ids=["gone", "0 bytes"])
async def test_a_lone_log_is_refused_and_kept(sqlite_url, tmp_path, beside):
    folder = tmp_path / "moved"
    folder.mkdir()
    async with open_store(sqlite_url) as store:
        await seat(store)
        log = folder / shutil.copy(tmp_path / "cubilete.db-wal", folder)
    for name in beside:
        (folder / name).touch()
    before = log.read_bytes()
    with pytest.raises(UnusableDatabase, match="leftover"):
        await luck_in(folder / "cubilete.db")
    assert log.read_bytes() == before


async def test_an_emptied_or_replaced_database_pushes_out_no_good_copy(backups, tmp_path):
    good = {backups.rotate(2, NOON + timedelta(days=n)) for n in range(2)}
    backups.database.write_bytes(b"")
    with pytest.raises(UnusableDatabase, match="empty"):
        backups.rotate(2, NOON + timedelta(days=2))

    async with open_store(url_of(tmp_path / "other" / "cubilete.db")):
        pass
    (tmp_path / "other" / "cubilete.db").replace(backups.database)
    later = [backups.rotate(2, NOON + timedelta(days=n)) for n in range(2, 7)]
    assert set(backups.folder.iterdir()) == {*good, *later[-2:]}


@pytest.mark.parametrize("is_unnumbered", [False, True])
async def test_copies_of_what_was_erased_expire(backups, sqlite_url, is_unnumbered):
    if is_unnumbered:
        with closing(sqlite3.connect(backups.database)) as database:
            database.execute("PRAGMA user_version=0")
    backups.rotate(1, NOON)
    async with open_store(sqlite_url) as store, store.database.writer.begin() as connection:
        await connection.execute(tables.delete())
    newest = backups.rotate(1, NOON + timedelta(days=1))
    assert list(backups.folder.iterdir()) == [newest]

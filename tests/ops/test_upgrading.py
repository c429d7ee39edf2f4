"""Today's commands, run while the first release still has the database open."""

import pytest

from bot.store.database import revision_of
from tests.store import older
from tests.store.test_other_versions import another_process


@pytest.fixture
async def old_bot(bot, any_url):
    (bot.home / ".env").write_text(f"DATABASE_URL={any_url}\n")
    await older.as_first_release(any_url)
    async with another_process(any_url) as connection:
        await connection.exec_driver_sql("INSERT INTO servers VALUES (7, 501, 0)")
        await connection.commit()
        yield connection


async def test_a_listing_writes_nothing(bot, old_bot, any_url):
    def contents():
        # The -shm file is only an index of the -wal. Reading the database itself would drop the
        # lock that this process holds on it.
        files = [each for each in bot.home.rglob("*") if not each.name.endswith("-shm")]
        return {each: (each.stat().st_size, each.stat().st_mtime_ns) for each in files}

    before = contents()
    status, output = await bot.run("purge")
    assert (status, output.splitlines()[0]) == (0, "Servidor 7: 0 mesas")
    assert contents() == before
    assert await revision_of(any_url, None) == older.FIRST


@pytest.mark.parametrize("any_url", ["sqlite"], indirect=True)
async def test_the_console_does_not_migrate_under_a_running_bot(bot, old_bot, any_url):
    status, output = await bot.run("console", "--database", any_url)
    assert (status, "Detén el bot" in output) == (1, True)
    assert await revision_of(any_url, None) == older.FIRST

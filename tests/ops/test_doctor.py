"""The doctor runs here, in the test's own process, against the loopback Discord."""

import re
import time
from datetime import UTC, datetime, timedelta

import pytest
from discord.http import Route

from bot.ops.doctor import examine
from bot.store import servers
from bot.store.backups import Backups
from bot.store.database import open_database
from tests.loopback import payloads
from tests.loopback.process import SETTINGS
from tests.loopback.server import TOKEN, reply
from tests.store import older
from tests.store.jobs import at, open_store, seat


@pytest.fixture
def doctor(discord, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{discord.port}/api")
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    async def run(**settings):
        settings = {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": "cubilete.db"} | settings
        (tmp_path / ".env").write_text("".join(f"{k}={v}\n" for k, v in settings.items()))
        is_well, report = await examine(tmp_path / ".env"), capsys.readouterr().out
        marks = [line.split()[0] for line in report.splitlines() if not line.startswith(" ")]
        assert is_well == (marks == ["OK"] * 3)
        assert "loopback.token" not in report
        return marks, report

    return run


async def test_a_new_install_is_well_and_nothing_is_created(doctor, discord, tmp_path):
    marks, report = await doctor(DATABASE_URL="data/cubilete.db")
    assert marks == ["OK"] * 3
    assert "client_id=501" in report
    assert "se creará" in report
    assert [path.name for path in tmp_path.iterdir()] == [".env"]
    assert not discord.connected.is_set()


async def test_a_database_in_use_is_well(doctor, any_url):
    async with open_database(any_url):
        assert "en orden" in (await doctor(DATABASE_URL=any_url))[1]


async def test_one_fault_does_not_hide_the_others(bot):
    (bot.home / "notes.txt").write_text("not a database\n" * 100)
    status, report = await bot.run(
        "doctor", DISCORD_TOKEN="revoked", DATABASE_URL="notes.txt", BACKUP_FOLDER="notes.txt/old"
    )
    assert (status, report.count("ERROR")) == (1, 3)
    assert all(remedy in report for remedy in ("Reset Token", "Restaura", "BACKUP_FOLDER"))


@pytest.mark.parametrize(
    ("setting", "remedy"),
    [
        ({"interactions_endpoint_url": "https://example.invalid"}, "Endpoint URL"),
        ({"bot_require_code_grant": True}, "Code Grant"),
    ],
)
async def test_a_portal_setting_that_silences_the_bot_is_named(doctor, discord, setting, remedy):
    async def as_set_in_the_portal(request):
        if "oauth2" in request.path:
            return reply(payloads.application(501) | setting)
        return None

    discord.interfere = as_set_in_the_portal
    marks, report = await doctor()
    assert marks == ["ERROR", "OK", "OK"]
    assert remedy in report


async def test_the_newest_backup_must_be_recent_and_sound(doctor, sqlite_url, tmp_path):
    async with open_database(sqlite_url):
        backups = Backups(tmp_path / "cubilete.db")
    backups.take("daily", datetime.now(UTC) - timedelta(days=5, hours=1))
    assert "ERROR La última copia lleva 5 días" in (await doctor())[1]
    newest = backups.take("manual")
    assert "OK    Copias: hay 2" in (await doctor())[1]
    newest.write_bytes(b"cut short")
    assert f"ERROR La última copia no sirve: {newest}" in (await doctor())[1]


async def test_a_lost_database_is_an_error(doctor, sqlite_url, tmp_path):
    async with open_database(sqlite_url):
        copy = Backups(tmp_path / "cubilete.db").take("manual")
    (tmp_path / "cubilete.db").write_bytes(b"")
    marks, report = await doctor()
    assert marks == ["OK", "ERROR", "OK"]
    assert f'cubilete restore "{copy}"' in report


async def test_copies_of_another_database_are_pointed_out(doctor, sqlite_url, tmp_path):
    other = tmp_path / "other" / "cubilete.db"
    async with open_database(sqlite_url), open_database(f"sqlite+aiosqlite:///{other}"):
        copy = Backups(other, tmp_path / "backups").take("manual")
    assert f"bórralas. La última: {copy}" in (await doctor())[1]


async def test_tables_left_at_the_default_path_are_pointed_out(doctor, any_url, tmp_path):
    usual = tmp_path / "cubilete" / "cubilete.db"
    async with open_database(f"sqlite+aiosqlite:///{usual}"), open_database(any_url):
        assert f"Hay otra en {usual}" in (await doctor(DATABASE_URL=any_url))[1]


async def test_a_mistyped_path_is_an_error(doctor, tmp_path):
    async with open_database(f"sqlite+aiosqlite:///{tmp_path}/cubilete/cubilete.db"):
        marks, report = await doctor(DATABASE_URL="cubilte.db")
    assert marks == ["OK", "ERROR", "OK"]
    assert "empezar de cero" in report


@pytest.mark.parametrize("rows", ["characters SET data", "members SET data", "entries SET event"])
async def test_a_table_that_does_not_load_is_an_error(doctor, any_url, rows):
    async with open_store(any_url) as store:
        await seat(store, at(channel=1, guild=1))
        table = await seat(store, at(channel=2, guild=2))
        async with store.database.writer.begin() as connection:
            await connection.exec_driver_sql(f"UPDATE {rows} = '{{}}' WHERE table_id = {table.id}")
    marks, report = await doctor(DATABASE_URL=any_url)
    assert marks == ["OK", "ERROR", "OK"]
    assert re.findall(r"Mesa (\d+), del servidor (\d+)", report) == [(str(table.id), "2")]
    assert "cubilete restore" in report


async def test_rows_of_an_older_version_are_an_error_until_the_bot_starts(doctor, any_url):
    await older.migrated_under_first_release(any_url)
    marks, report = await doctor(DATABASE_URL=any_url)
    assert (marks[1], "inicia este" in report) == ("ERROR", True)
    async with open_database(any_url):
        assert "en orden (mesas leídas: 4)" in (await doctor(DATABASE_URL=any_url))[1]


async def test_a_database_too_old_to_read_is_not_said_to_be_well(doctor, any_url):
    await older.as_first_release(any_url)
    marks, report = await doctor(DATABASE_URL=any_url)
    assert marks == ["OK"] * 3
    assert ("en orden" in report, "versión anterior" in report) == (False, True)


async def test_a_database_from_a_later_version_is_an_error(doctor, any_url):
    async with open_database(any_url) as database, database.writer.begin() as connection:
        await connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'later'")
    assert (await doctor(DATABASE_URL=any_url))[0] == ["OK", "ERROR", "OK"]


async def test_what_the_developer_terms_ask_is_a_notice(doctor, discord, any_url, tmp_path):
    async def with_a_policy(request):
        policy = {"privacy_policy_url": "https://example.invalid"}
        return reply(payloads.application(501) | policy) if "oauth2" in request.path else None

    def contents():
        return {file: file.read_bytes() for file in tmp_path.glob("cubilete*")}

    async with open_store(any_url) as store:
        await seat(store)
        long_ago = int(time.time()) - 31 * 86_400
        await servers.note_present(store.database, 501, [1, payloads.GUILD], long_ago)
    before = contents()
    marks, report = await doctor(DATABASE_URL=any_url)
    assert (marks, contents()) == (["OK"] * 3, before)
    assert "«Privacy Policy URL»" in report
    assert "AVISO: Un servidor lleva más de 30 días sin el bot" in report

    discord.interfere, discord.guilds = with_a_policy, [1, payloads.GUILD]
    assert "AVISO" not in (await doctor(DATABASE_URL=any_url))[1]

"""The operator's commands and settings, on the real process."""

import asyncio
import subprocess
import time

import pytest
from sqlalchemy import make_url
from sqlalchemy.exc import IntegrityError
from typer.testing import CliRunner

from bot.gateway.client import Cubilete
from bot.ops.cli import app
from bot.ops.housekeeping import housekeeping
from bot.ops.settings import Settings
from bot.store import copying, servers, soundness
from bot.store.backups import Backups
from bot.store.database import open_database
from tests.loopback.payloads import GUILD, server
from tests.loopback.players import text_of
from tests.loopback.process import SETTINGS
from tests.loopback.server import PATIENCE, TOKEN, reply
from tests.ops.scenes import luck_of, seat_zeldarina
from tests.store.audit import all_rows, stored_tables
from tests.store.jobs import at, open_store, seat

DAY = 86_400


def configure(bot, url):
    (bot.home / ".env").write_text(f"DATABASE_URL={url}\n")


async def rows_of(url):
    async with open_database(url) as database:
        return await all_rows(database)


async def test_a_campaign_is_backed_up_while_playing_and_restored_once_stopped(
    bot, other, discord, sqlite_url
):
    configure(bot, sqlite_url)
    await bot.start()
    _, ana = await seat_zeldarina(discord)
    status, output = await other.run("backup")
    copy = output.split()[-1]
    assert status == 0
    await ana.types("/chequeo agi sue:2")

    status, output = await other.run("restore", copy)
    assert (status, "Detén el bot" in output) == (1, True)
    assert await luck_of(ana) == "1/3"
    files = [path for path in bot.home.rglob("*") if path.is_file()]
    assert {path.name.split("-")[-1] for path in files} == {
        *(".env", "cubilete.db", "wal", "shm", "lock", "daily.db", "manual.db")
    }
    assert {path.stat().st_mode & 0o777 for path in files} == {0o600}

    await bot.kill()
    status, output = await other.run("restore", copy)
    [kept] = bot.home.glob("*-replaced-*.db")
    assert (status, str(kept) in output) == (0, True)
    await bot.start()
    assert await luck_of(ana) == "3/3"


async def test_a_campaign_moves_to_postgres_whole_and_only_once(
    bot, discord, sqlite_url, postgres_url
):
    await bot.start(DATABASE_URL=sqlite_url)
    _, ana = await seat_zeldarina(discord)
    card = await ana.types("/chequeo AGI GD30 sue:1")
    await bot.kill()

    configure(bot, postgres_url)
    status, output = await bot.run("copy", "cubilete.db")
    assert (status, "mesas: 1, fichas: 1, acciones: 3" in output) == (0, True)
    assert await rows_of(postgres_url) == await rows_of(sqlite_url)
    status, output = await bot.run("copy", "cubilete.db")
    assert (status, "ya hay mesas" in output) == (1, True)
    await bot.start()
    assert "Suerte 1/3" in text_of(await ana.presses(card, "Añadir un dado"))


async def test_two_shards_share_a_database_and_each_notes_its_own_servers(
    bot, other, discord, any_url
):
    discord.guilds = [GUILD, 1 << 22]
    configure(bot, any_url)
    await other.start(SHARD_COUNT="2", SHARD_ID="1")
    assert discord.syncs == 0
    assert not (bot.home / "backups").exists()
    await bot.start(SHARD_COUNT="2", SHARD_ID="0")
    assert (sorted(discord.shards), discord.syncs) == ([0, 1], 1)
    for guild in discord.guilds:
        _, ana = await seat_zeldarina(discord, server(guild))
        assert "Suerte 2/3" in text_of(await ana.types("/chequeo agi sue:1"))

    async with open_database(any_url) as database, asyncio.timeout(PATIENCE):
        while len(seen := await servers.unseen_since(database, 501, 2**62)) < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    assert seen == dict.fromkeys(discord.guilds, 1)


GONE, JUST_LEFT, NEVER_SEEN, ANOTHER_BOTS, PRESENT = 1, 2, 3, 4, 999


@pytest.fixture
async def guilds_left(bot, discord, any_url):
    """Five servers with a table, one of which is to be purged; and a way to ask which are left."""
    configure(bot, any_url)
    # More than Discord lists at once.
    discord.guilds = list(range(700, PRESENT + 1))
    now = int(time.time())
    async with open_store(any_url) as store:
        for guild in (GONE, JUST_LEFT, NEVER_SEEN, ANOTHER_BOTS, PRESENT):
            await seat(store, at(channel=guild, guild=guild))
        await servers.note_present(store.database, 501, [GONE, PRESENT], now - 31 * DAY)
        await servers.note_present(store.database, 501, [JUST_LEFT], now - 29 * DAY)
        await servers.note_present(store.database, 777, [ANOTHER_BOTS], now - 99 * DAY)

        async def left():
            return {table.guild_id for table in await stored_tables(store.database)}

        yield left


async def test_a_purge_takes_only_what_this_bot_left_long_ago_and_only_with_a_copy(
    bot, any_url, guilds_left
):
    is_sqlite = any_url.startswith("sqlite")
    status, output = await bot.run("purge", *([] if is_sqlite else ["--delete"]))
    assert output.startswith("Servidor 1: 1 mesa\nNo se borró nada.")
    assert len(await guilds_left()) == 5

    status, output = await bot.run("purge", "--delete", *([] if is_sqlite else ["--dumped"]))
    assert (status, output.splitlines()[-1]) == (0, "Servidores borrados: 1")
    assert await guilds_left() == {JUST_LEFT, NEVER_SEEN, ANOTHER_BOTS, PRESENT}
    assert len((await rows_of(any_url))["entries"]) == 8
    if is_sqlite:
        [copy] = bot.home.glob("backups/*-purge.db")
        assert len((await rows_of(f"sqlite+aiosqlite:///{copy}"))["entries"]) == 10


@pytest.mark.parametrize("any_url", ["sqlite"], indirect=True)
async def test_a_purge_deletes_nothing_on_a_wrong_token_an_outage_or_a_failed_copy(
    cubilete, in_process, discord, guilds_left
):
    async def purge(**settings):
        return (await cubilete("purge", "--delete", **{"DISCORD_TOKEN": TOKEN} | settings))[1]

    async def second_page_fails(request):
        return reply({}, 403) if "after" in request.query else None

    assert "Ningún servidor" in await purge(DISCORD_TOKEN="loopback.token.2")
    assert "No se pudo guardar una copia" in await purge(BACKUP_FOLDER=".env/backups")
    discord.interfere = second_page_fails
    assert "error (403)" in await purge()
    discord.guilds = []
    assert "ningún servidor. Puede ser un fallo" in await purge()
    assert len(await guilds_left()) == 5


@pytest.mark.parametrize("any_url", ["sqlite"], indirect=True)
async def test_the_log_says_when_a_purge_is_due(discord, any_url, guilds_left, caplog, in_process):
    discord.guilds = [PRESENT]
    async with (
        open_store(any_url) as store,
        Cubilete(store) as client,
        housekeeping(client, Settings(database_url=any_url)),
        asyncio.timeout(PATIENCE),
    ):
        connection = asyncio.create_task(client.start(TOKEN))
        while "cubilete purge" not in caplog.text:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    await connection
    assert "Un servidor lleva más de 30 días sin el bot" in caplog.text


@pytest.fixture
def cubilete(tmp_path, monkeypatch):
    """The command in this process, with no token: a test that gives one also uses `in_process`."""
    monkeypatch.chdir(tmp_path)

    async def run(*arguments, **settings):
        env = dict.fromkeys(SETTINGS) | {"XDG_DATA_HOME": str(tmp_path / "default")} | settings
        result = await asyncio.to_thread(CliRunner().invoke, app, arguments, env=env)
        return result.exit_code, result.output

    return run


async def test_no_command_goes_on_without_the_database_or_creates_it(
    cubilete, sqlite_url, tmp_path
):
    settings = {"DATABASE_URL": "cubilete.db", "BACKUP_FOLDER": "usb"}
    for command in ("backup", "purge"):
        status, output = await cubilete(command, **settings)
        assert (status, "Todavía no hay ninguna base" in output) == (1, True)
    assert list(tmp_path.iterdir()) == []

    async with open_database(sqlite_url):
        copy = Backups(tmp_path / "cubilete.db", tmp_path / "usb").take("manual")
    (tmp_path / "cubilete.db").write_bytes(b"")
    for command in ("backup", "purge"):
        status, output = await cubilete(command, **settings)
        assert (status, f'restore "{copy}"' in output, "de cero" in output) == (1, True, True)
    assert (await cubilete("restore", str(copy), **settings))[0] == 0
    assert (await cubilete("backup", **settings))[0] == 0


async def test_a_settings_file_that_is_named_must_be_there(cubilete, sqlite_url, tmp_path):
    async with open_database(sqlite_url):
        restore = "restore", str(Backups(tmp_path / "cubilete.db").take("manual"))
    for status, output in (
        await cubilete("--env-file", "prod.env", *restore),
        await cubilete(*restore, CUBILETE_ENV_FILE="prod.env"),
    ):
        assert (status, str(tmp_path / "prod.env") in output) == (1, True)
    assert not (tmp_path / "default").exists()


async def test_a_checkout_reads_its_own_settings_which_may_be_missing(cubilete, tmp_path):
    (tmp_path / ".env").write_text("another program's")
    status, output = await cubilete(CUBILETE_FOLDER="checkout")
    assert (status, f"tu-token en {tmp_path}/checkout/.env" in output) == (1, True)


async def test_a_move_to_postgres_is_all_or_nothing_and_its_dump_comes_back(
    sqlite_url, postgres_url, tmp_path
):
    def run(tool, *arguments):
        plain = make_url(postgres_url).set(drivername="postgresql")
        name = plain.render_as_string(hide_password=False)
        subprocess.run([tool, f"--dbname={name}", *arguments], check=True, cwd=tmp_path)

    async with open_store(sqlite_url) as store, open_database(postgres_url) as target:
        await seat(store)
        run("psql", "-c", "ALTER TABLE entries ADD CONSTRAINT never CHECK (false)")
        with pytest.raises(IntegrityError):
            await copying.copy(store.database, target)
        assert await soundness.is_empty(target)
        run("psql", "-c", "ALTER TABLE entries DROP CONSTRAINT never")
        await copying.copy(store.database, target)
    run("pg_dump", "--format=custom", "--file=cubilete.dump")
    run("psql", "-c", "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    run("pg_restore", "--no-owner", "cubilete.dump")
    assert await rows_of(postgres_url) == await rows_of(sqlite_url)

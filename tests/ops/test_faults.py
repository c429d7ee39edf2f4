"""The real process, while its disk, its database or Discord fails."""

import asyncio
import random
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress

import pytest

from bot.store.database import open_database
from tests.loopback.payloads import server
from tests.loopback.players import Player, is_private, text_of
from tests.loopback.server import PATIENCE, reply
from tests.ops.kills import KillTest
from tests.ops.scenes import luck_of, seat_zeldarina
from tests.store.audit import audit

SPEND = "/chequeo AGI GD30 sue:1"


@pytest.fixture
async def table(bot, discord, sqlite_url):
    await bot.start(DATABASE_URL=sqlite_url)
    return await seat_zeldarina(discord)


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.home / "cubilete.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


async def until_deferred(discord, *interactions):
    for interaction in interactions:
        await discord.deliver(interaction)
    for interaction in interactions:
        await asyncio.wait_for(discord.deferred[interaction["token"]].wait(), PATIENCE)


def public_texts(discord):
    return [text_of(each) for each in discord.messages.values() if not is_private(each)]


def failing(discord, interaction, *statuses):
    """Answers the bot's next calls about an interaction with these statuses, in turn."""
    coming, spent = list(statuses), asyncio.Event()

    async def interfere(request):
        if not coming or interaction["token"] not in request.path:
            return None
        status = coming.pop(0)
        if not coming:
            spent.set()
        return reply({"retry_after": 0.01, "code": 0}, status, Via="1.1 loopback")

    discord.interfere = interfere
    return spent


async def assert_logged(bot, answer, cause):
    [reference] = re.findall(r"`([0-9a-f]{8})`", text_of(answer))
    [line] = [line for line in (await bot.kill()).splitlines() if reference in line]
    assert re.search(f"/chequeo.*({cause})", line)
    assert "GD30" not in line


async def test_a_kill_under_load_loses_nothing_that_was_answered(bot, discord, any_url):
    test = KillTest(bot, discord, any_url, random.Random(1))
    await test.run(kills=2)
    assert len(test.acknowledged) >= 40


async def test_sigterm_finishes_what_is_still_waiting_for_the_database(bot, discord, table):
    _, ana = table
    spends = [ana.command(SPEND) for _ in range(3)]
    with locked(bot):
        await until_deferred(discord, *spends)
        bot.signal(signal.SIGTERM)
        await asyncio.sleep(0.2)
    assert (await bot.ending())[0] == 0
    cards = [text for text in public_texts(discord) if "GD 30" in text]
    assert sorted(re.findall(r"Suerte (\d)/3", "".join(cards))) == ["0", "1", "2"]
    async with open_database(f"sqlite+aiosqlite:///{bot.home}/cubilete.db") as database:
        assert {int(each["id"]) for each in spends} <= await audit(database)


@pytest.fixture(params=["tmpfs", "size limit"])
def disk(request, bot):
    """A folder for the database, and a context in which nothing more can be written there."""
    folder = bot.home / "disk"
    folder.mkdir()

    @contextmanager
    def filled():
        with (folder / "ballast").open("wb", buffering=0) as ballast, suppress(OSError):
            while True:
                ballast.write(bytes(4096))
        yield
        (folder / "ballast").unlink()

    @contextmanager
    def limited():
        before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, before[1]))
        yield
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)

    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux")
    if request.param == "size limit":
        yield folder, limited
        return
    mount = ["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount")
    yield folder, filled
    subprocess.run(["umount", "--lazy", folder], check=True)


async def test_a_full_disk_changes_nothing_and_heals(bot, discord, disk):
    folder, full = disk
    await bot.start(DATABASE_URL=str(folder / "cubilete.db"))
    _, ana = await seat_zeldarina(discord)
    with full():
        failed = await ana.types(SPEND)
        assert is_private(failed)
        assert "No cambió nada" in text_of(failed)
        assert await luck_of(ana) == "3/3"
        assert "Resultado" in text_of(await Player(discord, "bea", server(2000)).types("/tirar 2d"))
    assert "Suerte 2/3" in text_of(await ana.types(SPEND))
    await assert_logged(bot, failed, "disk is full|disk I/O error")


async def test_an_import_or_an_erasure_on_a_full_disk_says_what_became_of_it(bot, discord, disk):
    folder, full = disk
    await bot.start(DATABASE_URL=str(folder / "cubilete.db"))
    gm, ana = await seat_zeldarina(discord)
    [file] = (await gm.types("/mesa exportar"))["filenames"]
    bea = Player(discord, "bea", server(2000))
    erase = ana.button(await ana.types("/datos borrar"), "Borrar mis datos")
    with full():
        assert "No cambió nada" in text_of(await bea.types(f"/mesa importar archivo:{file}"))
        assert "Borrando" in text_of(await ana.sends(erase))
        assert "Repítelo en un momento para terminarlo" in text_of(await discord.answer_to(erase))
    assert "Cristales rotos" in text_of(await bea.types(f"/mesa importar archivo:{file}"))


async def test_with_its_folder_deleted_it_refuses_to_play_and_logs_why(bot, discord):
    await bot.start(DATABASE_URL="data/cubilete.db", BACKUP_FOLDER="backups")
    _, ana = await seat_zeldarina(discord)
    shutil.rmtree(bot.home / "data")
    failed = await ana.types(SPEND)
    assert "No cambió nada" in text_of(failed)
    await assert_logged(bot, failed, "cubilete.db was deleted")


async def test_a_locked_database_stops_only_writes_changes_nothing_and_heals(bot, discord, table):
    _, ana = table
    with locked(bot):
        spend = asyncio.create_task(ana.types(SPEND))
        assert await luck_of(ana) == "3/3"
        assert "Zeldarina" in text_of(await ana.types("/historial"))
        assert "Resultado" in text_of(await Player(discord, "bea", server(2000)).types("/tirar 2d"))
        assert not spend.done()
        failed = await spend
    assert is_private(failed)
    assert "No cambió nada" in text_of(failed)
    assert "Suerte 2/3" in text_of(await ana.types(SPEND))
    await assert_logged(bot, failed, "database is locked")


async def test_an_answer_past_the_deadline_keeps_its_privacy(bot, discord, table):
    gm, ana = table
    secret_card = await gm.types("/chequeo agi # repetida secreta:sí")
    plain_card = await Player(discord, "bea").types("/chequeo fue # abierta")
    lucky_card = await ana.types("/chequeo AGI GD30")
    late = {
        "command": Player(discord, "bea").command("/chequeo men # pública"),
        "secret command": gm.command("/chequeo agi # emboscada secreta:sí"),
        "update": ana.button(lucky_card, "Añadir un dado"),
        "anew": gm.button(plain_card, "Repetir"),
        "secret anew": gm.button(secret_card, "Repetir"),
        "refused command": ana.command("/chequeo agi sue:9"),
        "refused button": Player(discord, "bea").button(lucky_card, "Añadir un dado"),
    }
    with locked(bot):
        await until_deferred(discord, *late.values())
        await asyncio.sleep(1.1)

    answers = {name: await discord.answer_to(each) for name, each in late.items()}
    assert (answers["command"]["content"], is_private(answers["command"])) == ("Listo.", True)
    # A public card is a message of the channel, so that it hangs from no private one.
    async with asyncio.timeout(PATIENCE):
        while not (posted := [m for m in discord.messages.values() if "pública" in text_of(m)]):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    [answers["command"]] = posted
    for name, text, private in [
        ("command", "pública", False),
        ("secret command", "emboscada", True),
        ("update", "Suerte 2/3", False),
        ("anew", "abierta", False),
        ("secret anew", "repetida", True),
        ("refused command", "harían falta 9", True),
        ("refused button", "no es tu personaje", True),
    ]:
        assert (text in text_of(answers[name]), is_private(answers[name])) == (True, private), name
    assert answers["update"]["id"] == lucky_card["id"]
    assert answers["anew"]["id"] != plain_card["id"]
    assert not re.search("emboscada|repetida|⚠", "".join(public_texts(discord)))


async def test_a_deferral_that_fails_does_not_disown_the_commit(bot, discord, table):
    _, ana = table
    spend = ana.command(SPEND)
    refused = failing(discord, spend, 400)
    with locked(bot):
        answer = asyncio.create_task(ana.sends(spend))
        await asyncio.wait_for(refused.wait(), PATIENCE)
    assert "Suerte 2/3" in text_of(await answer)


async def test_retries_and_a_resumed_gateway_roll_and_spend_once(discord, table):
    _, ana = table
    spend = ana.command(SPEND)
    failing(discord, spend, 502, 429)
    card = await ana.sends(spend)
    repeat = ana.button(card, "Repetir")
    repeated = await ana.sends(repeat)
    shown = public_texts(discord)

    await discord.reconnect()
    assert text_of(await ana.sends(spend)) == text_of(card)
    assert text_of(await ana.sends(repeat)) == text_of(repeated)
    assert public_texts(discord) == shown
    assert await luck_of(ana) == "2/3"


async def test_a_lost_card_is_in_the_history_and_a_secret_one_stays_secret(bot, discord, table):
    gm, ana = table
    shown = public_texts(discord)
    for player, line in ((gm, "/chequeo agi # emboscada secreta:sí"), (ana, f"{SPEND} # el foso")):
        interaction = player.command(line)
        failing(discord, interaction, 400)
        notice = await player.sends(interaction)
        assert is_private(notice)
        assert "Quedó guardado" in text_of(notice)

    expired = ana.command("/chequeo fue # la puerta")
    given_up = failing(discord, expired, 404, 404)
    await discord.deliver(expired)
    await asyncio.wait_for(given_up.wait(), PATIENCE)

    for player, expected in ((gm, ["emboscada"]), (ana, [])):
        found = re.findall("emboscada|el foso|la puerta", text_of(await player.types("/historial")))
        assert found == ["la puerta", "el foso", *expected]
    assert public_texts(discord) == shown
    assert await luck_of(ana) == "2/3"
    await assert_logged(bot, notice, "saved.*400")

"""Starting again: after a reboot, in a crash loop, or with something missing."""

import asyncio
import re
import signal
from pathlib import Path

import pytest

from bot.gateway import emojis
from bot.gateway.client import Cubilete
from bot.ops import service
from bot.ops.logins import seconds_before_login
from bot.store.database import open_database
from bot.ui.pictures import FACES
from tests.loopback.players import Player, text_of
from tests.loopback.server import PATIENCE, TOKEN, reply
from tests.store.jobs import open_store

DAY = 86_400


def test_the_docker_recipe_comes_back_after_a_reboot():
    page = (Path(__file__).parents[2] / "docs" / "running.md").read_text(encoding="utf-8")
    assert re.findall(r"docker run .*--restart (\S+)", page) == ["unless-stopped"]


async def test_with_no_logins_left_it_waits_and_can_be_stopped(bot, discord):
    asked = asyncio.Event()

    async def watch(request):
        if request.path in ("/api/gateway/bot", "/gateway"):
            asked.set()

    discord.logins_left, discord.interfere = 0, watch
    await bot.launch()
    await asyncio.wait_for(asked.wait(), PATIENCE)
    await asyncio.sleep(1)
    bot.signal(signal.SIGTERM)
    status, output = await bot.ending()
    assert (status, discord.logins_left) == (0, 0)
    assert "espera 1440 minutos" in output


async def test_it_connects_once_the_day_of_logins_is_over(bot, discord):
    discord.logins_left, discord.logins_reset_ms = 0, 200
    await bot.start()
    assert "espera un minuto" in await bot.kill()


@pytest.mark.parametrize("shards", [1, 8])
def test_a_crash_loop_never_uses_up_the_logins(shards):
    """Every shard crashes a second after it logs in, and is started again at once."""
    left, now = 1000, 0
    while True:
        now += 1 + seconds_before_login(left, 1000, DAY - now, shards)
        if now >= DAY:
            break
        left -= shards
    assert 0 < left < 100
    assert seconds_before_login(990, 1000, DAY, shards) == 0


@pytest.fixture
async def connect(in_process, sqlite_url, monkeypatch, tmp_path):
    """Return a function that connects a shard in this process, which retries without a pause."""
    monkeypatch.setattr(emojis, "FIRST_RETRY_SECONDS", 0.01, raising=False)
    running = {}
    async with open_store(sqlite_url) as store:

        def start(shard_id=0, shard_count=1):
            client = Cubilete(store, shard_id, shard_count)
            running[client] = asyncio.create_task(service._stay_connected(client, TOKEN, tmp_path))
            return client

        yield start
        for client, connection in running.items():
            connection.cancel()
            await client.close()


async def has_pictures(client):
    async with asyncio.timeout(20):
        while not client.pictures:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return len(client.pictures) == len(FACES)


async def test_a_failed_upload_of_the_dice_is_tried_again(connect, discord):
    async def refuse_the_fourth_once(request):
        if request.method == "POST" and len(discord.emojis) == 3:
            discord.interfere = None
            return reply({"code": 0, "message": "Try later"}, 400)
        return None

    discord.interfere = refuse_the_fourth_once
    assert await has_pictures(connect())
    assert sorted(each["name"] for each in discord.emojis) == sorted(face.name for face in FACES)
    assert "<:dado_" in text_of(await Player(discord, "ana").types("/tirar 2d6"))


async def test_a_shard_that_starts_first_gets_the_dice_later(connect, discord):
    found_none = asyncio.Event()

    async def watch(request):
        if request.path.endswith("/emojis"):
            found_none.set()

    discord.interfere = watch
    early = connect(1, 2)
    await asyncio.wait_for(found_none.wait(), PATIENCE)
    connect(0, 2)
    assert await has_pictures(early)


async def test_a_mistyped_path_is_refused_until_a_fresh_start_is_asked_for(bot):
    usual, mistyped = bot.home / ".local/share/cubilete/cubilete.db", bot.home / "cubilte.db"
    async with open_database(f"sqlite+aiosqlite:///{usual}"):
        pass
    # With this token, a bot that does open the database ends too.
    status, output = await bot.run(DATABASE_URL=mistyped.name, DISCORD_TOKEN="revoked")
    assert not mistyped.exists()
    assert (status, str(usual) in output, f'touch "{mistyped}"' in output) == (1, True, True)

    mistyped.touch()
    await bot.start(DATABASE_URL=mistyped.name)
    assert mistyped.stat().st_mode & 0o777 == 0o600

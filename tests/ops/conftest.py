from contextlib import asynccontextmanager

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as server:
        yield server


@pytest.fixture
def in_process(discord, monkeypatch):
    """Aim this process's own discord.py at the loopback Discord, which spares starting another."""
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{discord.port}/api")
    gateway = URL(f"ws://127.0.0.1:{discord.port}/gateway")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", gateway)


@pytest.fixture
async def bot(discord, tmp_path):
    """The command, not yet started, with an empty home folder."""
    async with _watched(BotProcess(discord, tmp_path)) as process:
        yield process


@pytest.fixture
async def other(discord, tmp_path):
    """The same command again, to run beside the first."""
    async with _watched(BotProcess(discord, tmp_path)) as process:
        yield process


@asynccontextmanager
async def _watched(process):
    yield process
    if "Traceback" in (output := await process.kill()):
        pytest.fail(output, pytrace=False)

from contextlib import asynccontextmanager

import pytest

from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as server:
        yield server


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

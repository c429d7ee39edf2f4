import asyncio
import os
import signal
import sys
from functools import partial

import pytest

from bot.workers import Worker
from mechanics.refusal import Refusal

BOT = """
import asyncio, os, time
from bot.workers import PAINTER
print(asyncio.run(PAINTER.run(1, os.getpid)), flush=True)
time.sleep(60)
"""


async def test_a_worker_ends_when_the_bot_is_killed():
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.DEVNULL}
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", BOT, **pipes)
    assert int(await bot.stdout.readline()) != bot.pid
    bot.kill()
    # The worker shares that pipe, which therefore closes only once it has ended too.
    assert await asyncio.wait_for(bot.stdout.read(), 30) == b""
    await bot.wait()


async def test_a_worker_bounds_its_queue_and_outlives_its_process():
    worker = Worker(most_waiting=2)
    jobs = [worker.run(user, os.getpid) for user in (1, 1, 2, 3)]
    pid, again, other, late = await asyncio.gather(*jobs, return_exceptions=True)
    assert (type(again), other, type(late)) == (Refusal, pid, Refusal)
    os.kill(pid, signal.SIGKILL)
    assert await worker.run(1, os.getpid) != pid
    with pytest.raises(ZeroDivisionError):
        await worker.run(1, partial(divmod, 1, 0))

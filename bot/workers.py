"""Processes for work that would stall the event loop. In a thread, it still would."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from mechanics.refusal import Refusal

T = TypeVar("T")


class Worker:
    """One process, started on first use. Each person may have one job in its queue."""

    def __init__(self, most_waiting: int) -> None:
        self._most_waiting = most_waiting
        self._waiting: set[int] = set()
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, user_id: int, job: Callable[[], T]) -> T:
        if user_id in self._waiting or len(self._waiting) >= self._most_waiting:
            raise Refusal("worker-busy")
        self._waiting.add(user_id)
        try:
            return await self._submit(job)
        except BrokenExecutor:
            # The system may have killed it for its memory while it was idle.
            return await self._submit(job)
        finally:
            self._waiting.remove(user_id)

    async def _submit(self, job: Callable[[], T]) -> T:
        # A forked process would inherit the bot's sockets and its database's locks.
        context = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(1, context, _follow_the_bot)
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job)
        except BrokenExecutor:
            self._pool = None if self._pool is pool else self._pool
            raise


def _follow_the_bot() -> None:
    """Leaves Ctrl+C to the bot, and ends when the bot does, even if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


# Apart, so that no chart waits behind somebody's heavy odds.
CALCULATOR = Worker(most_waiting=8)
PAINTER = Worker(most_waiting=200)
IMPORTER = Worker(most_waiting=8)

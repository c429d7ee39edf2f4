"""Run heavy work in other processes, since even in a thread it would stall the event loop."""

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
        """Return a job's result. Refuse if the queue is full, or this person is in it."""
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
        pool = self._pool = self._pool or ProcessPoolExecutor(1, context, _set_up_process)
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job)
        except BrokenExecutor:
            # Another job may have started a new process already.
            if self._pool is pool:
                self._pool = None
            raise


def _set_up_process() -> None:
    """Make a worker leave Ctrl+C to the bot, and end when the bot does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


# Each has a process of its own, so that no chart waits behind somebody's heavy odds.
CALCULATOR = Worker(most_waiting=8)
PAINTER = Worker(most_waiting=200)
IMPORTER = Worker(most_waiting=8)
DECODER = Worker(most_waiting=8)

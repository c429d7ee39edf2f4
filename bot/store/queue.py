"""A bounded queue in which servers take turns, and the task that empties it in batches."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.store.batch import Job, Outcome
from bot.store.faults import Overloaded

LARGEST_BATCH = 256
MOST_PER_SERVER = 1_000
MOST_IN_ALL = 10_000


class Waiting(NamedTuple):
    """A queued job, and the future that its caller awaits."""

    job: Job
    future: asyncio.Future[Outcome]

    def answer(self, result: Outcome | Exception) -> None:
        if self.future.cancelled():
            return
        if isinstance(result, Exception):
            self.future.set_exception(result)
        else:
            self.future.set_result(result)


class FairQueue:
    """Hands its jobs to `serve` a batch at a time, taking one from each server in turn."""

    def __init__(self, serve: Callable[[list[Waiting]], Awaitable[None]]) -> None:
        self._serve = serve
        self._by_server: OrderedDict[int, deque[Waiting]] = OrderedDict()
        self._size = 0
        self._worker: asyncio.Task[None] | None = None

    def put(self, waiting: Waiting) -> None:
        """Queue a job, or answer it with `Overloaded` if there is no room."""
        server = waiting.job.origin.guild_id
        queued = len(self._by_server.get(server, ()))
        # However full the others have left it, a server with nothing waiting gets its turn.
        if queued >= MOST_PER_SERVER or (queued and self._size >= MOST_IN_ALL):
            waiting.answer(Overloaded(f"{queued} of {self._size} waiting jobs are this server's"))
            return
        self._by_server.setdefault(server, deque()).append(waiting)
        self._size += 1
        if not self.is_busy:
            self._worker = asyncio.create_task(self._drain())

    @property
    def is_busy(self) -> bool:
        """Whether any job is queued or being served."""
        return self._worker is not None and not self._worker.done()

    async def join(self) -> None:
        """Wait until every queued job has been served."""
        if self._worker:
            await self._worker

    async def _drain(self) -> None:
        while self._size:
            await self._serve([self._pop() for _ in range(min(self._size, LARGEST_BATCH))])

    def _pop(self) -> Waiting:
        """Take a job from the server whose turn it is, and send that server to the back."""
        server, queued = self._by_server.popitem(last=False)
        if len(queued) > 1:
            self._by_server[server] = queued
        self._size -= 1
        return queued.popleft()

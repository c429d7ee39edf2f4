"""Sharing the event loop during long work."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

_SLICE_SECONDS = 0.002
# A command takes many turns of the loop, and the database's threads need the interpreter too.
_PAUSE_SECONDS = 0.001
_COMMAND_SECONDS = 0.05


class Pacer:
    """Makes long work give way to commands, and for longer while people are playing."""

    def __init__(self) -> None:
        self._last_command = 0.0

    def note_command(self) -> None:
        self._last_command = monotonic()

    async def paced(self, items: Iterable[T], began: float = 0) -> AsyncIterator[T]:
        """Yield the items, and let other tasks run after each slice of time.

        A command from before the work `began` may be the work's own, so it does not count as play.
        """
        since = monotonic()
        for item in items:
            yield item
            if (now := monotonic()) - since > _SLICE_SECONDS:
                is_busy = self._last_command > max(began, now - _COMMAND_SECONDS)
                await asyncio.sleep(_PAUSE_SECONDS if is_busy else 0)
                since = monotonic()

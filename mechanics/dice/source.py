"""Sources of dice faces: a fair one for play, and a scripted one for tests and replays."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from typing import Protocol

from mechanics.refusal import Refusal

Faces = tuple[int, ...]


class Dice(Protocol):
    def roll(self, count: int, sides: int = 6) -> Faces:
        """Return the faces of `count` dice."""


class FairDice:
    """Faces from the operating system's randomness, each exactly as likely as any other."""

    def __init__(self, random_bytes: Callable[[int], bytes] = os.urandom) -> None:
        self._random_bytes = random_bytes

    def roll(self, count: int, sides: int = 6) -> Faces:
        width, span = (1, 1 << 8) if sides <= 1 << 8 else (2, 1 << 16)
        # Values in the last, incomplete run of `sides` would favour the low faces.
        fair_below = span - span % sides
        faces: list[int] = []
        while missing := count - len(faces):
            drawn = self._random_bytes(missing * width)
            values = drawn if width == 1 else memoryview(drawn).cast("H")
            faces += [value % sides + 1 for value in values if value < fair_below]
        return tuple(faces)


class ScriptedDice:
    """Faces chosen beforehand; once they run out, those of `then`."""

    def __init__(self, faces: Iterable[int] = (), then: Dice | None = None) -> None:
        self.coming = deque(faces)
        self._then = then

    def roll(self, count: int, sides: int = 6) -> Faces:
        faces = tuple(self.coming.popleft() for _ in range(min(count, len(self.coming))))
        for face in faces:
            if not 1 <= face <= sides:
                raise Refusal("scripted-face", face=face, sides=sides)
        if len(faces) == count:
            return faces
        if self._then is None:
            raise LookupError("the scripted faces ran out")
        return faces + self._then.roll(count - len(faces), sides)

"""The dice of one entry: recorded as they are drawn, and replayed for a correction."""

from collections import deque

from mechanics.dice.limits import MAX_DICE
from mechanics.dice.source import Dice, Faces
from mechanics.refusal import Refusal

# The sides and the faces of each handful.
Drawn = tuple[tuple[int, Faces], ...]


class Tray:
    """Draws dice from a source, and keeps a record of them for the journal."""

    def __init__(self, source: Dice) -> None:
        self.source = source
        self.drawn: Drawn = ()

    def roll(self, count: int, sides: int = 6) -> Faces:
        if faces := self.source.roll(count, sides):
            self.drawn += ((sides, faces),)
        return faces

    def check_limit(self) -> None:
        """Refuse if several rolls have together drawn more dice than one command may."""
        if sum(len(faces) for _, faces in self.drawn) > MAX_DICE:
            raise Refusal("dice-too-many", limit=MAX_DICE)


class Replay:
    """Gives back the dice that an entry drew, in order. It refuses to roll any others."""

    def __init__(self, drawn: Drawn) -> None:
        self._remaining = deque((sides, face) for sides, faces in drawn for face in faces)

    def roll(self, count: int, sides: int = 6) -> Faces:
        dice = [self._remaining.popleft() for _ in range(min(count, len(self._remaining)))]
        if [die_sides for die_sides, _ in dice] != [sides] * count:
            raise Refusal("correct-other-dice")
        return tuple(face for _, face in dice)

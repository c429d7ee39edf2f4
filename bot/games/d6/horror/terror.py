"""A horror before it is rolled: a level of the book's, one of the library's, or bare dice."""

from dataclasses import dataclass

from mechanics.d6.horror import Horror

MAX_HORROR_DICE = 10
MAX_MODIFIER = 99


@dataclass(frozen=True, slots=True)
class Terror:
    """The dice and the modifiers of a horror."""

    dice: int
    # What the line that calls for it adds.
    added: int
    # It goes by its name or, with none, by its level.
    level: Horror | None = None
    name: str = ""
    # What its definition adds.
    own: int = 0

    @property
    def modifier(self) -> int:
        return self.own + self.added

    @property
    def line(self) -> str:
        """Return what `/horror` would be given to name it, without the added modifier."""
        return self.name or self.level or f"{self.dice}d"

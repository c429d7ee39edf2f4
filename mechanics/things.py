"""Whatever a character carries, in either game."""

from dataclasses import dataclass

from mechanics.effects import Effect

MAX_COUNT = 999_999_999


@dataclass(frozen=True, kw_only=True)
class Thing:
    count: int = 1
    # What using one does or, for a weapon or a spell, what a hit with it does.
    effect: Effect | None = None
    # The type of its damage.
    element: str | None = None
    # The name of the stack that a weapon takes its ammunition from.
    ammo: str | None = None

    @property
    def label(self) -> str:
        """Return its own name or, if it has none, that of its type."""
        raise NotImplementedError

    @property
    def is_weapon(self) -> bool:
        return False

    @property
    def is_worn(self) -> bool:
        """Return whether it does something just by being on a sheet."""
        return False

    @property
    def is_carried(self) -> bool:
        """Return whether it is counted, spent and handed over, unlike an ability or a spell."""
        return True

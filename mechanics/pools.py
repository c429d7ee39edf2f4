"""Points that are spent and regained: PV, Suerte, Cordura and the like."""

from dataclasses import dataclass
from enum import StrEnum

# The keys under which the two rulebooks' pools are stored. Any other string is a valid key too.
HEALTH = "pv"
MAGIC_POINTS = "pm"
SANITY = "cordura"
LUCK_POINTS = "suerte"
FUNDS = "rec"
FORTUNE = "afortunado"
EXPERIENCE = "xp"


class Period(StrEnum):
    """An occasion on which pools are refilled."""

    REST = "rest"
    SESSION = "session"
    DAY = "day"
    PAYDAY = "payday"


@dataclass(frozen=True, slots=True)
class PoolSpec:
    """One of a game's pools, as the game declares it."""

    key: str
    # Whether attacks and cures move it, and a character is down when it is empty.
    is_health: bool = False
    restored_by: Period | None = None
    # Whether a player may adjust it by hand. Otherwise only the GM may.
    players_may_move: bool = False
    # Whether it is lost to harm, which takes whatever is left, rather than spent.
    is_vital: bool = False
    # The condition that a character gains when it runs out.
    condition_when_empty: str | None = None
    # Whether no roll, button or fight shows it, so that it can be moved in secret.
    is_discreet: bool = False
    gain_needs_reason: bool = False
    has_bar: bool = True


@dataclass(frozen=True, slots=True)
class Pool:
    """What is missing from a reserve, so that when its size moves, its points move with it.

    The rest tells, from two states of a pool, what was asked of it between them.
    """

    used: int = 0
    # The times that it was filled or set, and the points of the last time, unless it was filled.
    refills: int = 0
    set_to: int | None = None
    # The points that did not fit, above full or, as negative ones, below empty.
    spilt: int = 0

    def asked_since(self, before: "Pool") -> int:
        return before.used - self.used + self.spilt - before.spilt


@dataclass(frozen=True, slots=True)
class Gauge:
    """A reading of a reserve. One with no size, such as XP, starts empty and has no ceiling."""

    reserve: str
    left: int
    size: int | None

    def clamp(self, points: int) -> int:
        return max(0, points if self.size is None else min(points, self.size))

    def rough(self) -> "Rough":
        """Only whether it is empty, at most half, above half or full."""
        size = self.size or 0
        return Rough(
            self.reserve, (self.left > 0) + (self.left * 2 > size) + (self.left == size), 3
        )


@dataclass(frozen=True, slots=True)
class Rough(Gauge):
    """A reading that is told in words, and whose numbers are not the reserve's."""

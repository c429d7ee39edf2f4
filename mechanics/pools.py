"""Pools: points that are spent and regained, such as PV, Suerte and Cordura."""

from enum import StrEnum

from mechanics.frozen import frozen

# The keys under which the two rulebooks' pools are stored. Any other string is a valid key too.
HEALTH = "pv"
MAGIC_POINTS = "pm"
SANITY = "cordura"
LUCK_POINTS = "suerte"
FUNDS = "rec"
FORTUNE = "afortunado"
EXPERIENCE = "xp"


class Period(StrEnum):
    """An occasion on which pools are refilled, and a thing's uses come back."""

    FIGHT = "fight"
    REST = "rest"
    SESSION = "session"
    DAY = "day"
    PAYDAY = "payday"


@frozen(slots=True)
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
    # Whether its maximum may be typed on a sheet, in place of its formula.
    has_typed_size: bool = False
    has_bar: bool = True
    # Whether a sheet shows it only while its maximum is above 0.
    is_optional: bool = False


@frozen(slots=True)
class Pool:
    """The state of one pool on one sheet.

    It stores what is missing, so that the points follow the maximum when that changes. The other
    fields let an undo work out, from two states, what was asked of the pool between them.
    """

    used: int = 0
    # How many times it was refilled or set to a number.
    refills: int = 0
    # The number that it was last set to, or None if it was refilled.
    set_to: int | None = None
    # The points that did not fit: positive above full, negative below empty.
    spilt: int = 0

    def asked_since(self, before: "Pool") -> int:
        """Return the net points given or taken since an earlier state, whether or not they fit."""
        return before.used - self.used + self.spilt - before.spilt


@frozen(slots=True)
class Gauge:
    """A reading of a pool. One with no size, such as XP, starts empty and has no ceiling."""

    # The pool's key.
    reserve: str
    left: int
    size: int | None
    # Whether it was the health pool when it was read, in a game whose rules may change that.
    is_health: bool | None = None

    def clamp(self, points: int) -> int:
        """Return the nearest number of points that the pool can hold."""
        return max(0, points if self.size is None else min(points, self.size))

    def rough(self) -> "Rough":
        """Return a reading with only four steps: empty, at most half, above half and full."""
        size = self.size or 0
        steps = [self.left > 0, self.left * 2 > size, self.left == size]
        return Rough(self.reserve, steps.count(True), len(steps), self.is_health)


@frozen(slots=True)
class Rough(Gauge):
    """A reading for someone who may not know the numbers. It counts steps, not points."""

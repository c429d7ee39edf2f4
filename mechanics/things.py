"""Whatever a character carries, in either game."""

from dataclasses import dataclass, replace
from typing import Self

from mechanics.effects import Effect
from mechanics.pools import Period
from mechanics.states import Affinity, Scale

MAX_COUNT = 999_999_999
MAX_USES = 99
# The fields in which a thing lists types of damage, and what each list does to that damage.
AFFINITIES = {"weak": Scale.DOUBLE, "resists": Scale.HALF, "immune": Scale.NONE}


@dataclass(frozen=True, slots=True)
class Uses:
    """How often a thing can be used. Like a pool, it stores what is spent."""

    limit: int
    period: Period
    used: int = 0
    # How many times they came back, which tells a replay a refill from a use.
    refills: int = 0

    @property
    def left(self) -> int:
        return max(0, self.limit - self.used)


@dataclass(frozen=True, kw_only=True)
class Thing:
    count: int = 1
    # What using one does or, for a weapon or a spell, what a hit with it does.
    effect: Effect | None = None
    # The type of its damage.
    element: str | None = None
    # The name of the stack that a weapon takes its ammunition from.
    ammo: str | None = None
    # A thing that has these is not used up.
    uses: Uses | None = None
    # Whether its user gains what its targets lose.
    drains: bool | None = None
    # The code of the defence that an attack with it is rolled against, if not the usual one.
    against: str | None = None
    # The types of damage that it changes for whoever has it in use.
    weak: tuple[str, ...] | None = None
    resists: tuple[str, ...] | None = None
    immune: tuple[str, ...] | None = None

    @property
    def affinities(self) -> list[Affinity]:
        lists = zip((self.weak, self.resists, self.immune), AFFINITIES.values(), strict=True)
        return [Affinity(name, scale) for names, scale in lists for name in names or ()]

    def with_uses_spent_by(self, before: "Thing") -> Self:
        """Return it with the uses that it had spent before an edit, which gives none back."""
        if not (self.uses and before.uses):
            return self
        uses = replace(self.uses, used=before.uses.used, refills=before.uses.refills)
        return replace(self, uses=uses)

    def types_scaled_by(self, scale: Scale) -> list[str]:
        """Return the types of damage that it doubles, halves or stops."""
        return [each.name for each in self.affinities if each.scale is scale]

    @property
    def is_usable(self) -> bool:
        """Return whether `/usar` does more with it than use it up."""
        return bool(self.effect or self.uses)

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

"""What the sheets of every game have in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self, TypeVar

from mechanics.opposed import TieRule
from mechanics.pools import Gauge, Period, Pool, PoolSpec
from mechanics.refusal import Refusal
from mechanics.states import Affinity, State

K = TypeVar("K")
V = TypeVar("V")

# No rule kills: only the GM sets this condition.
DEAD = "muerto"
# The condition of someone whose Cordura has reached 0.
INSANE = "loco"
# The condition of an NPC that is on the players' side.
ALLY = "aliado"
_UNTOUCHED = Pool()


class Score(str):
    """Marks a score's code among the facts of a refusal, so that it is shown by its name."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Modifier:
    """A number and where it comes from: a score's code, or a name that a player chose."""

    source: str
    value: int


Modifiers = tuple[Modifier, ...]


def add_up(modifiers: Modifiers) -> int:
    return sum([modifier.value for modifier in modifiers])


def nonzero(**values: int) -> Modifiers:
    return tuple([Modifier(source, int(value)) for source, value in values.items() if value])


@dataclass(frozen=True, kw_only=True)
class BaseRules:
    """A table's choices where a rulebook can be read in two ways."""

    # The ways to break a tie that the game has.
    TIE_BREAKS: ClassVar[tuple[TieRule, ...]] = (TieRule.HIGHER_SCORE, TieRule.ROLL_AGAIN)

    kind: str = ""
    ties: TieRule = TieRule.GM_PICKS
    # Whether a hit on an NPC is applied without the GM.
    applies_hits: bool = False


@dataclass(frozen=True, kw_only=True)
class BaseSheet:
    kind: str = ""
    scores: Mapping[str, int] = field(default_factory=dict)
    # Derived values that were typed as final numbers, which replace their formulas.
    fixed: Mapping[str, int] = field(default_factory=dict)
    pools: Mapping[str, Pool] = field(default_factory=dict)
    # These two go by a key that ignores case and accents.
    conditions: Mapping[str, State] = field(default_factory=dict)
    affinities: Mapping[str, Affinity] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if len(self.pools) < len(self.pool_specs):
            pools = dict.fromkeys(self.pool_specs, _UNTOUCHED) | dict(self.pools)
            object.__setattr__(self, "pools", pools)

    @classmethod
    def of(cls, sheet: "BaseSheet | None") -> Self:
        """`sheet` if it is of this game; otherwise a blank one, on which every score is 0."""
        return sheet if isinstance(sheet, cls) else cls()

    @property
    def pool_specs(self) -> Mapping[str, PoolSpec]:
        """Return the pools that this sheet has, by key, in the order that they are shown."""
        raise NotImplementedError

    @property
    def RESERVES(self) -> tuple[str, ...]:  # noqa: N802
        return tuple(self.pool_specs)

    @property
    def health_pool(self) -> str | None:
        """Return the key of the pool that attacks and cures move, if the game has one."""
        for spec in self.pool_specs.values():
            if spec.is_health:
                return spec.key
        return None

    @property
    def health(self) -> Gauge:
        """Return the reading of the health pool, which every game with combat has."""
        assert self.health_pool is not None
        return self.gauge(self.health_pool)

    def restored(self, period: Period) -> Self:
        """Return the sheet with every pool refilled that the period restores."""
        sheet = self
        for spec in self.pool_specs.values():
            if spec.restored_by is period:
                sheet = sheet.refilled(spec.key)
        return sheet

    def size(self, reserve: str) -> int | None:
        raise NotImplementedError

    @property
    def advances(self) -> int:
        """How many improvements were earned in play."""
        raise NotImplementedError

    def faring_like(self, before: Self) -> Self:
        """With what play has done to `before`, such as its pools and conditions."""
        return replace(self, pools=before.pools, conditions=before.conditions).succeeding(before)

    def gauge(self, reserve: str) -> Gauge:
        return Gauge(reserve, self.left(reserve), self.size(reserve))

    def left(self, reserve: str) -> int:
        return max(0, (self.size(reserve) or 0) - self.pools[reserve].used)

    @property
    def is_down(self) -> bool:
        return DEAD in self.conditions or (self.health_pool is not None and self.health.left == 0)

    def moved(self, reserve: str, points: int) -> Self:
        """With `points` more or fewer, stopping at empty and at full."""
        gauge, pool = self.gauge(reserve), self.pools[reserve]
        if not points:
            return self
        used = (gauge.size or 0) - gauge.clamp(gauge.left + points)
        spilt = pool.spilt + points + used - pool.used
        return self.with_pool(reserve, replace(pool, used=used, spilt=spilt)).succeeding(self)

    def set_to(self, reserve: str, points: int) -> Self:
        gauge = self.gauge(reserve)
        pool = Pool(
            (gauge.size or 0) - gauge.clamp(points), self.pools[reserve].refills + 1, points
        )
        return self.with_pool(reserve, pool).succeeding(self)

    def replayed(self, reserve: str, before: Pool, after: Pool) -> Self:
        """With what took a pool from `before` to `after` asked of this sheet's."""
        if after.refills != before.refills:
            is_filled = after.set_to is None
            return self.refilled(reserve) if is_filled else self.set_to(reserve, after.set_to or 0)
        points = after.asked_since(before)
        # Harm takes what there is, but what was paid in full must be there again.
        is_paid = not self.pool_specs[reserve].is_vital and after.spilt == before.spilt
        return (
            self.spent(reserve, -points) if is_paid and points < 0 else self.moved(reserve, points)
        )

    def netted(self, before: Self) -> Self:
        """With all that was asked of each pool since `before` as one move, in whatever order."""
        sheet = self
        for reserve, pool in self.pools.items():
            if (was := before.pools[reserve]).refills == pool.refills and was is not pool:
                whole = before.moved(reserve, pool.asked_since(was))
                sheet = sheet.with_pool(reserve, whole.pools[reserve])
        return sheet

    def spent(self, reserve: str, points: int) -> Self:
        """With `points` fewer, all of which must be there."""
        left = self.left(reserve) if reserve in self.pools else 0
        if points > left:
            raise Refusal("pool-short", reserve=Score(reserve), wanted=points, count=left)
        return self.moved(reserve, -points)

    def refilled(self, reserve: str) -> Self:
        return self.with_pool(reserve, Pool(0, self.pools[reserve].refills + 1))

    def with_pool(self, reserve: str, pool: Pool) -> Self:
        return replace(self, pools={**self.pools, reserve: pool})

    def with_condition(self, key: str, state: State | None = None) -> Self:
        return replace(self, conditions={**self.conditions, key: state or State(key)})

    def without_condition(self, *keys: str) -> Self:
        return replace(self, conditions=without(self.conditions, *keys))

    def with_each_state(self, change: Callable[[State], State | None]) -> Self:
        changed = {key: change(state) for key, state in self.conditions.items()}
        if changed == self.conditions:
            return self
        return replace(self, conditions={key: state for key, state in changed.items() if state})

    def passing(self, *codes: str) -> Modifiers:
        """What each state adds to a value that is made of these scores. It moves no pool."""
        if not self.conditions:
            return ()
        added = [
            Modifier(state.name, sum([state.modifiers.get(code, 0) for code in codes]))
            for _, state in sorted(self.conditions.items())
        ]
        return tuple([each for each in added if each.value])

    def succeeding(self, before: Self) -> Self:
        """This sheet, with whatever follows from its being an edit of `before`."""
        sheet = self
        # A lower maximum takes the points down with it, but never the last one.
        for reserve in [spec.key for spec in self.pool_specs.values() if spec.is_vital]:
            pool, size = self.pools[reserve], self.size(reserve) or 0
            if pool == before.pools[reserve] and 0 < size <= pool.used and before.left(reserve):
                sheet = sheet.with_pool(reserve, replace(pool, used=size - 1))
        return sheet


def without(mapping: Mapping[K, V], *keys: K) -> dict[K, V]:
    kept = dict(mapping)
    for key in keys:
        kept.pop(key, None)
    return kept

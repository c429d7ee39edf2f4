"""What the sheets of every game have in common."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar

from mechanics.frozen import frozen
from mechanics.opposed import TieRule
from mechanics.pools import Gauge, Period, Pool, PoolSpec
from mechanics.refusal import Refusal
from mechanics.resale import Resale
from mechanics.states import Affinity, State

if TYPE_CHECKING:
    from mechanics.things import Thing

K = TypeVar("K")
V = TypeVar("V")

# No rule kills: only the GM sets this condition.
DEAD = "muerto"
# The condition of someone whose Cordura has reached 0.
INSANE = "loco"
# The condition of an NPC that is on the players' side.
ALLY = "aliado"
_UNTOUCHED = Pool()
_value_of = attrgetter("value")


class Score(str):
    """Marks the code of a score or a pool among a message's facts, so that its label is shown."""

    __slots__ = ()


@frozen(slots=True)
class Modifier:
    """A number and where it comes from: a score's code, or a name that a player chose."""

    source: str
    value: int


Modifiers = tuple[Modifier, ...]


def add_up(modifiers: Modifiers) -> int:
    return sum(map(_value_of, modifiers))


def nonzero(**values: int) -> Modifiers:
    """Return a modifier for each value that is not 0, with its keyword as the source."""
    return tuple([Modifier(source, int(value)) for source, value in values.items() if value])


def total_for(bonuses: Mapping[str, int], codes: Iterable[str]) -> int:
    """Return what some bonuses, by score, add to a value that is made of these scores."""
    return sum([bonuses.get(code, 0) for code in codes])


@dataclass(frozen=True, kw_only=True)
class BaseRules:
    """A table's choices where a rulebook can be read in two ways."""

    # The ways to break a tie that the game has.
    TIE_BREAKS: ClassVar[tuple[TieRule, ...]] = (TieRule.HIGHER_SCORE, TieRule.ROLL_AGAIN)

    kind: str = ""
    ties: TieRule = TieRule.GM_PICKS
    # Whether a hit on an NPC is applied without the GM.
    applies_hits: bool = False
    # Whether players' new sheets and changes of scores wait for the GM.
    needs_approval: bool = False
    resale: Resale = Resale.HALF


@dataclass(frozen=True, kw_only=True)
class BaseSheet:
    """A character's numbers. A game's subclass must give `pool_specs` and `size`."""

    kind: str = ""
    # A score of 0 is left out.
    scores: Mapping[str, int] = field(default_factory=dict)
    # Derived values and maximums that were typed as final numbers, which replace their formulas.
    fixed: Mapping[str, int] = field(default_factory=dict)
    pools: Mapping[str, Pool] = field(default_factory=dict)
    # These two go by a key that ignores case and accents.
    conditions: Mapping[str, State] = field(default_factory=dict)
    affinities: Mapping[str, Affinity] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.pools.keys() >= self.pool_specs.keys():
            pools = dict.fromkeys(self.pool_specs, _UNTOUCHED) | dict(self.pools)
            object.__setattr__(self, "pools", pools)

    @classmethod
    def of(cls, sheet: "BaseSheet | None") -> Self:
        """Return the sheet if it is of this game, or else a blank one."""
        return sheet if isinstance(sheet, cls) else cls()

    @property
    def level(self) -> int:
        """Return its level, which is always 1 in a game that has none."""
        return 1

    @property
    def advances(self) -> int:
        """Return how many improvements were earned in play."""
        return 0

    def things_in_use(self) -> Iterable["Thing"]:
        """Return the things that count for the character, which no spare and no empty stack do."""
        return ()

    def with_scores(self, scores: Mapping[str, int]) -> Self:
        """Return the sheet with these scores set, and its others unchanged."""
        merged = {**self.scores, **scores}
        return replace(self, scores={code: value for code, value in merged.items() if value})

    def with_play_state_of(self, other: Self) -> Self:
        """Return the sheet with what play has done to another, such as its pools and conditions."""
        return replace(self, pools=other.pools, conditions=other.conditions).after_edit_of(other)

    def after_edit_of(self, before: Self) -> Self:
        """Return the sheet with whatever follows from its having been `before` until now."""
        sheet = self
        for key, spec in self.pool_specs.items():
            had_points = spec.is_vital and key in before.pools and before.left(key)
            if not had_points or self.left(key):
                continue
            pool, size = self.pools[key], self.size(key)
            if size and pool == before.pools[key]:
                # A lower maximum takes the points down with it, but never the last one.
                sheet = sheet.with_pool(key, replace(pool, used=self.untouched_points(key) - 1))
            elif spec.condition_when_empty:
                sheet = sheet.with_condition(spec.condition_when_empty)
        return sheet

    # Pools.

    @property
    def pool_specs(self) -> Mapping[str, PoolSpec]:
        """Return the pools that this sheet has, by key, in the order that they are shown."""
        raise NotImplementedError

    def find_pool(self, key: str) -> str | None:
        """Return the key that a pool now has, or None if the sheet's rules lack it."""
        return key if key in self.pool_specs else None

    def may_have_pool(self, key: str) -> bool:
        """Say whether it has a pool, or would have it after a change to its table's rules."""
        return key in self.pool_specs

    def size(self, key: str) -> int | None:
        """Return a pool's maximum, or None if it has none."""
        raise NotImplementedError

    def untouched_points(self, key: str) -> int:
        """Return the points of a pool that nothing has moved. What is used counts from them."""
        return self.size(key) or 0

    def left(self, key: str) -> int:
        return max(0, self.untouched_points(key) - self.pools[key].used)

    def gauge(self, key: str) -> Gauge:
        return Gauge(key, self.left(key), self.size(key))

    @property
    def health_pool(self) -> str | None:
        """Return the key of the pool that attacks and cures move, if the game has one."""
        return next((key for key, spec in self.pool_specs.items() if spec.is_health), None)

    @property
    def health(self) -> Gauge:
        """Return the reading of the health pool, which every game with attacks has."""
        assert self.health_pool is not None
        return self.gauge(self.health_pool)

    @property
    def is_down(self) -> bool:
        return DEAD in self.conditions or (self.health_pool is not None and self.health.left == 0)

    def with_pool(self, key: str, pool: Pool) -> Self:
        return replace(self, pools={**self.pools, key: pool})

    def moved(self, key: str, points: int) -> Self:
        """Return the sheet with so many points more or fewer, stopping at empty and at full."""
        if not points:
            return self
        gauge, pool = self.gauge(key), self.pools[key]
        used = self.untouched_points(key) - gauge.clamp(gauge.left + points)
        spilt = pool.spilt + points + used - pool.used
        return self.with_pool(key, replace(pool, used=used, spilt=spilt)).after_edit_of(self)

    def spent(self, key: str, points: int) -> Self:
        """Return the sheet with so many points fewer, or refuse if they are not all there."""
        left = self.left(key) if key in self.pools else 0
        if points > left:
            raise Refusal("pool-short", reserve=Score(key), wanted=points, count=left)
        return self.moved(key, -points)

    def set_to(self, key: str, points: int) -> Self:
        """Return the sheet with just so many points in a pool, or as many as fit."""
        gauge = self.gauge(key)
        used = self.untouched_points(key) - gauge.clamp(points)
        pool = Pool(used, self.pools[key].refills + 1, points)
        return self.with_pool(key, pool).after_edit_of(self)

    def refilled(self, key: str) -> Self:
        return self.with_pool(key, Pool(0, self.pools[key].refills + 1))

    def restored(self, period: Period) -> Self:
        """Return the sheet with every pool refilled that the period restores."""
        sheet = self
        for key, spec in self.pool_specs.items():
            if spec.restored_by is period:
                sheet = sheet.refilled(key)
        return sheet

    def with_move_replayed(self, key: str, before: Pool, after: Pool) -> Self:
        """Return the sheet after the same move that once took a pool from `before` to `after`."""
        if after.refills != before.refills:
            return self.refilled(key) if after.set_to is None else self.set_to(key, after.set_to)

        points = after.asked_since(before)
        # Harm takes what there is, but what was paid in full must be there again.
        was_paid = not self.pool_specs[key].is_vital and after.spilt == before.spilt
        if was_paid and points < 0:
            return self.spent(key, -points)
        return self.moved(key, points)

    def with_net_moves_since(self, before: Self) -> Self:
        """Return the sheet with each pool's gains and losses since `before` made as one move.

        Their order then makes no difference where the pool meets empty or full.
        """
        sheet = self
        for key, pool in self.pools.items():
            was = before.pools[key]
            if was is not pool and was.refills == pool.refills:
                sheet = sheet.with_pool(key, before.moved(key, pool.asked_since(was)).pools[key])
        return sheet

    # Conditions.

    def with_condition(self, key: str, state: State | None = None) -> Self:
        """Return the sheet with a state or, if none is given, with a plain label."""
        return replace(self, conditions={**self.conditions, key: state or State(key)})

    def without_condition(self, *keys: str) -> Self:
        return replace(self, conditions=without(self.conditions, *keys))

    def with_each_state(self, change: Callable[[State], State | None]) -> Self:
        """Return the sheet with every state changed. One that becomes None is lifted."""
        changed = {key: state.changed_by(change) for key, state in self.conditions.items()}
        if changed == self.conditions:
            return self
        return replace(self, conditions={key: state for key, state in changed.items() if state})

    def without_secret_states(self) -> Self:
        """Return the sheet as the whole table may know its states."""
        return self.with_each_state(lambda state: state.as_known)

    def damage_modifiers(self) -> Modifiers:
        """Return what each state adds to the damage of the character's attacks."""
        states = [state for _, state in sorted(self.conditions.items())]
        return tuple(Modifier(state.source, state.damage) for state in states if state.damage)

    def condition_modifiers(self, *codes: str) -> Modifiers:
        """Return what each state adds to a value that is made of these scores."""
        if not self.conditions:
            return ()
        added = [
            Modifier(state.source, total_for(state.modifiers, codes))
            for _, state in sorted(self.conditions.items())
        ]
        return tuple([each for each in added if each.value])


def without(mapping: Mapping[K, V], *keys: K) -> dict[K, V]:
    """Return a copy of a mapping that lacks these keys."""
    kept = dict(mapping)
    for key in keys:
        kept.pop(key, None)
    return kept

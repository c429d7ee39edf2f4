"""A Fantasía character, and the values that derive from its attributes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

from mechanics.fantasia.rules import FantasiaRules, HeavyRule
from mechanics.fantasia.scores import ATTACK, DEFENCE, FORMULAS, LUCK, MOVEMENT, PRIMARIES
from mechanics.fantasia.traits import HITS_WITH, Reach, Spell, Trait
from mechanics.pools import HEALTH, LUCK_POINTS, MAGIC_POINTS, Period, PoolSpec
from mechanics.sheet import BaseSheet, Modifier, Modifiers, add_up, nonzero

_SPECS = (
    PoolSpec(HEALTH, is_health=True, restored_by=Period.REST, players_may_move=True, is_vital=True),
    PoolSpec(MAGIC_POINTS, restored_by=Period.REST, players_may_move=True),
    PoolSpec(LUCK_POINTS, restored_by=Period.SESSION),
)
POOLS = {spec.key: spec for spec in _SPECS}

DEFAULT_POOL_DICE = 2
POOL_ATTRIBUTE = {HEALTH: "vit", MAGIC_POINTS: "men"}
_SLOWED = {HeavyRule.DEFENCE_ONLY: (DEFENCE,), HeavyRule.ALL: (DEFENCE, "ev", MOVEMENT)}


@dataclass(frozen=True, slots=True)
class Growth:
    """How PV or PM grow: the profession's dice, and what each level has brought."""

    # None until it is typed, and meanwhile `DEFAULT_POOL_DICE`.
    typed_dice: int | None = None
    # The dice of the first level, or None where the table gives their maximum.
    first_roll: int | None = None
    gains: tuple[int, ...] = ()

    @property
    def dice(self) -> int:
        return DEFAULT_POOL_DICE if self.typed_dice is None else self.typed_dice

    @property
    def start(self) -> int:
        return 6 * self.dice if self.first_roll is None else self.first_roll


@dataclass(frozen=True, kw_only=True)
class FantasiaSheet(BaseSheet):
    kind: Literal["fantasia"] = "fantasia"
    level: int = 1
    growth: Mapping[str, Growth] = field(
        default_factory=lambda: dict.fromkeys(POOL_ATTRIBUTE, Growth())
    )
    traits: Mapping[str, Trait] = field(default_factory=dict)
    in_hand: str | None = None
    spells: Mapping[str, Spell] = field(default_factory=dict)

    @property
    def pool_specs(self) -> Mapping[str, PoolSpec]:
        return POOLS

    @property
    def weapon(self) -> Trait | None:
        return self.traits.get(self.in_hand) if self.in_hand else None

    @property
    def advances(self) -> int:
        return len(self.growth[HEALTH].gains)

    def score(self, code: str) -> int:
        """A primary attribute, with all that modifies it for good."""
        return self.scores.get(code, 0) + add_up(self.bonuses(code))

    def best(self, codes: tuple[str, ...]) -> Modifiers:
        """The highest of some primaries as it now stands, and each state that moves it."""
        return max(((Modifier(c, self.score(c)), *self.passing(c)) for c in codes), key=add_up)

    def bonuses(self, code: str) -> Modifiers:
        return self._bonuses.get(code, ())

    @cached_property
    def _bonuses(self) -> Mapping[str, Modifiers]:
        found: dict[str, Modifiers] = {}
        for trait in self._active():
            for code, value in trait.modifiers.items():
                found[code] = (*found.get(code, ()), Modifier(trait.name, value))
        return found

    def _active(self) -> Iterator[Trait]:
        held = ((key, t) for key, t in self.traits.items() if t.count and not t.is_spare)
        return (t for key, t in held if not t.arm or key == self.in_hand)

    def parts(self, code: str, rules: FantasiaRules) -> Modifiers:
        """What adds up to an attribute, primary or secondary, but for any state."""
        if code in POOL_ATTRIBUTE:
            return self.pool_parts(code)
        if code in PRIMARIES:
            own: Modifiers = (Modifier("base", self.scores.get(code, 0)),)
        elif code in self.fixed:
            own = (Modifier("sheet", self.fixed[code]),)
        else:
            own = nonzero(base=FORMULAS[code][0]) if code in FORMULAS else ()
            own += tuple([Modifier(p, self.score(p)) for p in self._made_of(code, rules)])
        return own + self.bonuses(code)

    def _made_of(self, code: str, rules: FantasiaRules) -> tuple[str, ...]:
        if code == ATTACK:
            reach = self.weapon.arm.reach if self.weapon and self.weapon.arm else Reach.MELEE
            return (self.best(HITS_WITH[reach])[0].source,)
        primaries = FORMULAS[code][1] if code in FORMULAS else ()
        if code in _SLOWED[rules.heavy_armour] and any(t.is_heavy for t in self._active()):
            return tuple(primary for primary in primaries if primary != "agi")
        return primaries

    def named(self, code: str, rules: FantasiaRules) -> Modifiers:
        """An attribute as a roll takes it: the sheet's value, and then each state that moves it."""
        lasting = Modifier(code, add_up(self.parts(code, rules)))
        if not self.conditions:
            return (lasting,)
        return lasting, *self.passing(code, *self._made_of(code, rules))

    def pool_parts(self, reserve: str) -> Modifiers:
        growth, code = self.growth[reserve], POOL_ATTRIBUTE[reserve]
        if reserve in self.fixed:
            first: Modifiers = (Modifier("sheet", self.fixed[reserve]),)
        else:
            first = (Modifier("dice", growth.start), Modifier(code, self.score(code)))
        return first + nonzero(levels=sum(growth.gains)) + self.bonuses(reserve)

    def value(self, code: str, rules: FantasiaRules) -> int:
        return add_up(self.named(code, rules))

    def size(self, reserve: str) -> int:
        if reserve == LUCK_POINTS:
            # Even with no SUE, a character can hold the one point of an award.
            return max(self.score(LUCK), 1)
        return max(add_up(self.pool_parts(reserve)), 1 if reserve == HEALTH else 0)

    def refilled(self, reserve: str) -> Self:
        full = super().refilled(reserve)
        return full.with_luck(self.score(LUCK)) if reserve == LUCK_POINTS else full

    def succeeding(self, before: Self) -> Self:
        """A higher SUE raises only the cap of the pool; a lower one clamps it."""
        sheet = super().succeeding(before)
        if self.score(LUCK) == before.score(LUCK):
            return sheet
        cap = self.score(LUCK) if self.score(LUCK) < before.score(LUCK) else self.size(LUCK_POINTS)
        return sheet.with_luck(min(before.left(LUCK_POINTS), cap))

    def with_luck(self, points: int) -> Self:
        used = self.size(LUCK_POINTS) - max(points, 0)
        return self.with_pool(LUCK_POINTS, replace(self.pools[LUCK_POINTS], used=used))

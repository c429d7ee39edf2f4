"""A Fantasía character, and the values that derive from its attributes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from propcache.api import cached_property

from mechanics.fantasia.rules import FantasiaRules, HeavyRule
from mechanics.fantasia.scores import ATTACK, DEFENCE, FORMULAS, LUCK, MOVEMENT, PRIMARIES
from mechanics.fantasia.traits import HITS_WITH, Reach, Spell, Trait
from mechanics.pools import HEALTH, LUCK_POINTS, MAGIC_POINTS, Period, PoolSpec
from mechanics.sheet import BaseSheet, Modifier, Modifiers, add_up, nonzero

_POOLS = (
    PoolSpec(
        HEALTH,
        is_health=True,
        restored_by=Period.REST,
        players_may_move=True,
        is_vital=True,
        has_typed_size=True,
    ),
    PoolSpec(MAGIC_POINTS, restored_by=Period.REST, players_may_move=True, has_typed_size=True),
    PoolSpec(LUCK_POINTS, restored_by=Period.SESSION),
)
POOLS = {spec.key: spec for spec in _POOLS}

DEFAULT_POOL_DICE = 2
# The pools that grow with each level, and the attribute that each adds.
POOL_ATTRIBUTE = {HEALTH: "vit", MAGIC_POINTS: "men"}
# The values that lose their AGI under heavy armour, for each reading of that rule.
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
        """Return the points that the dice gave at the first level."""
        return 6 * self.dice if self.first_roll is None else self.first_roll


@dataclass(frozen=True, kw_only=True)
class FantasiaSheet(BaseSheet):
    kind: Literal["fantasia"] = "fantasia"
    level: int = 1
    # The level that it was lowered from. It has already had the things of the levels up to it.
    top_level: int | None = None
    growth: Mapping[str, Growth] = field(
        default_factory=lambda: dict.fromkeys(POOL_ATTRIBUTE, Growth())
    )
    traits: Mapping[str, Trait] = field(default_factory=dict)
    # The key in `traits` of the weapon being wielded.
    in_hand: str | None = None
    spells: Mapping[str, Spell] = field(default_factory=dict)

    @property
    def weapon(self) -> Trait | None:
        return self.traits.get(self.in_hand) if self.in_hand else None

    @property
    def advances(self) -> int:
        return len(self.growth[HEALTH].gains)

    def with_growth(self, key: str, growth: Growth) -> Self:
        return replace(self, growth={**self.growth, key: growth})

    # Values.

    def score(self, code: str) -> int:
        """Return a primary attribute with what traits add to it, but not states."""
        return self.scores.get(code, 0) + add_up(self.bonuses(code))

    def best_of(self, codes: tuple[str, ...]) -> Modifiers:
        """Return the highest of some primaries as they now stand, and each state that moves it."""
        options = [(Modifier(c, self.score(c)), *self.condition_modifiers(c)) for c in codes]
        return max(options, key=add_up)

    def bonuses(self, code: str) -> Modifiers:
        """Return what each trait adds to a value."""
        return self._bonuses.get(code, ())

    @cached_property
    def _bonuses(self) -> Mapping[str, Modifiers]:
        found: dict[str, Modifiers] = {}
        for trait in self.things_in_use():
            for code, value in trait.modifiers.items():
                found[code] = (*found.get(code, ()), Modifier(trait.name, value))
        return found

    def things_in_use(self) -> Iterator[Trait]:
        for slot, trait in self.traits.items():
            if trait.count and not trait.is_spare and (not trait.arm or slot == self.in_hand):
                yield trait

    def parts(self, code: str, rules: FantasiaRules) -> Modifiers:
        """Return what adds up to an attribute, primary or secondary, leaving states aside."""
        if code in POOL_ATTRIBUTE:
            return self.pool_parts(code)
        if code in PRIMARIES:
            own: Modifiers = (Modifier("base", self.scores.get(code, 0)),)
        elif code in self.fixed:
            own = (Modifier("sheet", self.fixed[code]),)
        else:
            own = nonzero(base=FORMULAS[code][0]) if code in FORMULAS else ()
            own += tuple([Modifier(p, self.score(p)) for p in self._primaries_in(code, rules)])
        return own + self.bonuses(code)

    def _primaries_in(self, code: str, rules: FantasiaRules) -> tuple[str, ...]:
        if code == ATTACK:
            reach = self.weapon.arm.reach if self.weapon and self.weapon.arm else Reach.MELEE
            return (self.best_of(HITS_WITH[reach])[0].source,)

        primaries = FORMULAS[code][1] if code in FORMULAS else ()
        if code in _SLOWED[rules.heavy_armour] and any(t.is_heavy for t in self.things_in_use()):
            return tuple(primary for primary in primaries if primary != "agi")
        return primaries

    def roll_parts(self, code: str, rules: FantasiaRules) -> Modifiers:
        """Return an attribute as a roll takes it: the sheet's value, and then each state."""
        lasting = Modifier(code, add_up(self.parts(code, rules)))
        if not self.conditions:
            return (lasting,)
        return lasting, *self.condition_modifiers(code, *self._primaries_in(code, rules))

    def value(self, code: str, rules: FantasiaRules) -> int:
        return add_up(self.roll_parts(code, rules))

    # Pools.

    @property
    def pool_specs(self) -> Mapping[str, PoolSpec]:
        return POOLS

    def pool_parts(self, key: str) -> Modifiers:
        """Return what adds up to the maximum of PV or PM."""
        growth, attribute = self.growth[key], POOL_ATTRIBUTE[key]
        if key in self.fixed:
            first: Modifiers = (Modifier("sheet", self.fixed[key]),)
        else:
            first = (Modifier("dice", growth.start), Modifier(attribute, self.score(attribute)))
        return first + nonzero(levels=sum(growth.gains)) + self.bonuses(key)

    def size(self, key: str) -> int:
        if key == LUCK_POINTS:
            # Even with no SUE, a character can hold the one point of an award.
            return max(self.score(LUCK), 1)
        return max(add_up(self.pool_parts(key)), 1 if key == HEALTH else 0)

    def refilled(self, key: str) -> Self:
        full = super().refilled(key)
        return full.with_luck(self.score(LUCK)) if key == LUCK_POINTS else full

    def with_luck(self, points: int) -> Self:
        """Return the sheet with so many points of Suerte left."""
        used = self.size(LUCK_POINTS) - max(points, 0)
        return self.with_pool(LUCK_POINTS, replace(self.pools[LUCK_POINTS], used=used))

    def after_edit_of(self, before: Self) -> Self:
        sheet, luck = super().after_edit_of(before), self.score(LUCK)
        if luck == before.score(LUCK):
            return sheet
        # A higher SUE gives no points until the next session. A lower one caps those that are left.
        cap = luck if luck < before.score(LUCK) else self.size(LUCK_POINTS)
        return sheet.with_luck(min(before.left(LUCK_POINTS), cap))

"""A D6 character, and the values that derive from its scores."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from mechanics.d6.armour import protection
from mechanics.d6.feats import BONUS_PER_RANK, AnyFeat, Dote, Feat, HouseFeat
from mechanics.d6.gear import Gear, Item
from mechanics.d6.madness import Madness
from mechanics.d6.modes import Mode
from mechanics.d6.scores import DEFENCE, DEFENCE_BASE, FORMULAS, FUNDS, INITIATIVE, SAVES
from mechanics.pools import EXPERIENCE, FORTUNE, HEALTH, SANITY, Period, PoolSpec
from mechanics.refusal import Refusal
from mechanics.sheet import (
    INSANE,
    BaseSheet,
    Modifier,
    Modifiers,
    add_up,
    nonzero,
    total_for,
    without,
)

BASE_HEALTH = 6
BASE_SANITY = 60
SANITY_PER_MEN = 10

_POOLS = (
    PoolSpec(
        HEALTH,
        is_health=True,
        restored_by=Period.REST,
        players_may_move=True,
        is_vital=True,
        has_typed_size=True,
    ),
    PoolSpec(
        SANITY,
        is_vital=True,
        condition_when_empty=INSANE,
        is_discreet=True,
        gain_needs_reason=True,
        has_typed_size=True,
    ),
    PoolSpec(FUNDS, restored_by=Period.PAYDAY, has_bar=False),
    PoolSpec(FORTUNE, restored_by=Period.DAY, has_bar=False, is_optional=True),
    PoolSpec(EXPERIENCE, is_discreet=True, has_bar=False),
)
POOLS = {spec.key: spec for spec in _POOLS}


@dataclass(frozen=True, kw_only=True)
class D6Sheet(BaseSheet):
    kind: Literal["d6"] = "d6"
    # Rolled once, so that a later FIS changes PV without a new roll.
    health_die: int = 3
    mode: Mode = Mode.ONE
    personal_technique: str | None = None
    # The points of each score that were paid for with XP.
    bought: Mapping[str, int] = field(default_factory=dict)
    feats: tuple[Feat, ...] = ()
    house_feats: tuple[HouseFeat, ...] = ()
    gear: Mapping[str, Gear] = field(default_factory=dict)
    items: Mapping[str, Item] = field(default_factory=dict)
    madnesses: Mapping[str, Madness] = field(default_factory=dict)
    # The Cordura lost in each encounter that still calls for a Locura roll.
    owed_madness: Mapping[str, int] = field(default_factory=dict)

    @property
    def advances(self) -> int:
        return sum(self.bought.values()) + sum(feat.bought for feat in self.held_feats)

    def things_in_use(self) -> list[Gear | Item]:
        worn = [gear for gear in self.gear.values() if not gear.is_spare]
        every: list[Gear | Item] = [*worn, *self.items.values()]
        return [thing for thing in every if thing.count]

    def with_play_state_of(self, other: Self) -> Self:
        sheet = super().with_play_state_of(other)
        return replace(sheet, madnesses=other.madnesses, owed_madness=other.owed_madness)

    def with_personal_technique(self, name: str | None) -> Self:
        """Return the sheet with its personal technique named, renamed or, for None, removed."""
        old = self.personal_technique or ""
        scores, bought = without(self.scores, old), without(self.bought, old)
        if name is None:
            return replace(self, personal_technique=None, scores=scores, bought=bought)

        if old in self.bought:
            bought[name] = self.bought[old]
        feats = tuple([replace(f, choice=name) if f.choice == old else f for f in self.feats])
        renamed = replace(self, personal_technique=name, scores=scores, bought=bought, feats=feats)
        return renamed.with_scores({name: self.scores.get(old, 0)})

    # Dotes.

    @property
    def held_feats(self) -> tuple[AnyFeat, ...]:
        return *self.feats, *self.house_feats

    def with_feats(self, feats: Sequence[AnyFeat]) -> Self:
        """Return the sheet with just these dotes."""
        return replace(
            self,
            feats=tuple(each for each in feats if isinstance(each, Feat)),
            house_feats=tuple(each for each in feats if isinstance(each, HouseFeat)),
        )

    def without_feat(self, lost: AnyFeat) -> Self:
        """Return the sheet without the last rank of a dote. If it has no choice, any will do."""
        feats = list(self.held_feats)
        for feat in reversed(feats):
            if feat.dote == lost.dote and lost.choice in (None, feat.choice):
                feats.remove(feat)
                return self.with_feats(feats)
        raise Refusal("feat-not-held", dote=lost.dote)

    def rank(self, dote: Dote, choice: str | None = None) -> int:
        """Return how many times a dote is held, for one choice or for any."""
        return len([f for f in self.feats if f.dote is dote and choice in (None, f.choice)])

    def bonus(self, dote: Dote, choice: str | None = None) -> int:
        """Return what all the ranks of a dote add."""
        return BONUS_PER_RANK[dote] * self.rank(dote, choice)

    # Values.

    def score(self, code: str) -> int:
        """Return an attribute, or a technique with its Especialización."""
        return self.scores.get(code, 0) + self.bonus(Dote.TECHNIQUE, code)

    def value(self, code: str) -> int:
        return add_up(self.parts(code))

    def parts(self, code: str) -> Modifiers:
        """Return what adds up to a score or a derived value, as a roll takes it."""
        if code not in FORMULAS:
            own = self.left(FUNDS) if code == FUNDS else self.score(code)
            return Modifier(code, own), *self.named_bonuses(code)

        base = DEFENCE_BASE if code == DEFENCE or code in SAVES else 0
        if code in self.fixed:
            formula: Modifiers = (Modifier("sheet", self.fixed[code] - base),)
        else:
            formula = tuple([Modifier(score, self.score(score)) for score in FORMULAS[code]])
        named = self.named_bonuses(code, *FORMULAS[code])
        return nonzero(base=base) + formula + self._book_bonuses(code) + named

    def _book_bonuses(self, code: str) -> Modifiers:
        if code == DEFENCE:
            return nonzero(armour=protection(self.gear.values()), feat=self.bonus(Dote.EVASION))
        if code == INITIATIVE:
            return nonzero(feat=self.bonus(Dote.INITIATIVE))
        return nonzero(feat=self.bonus(Dote.SAVE, code))

    def named_bonuses(self, *codes: str) -> Modifiers:
        """Return what each house dote, item and state adds to a value made of these scores."""
        carried = [
            Modifier(item.name, points)
            for item in self.items.values()
            if item.count and (points := total_for(item.modifiers, codes))
        ]
        return *self.house_bonuses(*codes), *carried, *self.condition_modifiers(*codes)

    def house_bonuses(self, *codes: str) -> Modifiers:
        """Return what each house dote adds, with all of its ranks, to a value made of these."""
        if not self.house_feats:
            return ()
        points = Counter[str]()
        for feat in self.house_feats:
            points[feat.name] += total_for(feat.modifiers, codes)
        return nonzero(**points)

    # Pools.

    @property
    def pool_specs(self) -> Mapping[str, PoolSpec]:
        return POOLS

    def size(self, key: str) -> int | None:
        if key == HEALTH:
            return max(1, self.raw_size(key))
        if key == SANITY:
            return max(0, self.raw_size(key))
        if key == FUNDS:
            return max(0, self.score(FUNDS))
        return self.rank(Dote.FORTUNATE) if key == FORTUNE else None

    def raw_size(self, key: str) -> int:
        """Return the maximum of PV or Cordura, even if house dotes take it below its floor."""
        extra = add_up(self.house_bonuses(key))
        if key == HEALTH:
            by_formula = max(1, BASE_HEALTH + self.health_die * self.score("fis"))
            extra += self.bonus(Dote.TOUGH)
        else:
            by_formula = max(0, BASE_SANITY + SANITY_PER_MEN * self.score("men"))
        return self.fixed.get(key, by_formula) + extra

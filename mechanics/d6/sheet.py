"""A D6 character, and the values that derive from its scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from mechanics import pools
from mechanics.d6.armour import protection
from mechanics.d6.feats import BONUS_PER_RANK, AnyFeat, Dote, Feat, HouseFeat
from mechanics.d6.gear import Gear, Item
from mechanics.d6.madness import Madness
from mechanics.d6.modes import Mode
from mechanics.d6.scores import DEFENCE, DEFENCE_BASE, FORMULAS, INITIATIVE, SAVES
from mechanics.pools import EXPERIENCE, FORTUNE, FUNDS, HEALTH, SANITY, Period, PoolSpec
from mechanics.sheet import INSANE, BaseSheet, Modifier, Modifiers, add_up, nonzero

BASE_HEALTH = 6
BASE_SANITY = 60
SANITY_PER_MEN = 10

_SPECS = (
    PoolSpec(HEALTH, is_health=True, restored_by=Period.REST, players_may_move=True, is_vital=True),
    PoolSpec(
        SANITY, is_vital=True, condition_when_empty=INSANE, is_discreet=True, gain_needs_reason=True
    ),
    PoolSpec(FUNDS, restored_by=Period.PAYDAY, has_bar=False),
    PoolSpec(FORTUNE, restored_by=Period.DAY, has_bar=False),
    PoolSpec(EXPERIENCE, is_discreet=True, has_bar=False),
)
POOLS = {spec.key: spec for spec in _SPECS}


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
    def pool_specs(self) -> Mapping[str, PoolSpec]:
        return POOLS

    @property
    def held_feats(self) -> tuple[AnyFeat, ...]:
        return *self.feats, *self.house_feats

    def with_feats(self, feats: Sequence[AnyFeat]) -> Self:
        own = tuple(each for each in feats if isinstance(each, HouseFeat))
        return replace(self, feats=tuple(f for f in feats if isinstance(f, Feat)), house_feats=own)

    @property
    def advances(self) -> int:
        return sum(self.bought.values()) + len([feat for feat in self.held_feats if feat.bought])

    def faring_like(self, before: Self) -> Self:
        fared = super().faring_like(before)
        return replace(fared, madnesses=before.madnesses, owed_madness=before.owed_madness)

    def rank(self, dote: Dote, choice: str | None = None) -> int:
        """How many times a dote is held: for one choice or, with none given, for any."""
        return len([f for f in self.feats if f.dote is dote and choice in (None, f.choice)])

    def bonus(self, dote: Dote, choice: str | None = None) -> int:
        return BONUS_PER_RANK[dote] * self.rank(dote, choice)

    def score(self, code: str) -> int:
        """An attribute, or a technique with its Especialización."""
        return self.scores.get(code, 0) + self.bonus(Dote.TECHNIQUE, code)

    def parts(self, code: str) -> Modifiers:
        """What adds up to a derived value or, for a score, the score as a roll takes it."""
        if code not in FORMULAS:
            own = self.left(FUNDS) if code == FUNDS else self.score(code)
            return Modifier(code, own), *self.named(code)
        base = DEFENCE_BASE if code == DEFENCE or code in SAVES else 0
        if code in self.fixed:
            formula: Modifiers = (Modifier("sheet", self.fixed[code] - base),)
        else:
            formula = tuple([Modifier(score, self.score(score)) for score in FORMULAS[code]])
        return nonzero(base=base) + formula + self._extras(code) + self.named(code, *FORMULAS[code])

    def named(self, *codes: str) -> Modifiers:
        """What each house dote, item and state adds to a value that is made of these scores."""
        worn = [
            Modifier(item.name, points)
            for item in self.items.values()
            if item.count and (points := sum([item.modifiers.get(code, 0) for code in codes]))
        ]
        return *self.house_bonuses(*codes), *worn, *self.passing(*codes)

    def house_bonuses(self, *codes: str) -> Modifiers:
        """One for each dote, with all of its ranks."""
        points: dict[str, int] = {}
        for feat in self.house_feats:
            points[feat.name] = points.get(feat.name, 0) + sum(
                feat.modifiers.get(c, 0) for c in codes
            )
        return nonzero(**points) if points else ()

    def _extras(self, code: str) -> Modifiers:
        if code == DEFENCE:
            return nonzero(armour=protection(self.gear.values()), feat=self.bonus(Dote.EVASION))
        if code == INITIATIVE:
            return nonzero(feat=self.bonus(Dote.INITIATIVE))
        return nonzero(feat=self.bonus(Dote.SAVE, code))

    def value(self, code: str) -> int:
        return add_up(self.parts(code))

    def size(self, reserve: str) -> int | None:
        match reserve:
            case pools.HEALTH:
                rolled = max(1, BASE_HEALTH + self.health_die * self.score("fis"))
                extra = self.bonus(Dote.TOUGH) + add_up(self.house_bonuses(reserve))
                return max(1, self.fixed.get(reserve, rolled) + extra)
            case pools.SANITY:
                sanity = max(0, BASE_SANITY + SANITY_PER_MEN * self.score("men"))
                return max(0, self.fixed.get(reserve, sanity) + add_up(self.house_bonuses(reserve)))
            case pools.FUNDS:
                return max(0, self.score(FUNDS))
            case pools.FORTUNE:
                return self.rank(Dote.FORTUNATE)
        return None

    def succeeding(self, before: Self) -> Self:
        sheet = super().succeeding(before)
        if sheet.left(SANITY) == 0 < before.left(SANITY):
            return sheet.with_condition(INSANE)
        return sheet

"""A character of a table's own game, and what its numbers come to under that game's rules."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Literal, TypeVar

from mechanics.own.formulas import evaluate, name_key, names_in, read_formula
from mechanics.own.rules import (
    OwnRules,
    PoolRule,
    Role,
    RoleRule,
    Rule,
    ScoreRule,
    ValueRule,
)
from mechanics.pools import Gauge, Period, PoolSpec
from mechanics.sheet import BaseSheet, Modifier, Modifiers
from mechanics.things import Thing

V = TypeVar("V")
# What a thing or a state adds to each score, with its name.
Bonus = tuple[str, Mapping[str, int]]


@dataclass(frozen=True, kw_only=True)
class Gear(Thing):
    """A thing: `Anillo Defensa+1`, or the weapon `Estoque con DES daño: 1d8 + DES`."""

    name: str
    modifiers: Mapping[str, int] = field(default_factory=dict)
    # What an attack with it rolls: the codes of some scores, a bonus, and its damage's formula.
    scores: tuple[str, ...] = ()
    bonus: int = 0
    damage: str = ""
    # Whether it is carried but not worn, and so adds nothing.
    is_spare: bool = False

    @property
    def label(self) -> str:
        return self.name

    @property
    def is_weapon(self) -> bool:
        return bool(self.damage or self.scores or self.bonus)

    @property
    def is_worn(self) -> bool:
        return bool(self.modifiers or self.affinities) and not self.is_weapon


@dataclass(frozen=True, kw_only=True)
class OwnSheet(BaseSheet):
    """It keeps the scores and pools whose rules were removed, for the day that they return."""

    kind: Literal["propio"] = "propio"
    # By the keys of their names.
    things: Mapping[str, Gear] = field(default_factory=dict)
    # A copy of the rules that its pools depend on, which `fit_sheet` keeps up to date.
    pool_rules: tuple[Rule, ...] = ()

    @property
    def pool_specs(self) -> Mapping[str, PoolSpec]:
        return self._pools.specs

    @cached_property
    def _pools(self) -> "_Pools":
        return _pools_of(self.pool_rules)

    @cached_property
    def _sizes(self) -> Mapping[str, int]:
        # As in the other games, things move a maximum and passing states do not.
        values = Values(self._pools.rules, self, self.thing_bonuses)
        specs = self.pool_specs.values()
        return {spec.key: max(values.of(spec.key), 1 if spec.is_health else 0) for spec in specs}

    def find_pool(self, key: str) -> str | None:
        # Its rule may have been written again with other accents or capitals.
        return next((each for each in self.pool_specs if name_key(each) == name_key(key)), None)

    def may_have_pool(self, key: str) -> bool:
        # The keys of the rulebooks' pools are in lower case, and a table's never are.
        return not key.islower()

    def size(self, key: str) -> int:
        return self._sizes.get(key, 0)

    def left(self, key: str) -> int:
        # A pool that counts upwards keeps its points when its maximum falls below them.
        return min(super().left(key), self.size(key))

    def gauge(self, key: str) -> Gauge:
        return replace(super().gauge(key), is_health=key == self.health_pool)

    def untouched_points(self, key: str) -> int:
        rule = self._pools.rules.numbers.get(key)
        if isinstance(rule, PoolRule) and rule.starts_at is not None:
            return rule.starts_at
        return self.size(key)

    def things_in_use(self) -> list[Gear]:
        return [each for each in self.things.values() if each.count and not each.is_spare]

    @cached_property
    def thing_bonuses(self) -> list[Bonus]:
        """Return what each thing in use adds."""
        return [(each.name, each.modifiers) for each in self.things_in_use() if each.modifiers]

    @cached_property
    def bonuses(self) -> list[Bonus]:
        """Return what each thing in use adds, and then each state."""
        states = [state for _, state in sorted(self.conditions.items()) if state.modifiers]
        return self.thing_bonuses + [
            (each.source, self._on_scores(each.modifiers)) for each in states
        ]

    def _on_scores(self, modifiers: Mapping[str, int]) -> Mapping[str, int]:
        """Return a state's modifiers without any whose score has since become a pool."""
        return {code: value for code, value in modifiers.items() if not self.find_pool(code)}


@dataclass(frozen=True)
class _Pools:
    rules: OwnRules
    specs: Mapping[str, PoolSpec]


@lru_cache(maxsize=256)
def _pools_of(lines: tuple[Rule, ...]) -> _Pools:
    rules = OwnRules(lines=lines)
    specs = {}
    for rule in rules.all(PoolRule):
        is_health = rule.name == rules.roles.get(Role.HEALTH)
        specs[rule.name] = PoolSpec(
            rule.name,
            is_health=is_health,
            is_vital=is_health,
            restored_by=Period.REST if is_health else None,
            players_may_move=True,
            has_typed_size=True,
        )
    return _Pools(rules, specs)


class Values:
    """What a sheet's numbers come to with some bonuses. Each is worked out once, when asked for."""

    def __init__(self, rules: OwnRules, sheet: OwnSheet, bonuses: Iterable[Bonus]) -> None:
        self._rules = rules
        self._sheet = sheet
        self._known: dict[str, int] = {}
        self._added: dict[str, int] = {}
        for _, modifiers in bonuses:
            for code, value in modifiers.items():
                self._added[name_key(code)] = self._added.get(name_key(code), 0) + value

    def of(self, code: str) -> int:
        """Return a score, a value, or a pool's maximum."""
        if code not in self._known:
            self._known[code] = self._own(code) + self._added.get(name_key(code), 0)
        return self._known[code]

    def _own(self, code: str) -> int:
        rule = self._rules.numbers[code]
        if isinstance(rule, ScoreRule):
            return self._sheet.scores.get(code, rule.start)
        if code in self._sheet.fixed:
            return self._sheet.fixed[code]
        if isinstance(rule, PoolRule) and not rule.formula:
            return rule.low
        return evaluate(read_formula(rule.formula), self.named)

    def modifier_of(self, code: str) -> int:
        """Return what a number adds to a roll. Only an attribute's may differ from the number."""
        score, rule = self.of(code), self._rules.modifier
        if rule is None or not self._rules.is_attribute(code):
            return score
        if rule.formula:
            return evaluate(read_formula(rule.formula), lambda _: score)
        reached = [value for lowest, value in rule.steps if score >= lowest]
        return reached[-1] if reached else rule.lowest

    def named(self, key: str) -> int:
        """Return what a name in a formula stands for: a short one, the modifier."""
        rule = self._rules.find(key)
        return self.modifier_of(rule.name) if key == name_key(rule.short) else self.of(rule.name)


def parts_of(rules: OwnRules, sheet: OwnSheet, code: str, as_modifier: bool = False) -> Modifiers:
    """Return a number as the bare sheet gives it, and how far each thing and state moves it."""
    totals = []
    for count in range(len(sheet.bonuses) + 1):
        values = Values(rules, sheet, sheet.bonuses[:count])
        totals.append(values.modifier_of(code) if as_modifier else values.of(code))

    parts = [Modifier(code, totals[0])]
    for (name, _), before, after in zip(sheet.bonuses, totals, totals[1:], strict=False):
        if after != before:
            parts.append(Modifier(name, after - before))
    return tuple(parts)


def fit_sheet(rules: OwnRules, sheet: OwnSheet) -> OwnSheet:
    """Return a sheet with the pools of these rules, and with each new score at its start."""
    starts = {rule.name: rule.start for rule in rules.all(ScoreRule) if rule.start}
    fitted = replace(
        sheet,
        scores=starts | _respelt(rules, sheet.scores),
        fixed=_respelt(rules, sheet.fixed),
        pools=_respelt(rules, sheet.pools),
        pool_rules=_pool_rules(rules),
    )
    return sheet if fitted == sheet else fitted.after_edit_of(sheet)


def _respelt(rules: OwnRules, by_code: Mapping[str, V]) -> dict[str, V]:
    """Return a mapping with each code as its rule now spells it, should an accent have changed."""
    names = {name_key(name): name for name in rules.numbers}
    return {names.get(name_key(code), code): value for code, value in by_code.items()}


@lru_cache(maxsize=256)
def _pool_rules(rules: OwnRules) -> tuple[Rule, ...]:
    """Return the pools' rules, and those that they cannot be worked out without."""
    needed: set[Rule] = {rule for rule in rules.all(RoleRule) if rule.role is Role.HEALTH}
    pending: list[Rule] = list(rules.all(PoolRule))
    while pending:
        rule = pending.pop()
        if rule not in needed:
            needed.add(rule)
            pending += _named_by(rules, rule)
    return tuple([rule for rule in rules.lines if rule in needed])


def _named_by(rules: OwnRules, rule: Rule) -> Iterator[Rule]:
    if isinstance(rule, PoolRule | ValueRule):
        yield from map(rules.find, names_in(read_formula(rule.formula)))
    elif isinstance(rule, ScoreRule) and rules.modifier:
        yield rules.modifier

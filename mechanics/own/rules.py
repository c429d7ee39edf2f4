"""A table's own rules: one frozen value for each line that its GM has written.

A formula is kept as it was typed, in dice notation with names in it: `10 + DES`, `1d20 + $`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Literal, TypeVar

from mechanics.own.formulas import name_key
from mechanics.refusal import Refusal
from mechanics.sheet import BaseRules

RuleT = TypeVar("RuleT")

# The name of the roll that is made when another has no dice left.
NO_DICE = "sin dados"
# What a modifier's formula calls the attribute.
ATTRIBUTE = "atributo"


class Group(StrEnum):
    """The kinds of score that are typed on a sheet."""

    ATTRIBUTES = "atributo"
    SKILLS = "habilidad"
    VALUES = "valor"


class Measure(StrEnum):
    """What an outcome line looks at."""

    TOTAL = "resultado"
    MARGIN = "margen"
    NATURAL = "natural"
    DOUBLE = "doble"


class Role(StrEnum):
    """What a score or a pool is in a fight."""

    HEALTH = "salud"
    DEFENCE = "defensa"
    ARMOUR = "armadura"


@dataclass(frozen=True, kw_only=True)
class Named:
    """A rule that gives a sheet a number. Its name is that number's code."""

    name: str
    short: str = ""

    @property
    def key(self) -> tuple[object, ...]:
        """Return what it shares with the rule that it replaces. Every rule has such a key."""
        return "name", name_key(self.name)


@dataclass(frozen=True, kw_only=True)
class ScoreRule(Named):
    """`atributo Fuerza (FUE) de 3 a 18`, `habilidad Sigilo de 0 a 3`, `valor Nivel de 1 a 20`."""

    kind: Literal["score"] = "score"
    group: Group
    low: int = 0
    high: int = 99

    @property
    def start(self) -> int:
        """Return what a sheet has in it until a number is typed."""
        return 0 if self.low <= 0 <= self.high else self.low


@dataclass(frozen=True, kw_only=True)
class ValueRule(Named):
    """`valor Defensa = 10 + DES`."""

    kind: Literal["value"] = "value"
    formula: str


@dataclass(frozen=True, kw_only=True)
class PoolRule(Named):
    """`reserva Estrés = 9, empieza en 0` or, with no formula, `reserva PG de 1 a 99`."""

    kind: Literal["pool"] = "pool"
    formula: str = ""
    low: int = 1
    high: int = 99
    # The points that it starts with, or None if it starts full.
    starts_at: int | None = None


@dataclass(frozen=True, kw_only=True)
class PointsRule:
    """`puntos de atributo 6`."""

    kind: Literal["points"] = "points"
    group: Group
    points: int

    @property
    def key(self) -> tuple[object, ...]:
        return self.kind, self.group


@dataclass(frozen=True, kw_only=True)
class ModifierRule:
    """`modificador = (atributo - 10) / 2` or, with no formula, `modificador -1, 0 desde 9`."""

    kind: Literal["modifier"] = "modifier"
    formula: str = ""
    # The modifier below the first step. Each step is its lowest score, and then its modifier.
    lowest: int = 0
    steps: tuple[tuple[int, int], ...] = ()

    @property
    def key(self) -> tuple[object, ...]:
        return (self.kind,)


@dataclass(frozen=True, kw_only=True)
class DifficultyRule:
    """`dificultad Difícil = 15`, which is a target, or `dificultad Difícil = $ - 25`."""

    kind: Literal["difficulty"] = "difficulty"
    name: str
    formula: str

    @property
    def key(self) -> tuple[object, ...]:
        return self.kind, name_key(self.name)


@dataclass(frozen=True, kw_only=True)
class RollRule:
    """`tirada 1d100 <= $`, which has no name, or `tirada ventaja: 2d20kh1 + $`."""

    kind: Literal["roll"] = "roll"
    name: str = ""
    formula: str

    @property
    def key(self) -> tuple[object, ...]:
        return self.kind, name_key(self.name)


@dataclass(frozen=True, kw_only=True)
class OutcomeRule:
    """`resultado de 7 a 9: Éxito parcial`, `natural 20 al atacar: Crítico, éxito`."""

    kind: Literal["outcome"] = "outcome"
    measure: Measure
    # The formulas of its range's ends. An empty one leaves that end open.
    low: str = ""
    high: str = ""
    label: str
    # The closing `éxito` or `fallo`, if it has one.
    verdict: bool | None = None
    is_for_attacks: bool = False
    # The name of the one roll that it is for, if it is not for all of them.
    roll: str = ""

    @property
    def key(self) -> tuple[object, ...]:
        ends = [name_key(end).replace(" ", "") for end in (self.low, self.high)]
        return self.kind, self.measure, *ends, self.is_for_attacks, name_key(self.roll)

    @property
    def success(self) -> bool | None:
        """Return the verdict that its closing word or its label's first gives, if either does."""
        if self.verdict is not None:
            return self.verdict
        first_word = name_key(self.label).partition(" ")[0].rstrip(",.:;!").lstrip("¡")
        return {"exito": True, "fallo": False}.get(first_word)


@dataclass(frozen=True, kw_only=True)
class InitiativeRule:
    """`iniciativa 1d20 + DES`."""

    kind: Literal["initiative"] = "initiative"
    formula: str

    @property
    def key(self) -> tuple[object, ...]:
        return (self.kind,)


@dataclass(frozen=True, kw_only=True)
class RoleRule:
    """`salud Vida`, `defensa Defensa`, `armadura Protección`."""

    kind: Literal["role"] = "role"
    role: Role
    name: str

    @property
    def key(self) -> tuple[object, ...]:
        return self.kind, self.role


NumberRule = ScoreRule | ValueRule | PoolRule
Rule = (
    NumberRule
    | PointsRule
    | ModifierRule
    | DifficultyRule
    | RollRule
    | OutcomeRule
    | InitiativeRule
    | RoleRule
)


@dataclass(frozen=True, kw_only=True)
class OwnRules(BaseRules):
    """A table's rules, in the order written. `changing.change_rules` is how they are changed."""

    kind: Literal["propio"] = "propio"
    lines: tuple[Rule, ...] = ()

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # They are the key of several caches on the way of every roll.
        return hash(self.lines)

    def all(self, kind: type[RuleT]) -> list[RuleT]:
        """Return the rules of one kind."""
        return [rule for rule in self.lines if isinstance(rule, kind)]

    @cached_property
    def numbers(self) -> Mapping[str, NumberRule]:
        """Return the scores, values and pools, by their names."""
        return {rule.name: rule for rule in self.lines if isinstance(rule, NumberRule)}

    @cached_property
    def spellings(self) -> Mapping[str, NumberRule]:
        """Return the scores, values and pools, by the key of each name and of each short name."""
        rules = self.numbers.values()
        return {name_key(text): rule for rule in rules for text in (rule.name, rule.short) if text}

    @cached_property
    def rolls(self) -> Mapping[str, RollRule]:
        """Return the rolls, by the keys of their names. The usual roll's is empty."""
        return {name_key(rule.name): rule for rule in self.all(RollRule)}

    @cached_property
    def difficulties(self) -> Mapping[str, DifficultyRule]:
        """Return the difficulties, by the keys of their names."""
        return {name_key(rule.name): rule for rule in self.all(DifficultyRule)}

    @cached_property
    def outcomes(self) -> list[OutcomeRule]:
        return self.all(OutcomeRule)

    @cached_property
    def modifier(self) -> ModifierRule | None:
        return next(iter(self.all(ModifierRule)), None)

    @cached_property
    def initiative(self) -> InitiativeRule | None:
        return next(iter(self.all(InitiativeRule)), None)

    @cached_property
    def roles(self) -> Mapping[Role, str]:
        """Return the code of the score or the pool that has each role."""
        return {rule.role: self.spellings[name_key(rule.name)].name for rule in self.all(RoleRule)}

    def find(self, key: str) -> NumberRule:
        """Return the score, value or pool that goes by a name's key, or refuse the name."""
        if key not in self.spellings:
            raise Refusal("rule-unknown-name", name=key)
        return self.spellings[key]

    def is_attribute(self, code: str) -> bool:
        rule = self.numbers.get(code)
        return isinstance(rule, ScoreRule) and rule.group is Group.ATTRIBUTES

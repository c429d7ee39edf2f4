"""Change a table's own rules, and refuse a change that would leave them unplayable."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise

from mechanics.dice.tokens import LOOSE_OPERATOR, OTHER_FUNCTION
from mechanics.own.formulas import (
    SCORES,
    Formula,
    Piece,
    bounds,
    has_dice,
    name_key,
    names_in,
    read_formula,
    split_target,
)
from mechanics.own.rules import (
    ATTRIBUTE,
    DifficultyRule,
    InitiativeRule,
    Measure,
    ModifierRule,
    Named,
    NumberRule,
    OutcomeRule,
    OwnRules,
    PointsRule,
    PoolRule,
    Role,
    RoleRule,
    RollRule,
    Rule,
    ScoreRule,
    ValueRule,
)
from mechanics.refusal import Refusal

MAX_RULES = 200
MAX_SCORES = 100
MAX_POOLS = 8
MAX_NAME = 32
MAX_LABEL = 60
MAX_NUMBER = 999
# How many values may lie between a value and the scores that it comes from.
MAX_DEPTH = 10
_NATURALS = (Measure.NATURAL, Measure.DOUBLE)


@dataclass(frozen=True)
class Removal:
    """Takes away the rule that has this key."""

    key: tuple[object, ...]


def change_rules(
    rules: OwnRules, changes: Iterable[Rule | Removal], reserved: Collection[str] = ()
) -> OwnRules:
    """Return the rules with each change made. A rule takes the place of one with its key.

    Only the result is checked, so a rule may use a name that a later one gives. A refusal has the
    rule at fault among its facts, as `rule`. `reserved` are the keys of words that no name may be.
    """
    lines = {rule.key: rule for rule in rules.lines}
    for change in changes:
        if isinstance(change, Removal):
            if lines.pop(change.key, None) is None:
                raise Refusal("rule-not-found", rule=change)
        elif isinstance(change, Named):
            # The codes of the rulebooks' scores are in lower case, so this is never one of them.
            lines[change.key] = replace(change, name=change.name[:1].upper() + change.name[1:])
        else:
            lines[change.key] = change
    changed = replace(rules, lines=_with_outcomes_in_reach(rules, lines.values()))
    check_rules(changed, reserved)
    return changed


def _with_outcomes_in_reach(before: OwnRules, lines: Iterable[Rule]) -> tuple[Rule, ...]:
    """Return the lines, with each new outcome ahead of the earlier ones that would hide it."""
    old = {rule.key for rule in before.outcomes}
    placed: list[Rule] = []
    for rule in lines:
        hiding = []
        if isinstance(rule, OutcomeRule) and rule.key not in old:
            hiding = [
                at for at, each in enumerate(placed) if each.key in old and _hides(each, rule)
            ]
        placed.insert(min(hiding, default=len(placed)), rule)
    return tuple(placed)


def _hides(first: Rule, later: OutcomeRule) -> bool:
    """Return whether an outcome is the wider one: a band beside a natural, or a range around it."""
    assert isinstance(first, OutcomeRule)
    if first.measure is not later.measure:
        return later.measure in _NATURALS and first.measure not in _NATURALS
    try:
        is_below = not first.low or int(first.low) <= int(later.low)
        is_above = not first.high or int(first.high) >= int(later.high)
    except ValueError:
        # An end is open, or is a formula whose number is only known in a roll.
        return False
    return is_below and is_above


def check_rules(rules: OwnRules, reserved: Collection[str] = ()) -> None:
    """Refuse rules that cannot be played, naming the one at fault as `rule`."""
    scores = [rule for rule in rules.lines if isinstance(rule, ScoreRule | ValueRule)]
    _check_count(list(rules.lines), MAX_RULES, "rules-limit")
    _check_count(list(scores), MAX_SCORES, "rule-scores-limit")
    _check_count(list(rules.all(PoolRule)), MAX_POOLS, "rule-pools-limit")

    taken: set[str] = set()
    for rule in rules.lines:
        with _blaming(rule):
            for name in _names_given_by(rule):
                _check_name(name, taken, reserved)
                taken.add(name_key(name))

    checker = _Checker(rules)
    for rule in rules.lines:
        with _blaming(rule):
            checker.check(rule)


@contextmanager
def _blaming(rule: Rule) -> Iterator[None]:
    """Name a rule in a refusal raised within, unless it already names another."""
    try:
        yield
    except Refusal as refusal:
        refusal.facts.setdefault("rule", rule)
        refusal.fixes = ()
        raise


def _check_count(rules: list[Rule], limit: int, reason: str) -> None:
    if len(rules) > limit:
        raise Refusal(reason, limit=limit, rule=rules[limit])


def _names_given_by(rule: Rule) -> list[str]:
    """Return the names that a rule adds to those that a roll's line may hold."""
    if isinstance(rule, Named):
        has_short = name_key(rule.short) not in ("", name_key(rule.name))
        return [rule.name, rule.short] if has_short else [rule.name]
    if isinstance(rule, DifficultyRule) or (isinstance(rule, RollRule) and rule.name):
        return [rule.name]
    return []


def _check_name(name: str, taken: Collection[str], reserved: Collection[str]) -> None:
    key = name_key(name)
    if len(name) > MAX_NAME:
        raise Refusal("name-too-long", limit=MAX_NAME)
    if key in taken:
        raise Refusal("rule-name-taken", name=name)
    is_one_name = key.replace(" ", "").isalpha() and read_formula(key) == (Piece("name", key),)
    is_operator = LOOSE_OPERATOR.fullmatch(key) or OTHER_FUNCTION.fullmatch(key)
    if not is_one_name or is_operator or key == ATTRIBUTE or key in reserved:
        raise Refusal("rule-name-is-notation", name=name)


def _check_range(low: int, high: int, least: int = -MAX_NUMBER) -> None:
    if not least <= low <= high <= MAX_NUMBER:
        raise Refusal("rule-range", low=least, high=MAX_NUMBER)


class _Checker:
    """Checks each rule's formulas against the ranges of the numbers that they name."""

    def __init__(self, rules: OwnRules) -> None:
        self._rules = rules
        self._ranges: dict[str, tuple[int, int]] = {}
        self._depths: dict[str, int] = {}
        # The values whose formulas are being followed.
        self._path: list[str] = []

    def check(self, rule: Rule) -> None:
        match rule:
            case ScoreRule() | ValueRule() | PoolRule():
                self._range_of_number(rule)
            case PointsRule():
                _check_range(rule.points, rule.points, least=0)
            case ModifierRule():
                self._check_modifier(rule)
            case DifficultyRule():
                self._check_difficulty(read_formula(rule.formula))
            case RollRule():
                self._check_roll(read_formula(rule.formula))
            case OutcomeRule():
                self._check_outcome(rule)
            case InitiativeRule():
                bounds(read_formula(rule.formula), self._range_of)
            case RoleRule():
                self._check_role(rule)

    def _check_modifier(self, rule: ModifierRule) -> None:
        attributes = [r for r in self._rules.all(ScoreRule) if r.group == ATTRIBUTE]
        for low, high in {(each.low, each.high) for each in attributes} or {(1, 1)}:
            self._range_of_modifier(rule, low, high)

    def _check_role(self, rule: RoleRule) -> None:
        is_pool = isinstance(self._rules.find(name_key(rule.name)), PoolRule)
        if is_pool != (rule.role is Role.HEALTH):
            reason = "rule-needs-score" if is_pool else "rule-needs-pool"
            raise Refusal(reason, name=rule.name)

    def _check_difficulty(self, formula: Formula) -> None:
        self._range_of_arithmetic(formula, has_scores=True)
        if names_in(formula) and SCORES not in names_in(formula):
            raise Refusal("rule-difficulty")

    def _check_roll(self, formula: Formula) -> None:
        dice, _, target = split_target(formula)
        bounds(dice, self._range_in_roll)
        if not has_dice(dice):
            raise Refusal("rule-needs-dice")
        if target:
            self._range_of_arithmetic(target, has_scores=True)

    def _check_outcome(self, rule: OutcomeRule) -> None:
        if len(rule.label) > MAX_LABEL:
            raise Refusal("name-too-long", limit=MAX_LABEL)
        if rule.roll and name_key(rule.roll) not in self._rules.rolls:
            raise Refusal("rule-unknown-name", name=rule.roll)
        ends = [read_formula(end) for end in (rule.low, rule.high) if end]
        ranges = [self._range_of_arithmetic(end, has_scores=True) for end in ends]
        if len(ranges) == 2 and ranges[0][0] > ranges[1][1]:
            raise Refusal("rule-range", low=-MAX_NUMBER, high=MAX_NUMBER)

    def _range_of_arithmetic(self, formula: Formula, has_scores: bool = False) -> tuple[int, int]:
        if has_dice(formula):
            raise Refusal("rule-has-dice")
        return bounds(formula, self._range_in_roll if has_scores else self._range_of)

    def _range_in_roll(self, key: str) -> tuple[int, int]:
        return (-MAX_NUMBER, MAX_NUMBER) if key == SCORES else self._range_of(key)

    def _range_of(self, key: str) -> tuple[int, int]:
        """Return the least and the most that a name in a formula stands for."""
        rule, modifier = self._rules.find(key), self._rules.modifier
        low, high = self._range_of_number(rule)
        if modifier and self._rules.is_attribute(rule.name) and key == name_key(rule.short):
            with _blaming(modifier):
                return self._range_of_modifier(modifier, low, high)
        return low, high

    def _range_of_number(self, rule: NumberRule) -> tuple[int, int]:
        if rule.name in self._ranges:
            return self._ranges[rule.name]
        with _blaming(rule):
            if isinstance(rule, PoolRule) and rule.starts_at is not None:
                _check_range(rule.starts_at, rule.starts_at, least=0)
            if isinstance(rule, ScoreRule):
                _check_range(rule.low, rule.high)
                found = rule.low, rule.high
            elif isinstance(rule, PoolRule) and not rule.formula:
                _check_range(rule.low, rule.high, least=0)
                found = rule.low, rule.high
            else:
                found = self._follow(rule.name, read_formula(rule.formula))
        self._ranges[rule.name] = found
        return found

    def _follow(self, name: str, formula: Formula) -> tuple[int, int]:
        """Return the range of a value's formula, or refuse one that leads back to the value."""
        if name in self._path:
            raise Refusal("rule-loop", names=[*self._path[self._path.index(name) :], name])
        if len(self._path) > MAX_DEPTH:
            raise Refusal("rule-too-deep", limit=MAX_DEPTH)
        self._path.append(name)
        found = self._range_of_arithmetic(formula)
        self._path.pop()

        depths = [self._depths.get(self._rules.find(key).name, 0) for key in names_in(formula)]
        self._depths[name] = 1 + max(depths, default=0)
        if self._depths[name] > MAX_DEPTH:
            raise Refusal("rule-too-deep", limit=MAX_DEPTH)
        return found

    def _range_of_modifier(self, rule: ModifierRule, low: int, high: int) -> tuple[int, int]:
        if not rule.formula:
            if any(one >= other for (one, _), (other, _) in pairwise(rule.steps)):
                raise Refusal("rule-steps")
            values = [rule.lowest, *(value for _, value in rule.steps)]
            _check_range(min(values), max(values))
            return min(values), max(values)

        formula = read_formula(rule.formula)
        if has_dice(formula):
            raise Refusal("rule-has-dice")
        for key in names_in(formula):
            if key != ATTRIBUTE:
                raise Refusal("rule-unknown-name", name=key)
        return bounds(formula, lambda _: (low, high))

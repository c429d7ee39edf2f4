"""Plan a roll of a table's own game: work out `$`, and put it where the roll's formula has it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile
from typing import Literal

from mechanics.dice.notation import parse
from mechanics.dice.tokens import PRODUCT_SIGNS
from mechanics.own.formulas import (
    SCORES,
    Formula,
    Lookup,
    Piece,
    evaluate,
    name_key,
    names_in,
    read_formula,
    split_target,
    write_notation,
)
from mechanics.own.naturals import first_pool
from mechanics.own.rolls import OwnRoll, Result
from mechanics.own.rules import NO_DICE, Measure, OwnRules, PoolRule
from mechanics.own.sheet import OwnSheet, Values, parts_of
from mechanics.refusal import Refusal
from mechanics.rolls import Intent
from mechanics.sheet import Modifier, Modifiers, add_up, nonzero

_PLUS_SCORES = (Piece("other", "+"), Piece("name", SCORES))
_SCALING = {*PRODUCT_SIGNS, "*", "/"}


@dataclass(frozen=True)
class Shape:
    """A roll's formula, taken apart. Where `$` is simply added, `dice` leaves it out."""

    dice: Formula
    target: Formula
    is_under: bool
    # What `$` is: added to the total, the number of dice, their sides, the target, or otherwise.
    place: Literal["added", "count", "sides", "target", "other"]

    @property
    def adds(self) -> Literal["all", "bonus", "none"]:
        """Return which modifiers join the total."""
        if self.place == "added":
            return "all"
        is_reached = self.place == "target" and not self.is_under
        return "bonus" if self.place == "sides" or is_reached else "none"

    @property
    def needs_score(self) -> bool:
        return self.place in ("count", "sides", "target")

    @property
    def pool_sides(self) -> int | None:
        """Return the sides of its dice, if each point of `$` is one more of them."""
        for piece in self.dice:
            is_scaled = any(each.text in _SCALING for each in piece.count)
            if SCORES in names_in(piece.count) and not is_scaled:
                sides = "".join(takewhile(str.isdigit, piece.text.removeprefix("d")))
                return int(sides) if sides else None
        return None


@lru_cache(maxsize=1024)
def shape_of(formula: str) -> Shape:
    """Return a roll's formula taken apart. One that has no `$` takes it wherever it helps."""
    dice, is_under, target = split_target(read_formula(formula))
    if SCORES in names_in(target):
        return Shape(dice, target, is_under, "target")
    if any(SCORES in names_in(piece.count) for piece in dice):
        return Shape(dice, target, is_under, "count")
    if any(SCORES in names_in(piece.sides) for piece in dice):
        return Shape(dice, target, is_under, "sides")
    if SCORES not in names_in(dice) and is_under:
        return Shape(dice, target + _PLUS_SCORES, is_under, "other")

    rest = dice[:-2] if dice[-2:] == _PLUS_SCORES else dice
    if SCORES in names_in(rest):
        return Shape(dice, target, is_under, "other")
    return Shape(rest, target, is_under, "added")


def score_parts(rules: OwnRules, sheet: OwnSheet, code: str, as_modifier: bool = True) -> Modifiers:
    """Return what a name in a roll's line brings to it. A pool brings the points that are left."""
    rule = rules.spellings.get(name_key(code))
    if rule is None:
        raise Refusal("gone-from-rules", name=code)
    if isinstance(rule, PoolRule):
        return (Modifier(rule.name, sheet.left(rule.name)),)
    return parts_of(rules, sheet, rule.name, as_modifier)


def target_named(rules: OwnRules, name: str) -> int | None:
    """Return the number that a difficulty stands for, or None for one that changes `$`."""
    formula = read_formula(rules.difficulties[name_key(name)].formula)
    return None if names_in(formula) else evaluate(formula, lambda _: 0)


def with_difficulty(rules: OwnRules, intent: Intent, name: str) -> Intent:
    """Return an intent with a named difficulty: as its target, or else as its grade."""
    target = target_named(rules, name)
    return replace(intent, grade=name) if target is None else replace(intent, difficulty=target)


def plan_roll(rules: OwnRules, sheet: OwnSheet, intent: Intent, is_attack: bool = False) -> OwnRoll:
    """Return the roll that an intent asks for, not yet thrown. Its `mode` names the roll."""
    if intent.notation:
        return _plain_dice_under(rules, sheet, intent)
    rule = rules.rolls.get(name_key(intent.mode))
    if rule is None and intent.mode:
        raise Refusal("gone-from-rules", name=intent.mode)
    if rule is None:
        raise Refusal("no-usual-roll")
    shape = shape_of(rule.formula)
    if shape.needs_score and not intent.scores:
        raise Refusal("roll-needs-score")

    values = Values(rules, sheet, sheet.bonuses)
    modifiers = _modifiers(rules, sheet, intent, shape, values)
    scores = add_up(modifiers) - (intent.bonus if shape.adds == "bonus" else 0)
    lookup = _with_scores(values, scores)
    planned = OwnRoll(
        notation=write_notation(shape.dice, lookup),
        scores=intent.scores,
        name=rule.name,
        grade=intent.grade,
        modifiers=modifiers,
        adds=shape.adds,
        difficulty=intent.difficulty,
        own_target=evaluate(shape.target, lookup) if shape.target else None,
        is_under=shape.is_under,
    )

    names = {name_key(rule.name)}
    if first_pool(parse(planned.notation).expression) is None:
        planned = _without_dice(rules, planned, lookup)
        names.add(NO_DICE)
    return replace(planned, results=_results(rules, names, is_attack, lookup))


def _plain_dice_under(rules: OwnRules, sheet: OwnSheet, intent: Intent) -> OwnRoll:
    """Return the roll of `1d100 <= 45`. As with any plain dice, no outcome line bears on it."""
    named = [part for code in intent.scores for part in score_parts(rules, sheet, code)]
    modifiers = (*named, *nonzero(bonus=intent.bonus))
    return OwnRoll(
        notation=intent.notation, modifiers=modifiers, difficulty=intent.difficulty, is_under=True
    )


def _with_scores(values: Values, scores: int) -> Lookup:
    return lambda key: scores if key == SCORES else values.named(key)


def _modifiers(
    rules: OwnRules, sheet: OwnSheet, intent: Intent, shape: Shape, values: Values
) -> Modifiers:
    """Return the scores, the bonus, and then how far a difficulty with `$` moves them."""
    as_modifier = shape.place != "target"
    named = [p for code in intent.scores for p in score_parts(rules, sheet, code, as_modifier)]
    modifiers = (*named, *nonzero(bonus=intent.bonus))
    if not intent.grade:
        return modifiers

    grade = rules.difficulties.get(name_key(intent.grade))
    if grade is None or SCORES not in grade.formula:
        raise Refusal("gone-from-rules", name=intent.grade)
    before = add_up(modifiers) - (intent.bonus if shape.adds == "bonus" else 0)
    after = evaluate(read_formula(grade.formula), _with_scores(values, before))
    return *modifiers, Modifier(grade.name, after - before)


def _without_dice(rules: OwnRules, planned: OwnRoll, lookup: Lookup) -> OwnRoll:
    """Return the roll that is made when no dice are left: the table's own, or a total of 0."""
    rule = rules.rolls.get(NO_DICE)
    if rule is None:
        return replace(planned, notation="0", adds="none")
    dice, is_under, target = split_target(read_formula(rule.formula))
    planned = replace(planned, notation=write_notation(dice, lookup))
    if target:
        return replace(planned, own_target=evaluate(target, lookup), is_under=is_under)
    return planned


def _results(
    rules: OwnRules, names: set[str], is_attack: bool, lookup: Lookup
) -> tuple[Result, ...]:
    """Return the outcome lines that bear on a roll that goes by these names."""
    results = []
    for rule in rules.outcomes:
        if (rule.is_for_attacks and not is_attack) or (
            rule.roll and name_key(rule.roll) not in names
        ):
            continue
        if rule.measure is Measure.DOUBLE and NO_DICE in names:
            continue
        low = evaluate(read_formula(rule.low), lookup) if rule.low else None
        high = evaluate(read_formula(rule.high), lookup) if rule.high else None
        results.append(Result(rule.measure, low, high, rule.label, rule.success))
    return tuple(results)

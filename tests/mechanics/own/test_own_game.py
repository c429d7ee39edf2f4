"""The rules of a table's own game: its numbers, its rolls, their odds, and what it refuses."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from mechanics.dice.source import ScriptedDice
from mechanics.odds import odds
from mechanics.own.changing import Removal, change_rules
from mechanics.own.planning import plan_roll, with_difficulty
from mechanics.own.rules import (
    DifficultyRule,
    Group,
    Measure,
    ModifierRule,
    OutcomeRule,
    OwnRules,
    PoolRule,
    Role,
    RoleRule,
    RollRule,
    ScoreRule,
    ValueRule,
)
from mechanics.own.schema import schema_of
from mechanics.own.sheet import Gear, fit_sheet
from mechanics.refusal import Refusal
from mechanics.rolls import Intent
from mechanics.states import State

STRENGTH = ScoreRule(group=Group.ATTRIBUTES, name="Fuerza", short="FUE", low=3, high=18)
STEALTH = ScoreRule(group=Group.SKILLS, name="Sigilo", low=0, high=99)
HALF = ModifierRule(formula="(atributo - 10) / 2")
LIFE = PoolRule(name="Vida", formula="10 + Fuerza")


def rules_of(*lines):
    return change_rules(OwnRules(), [STRENGTH, STEALTH, *lines])


def sheet_of(rules, **scores):
    return schema_of(rules).with_numbers(schema_of(rules).blank, scores, is_new=True)


def planned(rules, scores, grade="", is_attack=False, **asked):
    intent = Intent(game="propio", scores=tuple(scores), **asked)
    intent = with_difficulty(rules, intent, grade) if grade else intent
    return plan_roll(rules, sheet_of(rules, **scores), intent, is_attack)


def thrown(roll, *faces):
    dice = ScriptedDice(faces)
    roll = roll.thrown(dice)
    assert not dice.coming
    return roll


def outcome(measure, low, high, label, **more):
    return OutcomeRule(measure=measure, low=low, high=high, label=label, **more)


@pytest.mark.parametrize(
    ("formula", "faces", "total", "target"),
    [
        ("1d20 + $", [11], 11 + 4 + 1, None),
        ("$ + 1d20", [11], 11 + 4 + 1, None),
        ("1d20", [11], 11 + 4 + 1, None),
        ("4dF + $", [1, 3, 3, 2], 1 + 4 + 1, None),
        ("1d100 <= $", [5], 5, 4 + 1),
        ("1d100<=$*5", [5], 5, (4 + 1) * 5),
        ("1d20 >= $", [3], 3 + 1, 4),
        ("1d($)", [4], 4 + 1, None),
        ("1d($)!", [4, 2], 6 + 1, None),
        ("($)d10t8", [8, 7, 10, 1, 9], 3, None),
        ("($ - 3)d6kh1", [2, 5], 5, None),
        ("2d6 + $ >= 8", [1, 2], 3 + 4 + 1, 8),
        ("1d20 + $ + Fuerza", [2], 2 + 4 + 1 + 3, None),
    ],
)
def test_a_score_of_4_and_a_bonus_of_1_go_where_the_formula_says(formula, faces, total, target):
    roll = thrown(planned(rules_of(RollRule(formula=formula)), {"Sigilo": 4}, bonus=1), *faces)
    assert (roll.total, roll.target) == (total, target)


@pytest.mark.parametrize("formula", ["($)d6", "1d($)", "1d100 <= $"])
def test_a_roll_that_is_made_of_its_score_asks_for_one(formula):
    with pytest.raises(Refusal, match="roll-needs-score"):
        planned(rules_of(RollRule(formula=formula)), {}, bonus=2)


def test_an_attribute_adds_its_modifier_but_is_a_target_as_it_is():
    added = planned(rules_of(HALF, RollRule(formula="1d20 + $")), {"Fuerza": 7, "Sigilo": 3})
    assert thrown(added, 10).total == 10 - 2 + 3
    assert planned(rules_of(HALF, RollRule(formula="1d20 <= $")), {"Fuerza": 7}).target == 7


@pytest.mark.parametrize(("score", "modifier"), [(8, -1), (9, 0), (12, 0), (13, 1)])
def test_a_modifier_may_go_by_steps(score, modifier):
    rules = rules_of(ModifierRule(lowest=-1, steps=((9, 0), (13, 1))), RollRule(formula="1d6 + $"))
    assert thrown(planned(rules, {"Fuerza": score}), 3).total == 3 + modifier


def test_a_short_name_is_the_modifier_and_things_and_states_move_it():
    rules = rules_of(HALF, LIFE, ValueRule(name="Defensa", formula="10 + FUE"))
    belt = Gear(name="Cinto", modifiers={"Fuerza": 4})
    sheet = replace(sheet_of(rules, Fuerza=14), things={"cinto": belt})
    sheet = sheet.with_condition("debil", State("débil", {"Fuerza": -2, "Defensa": -1}))
    parts = schema_of(rules).breakdown(sheet, "Defensa")
    assert [(p.source, p.value) for p in parts] == [("base", 12), ("Cinto", 2), ("débil", -2)]
    assert sheet.size("Vida") == 10 + 18


def test_a_difficulty_is_a_target_or_changes_the_scores_after_the_bonus():
    rules = rules_of(
        RollRule(formula="1d100 <= $"),
        DifficultyRule(name="Difícil", formula="$ / 2"),
        DifficultyRule(name="Fija", formula="30"),
    )
    assert planned(rules, {"Sigilo": 51}, "difícil", bonus=10).target == 30
    fixed = planned(rules, {"Sigilo": 51}, "fija")
    assert [thrown(fixed, face).success for face in (30, 31)] == [True, False]


def test_no_dice_left_is_the_roll_for_that_or_else_0():
    critical = outcome(Measure.DOUBLE, "6", "6", "Crítico", verdict=True)
    rules = rules_of(RollRule(formula="($)d6kh1"), critical)
    assert thrown(planned(rules, {"Sigilo": 0})).total == 0
    rules = change_rules(rules, [RollRule(name="sin dados", formula="2d6kl1")])
    assert thrown(planned(rules, {"Sigilo": 1}, bonus=-2), 6, 2).total == 2
    assert thrown(planned(rules, {"Sigilo": 0}), 6, 6).label == ""
    assert thrown(planned(rules, {"Sigilo": 3}), 6, 1, 6).label == "Crítico"


@pytest.mark.parametrize(
    ("face", "label", "success"),
    [
        (1, "Crítico", True),
        (25, "Éxito difícil", True),
        (26, "", True),
        (51, "", False),
        (70, "Por mucho", False),
        (100, "Pifia", False),
    ],
)
def test_the_first_outcome_that_fits_names_the_result(face, label, success):
    rules = rules_of(
        RollRule(formula="1d100 <= $"),
        outcome(Measure.NATURAL, "1", "1", "Crítico", verdict=True),
        outcome(Measure.NATURAL, "100", "100", "Pifia", verdict=False),
        outcome(Measure.TOTAL, "", "$/2", "Éxito difícil"),
        outcome(Measure.MARGIN, "", "-20", "Por mucho"),
    )
    roll = thrown(planned(rules, {"Sigilo": 50}), face)
    assert (roll.label, roll.success) == (label, success)


def test_a_natural_is_the_kept_face_before_explosions_and_may_be_for_one_roll():
    rules = rules_of(
        RollRule(formula="1d6! + $"),
        RollRule(name="ventaja", formula="2d6kh1 + $"),
        outcome(Measure.NATURAL, "6", "6", "Al atacar", is_for_attacks=True),
        outcome(Measure.NATURAL, "2", "2", "Con ventaja", roll="ventaja"),
    )
    assert thrown(planned(rules, {}, is_attack=True), 6, 3).label == "Al atacar"
    assert thrown(planned(rules, {}), 6, 3).label == ""
    assert thrown(planned(rules, {}, mode="ventaja"), 1, 2).label == "Con ventaja"
    assert thrown(planned(rules, {}), 2).label == ""


@pytest.mark.parametrize(
    ("formula", "dice"),
    [("($)d6kh1", 3), ("2d6 + 1d6 + $", 3), ("max(2d6, 1d6) + $", 3), ("3d6kl2 <= $", 3)],
)
def test_the_odds_of_each_outcome_are_those_of_every_throw(formula, dice):
    rules = rules_of(
        RollRule(formula=formula),
        outcome(Measure.DOUBLE, "6", "6", "Crítico", verdict=True),
        outcome(Measure.NATURAL, "", "3", "Pifia", verdict=False),
        outcome(Measure.TOTAL, "4", "9", "Éxito parcial"),
    )
    plan = planned(rules, {"Sigilo": 3})
    rolls = [thrown(plan, *faces) for faces in product(range(1, 7), repeat=dice)]
    counts = Counter((roll.label, roll.success) for roll in rolls)
    expected = {(*case, Fraction(count, 6**dice)) for case, count in counts.items()}
    assert set(odds(plan).outcomes) == expected


@pytest.mark.parametrize(
    ("formula", "fumble", "success"),
    [
        ("1d6! + $", Fraction(1, 6), Fraction(4, 36)),
        ("1d6ro1 + 1d4 + $", Fraction(1, 36), Fraction(7 * 3, 36 * 4)),
    ],
)
def test_the_odds_follow_explosions_and_rerolls(formula, fumble, success):
    rules = rules_of(RollRule(formula=formula), outcome(Measure.NATURAL, "1", "1", "Pifia"))
    found = odds(planned(rules, {}, difficulty=9))
    assert (found.success, ("Pifia", False, fumble) in found.outcomes) == (success, True)


def test_a_pool_may_count_upwards_and_keeps_its_points_when_its_maximum_moves():
    rules = rules_of(PoolRule(name="Estrés", formula="Fuerza", starts_at=0))
    sheet = sheet_of(rules, Fuerza=9)
    assert [sheet.moved("Estrés", n).left("Estrés") for n in (0, 2, 12, -1)] == [0, 2, 9, 0]
    assert sheet.moved("Estrés", 2).with_scores({"Fuerza": 12}).left("Estrés") == 2


def test_what_is_removed_returns_with_its_rule_and_a_new_score_is_at_its_start():
    health = RoleRule(role=Role.HEALTH, name="vida")
    rules = rules_of(LIFE, health)
    sheet = sheet_of(rules, Fuerza=12, Sigilo=2).moved("Vida", -5)
    level = ScoreRule(group=Group.VALUES, name="Nivel", low=1, high=20)
    removals = [Removal(each.key) for each in (LIFE, health, STEALTH)]
    fewer = change_rules(rules, [*removals, level])
    sheet = fit_sheet(fewer, sheet)
    assert (schema_of(fewer).numbers(sheet), sheet.pool_specs) == ({"Fuerza": 12, "Nivel": 1}, {})
    sheet = fit_sheet(rules, sheet)
    assert (sheet.scores["Sigilo"], sheet.health.left) == (2, 17)


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        (ValueRule(name="Eco", formula="Eco + 1"), "rule-loop"),
        (ValueRule(name="Eco", formula="Maña"), "rule-unknown-name"),
        (ValueRule(name="Eco", formula="$ + 1"), "rule-unknown-name"),
        (ValueRule(name="Eco", formula="10 / Sigilo"), "dice-zero-divisor"),
        (ValueRule(name="Eco", formula="1d6"), "rule-has-dice"),
        (ValueRule(name="Max", formula="1"), "rule-name-is-notation"),
        (ValueRule(name="D6", formula="1"), "rule-name-is-notation"),
        (ValueRule(name="Fue", formula="1"), "rule-name-taken"),
        (ValueRule(name="Eco", formula="__import__('os')"), "rule-unknown-name"),
        (RollRule(formula="$ + 1"), "rule-needs-dice"),
        (RollRule(formula="3x 1d6"), "rule-repeats"),
        (RoleRule(role=Role.HEALTH, name="Sigilo"), "rule-needs-pool"),
    ],
)
def test_a_bad_rule_is_refused_by_name(rule, reason):
    with pytest.raises(Refusal) as caught:
        rules_of(rule)
    assert (caught.value.reason, caught.value.facts["rule"]) == (reason, rule)

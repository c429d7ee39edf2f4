"""Checks, grades, naturals and Suerte."""

from dataclasses import replace
from itertools import product

import pytest

from mechanics.fantasia.checks import Grade, plan_check
from mechanics.fantasia.rules import FantasiaRules
from mechanics.pools import LUCK_POINTS
from mechanics.sums import Sum
from tests.mechanics.fantasia.characters import character, weapon
from tests.mechanics.scripted import refused, staked, thrown

RULES = FantasiaRules()
NATURALS = FantasiaRules(naturals=True)
LUCK = LUCK_POINTS
ZELDARINA = character(fue=1, agi=1, sue=3)


def check(sheet, score, faces, difficulty=None, rules=RULES, bonus=0):
    return thrown(plan_check(sheet, rules, score, bonus, difficulty), *faces)


def test_the_books_sabin_hides_with_9_and_edgar_needs_9_to_find_him():
    mark = check(character(agi=2), "agi", [3, 4]).total
    assert mark == 9
    assert check(character(men=1), "men", [4, 4], mark).success is True
    assert check(character(men=1), "men", [4, 3], mark).success is False


def test_the_books_setzer_attacks_with_3d_for_one_point():
    setzer = character(weapon("cuerpo a cuerpo"), fue=1, sue=1)
    attack, setzer = staked(check(setzer, "at", [2, 3]), setzer, LUCK, 1, 4)
    assert (attack.total, setzer.left(LUCK)) == (10, 0)


def test_the_books_zeldarina_rolls_4d_then_3d_and_waits_for_the_next_session():
    attack, sheet = staked(check(ZELDARINA, "at", [1, 2], 9), ZELDARINA, LUCK, 2, 3, 4)
    assert (attack.total, attack.success, sheet.left(LUCK)) == (11, True, 1)
    search, sheet = staked(check(sheet, "men", [2, 2]), sheet, LUCK, 1, 5)
    assert (search.total, sheet.left(LUCK)) == (9, 0)
    with refused("pool-short"):
        staked(search, sheet, LUCK, 1)
    assert [sheet.value(code, RULES) for code in ("sue", "ev", "bm")] == [3, 4, 3]
    assert sheet.refilled(LUCK).left(LUCK) == 3


@pytest.mark.parametrize(
    ("grade", "difficulty", "successes"),
    [("EASY", 5, 30), ("NORMAL", 7, 21), ("HARD", 9, 10), ("VERY_HARD", 11, 3), ("EXTREME", 13, 0)],
)
def test_each_grade_over_all_36_throws(grade, difficulty, successes):
    assert Grade[grade] == difficulty
    throws = product(range(1, 7), repeat=2)
    assert sum(check(character(), "fue", f, Grade[grade]).success for f in throws) == successes


@pytest.mark.parametrize(
    ("score", "total"),
    [
        *{"fue": 8, "agi": 9, "vit": 6, "men": 11, "esp": 7, "sue": 10}.items(),
        *{"ev": 12, "bm": 14, "at": 8, "ma": 11, "ini": 9}.items(),
    ],
)
def test_a_check_is_2d_plus_the_attribute_and_must_reach_the_gd(score, total):
    sheet = character(fue=1, agi=2, vit=-1, men=4, sue=3)
    verdicts = [check(sheet, score, [3, 4], gd).success for gd in (total, total + 1, None)]
    assert verdicts == [True, False, None]
    assert check(sheet, score, [3, 4], bonus=-2).total == total - 2


@pytest.mark.parametrize(
    ("score", "faces", "difficulty", "by_default", "with_naturals"),
    [
        ("agi", [6, 6], 20, False, True),
        ("agi", [1, 1], 3, True, False),
        ("agi", [6, 5], 13, False, False),
        ("agi", [1, 2], 4, True, True),
        ("agi", [6, 6], None, None, None),
        ("sue", [1, 1], 5, True, False),
        ("ini", [6, 6], 20, False, False),
        ("ini", [1, 1], 3, True, True),
    ],
)
def test_naturals_count_only_where_played(score, faces, difficulty, by_default, with_naturals):
    assert check(ZELDARINA, score, faces, difficulty).success is by_default
    assert check(ZELDARINA, score, faces, difficulty, NATURALS).success is with_naturals


@pytest.mark.parametrize(
    ("faces", "luck", "difficulty", "success"),
    [([6, 2], [6, 6], 30, False), ([1, 2], [1, 1], 6, True), ([6, 6], [1, 1], 30, True)],
)
def test_luck_dice_neither_make_nor_undo_a_natural(faces, luck, difficulty, success):
    roll = check(ZELDARINA, "agi", faces, difficulty, NATURALS)
    assert staked(roll, ZELDARINA, LUCK, 2, *luck)[0].success is success


@pytest.mark.parametrize(
    ("score", "rules", "reason"),
    [("sue", RULES, "luck-on-luck"), ("agi", NATURALS, "luck-on-natural")],
)
def test_luck_is_barred_on_a_sue_check_and_on_a_natural_2(score, rules, reason):
    roll = check(ZELDARINA, score, [1, 1], 9, rules)
    assert roll.stakes() == ()
    with refused(reason):
        staked(roll, ZELDARINA, LUCK, 1)


@pytest.mark.parametrize(("score", "total"), [("ev", 13), ("bm", 12), ("agi", 10)])
def test_luck_adds_dice_one_at_a_time_even_to_ev_and_bm(score, total):
    roll, sheet = staked(check(ZELDARINA, score, [1, 1]), ZELDARINA, LUCK, 1, 2)
    roll, sheet = staked(roll, sheet, LUCK, 1, 5)
    assert (roll.total, sheet.left(LUCK)) == (total, 1)


def test_luck_adds_to_damage_and_to_no_other_sum():
    damage = thrown(Sum(notation="2d+1", is_damage=True), 1, 1)
    assert staked(damage, ZELDARINA, LUCK, 1, 6)[0].total == 9
    with refused("luck-on-plain-dice"):
        staked(replace(damage, is_damage=False), ZELDARINA, LUCK, 1)


@pytest.mark.parametrize(("sue", "start", "most"), [(3, 3, 3), (1, 1, 1), (0, 0, 1), (-1, 0, 1)])
def test_a_session_sets_the_pool_and_awards_stop_at_its_cap(sue, start, most):
    sheet = character(sue=sue)
    assert sheet.left(LUCK) == start
    awarded = sheet.moved(LUCK, 1).moved(LUCK, 1)
    assert awarded.left(LUCK) == most
    assert awarded.refilled(LUCK).left(LUCK) == start
    assert awarded.spent(LUCK, most).moved(LUCK, 1).left(LUCK) == 1


@pytest.mark.parametrize(
    ("before", "spent", "after", "left", "cap"),
    [(2, 0, 3, 2, 3), (2, 1, 4, 1, 4), (0, 0, 2, 0, 2), (3, 0, 1, 1, 1), (3, 2, 2, 1, 2)],
)
def test_a_higher_sue_raises_the_cap_and_a_lower_one_clamps(before, spent, after, left, cap):
    sheet = character(sue=before).spent(LUCK, spent)
    changed = replace(sheet, scores={"sue": after}).after_edit_of(sheet)
    assert (changed.left(LUCK), changed.size(LUCK)) == (left, cap)

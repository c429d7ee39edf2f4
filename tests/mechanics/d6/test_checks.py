"""Modes, tests, saves, Afortunado and the REC sacrifice."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from mechanics.d6.checks import plan_test
from mechanics.d6.modes import Mode
from mechanics.d6.rules import D6Rules, SaveRule
from mechanics.pools import FORTUNE, FUNDS
from tests.mechanics.d6.characters import character
from tests.mechanics.scripted import refused, staked, thrown

RULES = D6Rules()
FACES = range(1, 7)
BRUNO = character(fis=2, men=1, com=3, atl=3, sub=1, ret=1, rec=1)


def rolled(sheet, scores, faces, mode="1d", rules=RULES, **options):
    return thrown(plan_test(sheet, rules, tuple(scores.split()), Mode(mode), **options), *faces)


def test_one_die_counts_as_it_falls_and_taking_three_rolls_none():
    assert [rolled(BRUNO, "", [face]).total for face in FACES] == [1, 2, 3, 4, 5, 6]
    assert rolled(BRUNO, "", [], "toma 3").total == 3


def test_three_dice_lose_the_highest_and_the_lowest_in_all_216_throws():
    totals = {
        faces: rolled(BRUNO, "", faces, "3d-medio").total for faces in product(FACES, repeat=3)
    }
    assert totals == {faces: sum(faces) - max(faces) - min(faces) for faces in totals}
    assert totals[2, 5, 5] == 5
    assert Counter(totals.values()) == {1: 16, 2: 40, 3: 52, 4: 52, 5: 40, 6: 16}


def test_two_weapons_keep_the_higher_die_in_all_36_throws():
    for faces in product(FACES, repeat=2):
        assert rolled(BRUNO, "", faces, "2d-mejor").total == max(faces)


@pytest.mark.parametrize(
    ("scores", "mode", "faces", "bonus", "difficulty", "total", "success"),
    [
        ("fis atl", "1d", [2], 0, 7, 7, True),
        ("fis atl", "1d", [1], 0, 7, 6, False),
        ("fis atl", "3d-medio", [6, 1, 3], 0, 7, 8, True),
        ("soc ret", "toma 3", [], 0, 5, 4, False),
        ("fis", "1d", [4], 0, 6, 6, True),
        ("men com", "1d", [4], -2, 7, 6, False),
        ("fis con", "1d", [4], 1, None, 7, None),
        ("soc", "1d", [1], -3, 0, -2, False),
        # There are no criticals.
        ("soc", "1d", [6], 0, 7, 6, False),
        ("fis com", "1d", [1], 0, 6, 6, True),
        ("ini", "1d", [4], 0, None, 7, None),
        ("atq", "1d", [3], 0, 8, 8, True),
    ],
)
def test_a_total_must_reach_the_difficulty(scores, mode, faces, bonus, difficulty, total, success):
    roll = rolled(BRUNO, scores, faces, mode, bonus=bonus, difficulty=difficulty)
    assert (roll.total, roll.success) == (total, success)


@pytest.mark.parametrize(("scores", "total"), [(("fis", "atl"), 9), (("ini",), 7), (("ref",), 6)])
def test_a_saved_mode_serves_tests_initiative_and_saves(scores, total):
    steady = replace(BRUNO, mode=Mode("3d-medio"))
    assert thrown(plan_test(steady, RULES, scores), 1, 4, 6).total == total
    assert thrown(plan_test(steady, RULES, scores, Mode("1d")), 4).total == total
    assert thrown(plan_test(BRUNO, RULES, scores), 4).total == total


@pytest.mark.parametrize(
    ("save", "replaces", "adds"), [("fort", 9, 12), ("ref", 6, 9), ("vol", 5, 8)]
)
def test_a_saves_die_replaces_the_three_unless_the_table_adds_it(save, replaces, adds):
    assert rolled(BRUNO, save, [4]).total == replaces
    assert rolled(BRUNO, save, [4], rules=D6Rules(saves=SaveRule("suma"))).total == adds


def test_salvacion_mejorada_counts_in_a_rolled_save():
    sheet = character("salvacion ref", men=1, sub=1)
    assert rolled(sheet, "ref", [4]).total == 8
    assert rolled(sheet, "ref", [4], rules=D6Rules(saves=SaveRule("suma"))).total == 11


@pytest.mark.parametrize(
    ("mode", "faces", "extra", "total"),
    [
        ("1d", [2], 5, 6),
        ("1d", [4], 1, 5),
        ("3d-medio", [1, 2, 6], 4, 5),
        ("3d-medio", [1, 4, 6], 3, 5),
    ],
)
def test_afortunado_keeps_the_better_of_a_new_die_and_the_one_that_counted(
    mode, faces, extra, total
):
    sheet = character("afortunado", fis=1)
    roll, sheet = staked(rolled(sheet, "fis", faces, mode), sheet, FORTUNE, 1, extra)
    assert (roll.total, sheet.left(FORTUNE)) == (total, 0)


@pytest.mark.parametrize("rank", [0, 1, 2])
def test_afortunado_has_one_use_a_rank_each_day(rank):
    sheet = character(*["afortunado"] * rank)
    roll = rolled(sheet, "fis", [1])
    for _ in range(rank):
        _, sheet = staked(roll, sheet, FORTUNE, 1, 2)
    with refused("pool-short"):
        staked(roll, sheet, FORTUNE, 1)
    assert sheet.refilled(FORTUNE).left(FORTUNE) == rank


def test_afortunado_is_barred_on_toma_3():
    sheet = character("afortunado")
    roll = rolled(sheet, "fis", [], "toma 3")
    assert roll.stakes() == ()
    with refused("fortune-on-take"):
        staked(roll, sheet, FORTUNE, 1)


def purchase(sheet, face, difficulty):
    return replace(rolled(sheet, "soc rec", [face], difficulty=difficulty), is_purchase=True)


@pytest.mark.parametrize(("difficulty", "left"), [(7, 2), (8, 1), (9, 0)])
def test_sacrificing_the_shortfall_buys_it_and_lowers_rec_until_payday(difficulty, left):
    sheet = character(soc=1, rec=3)
    failed = purchase(sheet, 2, difficulty)
    assert (failed.total, failed.success, failed.shortfall) == (6, False, 3 - left)
    bought, poorer = staked(failed, sheet, FUNDS, 3 - left)
    assert (bought.total, bought.success, poorer.left(FUNDS)) == (difficulty, True, left)
    assert purchase(poorer, 2, 6).total == 3 + left
    assert purchase(poorer.refilled(FUNDS), 2, 6).total == 6


@pytest.mark.parametrize(
    ("difficulty", "points", "reason"),
    [
        (10, 4, "pool-short"),
        (8, 1, "stake-not-here"),
        (8, 3, "stake-not-here"),
        (6, 1, "stake-not-here"),
        (None, 1, "stake-not-here"),
    ],
)
def test_a_sacrifice_is_exactly_a_shortfall_that_rec_covers(difficulty, points, reason):
    sheet = character(soc=1, rec=3)
    with refused(reason):
        staked(purchase(sheet, 2, difficulty), sheet, FUNDS, points)


def test_rec_is_sacrificed_only_on_purchases():
    with refused("stake-not-here"):
        staked(rolled(BRUNO, "soc ret", [2], difficulty=4), BRUNO, FUNDS, 1)

"""Odds against brute force: the real roll, run on every sequence of faces that it can draw."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import prod

import pytest

from mechanics.d6.checks import D6Test
from mechanics.d6.horror import Horror, shock_for, suffer
from mechanics.d6.modes import Mode
from mechanics.d6.odds import perils
from mechanics.d6.rules import OccultRule
from mechanics.dice.notation import parse
from mechanics.dice.odds import ways
from mechanics.fairness import SuccessTally, chi_squared_p_value
from mechanics.fantasia.checks import Check
from mechanics.odds import MAX_STEPS, odds, quick_chance, steps
from mechanics.pools import FORTUNE, LUCK_POINTS, SANITY
from mechanics.rolls import Stake, draw
from mechanics.sheet import nonzero
from mechanics.sums import Sum
from tests.samples import ELENA, d6_sheet


class NeedsFace(Exception):
    pass


class Prefix:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, count, sides=6):
        faces = tuple(next(self.faces, 0) for _ in range(count))
        if 0 in faces:
            raise NeedsFace(sides)
        return faces


def every_way(play, most_dice=9, faces=(), sides=()):
    """(result, chance) of each sequence of no more than `most_dice` faces."""
    try:
        yield play(Prefix(faces)), Fraction(1, prod(sides))
    except NeedsFace as need:
        for face in range(1, need.args[0] + 1) if len(faces) < most_dice else ():
            yield from every_way(play, most_dice, (*faces, face), (*sides, need.args[0]))


def assert_equals_brute_force(roll, stake=None):
    def play(dice):
        thrown = roll.thrown(dice)
        return thrown.boosted(draw(stake, dice)) if stake else thrown

    totals, success = Counter(), 0
    for thrown, chance in every_way(play):
        totals[thrown.total] += chance
        success += chance * thrown.success
    found = odds(roll, stake)
    assert {band.low: band.chance for band in found.bands} == totals
    assert found.success == success == sum(band.passing for band in found.bands)
    assert found.mean == sum(total * chance for total, chance in totals.items())
    assert found.bounds == (min(totals), max(totals))
    assert quick_chance(roll, stake) == success


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("stake", [None, Stake(FORTUNE, 1)])
def test_a_d6_test(mode, stake):
    assert_equals_brute_force(D6Test(mode=mode, modifiers=nonzero(fis=2), difficulty=7), stake)


@pytest.mark.parametrize("naturals", [False, True])
@pytest.mark.parametrize(("luck", "difficulty"), [(0, 2), (0, 9), (0, 14), (1, 6), (2, 20)])
def test_a_check(naturals, luck, difficulty):
    check = Check(modifiers=nonzero(agi=1), difficulty=difficulty, naturals=naturals)
    assert_equals_brute_force(check, Stake(LUCK_POINTS, luck) if luck else None)


@pytest.mark.parametrize(
    "notation",
    [
        *("2d6+3", "4d4kh3", "3d6km1", "4d3dl1dh1", "4d3dh1kl2", "2d6ro<3", "2d4ro1kl1", "4df"),
        *("3dfkh2", "3d6mi2ma5", "3d6t5", "4d4kl3t3", "(1d6-4)/2", "1d4*1d3-1d2", "-7/1d4"),
        *("ceil(2d4/3)", "round(1d6/4*1d2)", "abs(1d6-4)", "floor(1d6/2*3)", "1d4 x 3", "3d4 k2"),
        *("{1d4, 1d6}kh1", "{1d4, 2, 1d3+1}dl1", "min(1d6, 1d4)", "2d4min2", "d66/11"),
    ],
)
def test_a_sum(notation):
    assert_equals_brute_force(Sum(notation=notation, modifiers=nonzero(fue=1), difficulty=4))


def test_damage_with_luck():
    assert_equals_brute_force(Sum(notation="1d+1", difficulty=9), Stake(LUCK_POINTS, 2))


@pytest.mark.parametrize(
    "notation",
    [
        *("1d4!", "2d3!", "1d4e=2", "2d4rr1", "1d4rr1!", "2d4!t3", "2d4!kh2", "2d4!kl1"),
        *("2d4!dh1", "2d4ro1!dl1", "2d4ro4e=2kh1", "2d4rr4!kh1", "1d8!>=7"),
    ],
)
def test_endless_dice_differ_by_no_more_than_what_brute_force_leaves_out(notation):
    totals = Counter()
    for thrown, chance in every_way(Sum(notation=notation).thrown, most_dice=10):
        totals[thrown.total] += chance
    counted = ways(parse(notation).expression)
    left_out = 1 - totals.total()
    assert left_out < 0.001
    for total in {*totals, *counted}:
        excess = Fraction(counted.get(total, 0), sum(counted.values())) - totals[total]
        assert -1e-9 <= excess <= left_out + 1e-9


def test_what_explosions_could_reach_is_never_called_impossible():
    assert 0 < odds(Sum(notation="1d6!", difficulty=500)).success < 1e-9
    assert odds(Sum(notation="1d6", difficulty=7)).success == 0


@pytest.mark.parametrize("rule", OccultRule)
def test_a_horror(rule):
    sheets = [d6_sheet(), d6_sheet(ELENA).moved(SANITY, -76)]
    _, found = perils(Horror.CONSIDERABLE.dice, 1, rule, sheets)
    for sheet, peril in zip(sheets, found, strict=True):
        loss = madness = loses_all = 0
        for faces, chance in every_way(lambda dice: dice.roll(3)):
            after = suffer(sheet, shock_for(sheet, rule, sum(faces) + 1), "encounter")
            loss += chance * (sheet.left(SANITY) - after.left(SANITY))
            madness += chance * bool(after.owed_madness)
            loses_all += chance * (after.left(SANITY) == 0)
        assert (peril.loss, peril.madness, peril.loses_all) == (loss, madness, loses_all)


def test_many_totals_are_shown_in_few_bands():
    found = odds(Sum(notation="1d1000", difficulty=101))
    assert (len(found.bands), found.usual, found.success) == (30, (51, 950), Fraction(9, 10))
    assert sum(band.chance for band in found.bands) == 1


def test_the_bound_is_where_its_refusal_says():
    def is_allowed(notation):
        return steps(Sum(notation=notation)) <= MAX_STEPS

    assert all(map(is_allowed, ["300d6", "25d100", "10d10!kh5"]))
    assert not any(map(is_allowed, ["400d6", "30d100", "2d1000kh1", "20d10ro>5!kl3"]))
    assert quick_chance(replace(Sum(notation="100d6"), difficulty=350)) is None


@pytest.mark.parametrize(
    ("counts", "chance"),
    # χ² of 4 with one degree of freedom, 2 with two, and 13.4 with five.
    [([60, 40], 0.0455), ([20, 16, 12], 0.3679), ([5, 8, 9, 8, 10, 20], 0.0199), ([5] * 6, 1)],
)
def test_evenness_is_the_chi_squared_tail(counts, chance):
    assert chi_squared_p_value(counts) == pytest.approx(chance, abs=1e-4)


def test_small_samples_get_no_verdict():
    assert chi_squared_p_value([29, 0, 0, 0, 0, 0]) is None
    record = SuccessTally()
    for _ in range(15):
        record.add(0.5, True)
    assert record.deviations is None
    record.add(0.5, True)
    assert record.deviations == 4

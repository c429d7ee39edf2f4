"""Cordura lost to the horrible, and the three Locura tables."""

import pytest

from mechanics.d6.horror import Horror, shock_for, suffer
from mechanics.d6.madness import Affliction, Tier, check_vetoes, roll_madness
from mechanics.d6.rules import D6Rules, OccultRule
from mechanics.pools import SANITY
from tests.mechanics.d6.characters import character
from tests.mechanics.scripted import exactly, refused

# Voluntad 4, 8 (with OCU 3), 6 and 0.
BRUNO = character(men=1, ret=1)
ELENA = character(soc=2, men=2, ret=3, ocu=3)
STEADY = character("salvacion vol", ret=1)
FRAIL = character(soc=-3)


def test_each_level_of_horror_adds_a_die():
    dice = {level.value: level.dice for level in Horror}
    assert dice == {"mundana": 1, "menor": 2, "considerable": 3, "gigante": 4}


def test_ocultismo_exposes_by_default():
    assert shock_for(ELENA, D6Rules().occult, 12).loss == 7


@pytest.mark.parametrize(
    ("sheet", "rule", "total", "loss", "maddens"),
    [
        (BRUNO, "expone", 1, 0, False),
        (BRUNO, "expone", 4, 0, False),
        (BRUNO, "expone", 7, 3, False),
        (BRUNO, "expone", 8, 4, True),
        (BRUNO, "protege", 12, 8, True),
        (ELENA, "expone", 5, 0, False),
        (ELENA, "expone", 6, 1, False),
        # The threshold is the whole Voluntad, without Ocultismo.
        (ELENA, "expone", 12, 7, False),
        (ELENA, "expone", 13, 8, True),
        (ELENA, "protege", 10, 0, False),
        (ELENA, "protege", 12, 1, False),
        (ELENA, "protege", 18, 7, False),
        (ELENA, "protege", 19, 8, True),
        (STEADY, "expone", 11, 5, False),
        (STEADY, "expone", 12, 6, True),
        (character("tecnica ocu", ocu=1), "expone", 3, 2, False),
        (character(ocu=5), "expone", 1, 3, True),
        (FRAIL, "expone", 0, 0, False),
        (FRAIL, "expone", 1, 1, True),
    ],
)
def test_an_encounter_costs_cordura_and_may_call_for_locura(sheet, rule, total, loss, maddens):
    after = suffer(sheet, shock_for(sheet, OccultRule(rule), total), "1")
    assert sheet.left(SANITY) - after.left(SANITY) == loss
    assert bool(after.owed_madness) is maddens


def test_losses_of_different_encounters_do_not_add_up_to_a_locura():
    blow = shock_for(BRUNO, OccultRule("expone"), 7)
    after = suffer(suffer(BRUNO, blow, "1"), blow, "2")
    assert (after.left(SANITY), after.owed_madness) == (64, {})


def test_cordura_stops_at_0_and_the_madness_outlasts_any_recovery():
    assert "loco" not in BRUNO.moved(SANITY, -69).conditions
    mad = suffer(BRUNO, shock_for(BRUNO, OccultRule("expone"), 99), "1")
    assert (mad.left(SANITY), [*mad.conditions]) == (0, ["loco"])
    rested = mad.moved(SANITY, 99)
    assert (rested.left(SANITY), [*rested.conditions]) == (70, ["loco"])


def madness(faces, vetoes="", start="ligera"):
    with exactly(*faces) as dice:
        _, result = roll_madness(Tier(start), [*map(Affliction, vetoes.split())], dice)
    return f"{result.tier}: {' o '.join(result.options)}"


@pytest.mark.parametrize(
    ("faces", "result"),
    [
        ([1], "ligera: paralisis"),
        ([2], "ligera: gritos"),
        ([3], "ligera: huida"),
        ([4], "ligera: histeria"),
        ([5], "ligera: desmayo"),
        ([6, 1], "aguda: autoflagelacion"),
        ([6, 2], "aguda: impulsos"),
        ([6, 3], "aguda: alucinaciones"),
        ([6, 4], "aguda: ecolalia"),
        ([6, 5], "aguda: alimentacion"),
        ([6, 6, 1], "persistente: rituales o alucinaciones"),
        ([6, 6, 2], "persistente: paranoia o fobia"),
        ([6, 6, 3], "persistente: sexual o dependencia"),
        ([6, 6, 4], "persistente: minusvalidez o tics"),
        ([6, 6, 5], "persistente: amnesia o psicosis"),
        ([6, 6, 6], "persistente: afasia o catatonia"),
    ],
)
def test_every_row_of_the_three_tables(faces, result):
    assert madness(faces) == result


def test_a_roll_may_start_on_a_later_table():
    assert madness([4], start="aguda") == "aguda: ecolalia"
    assert madness([6, 2], start="aguda") == "persistente: paranoia o fobia"


@pytest.mark.parametrize(
    ("vetoes", "faces", "result"),
    [
        ("paralisis", [1, 1, 3], "ligera: huida"),
        ("paralisis", [1, 6, 2], "aguda: impulsos"),
        ("autoflagelacion", [6, 1, 4], "aguda: ecolalia"),
        ("sexual", [6, 6, 3], "persistente: dependencia"),
        ("dependencia", [6, 6, 3], "persistente: sexual"),
        ("sexual dependencia", [6, 6, 3, 2], "persistente: paranoia o fobia"),
        ("alucinaciones", [6, 3, 6, 1], "persistente: rituales"),
    ],
)
def test_a_vetoed_result_is_rolled_again_and_half_a_pair_leaves_the_other(vetoes, faces, result):
    assert madness(faces, vetoes) == result


def test_vetoes_must_leave_each_table_a_result():
    light = [*map(Affliction, ["paralisis", "gritos", "huida", "histeria", "desmayo"])]
    check_vetoes(light[1:])
    with refused("vetoes-empty-a-table"):
        check_vetoes(light)

"""Defences, PV and Cordura, and the dotes and gear that change them."""

from dataclasses import replace

import pytest

from mechanics.d6.feats import Dote
from mechanics.d6.gear import BLASTS, SHOTGUN_BONUS, WEAPON_BONUS, Armour, Explosive, Gear
from mechanics.pools import HEALTH, SANITY
from tests.mechanics.d6.characters import character

# No two scores are equal, so a formula cannot take the wrong one and still come out right.
SCORES = {"fis": 4, "soc": -3, "men": 2, "atl": 1, "con": 0, "com": 6, "ret": 3, "sub": 5}
DERIVED = {"def": 13, "fort": 8, "ref": 10, "vol": 3, "ini": 6, "atq": 10}


def derived(sheet):
    return {code: sheet.value(code) for code in DERIVED}


def test_a_blank_sheet_has_3_in_each_defence():
    assert derived(character()) == {"def": 3, "fort": 3, "ref": 3, "vol": 3, "ini": 0, "atq": 0}


@pytest.mark.parametrize(
    ("feats", "changed"),
    [
        ([], {}),
        (["evasion"], {"def": 15}),
        (["evasion", "evasion"], {"def": 17}),
        (["iniciativa"], {"ini": 8}),
        (["iniciativa", "iniciativa"], {"ini": 10}),
        (["salvacion fort"], {"fort": 10}),
        (["salvacion ref", "salvacion vol"], {"ref": 12, "vol": 5}),
        (["salvacion vol", "salvacion vol"], {"vol": 7}),
        (["tecnica com"], {"def": 14, "atq": 11}),
        (["tecnica atl", "tecnica atl"], {"fort": 10}),
        (["tecnica sub", "tecnica ret"], {"ref": 11, "vol": 4}),
        (["luchador pistola men", "marciales", "sorpresivo", "ofensivo", "defensivo"], {}),
    ],
)
def test_derived_values_follow_the_scores_and_the_dotes(feats, changed):
    assert derived(character(*feats, **SCORES)) == DERIVED | changed


def test_an_especializacion_may_take_a_technique_to_7():
    assert character("tecnica com", com=6).score("com") == 7


@pytest.mark.parametrize(
    ("dote", "once", "twice"),
    [("defensivo", 1, 2), ("ofensivo", 1, 2), ("sorpresivo", 2, 4), ("marciales", 1, 2)],
)
def test_the_dotes_of_a_fight_stack_by_rank(dote, once, twice):
    assert [character(*[dote] * rank).bonus(Dote(dote)) for rank in (0, 1, 2)] == [0, once, twice]


def test_there_are_13_dotes():
    assert len(Dote) == 13


@pytest.mark.parametrize(
    ("fis", "die", "recio", "health"),
    [
        (0, 6, 0, 6),
        (1, 1, 0, 7),
        (2, 4, 0, 14),
        (4, 6, 0, 30),
        (-1, 2, 0, 4),
        (-1, 6, 0, 1),
        (-3, 6, 0, 1),
        (2, 4, 1, 17),
        (2, 4, 2, 20),
        (-3, 6, 1, 4),
    ],
)
def test_pv_is_6_plus_the_die_times_fis_at_least_1_and_then_recio(fis, die, recio, health):
    assert character(*["recio"] * recio, die=die, fis=fis).left(HEALTH) == health


@pytest.mark.parametrize(("men", "sanity"), [(-3, 30), (-1, 50), (0, 60), (1, 70), (4, 100)])
def test_cordura_is_60_and_10_for_each_point_of_men(men, sanity):
    assert character(men=men).left(SANITY) == sanity


@pytest.mark.parametrize(("fis", "men", "health", "sanity"), [(3, 2, 13, 72), (1, 0, 5, 52)])
def test_pv_and_cordura_move_with_their_maximum(fis, men, health, sanity):
    hurt = character(die=4, fis=2, men=1).moved(HEALTH, -5).moved(SANITY, -8)
    changed = replace(hurt, scores={"fis": fis, "men": men})
    assert (changed.left(HEALTH), changed.left(SANITY)) == (health, sanity)


def test_pv_stops_at_0_where_the_character_is_down():
    assert not character().moved(HEALTH, -5).is_down
    down = character().moved(HEALTH, -20)
    assert (down.left(HEALTH), down.is_down) == (0, True)
    assert down.moved(HEALTH, 2).left(HEALTH) == 2


@pytest.mark.parametrize(
    ("worn", "defence"),
    [
        (["armadura ligera"], 14),
        (["armadura media"], 15),
        (["armadura pesada"], 16),
        (["armadura moderna"], 17),
        (["escudo"], 14),
        (["armadura pesada", "escudo"], 17),
    ],
)
def test_armour_adds_to_def_alone(worn, defence):
    sheet = replace(character(**SCORES), gear={piece: Gear(Armour(piece)) for piece in worn})
    assert derived(sheet) == DERIVED | {"def": defence}


def test_the_weapon_tables():
    assert WEAPON_BONUS == {
        "arma": 0,
        "desarmado": 0,
        "ligera": 1,
        "mediana": 2,
        "pesada": 3,
        "pistola": 2,
        "ametralladora": 3,
        "rifle": 4,
    }
    assert SHOTGUN_BONUS == {"corta": 5, "media": 3, "larga": 1}


@pytest.mark.parametrize(
    ("explosive", "bonus", "radius", "reflexes"),
    [("bomba", 3, 15, 6), ("dinamita", 4, 10, 7), ("granada", 5, 20, 8), ("c4", 6, 15, 9)],
)
def test_the_explosive_table(explosive, bonus, radius, reflexes):
    blast = BLASTS[Explosive(explosive)]
    assert (blast.bonus, blast.radius_feet, blast.reflexes) == (bonus, radius, reflexes)

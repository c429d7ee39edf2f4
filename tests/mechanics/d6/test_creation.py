"""What a new character may have, and what its scores are called."""

from dataclasses import replace

import pytest

from bot.ui.words import say
from mechanics.d6.rules import D6Rules
from mechanics.d6.schema import D6Schema
from mechanics.pools import HEALTH
from tests.mechanics.d6.characters import character
from tests.mechanics.scripted import exactly

RULES = D6Rules()


@pytest.mark.parametrize(
    ("men", "settings", "points"),
    [
        (0, {"techniques": ()}, 6),
        (-3, {"techniques": ()}, 3),
        (4, {"techniques": ()}, 10),
        # Ocultismo is offered unless the table says otherwise.
        (0, {}, 7),
        (1, {"techniques": ("ocu", "sup", "Alquimia")}, 10),
        (1, {"personal_technique": True}, 9),
    ],
)
def test_technique_points_are_6_plus_men_plus_each_added_technique(men, settings, points):
    assert D6Schema(D6Rules(**settings)).unspent(character(men=men))["techniques"] == points


@pytest.mark.parametrize(
    ("sheet", "left"),
    [
        (character(), (3, 7, 2)),
        (character(rec=6), (3, 7, 2)),
        (character("recio", "remate", fis=2, men=1, com=3, atl=3, sub=1, ocu=1), (0, 0, 0)),
        (character("recio", fis=4, soc=-3, com=6), (2, 1, 1)),
        (character("tecnica com", com=6), (3, 1, 1)),
    ],
)
def test_points_and_dotes_may_be_left_unspent(sheet, left):
    assert tuple(D6Schema(RULES).unspent(sheet).values()) == left
    assert [*D6Schema(RULES).problems(sheet)] == []


def test_men_bought_with_xp_gives_no_technique_points():
    sheet = replace(character(fis=2, men=2), bought={"men": 1})
    assert tuple(D6Schema(RULES).unspent(sheet).values()) == (0, 8, 2)


@pytest.mark.parametrize(
    ("sheet", "reasons"),
    [
        (character(fis=5, soc=-2), ["score-range"]),
        (character(soc=-4), ["score-range"]),
        (character(com=7), ["score-range"]),
        (character(com=-1), ["score-range"]),
        (character(rec=7), ["score-range"]),
        (character(rec=-1), ["score-range"]),
        (character(fis=2, soc=2), ["attribute-points"]),
        (character(com=4, atl=4), ["technique-points"]),
        (character(sup=1), ["technique-not-offered"]),
        (character("recio", "remate", "evasion"), ["too-many-feats"]),
        (character("recio", "recio"), ["repeated-feat"]),
        (replace(character(), personal_technique="Cocina"), ["no-personal-technique"]),
        (character(fis=5, com=6, atl=2), ["score-range", "attribute-points", "technique-points"]),
    ],
)
def test_each_broken_rule_is_named(sheet, reasons):
    assert [problem.reason for problem in D6Schema(RULES).problems(sheet)] == reasons


@pytest.mark.parametrize(
    ("mode", "faces", "health", "with_fis_3"),
    [("1d", [5], 16, 21), ("3d-medio", [6, 1, 2], 10, 12), ("toma 3", [], 12, 15)],
)
def test_the_pv_die_is_rolled_once_in_any_mode(mode, faces, health, with_fis_3):
    with exactly(*faces) as dice:
        sheet, _ = D6Schema(RULES).roll_new_sheet(character(die=1, fis=2), mode, dice)
    assert sheet.left(HEALTH) == health
    assert replace(sheet, scores={"fis": 3}).left(HEALTH) == with_fis_3


@pytest.mark.parametrize(
    ("kind", "value", "adjective"),
    [
        ("attributes", -3, "Débil o incapacitado"),
        ("attributes", -2, "Bajo"),
        ("attributes", -1, "Bajo promedio"),
        ("attributes", 0, "Persona promedio"),
        ("attributes", 1, "Sobre promedio"),
        ("attributes", 2, "Alto"),
        ("attributes", 3, "Excepcional"),
        ("attributes", 4, "Superhumano"),
        ("techniques", 0, "Ignaro total"),
        ("techniques", 1, "Aficionado"),
        ("techniques", 2, "Practicante amateur"),
        ("techniques", 3, "Profesional promedio"),
        ("techniques", 4, "Profesional destacado"),
        ("techniques", 5, "Eminencia"),
        ("techniques", 6, "Genio indiscutible"),
    ],
)
def test_each_score_has_the_books_adjective(kind, value, adjective):
    assert say(f"adjective-d6-{kind}-{value}".replace("--", "-minus-")) == adjective

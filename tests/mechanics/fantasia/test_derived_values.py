"""Secondary attributes, PP armour, AT by weapon, PV, PM and creation."""

from dataclasses import replace

import pytest

from mechanics.fantasia.rules import FantasiaRules, HeavyRule, StartRule
from mechanics.fantasia.schema import FantasiaSchema
from mechanics.fantasia.sheet import FantasiaSheet, Growth
from mechanics.fantasia.traits import HARMS_WITH, Reach
from mechanics.pools import HEALTH, MAGIC_POINTS
from tests.mechanics.fantasia.characters import character, trait, weapon
from tests.mechanics.scripted import exactly

RULES = FantasiaRules()
# No two scores are equal, so a formula cannot take the wrong one and still come out right.
SCORES = {"fue": 1, "agi": 2, "vit": 3, "men": 4, "esp": 5, "sue": 6}
DERIVED = {"at": 1, "de": 9, "ev": 8, "ma": 4, "dm": 11, "bm": 10, "pv": 15, "pm": 16, "mo": 6}


def derived(sheet, rules=RULES):
    return {code: sheet.value(code, rules) for code in DERIVED}


@pytest.mark.parametrize(
    ("traits", "changed"),
    [
        ([], {}),
        ([trait("Cuero", de=1), trait("Escudo", de=2)], {"de": 12}),
        ([trait("Anillo", ma=1, dm=2)], {"ma": 5, "dm": 13}),
        ([trait("Carrera", "habilidad", mo=2, pv=5)], {"mo": 8, "pv": 20}),
        ([trait("Moguri", "tribu", agi=1, fue=-1)], {"at": 0, "de": 10, "ev": 9, "mo": 7}),
        ([trait("Maga", "profesion", men=1)], {"ma": 5, "dm": 12, "bm": 11, "pm": 17}),
        ([trait("Humana", "tribu", sue=1), trait("Trébol", sue=1)], {"ev": 10, "bm": 12}),
    ],
)
def test_secondaries_follow_the_primaries_and_every_modifier(traits, changed):
    assert derived(character(*traits, **SCORES)) == DERIVED | changed


def test_pp_armour_drops_agi_from_de_and_by_setting_from_ev_and_mo():
    sheet = character(trait("Coraza", is_heavy=True, de=3), **SCORES)
    assert derived(sheet) == DERIVED | {"de": 10}
    everything = FantasiaRules(heavy_armour=HeavyRule("todo"))
    assert derived(sheet, everything) == DERIVED | {"de": 10, "ev": 6, "mo": 4}
    assert [sheet.value(code, everything) for code in ("agi", "ini")] == [2, 2]
    assert derived(character(trait("Cuero", de=3), **SCORES), everything) == DERIVED | {"de": 12}


@pytest.mark.parametrize(
    ("reach", "fue", "agi", "attack", "damage"),
    [
        ("cuerpo a cuerpo", 1, 2, 1, 1),
        ("proyectil", 3, 2, 2, 2),
        ("de fuego", 3, 2, 2, 2),
        ("arrojadiza", 1, 2, 2, 2),
        ("arrojadiza", 3, 2, 3, 3),
        ("magica", 1, 2, 1, 4),
    ],
)
def test_the_kind_of_weapon_picks_the_attribute(reach, fue, agi, attack, damage):
    sheet = character(weapon(reach), fue=fue, agi=agi, men=4)
    assert sheet.value("at", RULES) == attack
    assert sheet.best_of(HARMS_WITH[Reach(reach)])[0].value == damage


def test_at_uses_the_weapon_in_hand_or_fue_with_none():
    sheet = character(weapon("proyectil", at=1), weapon("cuerpo a cuerpo", at=4), fue=1, agi=2)
    held = ["proyectil", "cuerpo a cuerpo", None]
    assert [replace(sheet, in_hand=each).value("at", RULES) for each in held] == [3, 5, 1]


@pytest.mark.parametrize(
    ("settings", "dice", "typed", "faces", "health", "magic"),
    [
        ({}, (3, 1), {}, [], 19, 8),
        ({}, (None, None), {}, [], 13, 14),
        ({}, (4, 0), {}, [], 25, 2),
        ({}, (3, 1), {"pv": 14, "pm": 6}, [], 14, 6),
        ({"starting_health": StartRule("tirada")}, (3, 1), {}, [1, 2, 4, 5], 8, 7),
        ({"starting_health": StartRule("tirada")}, (3, 1), {"pv": 14}, [3], 14, 5),
    ],
)
def test_starting_pv_and_pm(settings, dice, typed, faces, health, magic):
    growth = {HEALTH: Growth(dice[0]), MAGIC_POINTS: Growth(dice[1])}
    blank = FantasiaSheet(scores={"vit": 1, "men": 2}, growth=growth, fixed=typed)
    with exactly(*faces) as scripted:
        sheet, _ = FantasiaSchema(FantasiaRules(**settings)).roll_new_sheet(blank, "", scripted)
    assert (sheet.left(HEALTH), sheet.left(MAGIC_POINTS)) == (health, magic)


def test_at_0_pv_a_character_is_out_of_the_fight():
    assert [character().moved(HEALTH, -n).is_down for n in (11, 12, 30)] == [0, 1, 1]


@pytest.mark.parametrize(
    ("sheet", "left", "reasons"),
    [
        (character(fue=1, agi=1, sue=1), 0, []),
        (character(trait("Humana", "tribu", sue=2), fue=1, agi=1, sue=1), 0, []),
        (character(men=1), 2, []),
        (character(fue=2, agi=1), 0, ["base-score"]),
        (character(fue=1, agi=1, vit=1, men=1), -1, ["attribute-points"]),
        (character(fue=1, agi=1, vit=1, men=1, esp=-1), 0, ["base-score"]),
    ],
)
def test_base_scores_are_three_zeros_and_three_ones(sheet, left, reasons):
    schema = FantasiaSchema(FantasiaRules())
    assert schema.unspent(sheet) == {"primaries": left}
    assert [problem.reason for problem in schema.problems(sheet)] == reasons

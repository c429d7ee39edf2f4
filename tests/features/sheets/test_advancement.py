from dataclasses import replace

import pytest

from bot.core.games import game_of
from bot.reading.sheets import improvement_of
from mechanics.d6.advancement import improve, price
from mechanics.d6.rules import D6Rules
from mechanics.d6.schema import D6Schema
from mechanics.dice.source import ScriptedDice
from mechanics.fantasia.advancement import level_up
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.schema import FantasiaSchema
from mechanics.pools import EXPERIENCE, HEALTH, MAGIC_POINTS, SANITY
from mechanics.refusal import Refusal
from tests.samples import BRUNO, EDGAR, d6_sheet, fantasia_sheet

XP = EXPERIENCE


def upgrade(sheet, line):
    return improvement_of(line, game_of(D6Rules()), [sheet]).upgrade


@pytest.mark.parametrize(
    ("scores", "line", "cost"),
    [
        *[(f"com{now}", "com", now + 1) for now in range(6)],
        *[(f"soc{now}", "soc", 3) for now in (-3, -2, -1, 0)],
        ("fis1", "fis", 6),
        ("fis2", "Físico.", 9),
        ("men3", "atributo men", 12),
        ("com2", "técnica combate", 3),
        ("com2", "com+1", 3),
        ("com2", "COM a 3", 3),
        ("com3", "subir combate a 4", 4),
        ("com5 dote: especializacion com", "com", 6),
        ("", "dote evasion", 2),
        ("", "Evasión", 2),
        ("dote: recio", "dote: recio", 4),
        ("dote: recio x2", "dote recio", 6),
        ("dote: salvacion voluntad", "dote salvacion reflejos", 4),
        ("", "dote toma agarre", 4),
        ("dote: toma agarre", "dote toma derribo", 8),
        ("", "dote artes marciales", 4),
        ("dote: marciales x2", "dote marciales", 12),
    ],
)
def test_prices(scores, line, cost):
    sheet = d6_sheet(f"Ana {scores}").moved(XP, 20)
    assert price(sheet, upgrade(sheet, line)) == cost
    assert improve(sheet, upgrade(sheet, line)).left(XP) == 20 - cost


@pytest.mark.parametrize(
    ("scores", "line", "reason"),
    [
        ("com6", "com", "score-at-top"),
        ("fis4", "fis", "score-at-top"),
        ("com3", "com", "experience-short"),
        ("com1", "com3", "one-step"),
        ("com1", "com -1", "one-step"),
        ("", "com atl", "unread-definition"),
        ("", "rec", "improve-what"),
        ("", "nivel", "improve-what"),
        ("", "sup", "technique-not-offered"),
        ("", "dote salvacion", "feat-choice"),
        ("", "dote recio, remate", "unread-definition"),
    ],
)
def test_refused_with_three_xp(scores, line, reason):
    sheet = d6_sheet(f"Ana {scores}").moved(XP, 3)
    with pytest.raises(Refusal) as refused:
        improve(sheet, upgrade(sheet, line))
    assert refused.value.reason == reason


def test_what_xp_buys_takes_no_creation_points_and_gives_none():
    sheet = before = d6_sheet(BRUNO).moved(XP, 25).moved(HEALTH, -5)
    for line in ("men", "fis", "com", "dote recio"):
        sheet = improve(sheet, upgrade(sheet, line))
    assert sheet.left(XP) == 25 - 6 - 9 - 4 - 4
    schema = D6Schema(D6Rules())
    assert schema.unspent(sheet) == schema.unspent(before)
    assert list(schema.problems(sheet)) == []
    assert (sheet.left(HEALTH), sheet.size(HEALTH)) == (19, 24)
    assert sheet.left(SANITY) == 80


def test_a_level_rolls_the_professions_dice_and_adds_vit_and_men():
    wounded = fantasia_sheet(EDGAR).moved(HEALTH, -3)
    sheet, gains = level_up(wounded, ScriptedDice([2, 5, 1, 3]))
    assert [gain.points for gain in gains] == [7 + 1, 4 + 2]
    assert (sheet.level, sheet.left(HEALTH), sheet.size(HEALTH)) == (2, 18, 21)
    assert sheet.size(MAGIC_POINTS) == 20
    assert list(FantasiaSchema(FantasiaRules()).problems(sheet)) == []


def test_a_level_takes_no_points_away():
    sheet = fantasia_sheet("Ogro tribu: Ogro men-2 dpv1 dpm0")
    assert [gain.points for gain in level_up(sheet, ScriptedDice([4]))[1]] == [4, 0]


def test_no_die_is_rolled_past_the_last_level():
    with pytest.raises(Refusal, match="level-at-top"):
        level_up(replace(fantasia_sheet(), level=99), ScriptedDice())

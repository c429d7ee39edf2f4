"""Lines as a newcomer types them."""

import pytest

from bot.core.registry import System
from bot.reading.roll_orders import read_roll
from bot.reading.rolls import Setting
from mechanics.refusal import Refusal

D6, FANTASIA = Setting(System.D6, System.D6), Setting(System.FANTASIA, System.FANTASIA)


@pytest.mark.parametrize(
    ("line", "scores", "mode", "difficulty", "comment"),
    [
        ("trepo con fis atl dif 5", ("fis", "atl"), "", 5, "trepo"),
        ("empujo con fisico y atletismo dificultad 6", ("fis", "atl"), "", 6, "empujo"),
        ("le miento con soc ret", ("soc", "ret"), "", None, "le miento"),
        ("tomo 3 en fis atl", ("fis", "atl"), "toma 3", None, ""),
        ("fis dif 5 usando atletismo", ("fis", "atl"), "", 5, ""),
    ],
)
def test_a_test_keeps_its_technique(line, scores, mode, difficulty, comment):
    _, order = read_roll(line, D6)
    intent = order.intent
    assert (intent.scores, intent.mode, intent.difficulty) == (scores, mode, difficulty)
    assert order.comment == comment


@pytest.mark.parametrize(
    ("setting", "line", "reason"),
    [
        (D6, "men ocu a escondidas", "secret-or-comment"),
        (D6, "men ocu por lo bajo", "secret-or-comment"),
        (D6, "men ocu susurrado al dm", "secret-or-comment"),
        (D6, "leo el diario, men ocu, q no lo vean los demas", "secret-or-comment"),
        (FANTASIA, "2d6 bloqueo la puerta", "term-or-comment"),
        (FANTASIA, "agi gd9 - 4 guardias me siguen", "term-or-comment"),
        (FANTASIA, "ataque con la espada fuerza", "second-answer"),
        (D6, "con men dif 7", "several-readings"),
        (FANTASIA, "espiritu gd 11 con toda mi suerte", "luck-or-check"),
        (FANTASIA, "fue muy dificil pero lo intento con agi", "second-answer"),
    ],
)
def test_what_may_be_meant_for_the_rules_is_asked_about(setting, line, reason):
    with pytest.raises(Refusal) as asked:
        read_roll(line, setting)
    assert asked.value.reason == reason


@pytest.mark.parametrize(
    ("line", "score", "comment"),
    [
        ("2d+agi salto el foso", "agi", "salto el foso"),
        ("bloqueo la puerta agi", "agi", "bloqueo la puerta"),
        ("agi salto con fuerza", "agi", "salto con fuerza"),
    ],
)
def test_a_score_in_a_comment_is_not_the_one_rolled(line, score, comment):
    _, order = read_roll(line, FANTASIA)
    assert (order.intent.scores, order.comment) == ((score,), comment)


@pytest.mark.parametrize(
    ("line", "points"), [("sue:3", "3"), ("🍀🍀", "2"), ("uso mi suerte", "1")]
)
def test_luck_alone_offers_to_spend_its_points_on_the_last_roll(line, points):
    with pytest.raises(Refusal, match="luck-alone") as refusal:
        read_roll(line, FANTASIA)
    assert list(refusal.value.fixes) == [f"{points} ⟶ comando: suerte gastar"]

"""Each word of a line is understood or asked about."""

import re

import pytest

from tests.features.wording.tables import D6, FANTASIA


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("/equipo poner Tónico efecto: fue +2", "lo cambia un estado"),
        ("/ajustar pv 3 caída", "pv -3 caída"),
    ],
)
async def test_a_word_that_was_meant_to_do_something_is_asked_about(console, line, fix):
    shown = await console.play(f"{FANTASIA}ana> {line}")
    assert "⚠️" in shown
    assert fix in shown.rpartition("⚠️")[2]


@pytest.mark.parametrize(("line", "total"), [("men con", 9), ("men conocimiento", 9)])
async def test_beside_plain_dice_a_technique_counts_with_its_attribute(console, line, total):
    shown = await console.play(f"{D6}dice> 3 4 5\nana> /tirar 3d6km1 {line} dif 7")
    assert f"Éxito · **{total}**" in shown


@pytest.mark.parametrize(
    "line", ["3d6km1 mente ocultismo dif 7", "fis con -1 dif 6", "soc con dif 6"]
)
async def test_a_score_that_may_be_a_word_is_asked_about(console, line):
    assert "⚠️" in await console.play(f"{D6}ana> /tirar {line}")


@pytest.mark.parametrize("start", ["/chequeo", "/tirar", "@Cubilete"])
async def test_the_luck_option_may_follow_a_comment(console, start):
    await console.play("gm> /mesa crear fantasia nombre:Foso\nana> /ficha crear Aria agi1 sue1")
    shown = await console.play(f"dice> 3 2 4\nana> {start} agi gd9 salto el foso sue:1")
    assert "Éxito · **10** contra GD 9" in shown
    assert "«salto el foso»" in shown
    assert "Suerte 0/1" in shown


@pytest.mark.parametrize("end", ["6 metros sue:1", "y que no lo vean sue:1", "con 1 de suerte"])
async def test_luck_after_a_doubtful_comment_or_in_words_is_asked_about(console, end):
    await console.play("gm> /mesa crear fantasia nombre:Foso\nana> /ficha crear Aria agi1 sue1")
    assert "⚠️" in await console.play(f"ana> /chequeo agi salto {end}")


async def test_a_typed_save_answers_an_explosion_which_is_in_its_throwers_history(console):
    await console.play(D6 + "dice> 1\nbeto> /area dinamita a:Inés")
    shown = await console.play("dice> 5\nana> /tirar reflejos")
    assert "Inés" in shown
    assert "**7**" in shown
    assert "No hay nada pendiente" in await console.play("ana> /pendientes")
    assert "falle Reflejos 7" in await console.play("beto> /historial personaje:Ramón")


async def test_a_typed_roll_answers_an_opposed_one(console):
    await console.play(FANTASIA + "dice> 2 2\nana> /opuesto agi contra:Auron")
    assert "Gana **Auron**" in await console.play("dice> 3 3\nbeto> /chequeo agi")


@pytest.mark.parametrize(
    "message", ["@Cubilete bebo una poción", "Salto [[agi gd9] @Cubilete", "@Cubilete curo a Auron"]
)
async def test_a_message_for_the_bot_that_rolls_nothing_is_answered(console, message):
    assert "Por aquí tiro" in await console.play(f"{FANTASIA}ana> {message}")


async def test_a_message_with_a_covered_roll_rolls_nothing(console):
    assert "No tiré nada" in await console.play(f"{FANTASIA}ana> ||[[agi gd7]]|| @Cubilete")


async def test_the_fix_of_one_of_several_rolls_keeps_its_target(console):
    shown = await console.play(FANTASIA + "ana> /chequeo agi; 2d6 +1 objetivo:Auron; men")
    assert "1. agi; 2d6+1 objetivo:Auron; men" in shown


async def test_the_rolls_of_a_request_and_of_an_opposed_one_are_drawn(console):
    await console.play(FANTASIA)
    await console.bot.load_pictures()
    assert "dado_5" in await console.play("gm> /pedir agi\ndice> 5 1\nana> [Tirar]")
    assert "dado_6" in await console.play("dice> 6 1\nana> /opuesto men contra:Auron")


async def test_three_dice_beside_a_tests_scores_are_asked_about(console):
    shown = await console.play(f"{D6}ana> /tirar 3d6 men con dif 10")
    assert "1. 3d-medio men con dif 10" in shown


async def test_a_choice_of_two_tests_is_not_one_of_them(console):
    assert "⚠️" in await console.play(D6 + "gm> /pedir men con o men ocu dif 7")


async def test_a_tie_is_pending_until_the_gm_breaks_it(console):
    await console.play(D6 + "dice> 3 5\nana> /opuesto men contra:Ramón\nbeto> [Tirar]")
    assert "Empate" in await console.play("gm> /pendientes")
    assert "No hay nada pendiente" in await console.play("gm> [atributo]\ngm> /pendientes")


@pytest.mark.parametrize("line", ["Voluntad.", "voluntad porfa", "voluntad +1 por el rezo"])
async def test_a_save_is_rolled_from_the_chat_as_a_phone_writes_it(console, line):
    await console.play(D6)
    assert "Resultado" in await console.play(f"dice> 3\nana> @Cubilete {line}")


async def test_luck_that_is_said_to_be_spent_is_asked_about(console):
    assert "⚠️" in await console.play(FANTASIA + "ana> /chequeo agi gd9 gasto suerte")


@pytest.mark.parametrize(
    "stakes", ["si caen 1d6+2 de daño", "o 2d6 de daño", "el que falle tiene -1 todo el día"]
)
async def test_notation_in_the_middle_of_a_sentence_is_asked_about(console, stakes):
    shown = await console.play(f"{D6}gm> /pedir fis atl dif 8 {stakes}")
    assert f". fis atl dif 8 # {stakes}\n[" in shown
    assert shown.endswith("[Es un comentario]")


async def test_damage_for_whoever_fails_is_a_trap(console):
    await console.play(f"{D6}dice> 1\ngm> /pedir fis atl dif 12 si fallan 1d6+2 de daño")
    assert "−3" in await console.play("dice> 1\nana> [Tirar]\ngm> [Aplicar]")


async def test_a_modifier_among_its_reasons_is_one_tap_from_counting(console):
    await console.play(D6 + "ana> /tirar fis +1 por la cuerda -2 por el barro")
    shown = await console.play("dice> 3\nana> [Con «-2»]")
    assert "Resultado · **3**" in shown


@pytest.mark.parametrize("line", ["agi o fue", "fuerza o agi", "agi gd9 o fuerza", "fue vs agi"])
async def test_a_choice_of_scores_is_asked_about(console, line):
    assert "¿Cuál vale?" in await console.play(f"{FANTASIA}ana> /chequeo {line}")


@pytest.mark.parametrize("line", ["fue vs men", "fuerza contra su mente", "FUE vs. MEN # pulso"])
async def test_an_opposed_roll_may_name_both_sides_in_its_line(console, line):
    shown = await console.play(f"{FANTASIA}dice> 1 2 3 4\nana> /opuesto {line} contra:Auron")
    shown += await console.play("beto> [Tirar]")
    assert re.findall(r"· (FUE|MEN) ", shown)[-2:] == ["FUE", "MEN"]


async def test_what_an_opposed_roll_is_against_may_be_only_its_comment(console):
    await console.play(FANTASIA + "dice> 1 2")
    shown = await console.play("ana> /opuesto agi contra la corriente contra:Auron")
    assert "«contra la corriente»" in shown


@pytest.mark.parametrize("text", ["tira los dados", "mente a ver si veo algo", "subir de nivel"])
async def test_an_order_in_the_chat_is_never_met_with_silence(console, text):
    assert "Por aquí tiro" in await console.play(f"{FANTASIA}ana> @Cubilete {text}")


@pytest.mark.parametrize("text", ["como tiro agi?", "tengo que tirar men?", "¿uso suerte en men"])
async def test_a_question_about_a_roll_rolls_nothing(console, text):
    assert "Por aquí tiro" in await console.play(f"{FANTASIA}ana> @Cubilete {text}")
    assert "Éxito" in await console.play("dice> 4 4\nana> @Cubilete agi gd9 llego?")


async def test_brackets_that_are_no_roll_are_answered_beside_a_mention(console):
    shown = await console.play(FANTASIA + "ana> Empujo [[fuerza para abrir la puerta]] @Cubilete")
    assert "Por aquí tiro" in shown

"""Amounts and states, as people write them."""

import pytest

from tests.features.wording.tables import D6, FANTASIA


@pytest.mark.parametrize(("state", "is_inert"), [("ciego", True), ("muerto", False)])
async def test_a_label_says_that_it_does_nothing(console, state, is_inert):
    shown = await console.play(f"{FANTASIA}gm> /ajustar estado +{state} a:Yuna")
    assert ("solo una etiqueta" in shown) == is_inert


async def test_a_state_is_lifted_in_either_gender_but_death_by_no_other_word(console):
    await console.play(FANTASIA + "gm> /ajustar estado +mareado, estado +muerto a:Yuna")
    assert "Termina el estado" in await console.play("gm> /ajustar estado -mareada a:Yuna")
    assert "⚠️" in await console.play("gm> /ajustar estado -muerte a:Yuna")


@pytest.mark.parametrize("words", ["a repartir", "entre todos"])
async def test_an_amount_to_share_out_is_not_given_whole_to_each(console, words):
    assert "No reparto" in await console.play(f"{FANTASIA}gm> /ajustar gil +90 {words} a:todos")


@pytest.mark.parametrize("line", ["pv 10", "pv=10"])
async def test_a_players_new_pv_may_be_what_is_left(console, line):
    assert "cambiar el máximo de PV?" in await console.play(f"{FANTASIA}ana> /ficha editar {line}")
    assert "PV 13/13 → **10/10**" in await console.play("ana> [pv máximo 10]")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("pv=10/13", "dos cantidades"),
        ("pv 10/13", "dos cantidades"),
        ("cordura -1/1d6", "dos cantidades"),
        ("pv -8+2", "entre paréntesis"),
    ],
)
async def test_two_amounts_are_no_arithmetic(console, line, told):
    assert told in await console.play(f"{D6}gm> /ajustar {line} a:Inés")


@pytest.mark.parametrize("link", [",", " y", ""])
async def test_a_state_after_an_amount_needs_no_sign(console, link):
    assert "🏷️ veneno (PV −1d" in await console.play(
        f"{FANTASIA}gm> /ajustar pv -1{link} estado veneno a:Yuna"
    )


@pytest.mark.parametrize(("words", "taken"), [("mitad", 3), ("a la mitad", 3), ("el doble", 12)])
async def test_an_amount_may_be_halved_or_doubled_in_words(console, words, taken):
    shown = await console.play(f"{FANTASIA}dice> 2 4\ngm> /ajustar pv -2d {words} a:Yuna")
    assert f"Yuna −{taken} " in shown


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("Pierde 3 de vida", "Auron −3 · PV 5/13"),
        ("sufro 2 de daño por la caída", "Auron −2 · PV 6/13"),
        ("Me curo 4", "Auron +4 · PV 12/13"),
        ("recupera 1 pv", "Auron +1 · PV 9/13"),
        ("Recibe 3 de daño", "Auron −3 · PV 5/13"),
        ("Me quitan 3 de vida", "Auron −3 · PV 5/13"),
        ("Me quedan 2 pv", "Auron −6 · PV 2/13"),
        ("Gana 100 gil", "gil ×100 (+100)"),
    ],
)
async def test_a_verb_says_which_way_an_amount_goes(console, line, result):
    await console.play(f"{FANTASIA}beto> /ajustar pv -5")
    assert result in await console.play(f"beto> /ajustar {line}")


async def test_an_adjustment_is_found_by_the_amount_that_was_typed(console):
    await console.play(f"{FANTASIA}gm> /ajustar pv -99 a:Auron")
    assert "deshizo" in await console.play("gm> /deshacer pv -99")


@pytest.mark.parametrize("whom", ["solo Yuna", "todos menos Auron"])
async def test_the_words_that_pick_who_is_asked_leave_no_comment(console, whom):
    await console.play(FANTASIA)
    shown = await console.play(f"gm> /pedir men gd7 {whom}")
    assert "⏳ Falta Yuna" in shown
    assert "«" not in shown


@pytest.mark.parametrize("line", ["pv -3 por turno", "pv -1d cada turno durante 3 turnos"])
async def test_an_amount_that_is_meant_to_last_is_not_taken_once(console, line):
    await console.play(FANTASIA)
    assert "ponlo en un estado" in await console.play(f"gm> /ajustar {line} a:Yuna")


async def test_an_action_is_found_by_a_plural(console):
    await console.play(f"{FANTASIA}ana> /equipo poner 200 gil\nana> /comprar 2 pociones")
    assert "deshizo" in await console.play("gm> /deshacer pociones")


@pytest.mark.parametrize("line", ["Pv -8 al jefe", "Pv +5 a la maga"])
async def test_an_adjustment_at_someone_who_is_only_described_is_not_ones_own(console, line):
    await console.play(FANTASIA)
    assert "⚠️" in await console.play(f"beto> /ajustar {line}")
    assert "Auron −3" in await console.play("beto> /ajustar pv -3 al caer")
    assert "Auron −2" in await console.play("beto> /ajustar pv -2 golpe a la cabeza")

"""A roll answers the request that waits for it, and stays open with those made beside it."""

from tests.properties.playing import controls, press_outdated
from tests.samples import FANTASIA_TABLE

# Zeldarina has AGI 1, FUE 1 and Suerte 3.
REQUEST = "gm> /pedir agi gd9 a:Zeldarina\n"
ARMED = f"{FANTASIA_TABLE}ana> /equipo poner Espada 2d\n"
POST = "dice> 2 3 1 1\nana> /decir Salto [[agi gd9]] y golpeo [[atacar espada objetivo:Edgar]]\n"


async def test_a_macro_tapped_in_the_panel_answers_a_request(console):
    await console.play(f"{FANTASIA_TABLE}ana> /macro guardar saltar tirada:agi sue:1\n{REQUEST}")
    shown = await console.play("dice> 2 3 4\nana> /panel\n[saltar]")
    assert "Zeldarina: **10** · ✅" in shown
    assert "Falta" not in shown


async def test_a_repeated_roll_answers_a_request(console):
    await console.play(f"{FANTASIA_TABLE}dice> 1 1\nana> /chequeo agi\n{REQUEST}")
    assert "Zeldarina: **10** · ✅" in await console.play("dice> 4 5\nana> [Repetir]")


async def test_a_player_who_looks_at_a_request_is_told_that_it_awaits_her(console):
    await console.play(f"{FANTASIA_TABLE}gm> /pedir agi gd9 a:Zeldarina oculta:dificultad")
    assert "Falta la tirada de Zeldarina" in await console.play("ana> [Cómo va]")
    assert "no espera ninguna tirada tuya" in await console.play("bea> [Cómo va]")


async def test_a_check_beside_an_attack_takes_luck(console):
    await console.play(f"{ARMED}{POST}restart>")
    assert "**10** contra GD 9" in await console.play("dice> 4\nana> [①]")


async def test_an_attack_before_a_check_takes_luck(console):
    await console.play(f"{ARMED}dice> 1 1 2 3\nana> /chequeo atacar espada objetivo:Edgar; agi gd9")
    assert "**4** contra DE 7" in await console.play("dice> 1\nana> [Añadir un dado] 2")


async def test_the_next_roll_closes_every_roll_of_a_post(console):
    await console.play(f"{ARMED}{POST}")
    luck = next(each for each in controls(console, "ana") if "①" in each[1].get("label", ""))
    assert "~~[🍀 Añadir un dado · ①]~~" in await console.play("dice> 1 1\nana> /chequeo fue")
    assert "ya está cerrada" in await press_outdated(console, "ana", *luck)

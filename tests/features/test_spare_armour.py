"""Nothing leaves a D6 sheet to make room for something else."""

import pytest

from bot.games.d6.equipping import D6Order
from bot.games.d6.game import GAME
from mechanics.d6.gear import Armour, Gear
from mechanics.d6.sheet import D6Sheet
from tests.samples import D6_TABLE

# Bruno's DEF is 8 with no armour.
ARMOURED = f"""{D6_TABLE}
gm> /biblioteca guardar objeto Abrigo de cuero armadura ligera precio: dif 4
gm> /biblioteca guardar objeto Revólver precio: dif 6
ana> /equipo poner armadura moderna
"""
SPARE_COAT = "Abrigo de cuero (armadura ligera) DEF +1 (sin poner)"


async def sheet(console, player="ana"):
    return await console.play(f"{player}> /ficha ver\n[Equipo]")


async def test_an_armour_that_is_bought_is_carried(console):
    await console.play(f"{ARMOURED}dice> 6\nana> /comprar Abrigo de cuero")
    assert "queda sin poner" in await console.play("ana> [Añadir a la ficha]")
    shown = await sheet(console)
    assert "armadura moderna DEF +4" in shown
    assert SPARE_COAT in shown
    assert "DEF 12" in shown


@pytest.mark.parametrize(
    "lines",
    [
        "bea> /equipo poner Abrigo de cuero\nbea> /equipo dar Abrigo de cuero a:Bruno",
        "gm> /ajustar Abrigo de cuero +1 a:Bruno",
        "gm> /biblioteca guardar tabla Botín: 1-3 Abrigo de cuero; 4-6 nada\n"
        "dice> 1\ngm> /tirar tabla Botín\nana> [Recoger]",
    ],
    ids=["given", "granted", "found"],
)
async def test_an_armour_that_is_received_is_carried(console, lines):
    await console.play(ARMOURED + lines)
    shown = await sheet(console)
    assert SPARE_COAT in shown
    assert "DEF 12" in shown


@pytest.mark.parametrize(
    "lines",
    [
        "ana> /equipo poner Abrigo de cuero",
        "ana> /ficha editar equipo: Abrigo de cuero",
        "gm> /biblioteca guardar objeto Chaleco armadura ligera precio: 5 pesos\n"
        "ana> /equipo poner 5 pesos\nana> /comprar Chaleco",
    ],
    ids=["put on", "edited", "paid for"],
)
async def test_changing_armour_keeps_the_other_one(console, lines):
    assert "DEF 12 → **9**" in await console.play(ARMOURED + lines)
    assert "armadura moderna DEF +4 (sin poner)" in await sheet(console)
    assert "DEF 9 → **12**" in await console.play("ana> /equipo poner armadura moderna")


async def test_a_second_shield_is_kept_and_adds_nothing(console):
    await console.play(f"{ARMOURED}ana> /equipo poner escudo\nana> /equipo poner Broquel escudo")
    shown = await sheet(console)
    assert "escudo DEF +1 (sin poner)" in shown
    assert "DEF 13" in shown


async def test_a_spare_armour_is_worn_by_a_taker_who_has_none(console):
    await console.play(f"{ARMOURED}ana> /equipo poner Abrigo de cuero")
    await console.play("ana> /equipo dar armadura moderna a:Elena")
    shown = await sheet(console, "bea")
    assert "armadura moderna DEF +4" in shown
    assert "sin poner" not in shown


async def test_with_two_armours_the_bare_word_is_asked_about(console):
    await console.play(f"{ARMOURED}ana> /equipo poner Abrigo de cuero")
    assert "más de una cosa" in await console.play("ana> /equipo quitar armadura")


def test_an_armour_stored_by_an_older_version_is_kept():
    stored = D6Sheet(gear={"armadura": Gear(Armour.MODERN)})
    changed = D6Order(name=Armour.LIGHT, type=Armour.LIGHT, is_of_book=True).apply(stored)
    assert (changed.value("def"), GAME.sheathed(changed)) == (3 + 1, ["armadura moderna"])
    assert D6Order(name=Armour.MODERN, type=Armour.MODERN, is_of_book=True).apply(stored) == stored


async def test_a_sheet_file_keeps_a_spare_armour(console):
    await console.play(f"{ARMOURED}ana> /equipo poner Abrigo de cuero")
    before = await sheet(console)
    assert '"sin_poner": true' in await console.play("ana> /ficha exportar")
    await console.play("ana> /equipo quitar armadura moderna\nana> /equipo quitar Abrigo")
    await console.play("ana> /ficha importar archivo:bruno.json personaje:Bruno")
    assert await sheet(console) == before


async def test_things_that_turn_out_to_be_weapons_keep_their_count(console):
    await console.play(f"{D6_TABLE}ana> /equipo poner Kunai x3")
    await console.play("ana> /equipo poner Kunai arma ligera")
    assert "Kunai (arma ligera) ×3" in await sheet(console)


async def test_a_weapon_does_not_replace_a_charm_of_the_same_name(console):
    await console.play(f"{D6_TABLE}ana> /equipo poner Talismán voluntad+1")
    await console.play("ana> /equipo poner Talismán arma ligera")
    assert "Talismán (Voluntad +1)" in await sheet(console)


@pytest.mark.parametrize(
    "lines",
    [
        "ana> /equipo poner pistola\nbea> /equipo poner Revólver\n/equipo dar Revólver a:Bruno",
        "ana> /equipo poner Revólver\nbea> /equipo poner pistola\nbea> /equipo dar pistola a:Bruno",
        "ana> /equipo poner pistola\ngm> /ajustar Revólver +1 a:Bruno",
    ],
    ids=["a revolver is given", "a pistol is given", "a revolver is granted"],
)
async def test_a_revolver_and_a_pistol_are_two_things(console, lines):
    await console.play(ARMOURED + lines)
    shown = await sheet(console)
    assert "Revólver (pistola) +2" in shown
    assert "pistola +2" in shown
    assert "×2" not in shown

"""Selling, buying several things at once, and the party's purse."""

import pytest

SET_UP = """
gm> /mesa crear fantasia nombre:Mesa
gm> /biblioteca guardar objeto Poción precio: 50 gil efecto: pv +2d
gm> /biblioteca guardar objeto Éter precio: 25 gil efecto: pm +2d
gm> /biblioteca guardar objeto Flechas x20 precio: 10 gil
ana> /ficha crear Terra fue1 agi1 men1 equipo: 130 gil, Poción x3, Flechas x20, Mapa
bea> /ficha crear Sabin fue1 vit1 esp1
"""


@pytest.fixture
async def town(console):
    await console.play(SET_UP)
    return console


async def gear(console, name="Terra"):
    return await console.play(f"gm> /ficha ver {name}\ngm> [Equipo]")


async def purse(console):
    return await console.play("gm> /ficha ver grupo")


@pytest.mark.parametrize(
    ("line", "money"),
    [("Poción x2", 180), ("pocion", 155), ("todas las pociones y 10 flechas", 207)],
)
async def test_a_sale_pays_half_rounded_down(town, line, money):
    await town.play(f"ana> /vender {line}")
    assert f"gil ×{money}" in await gear(town)


async def test_the_table_chooses_what_a_sale_pays(town):
    await town.play("gm> /mesa ajustes venta entero")
    assert "por 100 gil" in await town.play("ana> /vender Poción x2")


async def test_one_undo_takes_back_a_sale(town):
    before = await gear(town)
    await town.play("ana> /vender Poción x2, Flechas x20\ngm> /deshacer vender")
    assert await gear(town) == before


@pytest.mark.parametrize(
    "line",
    [
        "vender Poción x4",
        "vender Poción, Mapa",
        "vender Poción, Elixir",
        "vender Flechas x1",
        "comprar Poción x2, Éter x2",
        "comprar Poción, Elixir",
        "comprar Poción x2, Elixir",
        "comprar Éter, Flechas x5",
        "comprar Éter paga el grupo",
    ],
)
async def test_a_trade_is_whole_or_nothing(town, line):
    before = await gear(town)
    assert "⚠️" in await town.play(f"ana> /{line}")
    assert await gear(town) == before


async def test_several_things_are_bought_at_once(town):
    assert "compra Poción ×2, Éter por 125 gil" in await town.play("ana> /comprar Poción x2, Éter")
    held = await gear(town)
    assert "gil ×5" in held
    assert "Poción ×5" in held


async def test_any_player_gives_to_the_purse_takes_from_it_and_pays_with_it(town):
    await town.play("ana> /equipo dar 100 gil a:grupo\nbea> /equipo dar 20 gil a:Sabin como:grupo")
    assert "[Con «la bolsa del grupo»]" in await town.play("bea> /comprar Poción")
    await town.play("bea> [bolsa del grupo]")
    assert "gil ×30" in await purse(town)
    held = await gear(town, "Sabin")
    assert "gil ×20" in held
    assert "Poción" in held


async def test_someone_with_no_character_cannot_use_the_purse(town):
    await town.play("gm> /ajustar gil +40 a:grupo")
    assert "⚠️" in await town.play("dani> /equipo dar 40 gil a:Terra como:grupo")
    assert "gil ×40" in await purse(town)


async def test_a_secret_thing_stays_out_of_the_purse(town):
    await town.play("gm> /equipo poner Anillo personaje:Terra secreto:sí")
    assert "nada secreto" in await town.play("ana> /equipo dar Anillo a:grupo")


async def test_the_purse_is_no_character_and_travels_with_the_campaign(town):
    await town.play("gm> /equipo poner 70 gil al grupo")
    assert "Bolsa" not in await town.play("gm> /mesa ver\ngm> /perfil\ngm> /pedir men")
    await town.play("gm> /mesa exportar\nchannel> otro\ngm> /mesa importar mesa.cubilete")
    assert "gil ×70" in await purse(town)


async def test_sistema_d6_says_what_selling_means(console):
    await console.play("gm> /mesa crear d6 nombre:Mesa")
    await console.play("dice> 4\nana> /ficha crear Bruno fis1 soc1 men1 equipo: escopeta")
    assert "se compra con Recursos" in await console.play("ana> /vender escopeta")


async def test_loot_that_was_named_after_its_owner_sells_as_what_it_is(town):
    await town.play("gm> /pnj crear Goblin pv1 equipo: Poción efecto: pv +1d")
    await town.play("dice> 6 6 1 1\ngm> /combate iniciar a:Terra, Goblin")
    await town.play("gm> /ajustar pv -1 a:Goblin\ngm> /combate terminar")
    await town.play("gm> [Ofrecer a la mesa]\nana> [Recoger]")
    assert "Poción de Goblin por 25 gil" in await town.play("ana> /vender pocion de goblin")
    assert "Poción ×3" in await gear(town)

    await town.play("ana> /equipo poner Poción de fuego")
    assert "no tiene precio" in await town.play("ana> /vender pocion de fuego")


async def test_a_spell_is_refused_as_what_it_is(town):
    await town.play("gm> /biblioteca guardar magia Piro 2d pm3 precio: 100 gil\nana> /comprar Piro")
    assert "solo se venden objetos" in await town.play("ana> /vender Piro")


async def test_a_sale_waits_for_no_approval_and_pays_the_purse(town):
    await town.play("gm> /mesa ajustes aprobación sí\nana> /vender Poción x2 a la bolsa")
    assert "gil ×50" in await purse(town)


@pytest.mark.parametrize("words", ["para el grupo", "al grupo", "para la bolsa común"])
async def test_a_sale_for_the_party_pays_the_purse(town, words):
    await town.play(f"ana> /vender Poción x2 {words}")
    assert "gil ×50" in await purse(town)


async def test_the_first_thing_of_the_purse_can_be_approved(town):
    await town.play("gm> /mesa ajustes aprobación sí\nana> /equipo poner Espada 3d a:grupo")
    assert "Espada" not in await purse(town)
    await town.play("gm> [Aprobar]")
    assert "Espada ×1" in await purse(town)


async def test_the_purse_is_not_adjusted_in_secret(town):
    await town.play("gm> /ajustar gil +80 a:grupo")
    assert "no guarda nada secreto" in await town.play("gm> /ajustar gil -50 a:grupo secreto:sí")
    assert "gil ×80" in await purse(town)

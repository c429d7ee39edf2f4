"""Things that reach a sheet in the middle of play."""

from tests.features.wording.tables import D6, FANTASIA

GEAR = "ana> /ficha ver\nana> [Equipo]"


async def test_a_stack_that_an_effect_begins_is_the_librarys_thing(console):
    await console.play(f"{FANTASIA}ana> /equipo poner Alambique efecto: Poción +2")
    await console.play("ana> /usar alambique")
    assert "Poción ×2 (PV +2d)" in await console.play(GEAR)


async def test_what_was_bought_stays_only_while_a_correction_leaves_it_bought(console):
    await console.play(f"{D6}dice> 6\nana> /comprar 3 velas dif 2\nana> [Añadir a la ficha]")
    assert "⚠️" not in await console.play("gm> /corregir dif 3")
    assert "velas ×3" in await console.play(GEAR)
    assert "⚠️" not in await console.play("gm> /corregir dif 20")
    assert "velas" not in await console.play("ana> /ficha ver")

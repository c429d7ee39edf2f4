"""A secret must not show through what it does to the rest of the table."""

from tests.samples import D6_TABLE, FANTASIA_TABLE


async def test_a_secret_roll_by_the_gm_for_a_character_leaves_her_own_roll_open(console):
    await console.play(f"{FANTASIA_TABLE}dice> 1 2 4 4\nana> /chequeo agi gd9")
    await console.play("gm> /chequeo men como:Zeldarina secreta:sí")
    shown = await console.play("dice> 5\nana> [Añadir un dado]")
    assert "Éxito · **9**" in shown
    assert "Suerte 2/3" in shown


async def test_a_fight_does_not_show_the_permanent_madness_of_a_secret_horror(console):
    await console.play(f"{D6_TABLE}dice> 6\ngm> /horror mundana mod:90 a:Bruno secreto:sí")
    await console.play("gm> [Publicar]\ngm> /ajustar estado +derribado a:Bruno")
    assert "Cordura 0/70" in await console.play("ana> /ficha ver")
    shown = await console.play("dice> 3 3\ngm> /combate iniciar a:Bruno, Elena")
    assert "derribado" in shown
    assert "loc" not in shown.lower()

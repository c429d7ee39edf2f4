"""Types of damage that are typed on the spot, blows and spells as types, and sides."""

import pytest

from tests.features.test_nothing_false import public
from tests.features.wording.tables import D6, FANTASIA

# Yuna has MEN 1 and FUE 0, and Auron FUE 1.
ARMED = f"""{FANTASIA}
beto> /equipo poner Espada 2d
ana> /equipo poner Chispa magia 2d pm1 tipo: rayo
"""


@pytest.mark.parametrize(
    ("takes", "line", "result"),
    [
        # Dice of 3 and 3, and 1 for the attribute, are 7.
        ("resiste: fisico", "beto> /atacar espada", "3 de daño · resiste físico: ½"),
        ("inmune: daño físico", "beto> /atacar espada", "0 de daño · inmune a físico"),
        ("resiste: magia", "ana> /atacar chispa", "3 de daño · resiste magia: ½"),
        ("resiste: magia débil: rayo", "ana> /atacar chispa", "14 de daño · débil a rayo: ×2"),
        ("resiste: físico", "ana> /atacar chispa", "7 de daño\n"),
        ("débil: magia", "beto> /atacar espada", "7 de daño\n"),
        ("débil: fuego", "beto> /atacar espada tipo: fuego", "14 de daño · débil a fuego: ×2"),
        ("débil: rayo", "ana> /atacar chispa tipo: agua", "7 de daño\n"),
        ("débil: fuego", "ana> /atacar magia 2d tipo:Fuego pm1", "14 de daño · débil a Fuego: ×2"),
    ],
)
async def test_a_blow_is_taken_by_its_type_or_else_by_its_nature(console, takes, line, result):
    await console.play(f"{ARMED}gm> /pnj crear Baba pv40 de2 dm2 {takes}\ngm> /escena entrar Baba")
    assert result in await console.play(f"dice> 3 3 3 3\n{line} objetivo:Baba")


async def test_a_typed_type_outlives_a_correction(console):
    await console.play(f"{ARMED}gm> /pnj crear Baba de2 débil: fuego\ngm> /escena entrar Baba")
    await console.play("dice> 3 3 3 3\nbeto> /atacar espada tipo: fuego objetivo:Baba")
    assert "16 de daño" in await console.play("gm> /corregir +1 de daño")


async def test_a_type_in_the_comment_of_a_spell_with_none_is_asked_about(console):
    await console.play(f"{ARMED}gm> /pnj crear Baba dm2 débil: fuego\ngm> /escena entrar Baba")
    shown = await console.play("ana> /atacar magia de fuego 2d pm3 objetivo:Baba")
    assert "[Con «tipo: fuego»]" in shown
    assert "14 de daño" in await console.play("dice> 3 3 3 3\nana> [tipo: fuego]")


async def test_an_adjustment_with_a_type_is_taken_by_each_as_they_take_it(console):
    await console.play(f"{FANTASIA}gm> /pnj crear Baba pv40 débil: fuego\ngm> /escena entrar Baba")
    shown = await console.play("gm> /ajustar pv -4 tipo: fuego a:Baba, Auron")
    assert "Baba −8 · débil a fuego: ×2 · PV 32/40" in shown
    assert "Auron −4 · PV 9/13" in shown
    assert not any("débil" in each for each in public(console))
    assert "Baba −4 · PV 36/40" in await console.play("gm> /corregir tipo: hielo")


async def test_an_explosion_is_physical(console):
    await console.play(f"{D6}gm> /ficha editar resiste: físico personaje:Inés")
    # A die of 3 and the grenade's 5 are 8; her save of 1 + 2 fails.
    await console.play("dice> 3 1\ngm> /area granada a:Inés\nana> [Tirar]")
    assert "resiste físico: ½ · PV 6/10" in await console.play("ana> [Aplicar]")


@pytest.mark.parametrize(
    "making",
    [
        "/pnj crear Chocobo aliado pv9 dm2",
        "/pnj crear Chocobo pv9 dm2\ngm> /ajustar estado +aliada a:Chocobo",
        "/biblioteca guardar pnj Chocobo pv9 dm2 aliado\ngm> /pnj crear Chocobo",
    ],
)
async def test_an_allied_npc_is_no_enemy(console, making):
    await console.play(f"{ARMED}gm> {making}\ngm> /pnj crear Baba pv9 de2 dm2")
    await console.play("gm> /escena entrar Yuna, Chocobo, Baba")
    assert "Yuna → Baba ·" in await console.play(
        "dice> 3 3 3 3\nana> /atacar chispa objetivo:enemigos"
    )
    shown = await console.play("dice> 3 3 3\ngm> /atacar 1d objetivo:enemigos como:Chocobo")
    assert "Chocobo → Baba ·" in shown


async def test_a_name_may_begin_with_the_word_for_an_ally(console):
    await console.play(FANTASIA)
    await console.play("gm> /pnj crear Aliado misterioso pv9")
    assert "PNJ: Aliado misterioso" in await console.play("gm> [Se llama]")


async def test_half_of_a_doubled_hit_is_the_hit(console):
    await console.play(f"{ARMED}gm> /pnj crear Baba dm2 débil: rayo\ngm> /escena entrar Baba")
    await console.play("dice> 3 3 3 3\nana> /atacar chispa objetivo:Baba")
    assert "7 de daño" in await console.play("gm> /corregir mitad")


async def test_double_damage_is_corrected_in_those_words(console):
    await console.play(f"{ARMED}dice> 6 6 3 3\nbeto> /atacar espada objetivo:Yuna")
    assert "14 de daño" in await console.play("gm> /corregir Doble daño")
    assert "3 de daño" in await console.play("gm> /corregir La mitad")


async def test_a_new_npc_says_that_it_is_an_ally_or_a_copy(console):
    await console.play(FANTASIA)
    own = await console.play("gm> /pnj crear Cid aliado pv9")
    assert "aliado" in own
    assert "copia" not in own
    assert "Es una copia" in await console.play("gm> /pnj crear Limo fue3")


@pytest.mark.parametrize("mark", [",", ";"])
async def test_a_thing_after_a_resistance_on_a_sheets_line_is_asked_about(console, mark):
    await console.play("gm> /mesa crear fantasia nombre:Cristales")
    asked = await console.play(f"/pnj crear Ogro pv20 equipo: Capa resiste: fuego{mark} Soga")
    assert "No sé si «Soga» es un tipo de daño" in asked
    lines = (await console.play("[Son dos cosas]")).splitlines()
    assert "Resiste: fuego" in lines
    assert "Soga" in " ".join(lines[lines.index("**Equipo**") :])

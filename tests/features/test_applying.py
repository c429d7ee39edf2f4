"""«Aplicar» goes by the same rules on an attack and on an area."""

import pytest

from tests.samples import D6_TABLE

OGRE = f"{D6_TABLE}gm> /pnj crear Ogro pv20 atq+5\n"
# 6 + 5 against Bruno's DEF 8 is 3 of damage, and against Elena's DEF 4 it is 7.
ATTACK = "dice> 6\ngm> /atacar desarmado objetivo:{} como:Ogro"
# The damage is 1 + 5, and a save of 1 fails.
AREA = "dice> 1 1\ngm> /area granada a:{}\nana> [Tirar]"


async def health(console, name):
    sheet = await console.play(f"gm> /ficha ver {name}")
    return int(sheet.split("PV ")[1].split("/")[0])


@pytest.mark.parametrize("action", [ATTACK, AREA])
async def test_another_player_is_told_whose_the_target_is(console, action):
    await console.play(OGRE + action.format("Bruno"))
    assert "Bruno no es tu personaje" in await console.play("bea> [Aplicar]")
    assert await health(console, "Bruno") == 17


@pytest.mark.parametrize(
    ("action", "left"),
    [(ATTACK, 14), (f"{AREA}\ndice> 1\nbea> [Tirar]", 11)],
    ids=["attack", "area"],
)
async def test_a_retired_target_is_passed_over_until_it_returns(console, action, left):
    await console.play(OGRE + action.format("Bruno, Elena"))
    await console.play("ana> /ficha retirar Bruno\ngm> [Aplicar]")
    assert await health(console, "Elena") == 0
    assert "Bruno se retiró" in await console.play("gm> [Aplicar]")
    assert await health(console, "Bruno") == 17

    await console.play("ana> /ficha usar Bruno\nana> [Aplicar]")
    assert await health(console, "Bruno") == left


async def test_one_who_has_fallen_since_gains_nothing_by_its_drain(console):
    await console.play("""
        gm> /mesa crear fantasia nombre:Cripta
        ana> /ficha crear Ada fue1 agi1 vit1 pv30
        gm> /pnj crear Lamia x2 pv9 equipo: Beso usos: 1 por día drena efecto: pv -3
        gm> /usar beso objetivo:Ada como:Lamias
        gm> /ajustar pv -9 a:Lamia 1
        gm> /ajustar pv -5 a:Lamia 2
    """)
    assert "PV 24/30" in await console.play("ana> [Aplicar]")
    assert "PV 0/9" in await console.play("gm> /ficha ver Lamia 1")
    assert "PV 7/9" in await console.play("gm> /ficha ver Lamia 2")

"""Whom an attack on several reaches, what it costs, and what bringing one down gives."""

import pytest

from tests.samples import D6_TABLE, FANTASIA_TABLE

# The order is Bruno, Elena, Sectario, Acólito.
CULT = f"""{D6_TABLE}
gm> /pnj crear Sectario pv5 def5 ref3
gm> /pnj crear Acólito pv5 def5 ref3
dice> 6 5 2 1
gm> /combate iniciar a:Bruno, Elena, Sectario, Acólito
"""
POTIONS = f"""{FANTASIA_TABLE}
gm> /ajustar pv -6 a:todos
ana> /equipo poner Poción efecto: pv +4
"""


async def test_an_npcs_grenade_at_its_enemies_reaches_the_players(console):
    await console.play(CULT)
    shown = await console.play("dice> 3\ngm> /area granada a:enemigos como:Sectario")
    assert "Faltan Bruno, Elena" in shown
    assert "Acólito" not in shown


async def test_a_grenade_at_a_name_with_copies_reaches_them_all(console):
    await console.play(f"{D6_TABLE}gm> /pnj crear Rata x2 pv9")
    shown = await console.play("dice> 3 1 1\ngm> /area granada a:Rata como:Bruno")
    assert "Rata 1" in shown
    assert "Rata 2" in shown


async def test_a_correction_takes_the_sides_of_the_attacker(console):
    await console.play(f"{CULT}dice> 3\ngm> /atacar pistola objetivo:Bruno como:Sectario")
    assert "Sectario → Bruno, Elena" in await console.play("gm> /corregir a: enemigos")


async def test_a_corrected_blast_takes_the_sides_of_its_thrower(console):
    await console.play(f"{CULT}dice> 3\ngm> /area granada a:Bruno como:Sectario")
    assert "Faltan Bruno, Elena" in await console.play("gm> /corregir a: enemigos")


@pytest.mark.parametrize(
    "line",
    [
        "ana> /atacar granada objetivo:todos",
        "ana> /atacar granada objetivo:escena",
        "ana> /atacar granada a todos",
        "ana> /area granada a:todos",
        "gm> /area granada a:todos",
    ],
)
async def test_everyone_in_an_attack_is_asked_about(console, line):
    await console.play(f"{CULT}ana> /equipo poner granada")
    assert "¿A quiénes" in await console.play(line)
    shown = await console.play("dice> 3 1 1\n[A enemigos]")
    assert "Sectario" in shown
    assert "Acólito" in shown
    assert "Elena" not in shown


async def test_both_sides_can_be_chosen_less_those_left_out(console):
    await console.play(f"{CULT}gm> /area granada a:todos menos Elena")
    shown = await console.play("dice> 3 1 1\n[enemigos, aliados]")
    assert "Falta Bruno" in shown
    assert "Acólito" in shown
    assert "Elena" not in shown


async def test_a_potion_for_each_ally_is_spent(console):
    await console.play(f"{POTIONS}ana> /equipo poner Poción x2")
    shown = await console.play("ana> /usar poción objetivo:aliados")
    assert "PV 16/18" in shown
    assert "PV 11/13" in shown
    assert "Poción ×1" in shown


async def test_one_potion_does_not_heal_two(console):
    await console.play(POTIONS)
    assert "solo tiene Poción ×1" in await console.play("ana> /usar poción objetivo:aliados")
    assert "PV 16/18" in await console.play("ana> /usar poción")


async def test_a_correction_to_more_targets_spends_more(console):
    await console.play(f"{POTIONS}ana> /equipo poner Poción x2\nana> /usar poción")
    assert "Poción ×1" in await console.play("gm> /corregir a: Zeldarina, Edgar")


async def test_a_bullet_for_each_target_is_spent(console):
    await console.play(f"{CULT}ana> /equipo poner pistola munición: balas\n/equipo poner 3 balas")
    assert "balas ×1" in await console.play("dice> 3\n/atacar pistola objetivo:enemigos")
    assert "solo tiene balas ×1" in await console.play("/atacar pistola objetivo:enemigos")


async def test_a_spell_has_one_cost_for_all(console):
    await console.play(f"{POTIONS}bea> /equipo poner Cura 1d pm3 munición: hierbas")
    await console.play("/equipo poner 2 hierbas")
    shown = await console.play("dice> 2\n/atacar Cura objetivo:aliados")
    assert "PM 11/14" in shown
    assert "hierbas ×1" in shown


BLOWN_UP = f"""{CULT}
ana> /equipo poner c4 x2
dice> 3 1
ana> /atacar c4 objetivo:Sectario
"""


async def test_an_explosive_that_downs_a_foe_offers_remate(console):
    assert "[Remate" not in await console.play(BLOWN_UP)
    assert "[Remate" in await console.play("gm> [Aplicar]")
    shown = await console.play("ana> [Remate]\n[desarmado]\ndice> 2\n[Acólito]")
    # 2 + FIS 2 + COM 3, with no −3 for a second attack.
    assert "**7** contra DEF 5" in shown


async def test_an_explosive_thrown_as_the_remate_uses_it_up(console):
    await console.play(f"{BLOWN_UP}gm> [Aplicar]\nana> [Remate]\n[C4]\ndice> 3 1\n[Acólito]")
    assert "[Remate" not in await console.play("gm> [Aplicar]")


async def test_a_blast_gives_a_remate_for_each_foe_that_it_downs(console):
    await console.play(f"{CULT}ana> /equipo poner c4\nana> /ficha editar dotes: remate")
    await console.play("dice> 3 1 1\nana> /atacar c4 objetivo:enemigos\ngm> [Aplicar]")
    for _ in range(2):
        assert "**7**" in await console.play("dice> 2\nana> /atacar desarmado remate")
    assert "Un remate sigue" in await console.play("ana> /atacar desarmado remate")


async def test_a_thing_that_downs_a_foe_offers_remate(console):
    await console.play(f"{CULT}ana> /equipo poner Ácido efecto: pv -9")
    await console.play("ana> /usar Ácido objetivo:Sectario")
    assert "[Remate" in await console.play("gm> [Aplicar]")

"""The library's encounters and NPCs, as they enter a fight."""

import pytest

pytestmark = pytest.mark.random_dice

SET_UP = """
gm> /mesa crear fantasia nombre:Mesa
ana> /ficha crear Terra fue1 agi1 men1
bea> /ficha crear Sabin fue1 vit1 sue1
gm> /biblioteca guardar pnj Goblin pv8 de8 equipo: Daga 1d
gm> /biblioteca guardar pnj Ogro pv20 de6
gm> /biblioteca guardar encuentro Emboscada: Goblin x3, Ogro
"""
EVERYONE = ["Terra", "Sabin", "Ogro", *(f"Goblin {number}" for number in range(1, 6))]


@pytest.fixture
async def table(console):
    await console.play(SET_UP)
    return console


async def fighting(console):
    board = await console.play("gm> /combate ver")
    return [name for name in EVERYONE if name in board]


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("Emboscada", ["Terra", "Sabin", "Ogro", "Goblin 1", "Goblin 2", "Goblin 3"]),
        ("goblin x2", ["Terra", "Sabin", "Goblin 1", "Goblin 2"]),
        ("2 goblins y Terra", ["Terra", "Goblin 1", "Goblin 2"]),
        ("Ogro menos Sabin", ["Terra", "Ogro"]),
    ],
)
async def test_who_enters_a_new_fight(table, listed, expected):
    await table.play(f"gm> /combate iniciar a:{listed}")
    assert await fighting(table) == expected


async def test_one_undo_takes_back_the_fight_and_its_npcs(table):
    await table.play("gm> /combate iniciar a:Emboscada\ngm> /deshacer\ngm> [Deshacer]")
    assert "Goblin" not in await table.play("gm> /pnj lista")


async def test_a_name_is_a_reinforcement_only_if_nobody_in_play_could_enter(table):
    await table.play("gm> /pnj crear Goblin x2\ngm> /combate iniciar a:Terra, Goblin")
    assert await fighting(table) == ["Terra", "Goblin 1", "Goblin 2"]
    await table.play("gm> /combate sumar a:Goblin")
    assert await fighting(table) == ["Terra", "Goblin 1", "Goblin 2", "Goblin 3"]


async def test_players_neither_read_an_encounter_nor_start_one(table):
    assert "Emboscada" not in await table.play("ana> /biblioteca ver\nana> ?/combate iniciar a:em")
    assert "solo puede hacerlo" in await table.play("ana> /combate iniciar a:Emboscada")
    # Anyone can read the options of a command that is answered in public.
    assert (await table.play("gm> /combate iniciar a:Emboscada")).lstrip().startswith("🔒")


async def test_an_encounter_travels_in_the_spreadsheet(table):
    assert "encuentro;Emboscada;Goblin x3, Ogro;;" in await table.play("gm> /biblioteca exportar")
    await table.play("gm> /biblioteca quitar Emboscada\ngm> /biblioteca quitar Ogro")
    await table.play("gm> /biblioteca importar biblioteca-mesa.csv\ngm> [Importar]")
    assert "Goblin ×3, Ogro ×1" in await table.play("gm> /biblioteca ver Emboscada")


async def test_an_encounter_whose_npc_has_left_the_library_starts_nothing(table):
    await table.play("gm> /biblioteca quitar Ogro")
    assert "«Ogro»" in await table.play("gm> /combate iniciar a:Emboscada")
    assert "Goblin" not in await table.play("gm> /pnj lista")

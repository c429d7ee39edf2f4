"""A turn begins in the same way, however it comes to someone."""

import pytest

from tests.samples import FANTASIA_TABLE

TABLE = f"{FANTASIA_TABLE}gm> /pnj crear Goblin pv12\n"
# Goblin 11, Edgar 8, Zeldarina 5.
BEGIN = "dice> 6 5 4 4 2 2\ngm> /combate iniciar a:Goblin, Edgar, Zeldarina\n"


def asleep(name):
    return f"gm> /ajustar estado +dormido pierde el turno 1 turno a:{name}\n"


async def board(console):
    return await console.play("gm> /combate ver")


async def test_a_sleeper_who_wins_the_initiative_loses_the_turn(console):
    assert "pierde el turno" in await console.play(TABLE + asleep("Goblin") + BEGIN)
    assert "Ronda 1 · turno de **Edgar**" in await board(console)
    await console.play("gm> /combate siguiente\ngm> /combate siguiente")
    assert "Ronda 2 · turno de **Goblin**" in await board(console)


async def test_the_first_combatant_who_falls_to_poison_is_passed_over(console):
    await console.play(f"{TABLE}gm> /ajustar estado +veneno pv-20 por turno a:Goblin\n{BEGIN}")
    assert "Ronda 1 · turno de **Edgar**" in await board(console)


@pytest.mark.parametrize("removal", ["/combate quitar Goblin", "/pnj quitar Goblin"])
async def test_a_sleeper_who_follows_someone_removed_loses_the_turn(console, removal):
    await console.play(TABLE + asleep("Edgar") + BEGIN)
    assert "pierde el turno" in await console.play(f"gm> {removal}")
    assert "Ronda 1 · turno de **Zeldarina**" in await board(console)


async def test_poison_acts_once_on_whoever_follows_someone_retired(console):
    await console.play(f"{TABLE}gm> /ajustar estado +veneno pv-2 por turno a:Zeldarina\n{BEGIN}")
    await console.play("gm> /combate siguiente")
    assert "PV 16/18" in await console.play("bea> /ficha retirar Edgar")
    await console.play("gm> /combate siguiente")
    assert "PV 16/18" in await board(console)


async def test_undoing_a_removal_gives_back_the_turn_and_the_sleep(console):
    await console.play(f"{TABLE}{asleep('Edgar')}{BEGIN}gm> /combate quitar Goblin")
    assert "Ronda 1 · turno de **Zeldarina**" in await board(console)
    await console.play("gm> /deshacer\n[Deshacer]")
    shown = await board(console)
    assert "Ronda 1 · turno de **Goblin**" in shown
    assert "dormido ⏳1" in shown


async def test_a_sleeper_whose_luck_wins_the_initiative_loses_the_turn(console):
    await console.play(TABLE + asleep("Zeldarina") + BEGIN)
    assert "pierde el turno" in await console.play("dice> 6\nana> [Mi tirada]\n[Añadir un dado]")
    assert "Ronda 1 · turno de **Goblin**" in await board(console)


async def test_luck_on_an_initiative_does_not_give_back_a_lost_turn(console):
    await console.play(f"{TABLE}{asleep('Goblin')}{BEGIN}dice> 4\nana> /suerte gastar 1")
    assert "Ronda 1 · turno de **Zeldarina**" in await board(console)
    await console.play("gm> /combate siguiente")
    assert "Ronda 1 · turno de **Edgar**" in await board(console)


async def test_luck_that_jumps_a_lost_turn_does_not_give_it_back(console):
    await console.play(f"{TABLE}{asleep('Goblin')}{BEGIN}dice> 6 6\nana> /suerte gastar 2")
    assert "Ronda 1 · turno de **Zeldarina**" in await board(console)
    await console.play("gm> /combate siguiente")
    assert "Ronda 1 · turno de **Edgar**" in await board(console)
    await console.play("gm> /combate siguiente\ngm> /combate siguiente")
    assert "Ronda 2 · turno de **Goblin**" in await board(console)


async def test_a_fight_of_sleepers_stops_after_a_round(console):
    await console.play(TABLE + asleep("Goblin, Edgar, Zeldarina") + BEGIN)
    assert "Ronda 1 · turno de **Zeldarina**" in await board(console)


async def test_a_sleeper_who_follows_someone_whose_creation_is_undone_loses_the_turn(console):
    await console.play(TABLE + asleep("Edgar") + BEGIN)
    assert "pierde el turno" in await console.play("gm> /deshacer Nuevo PNJ")
    assert "Ronda 1 · turno de **Zeldarina**" in await board(console)

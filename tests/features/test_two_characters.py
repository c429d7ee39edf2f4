"""A player with a character in each of two threads."""

from tests.samples import D6_TABLE

# Lucía, the newer, is Bea's active character.
APART = f"""{D6_TABLE}
dice> 3
bea> /ficha crear Lucía soc1 men2
channel> general/archivo
gm> /escena entrar Lucía
channel> general/cripta
gm> /escena entrar Bruno, Elena
"""


async def test_everyone_is_whoever_is_in_any_scene(console):
    await console.play(APART)
    shown = await console.play("gm> /ajustar xp +3 a:todos")
    assert all(f"{name} +3" in shown for name in ("Bruno", "Elena", "Lucía"))


async def test_a_players_name_is_her_character_in_this_scene(console):
    await console.play(APART)
    assert "Elena −1" in await console.play("gm> /ajustar pv -1 a:bea")
    assert "Lucía −1" in await console.play("channel> general/archivo\ngm> /ajustar pv -1 a:bea")


async def test_an_undo_says_when_the_latest_action_is_of_another_thread(console):
    await console.play(f"{APART}gm> /ajustar pv -1 a:Bruno")
    assert "No fue aquí" not in await console.play("gm> /deshacer")
    assert "No fue aquí" in await console.play("channel> general/archivo\ngm> /deshacer")


async def test_an_attack_at_a_name_with_copies_is_at_the_only_one_here(console):
    await console.play(f"{APART}gm> /pnj crear Rata x2 pv9\ngm> /escena entrar Rata 2")
    assert "Bruno → Rata 2" in await console.play("dice> 3\nana> /atacar desarmado objetivo:Rata")
    await console.play("gm> /escena entrar Rata 1")
    assert "más de uno" in await console.play("ana> /atacar desarmado objetivo:Rata")


async def test_a_character_that_is_made_in_a_scene_is_in_it(console):
    await console.play(f"{APART}dice> 3\ncarlos> /ficha crear Iván men1")
    assert "Faltan Bruno, Elena, Iván" in await console.play("gm> /pedir men dif 5")


async def test_an_npc_that_appears_in_a_scene_is_in_its_fight(console):
    await console.play(f"{APART}gm> /pnj crear Rata pv9\ngm> /decir Iii como:Rata")
    assert "Rata: **" in await console.play("dice> 1 2 3\ngm> /combate iniciar")

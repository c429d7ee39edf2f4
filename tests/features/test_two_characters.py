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

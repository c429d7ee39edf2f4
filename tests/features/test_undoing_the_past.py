"""An undo or a correction says when it reaches further, or does less, than it may seem to."""

from tests.samples import FANTASIA_TABLE

LAST_WEEK = f"""{FANTASIA_TABLE}
gm> /ajustar pv -5 # trampa a:Edgar
gm> /sesion nueva
"""


async def test_words_that_fit_an_earlier_session_are_asked_about(console):
    await console.play(LAST_WEEK)
    assert "sesión 1" in await console.play("gm> /deshacer trampa")
    assert "PV 8/13" in await console.play("bea> /ficha ver")
    assert "Edgar +5 PV" in await console.play("gm> {trampa}")


async def test_a_correction_of_an_earlier_session_is_asked_about(console):
    await console.play(LAST_WEEK)
    assert "sesión 1" in await console.play("gm> /corregir -3 accion:trampa")
    assert "PV 10/13" in await console.play("gm> {trampa}")


async def test_words_that_fit_this_session_are_not_asked_about(console):
    await console.play(f"{LAST_WEEK}gm> /ajustar pv -2 # trampa a:Edgar")
    assert "Edgar +2 PV" in await console.play("gm> /deshacer trampa")


async def test_undoing_a_death_says_that_a_rest_was_missed(console):
    await console.play(f"{LAST_WEEK}gm> /ajustar estado +muerto a:Edgar\ngm> /avanzar descanso")
    assert "Edgar se quedó sin el descanso" in await console.play("gm> /deshacer ajustar muerto")
    assert "PV 8/13" in await console.play("bea> /ficha ver")


async def test_undoing_an_npcs_fall_says_so_to_the_gm_alone(console):
    await console.play(f"{FANTASIA_TABLE}gm> /pnj crear Goblin pv12\n/ajustar pv -4 a:Goblin")
    await console.play("/ajustar pv -9 # roca a:Goblin\n/avanzar descanso")
    assert "Goblin se quedó sin el descanso" in await console.play("/deshacer roca")
    assert "Goblin" not in str(console.discord.seen_by("ana"))


async def test_undoing_a_death_with_no_rest_since_says_nothing_of_one(console):
    await console.play(f"{LAST_WEEK}gm> /avanzar descanso\ngm> /ajustar estado +muerto a:Edgar")
    assert "descanso" not in await console.play("gm> /deshacer ajustar muerto")

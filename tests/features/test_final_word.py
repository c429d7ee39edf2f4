"""What settles a roll, so that no total and no luck can overturn it."""

import pytest

from tests.samples import D6_TABLE, FANTASIA_TABLE


@pytest.mark.parametrize(
    ("naturals", "line", "faces", "totals", "winner"),
    [
        ("sí", "fue -9", "6 6 3 3", (4, 6), "Zeldarina"),
        ("sí", "fue +9", "1 1 3 3", (12, 6), "Edgar"),
        ("sí", "fue +9", "3 3 6 6", (16, 12), "Edgar"),
        ("sí", "fue -9", "3 4 1 1", ("−1", 2), "Zeldarina"),
        ("sí", "fue", "6 6 6 6", (13, 12), "Zeldarina"),
        ("no", "fue -9", "6 6 3 3", (4, 6), "Edgar"),
    ],
)
async def test_a_natural_outranks_any_total_in_a_pulso_where_naturals_are_played(
    console, naturals, line, faces, totals, winner
):
    await console.play(f"{FANTASIA_TABLE}gm> /mesa ajustes naturales {naturals}\ndice> {faces}")
    await console.play(f"ana> /opuesto {line} contra:Edgar")
    shown = await console.play("bea> [Tirar]")
    assert f"Zeldarina: **{totals[0]}**" in shown
    assert f"Edgar: **{totals[1]}**" in shown
    assert f"Gana **{winner}**" in shown


@pytest.mark.parametrize(
    ("line", "faces", "winner"),
    [("fue -9", "6 6 3 3", "Edgar"), ("fue +9", "1 1 3 3", "Zeldarina")],
)
async def test_a_mark_is_only_its_total_even_on_a_natural(console, line, faces, winner):
    await console.play(f"{FANTASIA_TABLE}gm> /mesa ajustes naturales sí\ndice> {faces}")
    await console.play(f"ana> /opuesto {line} contra:Edgar tipo:marca")
    assert f"Gana **{winner}**" in await console.play("bea> [Tirar]")


async def test_closing_the_session_closes_its_open_rolls(console):
    await console.play(f"{FANTASIA_TABLE}dice> 1 2\nana> /chequeo agi gd9\ngm> /sesion cerrar")
    console.dice.coming.append(6)
    assert (await console.play("ana> /suerte gastar 1")).startswith("🔒 ⚠️")
    assert console.dice.coming.pop() == 6
    assert "Suerte 3/3" in await console.play("ana> /suerte ver")


# A homemade bomb does 1 + 3. Elena's save is 1 + MEN 2 against Reflejos 6, and Afortunado is hers.
FAILED_SAVE = f"{D6_TABLE}dice> 1 1\ngm> /area bomba a:Elena\nbea> [Tirar]"


async def test_afortunado_can_rescue_a_save_before_the_blast_is_applied(console):
    await console.play(FAILED_SAVE)
    assert "Elena: **8** · ✅" in await console.play("dice> 6\nbea> [Afortunado]")


async def test_a_save_takes_no_afortunado_once_the_blast_is_applied(console):
    await console.play(FAILED_SAVE)
    assert "PV 0/4" in await console.play("wait> 15\ngm> [Aplicar]")
    # It is too late to redraw her private card, which keeps its button.
    console.dice.coming.append(6)
    assert "🔒 ⚠️" in await console.play("bea> [Afortunado]")
    assert console.dice.coming.pop() == 6
    assert "Afortunado 1/1" in await console.play("bea> /ficha lista")

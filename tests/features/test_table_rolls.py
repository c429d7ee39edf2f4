"""The lines that roll a random table, and the entries that a spreadsheet leaves in doubt."""

import pytest

from tests.features.campaigns.files import opened, sealed
from tests.features.test_library import saved
from tests.samples import FANTASIA_TABLE

TABLES = f"""{FANTASIA_TABLE}gm> /biblioteca guardar tabla Clima: sol; lluvia
gm> /biblioteca guardar tabla Clima polar: nieve; ventisca
"""


@pytest.mark.parametrize(
    ("line", "result", "is_secret"),
    [
        ("tabla clima", "lluvia", False),
        ("tabla del clima polar", "ventisca", False),
        ("tabla Clima en secreto", "lluvia", True),
        ("tabla Clima secreta:sí", "lluvia", True),
        ("tabla Clima para el viaje", "lluvia", False),
    ],
)
async def test_a_table_is_rolled_as_its_line_says(console, line, result, is_secret):
    await console.play(TABLES)
    shown = await console.play(f"dice> 2\ngm> /tirar {line}")
    assert f"**{result}**" in shown
    assert any(result in post.text for post in console.discord.seen_by("ana")) != is_secret


@pytest.mark.parametrize(
    ("line", "first_fix"),
    [
        ("tabla Clima que no lo vean", "tabla Clima en secreto # que no lo vean"),
        ("tabla Clima poalr", "tabla Clima polar"),
        ("en la tabla Clmia", "en la tabla Clima"),
        ("tabla Clmia en secreto", "tabla Clima en secreto"),
    ],
)
async def test_a_line_in_doubt_rolls_no_table(console, line, first_fix):
    await console.play(TABLES)
    assert f"\n1. {first_fix}\n" in await console.play(f"gm> /tirar {line}")


async def test_a_missing_table_is_offered_no_roll_in_its_place(console):
    shown = await console.play(f"{TABLES}gm> /tirar tabla taberna")
    assert shown.endswith("No hay ninguna tabla «taberna» en la biblioteca.")


async def test_a_table_and_a_roll_in_one_line_are_both_rolled(console):
    await console.play(TABLES)
    shown = await console.play("dice> 2 3 4\ngm> /tirar tabla Clima; 2d6")
    assert "**lluvia**" in shown
    assert "**7**" in shown


async def test_a_public_entry_is_not_saved_by_a_line_that_asks_for_secrecy(console):
    shown = await console.play(f"{FANTASIA_TABLE}gm> /biblioteca guardar objeto Llave en secreto")
    assert "la vería toda la mesa" in shown


async def test_a_row_in_doubt_is_imported_and_asked_about_when_it_is_used(console, tmp_path):
    rows = [["tipo", "nombre", "definición"], ["pnj", "Bom", "pv9 débil: luz resiste: luz"]]
    (file := tmp_path / "pnj.csv").write_bytes(saved(rows))
    proposal = await console.play(f"{FANTASIA_TABLE}gm> /biblioteca importar {file}")
    assert "1 entrada tiene una duda" in proposal
    await console.play("gm> [Importar]\ngm> /biblioteca exportar")
    again = await console.play("gm> /biblioteca importar biblioteca-cristales-rotos.csv")
    assert "ya tiene todo eso" in again
    assert "tengo una duda" in await console.play("gm> /pnj crear Bom")
    await console.play("gm> [Guardar la 2]")
    shown = await console.play("gm> /pnj crear Bom")
    assert "Resiste: luz" in shown
    assert "Débil" not in shown


@pytest.mark.parametrize("place", ["library", "event", "change"])
async def test_a_campaign_with_forged_terms_is_refused(console, tmp_path, place):
    await console.play(f"{FANTASIA_TABLE}gm> /biblioteca guardar estado prisa agi+2")
    await console.play("gm> /mesa exportar")
    head, table, cards = opened(console.discord.posts()[-1].files[0].data)
    entry = {
        "library": table["library"]["estado prisa"],
        "event": cards[-1][0]["event"]["definition"],
        "change": cards[-1][0]["changes"][0]["after"],
    }[place]
    entry["content"] = entry["content"].replace('"signed":2', '"signed":2000')
    (file := tmp_path / "falsa.cubilete").write_bytes(sealed(head, table, cards))
    assert "⚠️" in await console.play(f"channel> otro\ngm> /mesa importar {file}")
    assert "no hay" in (await console.play("gm> /mesa ver")).lower()

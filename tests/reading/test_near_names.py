"""A name that is nearly a known one is asked about, since it would go without that one's values."""

import pytest

TABLE = """
gm> /mesa crear d6 nombre:Casa
gm> /biblioteca guardar objeto Poción efecto: pv +2d
gm> /biblioteca guardar estado veneno pv-1 por turno
dice> 3
ana> /ficha crear Bruno fis2 men1
"""


@pytest.mark.parametrize(
    ("line", "meant", "shown"),
    [
        ("/equipo poner posión x2", "Poción", "PV +2d"),
        ("/equipo poner Té efecto: estado -envenenado", "veneno", "veneno"),
        ("/ajustar estado +envenenado", "veneno", "por turno"),
    ],
)
async def test_a_slip_is_mended_with_a_tap(console, line, meant, shown):
    whom = "a" if "ajustar" in line else "personaje"
    assert "se parece" in await console.play(f"{TABLE}gm> {line} {whom}:Bruno")
    assert shown in await console.play(f"gm> [Es «{meant}»]")


async def test_a_name_in_quotes_is_another_thing(console):
    await console.play(f"{TABLE}ana> /equipo poner posión")
    shown = await console.play("ana> [Se llama]")
    assert "➕ posión" in shown
    assert "PV" not in shown

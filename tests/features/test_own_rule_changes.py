"""What was stored under one set of a table's own rules, once they have changed."""

import pytest

from tests.features.test_own_fights import start


@pytest.mark.parametrize("heir", ["salud Aguante", "reserva Vigor (PV) = 5", "reserva Pv = 5"])
async def test_a_campaign_imports_when_a_removed_pools_name_has_passed_to_another(console, heir):
    await console.play(f"""
gm> /mesa crear propio nombre:Mareas
gm> /sistema poner reserva PV = 9; reserva Aguante = 7
gm> /biblioteca guardar estado veneno PV-2 por turno
gm> /sistema quitar PV
gm> [Hacerlo]
gm> /sistema poner {heir}
gm> /mesa exportar
""")
    shown = await console.play("channel> otro\ngm> /mesa importar mareas.cubilete")
    assert "Llega la campaña" in shown


async def test_past_harm_keeps_its_weakness_when_another_pool_becomes_health(console):
    await start(console)
    await console.play("""
gm> /ficha editar débil: fuego personaje:Mara
gm> /ajustar aguante -2 tipo: fuego a:Mara
ana> /equipo poner Brasa tipo: fuego efecto: aguante -3
ana> /usar brasa objetivo:Mara
gm> /sistema poner salud Estrés
""")
    assert "Mara −4 · débil a fuego: ×2" in await console.play("gm> /historial")
    assert "débil a fuego: ×2 · 6 de daño" in await console.play("gm> /historial")

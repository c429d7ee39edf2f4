"""What was stored under one set of a table's own rules, once they have changed."""

import pytest

from tests.features.test_own_fights import SCORES, start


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


async def redefine(console, rule):
    await console.play(f"gm> /sistema poner {rule}\ngm> [Hacerlo]")


@pytest.mark.parametrize("rule", ["habilidad Estrés de 2 a 5", "valor Estrés = 2"])
async def test_a_number_that_was_once_a_pool_is_shown_and_edited_as_what_it_is(console, rule):
    await start(console)
    await redefine(console, rule)
    assert "Estrés 2" in await console.play("ana> /ficha ver")
    assert "Ya estaba así" in await console.play("ana> /ficha editar estrés=2")
    assert "Puntuaciones: Estrés 2" in await console.play("ana> [Editar]")


async def test_a_state_does_not_move_a_score_that_has_become_a_pool(console):
    await start(console)
    await console.play("gm> /ajustar estado +aura esgrima+3 a:Mara")
    await redefine(console, "reserva Esgrima = 5; valor Parada = 1 + Esgrima")
    assert "Parada 6" in await console.play("ana> /ficha ver")


async def test_a_state_that_several_hold_is_named_once(console):
    await start(console)
    await console.play("gm> /ajustar estado +aura a:Mara, Gólem")
    assert "Sí están: aura." in await console.play("gm> /ajustar estado -sueño a:Mara, Gólem")


@pytest.mark.parametrize("rule", ["reserva Esgrima = 5", "habilidad Estrés de 0 a 3"])
async def test_a_campaign_imports_when_a_state_names_a_number_of_another_kind(console, rule):
    await start(console)
    await console.play("gm> /ajustar estado +furia esgrima+1 estrés+1 por turno a:Mara")
    await redefine(console, rule)
    await console.play("gm> /mesa exportar")
    shown = await console.play("channel> otro\ngm> /mesa importar mareas.cubilete")
    assert "Llega la campaña" in shown

    await console.play("gm> /sistema poner " + "; ".join([SCORES[2], SCORES[7]]))
    await console.play("gm> [Hacerlo]")
    assert "furia (Esgrima +1, Estrés +1 por turno)" in await console.play("gm> /ficha ver Mara")


async def test_a_change_of_pools_does_not_stop_an_earlier_npc_from_being_undone(console):
    await start(console)
    await console.play("gm> /pnj crear Lobo fue10\ngm> /sistema poner reserva Aguante (AG) = 30")
    await console.play("gm> /deshacer Lobo")
    shown = await console.play("gm> /pnj lista")
    assert "Gólem" in shown
    assert "Lobo" not in shown


async def test_a_sheet_imports_when_a_pool_that_counted_up_now_starts_full(console):
    await start(console)
    await console.play("ana> /ajustar estrés +3")
    await redefine(console, "reserva Estrés = 9")
    await console.play("ana> /ficha exportar\nana> /ficha editar nombre: Marina")
    assert "Estrés 9/9" in await console.play("bea> /ficha importar mara.json")

"""Filling a form, and what «Guardar» does with it."""

import pytest

from tests.properties.playing import table_of
from tests.samples import D6_TABLE, FANTASIA_TABLE


@pytest.fixture
async def fantasia(console):
    await console.play(FANTASIA_TABLE)
    return console.play


@pytest.fixture
async def d6(console):
    await console.play(D6_TABLE)
    return console.play


async def test_a_horror_is_one_form_and_keeps_the_options_that_came_with_the_plus(d6):
    form = await d6("gm> /horror + a:Bruno secreto:sí")
    assert "Bruno ✓ | Elena" in form
    assert "(En secreto: Sí ✓)" in form
    await d6("gm> (Nivel: Menor | Lo que suma: 1)")
    shown = await d6("dice> 5 4\ngm> [Enviar]")
    # 5 + 4 + 1, less Bruno's Voluntad of 4.
    assert "Bruno pierde **6**" in shown
    assert "Elena pierde" not in shown
    assert all(message.startswith("🔒") for message in shown.split("\n───\n"))


async def test_an_option_that_no_menu_could_have_given_stays_as_it_was_typed(d6):
    assert "(Quiénes tiran: todos menos Bruno)" in await d6("gm> /pedir + a:todos menos Bruno")
    await d6("gm> (Atributo: Mente | Técnica: Subterfugio | Dificultad: 7)")
    shown = await d6("gm> [Enviar]")
    assert "**Mente + Subterfugio** · contra Dif. 7" in shown
    assert "Falta Elena" in shown


async def test_a_list_of_nested_lines_takes_one_item_at_a_time(d6):
    await d6("gm> /pnj crear +\ngm> (Nombre: Sectario | PV: 8)")
    await d6("gm> [Arma]\ngm> (Nombre del arma: pistola)")
    await d6("gm> {Añadir: Equipo}\ngm> (Nombre: Botiquín | Cuántos: 2 | PV: 1d)\ngm> [Volver]")
    await d6("gm> {Añadir: Dote}\ngm> (Salvación mejorada: Voluntad)\ngm> [Volver]")
    line = "Sectario pv=8 dotes: salvacion voluntad equipo: pistola, Botiquín x2 efecto: pv +1d"
    assert line in await d6("gm> [Ver la línea]")
    assert "Botiquín ×2" in await d6("gm> [Guardar]")


async def test_a_name_that_looks_like_rules_is_only_a_name(fantasia):
    await fantasia("gm> /pnj crear +\ngm> (Nombre: Nivel 3 aliado | PV: 5)")
    assert "Nuevo PNJ: Nivel 3 aliado" in await fantasia("gm> [Guardar]")


@pytest.mark.parametrize("name", ["Carta a Edgar", "Mapa en secreto", "Vale x2"])
async def test_a_things_name_is_never_taken_for_the_rest_of_a_line(fantasia, name):
    await fantasia(f"ana> /equipo poner +\nana> (Nombre: {name})")
    shown = await fantasia("ana> [Guardar]")
    assert f"\n🎒 Cambió el equipo de **Zeldarina**\n➕ {name}" in shown


async def test_a_name_that_no_line_can_hold_is_refused(fantasia):
    await fantasia("gm> /pnj crear +\ngm> (Nombre: Ogro #2 | PV: 5)")
    assert "No puedo guardar" in await fantasia("gm> [Guardar]")
    assert "Ogro" not in await fantasia("gm> /pnj lista")


async def test_the_commands_refusal_leaves_the_form_filled_and_shows_no_line(fantasia):
    await fantasia("gm> /pnj crear +\ngm> (Nombre: Ogro, el feo | PV: 9)")
    refused = await fantasia("gm> [Guardar]")
    assert refused.startswith("🔒 ⚠️")
    assert "pv=9" not in refused
    assert "(PV: 9)" in await fantasia("gm> [Lo básico]")
    await fantasia("gm> (Nombre: Ogro)")
    assert "PV 9/9" in await fantasia("gm> [Guardar]")


async def test_the_commands_question_is_asked_with_its_own_buttons(fantasia):
    await fantasia("gm> /pnj crear +\ngm> (Nombre: Ogro | Arma: Tronco | Dados: 3d)")
    assert "cuerpo a cuerpo" in await fantasia("gm> [Guardar]")
    assert "Tronco (cuerpo a cuerpo 3d)" in await fantasia("gm> [cuerpo a cuerpo]")


async def test_two_answers_for_one_slot_are_asked_about(fantasia):
    await fantasia("gm> /biblioteca guardar estado +")
    card = await fantasia("gm> (Nombre: prisa | Turnos: 2 | O dura hasta: El descanso)")
    assert "«Turnos que dura» y «Dura hasta» no van juntos" in card
    assert "⚠️" not in await fantasia("gm> {Quitar: Turnos}")


async def test_a_later_answer_replaces_an_earlier_one(fantasia):
    await fantasia("gm> /pnj crear +\ngm> (Nombre: Ogro | PV: 9)\ngm> {Añadir: Puntuaciones}")
    card = await fantasia("gm> (Puntuación: PV | Número: 12)")
    assert "**Puntuaciones:** PV 12\n" in card


async def test_after_a_restart_a_form_says_that_it_expired_and_gives_back_what_was_typed(fantasia):
    await fantasia("gm> /pnj crear +\ngm> (Nombre: Ogro)\nrestart>")
    assert "caducó" in await fantasia("gm> [Guardar]")
    await fantasia("gm> /pnj crear +\nrestart>")
    refused = await fantasia("gm> (Nombre: Trol del puente | PV: 31)")
    assert "caducó" in refused
    assert "Trol del puente, 31" in refused


async def test_a_former_gm_can_no_longer_use_her_form(fantasia):
    await fantasia("gm> /mesa director dani\ndani> /pnj crear +\ndani> (Nombre: Ogro)")
    await fantasia("gm> /mesa director dani quitar:sí")
    assert (await fantasia("dani> [Guardar]")).startswith("🔒 ⚠️")
    assert "Ogro" not in await fantasia("gm> /pnj lista")


async def test_editing_a_thing_sends_only_what_changed_and_adds_none(fantasia):
    await fantasia("ana> /equipo poner Daga x2 1d agi+1 tipo: hielo efecto: estado +frío 2 turnos")
    await fantasia("ana> /ficha ver\nana> [Equipo]")
    card = await fantasia("ana> {Editar un objeto: Daga}")
    assert "**Tipo de daño:** hielo" in card
    assert "no has cambiado nada" in await fantasia("ana> [Guardar]")
    await fantasia("ana> {Quitar: Tipo de daño}\nana> {Cambiar: Dados}\nana> (Dados: 2d)")
    assert "poner Daga 2d tipo: ninguno" in await fantasia("ana> [Ver la línea]")
    await fantasia("ana> [Guardar]")
    gear = await fantasia("ana> /ficha ver\nana> [Equipo]")
    assert "Daga ×2 (cuerpo a cuerpo 2d" in gear
    assert "frío" in gear
    assert "hielo" not in gear


async def test_what_an_edit_cannot_take_away_is_not_passed_over(fantasia):
    await fantasia("ana> /equipo poner Anillo ma+1\nana> /ficha ver\nana> [Equipo]")
    await fantasia("ana> {Editar un objeto: Anillo}")
    assert "pero no quitar" in await fantasia("ana> {Quitar: Suma o resta}")
    assert "pero no quitar" in await fantasia("ana> [Guardar]")


async def test_editing_a_sheet_changes_one_number_and_clears_its_notes(d6):
    await d6("ana> /ficha editar notas: teme al mar\nana> /ficha ver\nana> [Editar]")
    assert "(Físico: 2)" in await d6("ana> [Atributos]")
    await d6("ana> (Social: -1)\nana> {Quitar: Notas}")
    assert "/ficha editar soc=-1 notas:" in await d6("ana> [Ver la línea]")
    assert "SOC 0 → **−1**" in await d6("ana> [Guardar]")
    assert "teme al mar" not in await d6("ana> /ficha ver\nana> [Notas]")


async def test_emptying_an_entrys_price_and_description_takes_them_away(fantasia):
    await fantasia("gm> /biblioteca guardar objeto Pan efecto: pv +1 precio: 2 gil # recién hecho")
    await fantasia("gm> [Editar]\ngm> {Quitar: Precio}\ngm> {Quitar: Descripción}\ngm> [Guardar]")
    entry = await fantasia("gm> /biblioteca ver Pan")
    assert "PV +1" in entry
    assert "gil" not in entry
    assert "recién hecho" not in entry


@pytest.mark.parametrize("game", ["d6", "fantasia"])
async def test_each_entry_of_the_example_library_comes_out_of_its_form_unchanged(console, game):
    await console.play(f"gm> /mesa crear {game} nombre:Prueba\ngm> [Biblioteca de ejemplo]")
    entries = (await table_of(console)).library
    for entry in entries.values():
        await console.play(f"gm> /biblioteca ver {entry.shelf} {entry.name}\ngm> [Editar]")
        assert "Ya estaba así" in await console.play("gm> [Guardar]"), entry.name
    assert len(entries) > 30


async def test_a_players_card_of_the_table_has_no_buttons(fantasia):
    assert "[" not in await fantasia("ana> /mesa ver")
    assert "[Horror]" not in await fantasia("gm> /mesa ver")


async def test_a_plus_that_ends_a_line_opens_no_form(fantasia):
    assert "Formulario" not in await fantasia("ana> /ajustar estado +")


async def test_an_npcs_weapon_is_asked_for_with_its_type(d6):
    await d6("gm> /pnj crear +\ngm> (Nombre: Sectario | PV: 8)\ngm> [Arma]")
    await d6("gm> (Nombre del arma: Cuchillo | De qué tipo: Arma ligera)")
    assert "Cuchillo (arma ligera) +1" in await d6("gm> [Guardar]")

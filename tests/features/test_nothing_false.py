"""The table is never told something false: where undo, correction, fights and history meet."""

import pytest

from tests.samples import D6_TABLE, FANTASIA_TABLE

UNDO = "gm> /deshacer\ngm> [Deshacer]"
FIGHT = "dice> 6 1\ngm> /combate iniciar\n"


def public(console):
    return ["\n".join(post.lines()) for post in console.discord.seen_by("nadie")]


def live(console, text):
    return [each for each in public(console) if text in each and not each.startswith("↩️")]


@pytest.mark.parametrize("mending", ["/deshacer accion:golpe", "/corregir a: Bruno accion:golpe"])
async def test_pools_are_as_if_an_early_hit_had_never_happened(console, mending):
    await console.play(f"{D6_TABLE}gm> /ajustar pv -2 # golpe a:Elena\ngm> /ajustar pv -6 a:Elena")
    await console.play(f"gm> {mending}")
    assert "PV 0/4" in await console.play("bea> /ficha ver")


async def test_the_same_holds_for_an_attack_that_is_moved_to_another_target(console):
    await console.play(f"{D6_TABLE}gm> /pnj crear Rata def4 pv9")
    # Die 1 + FIS 2 + COM 3 against DEF 4 does 2; with die 5, it does 6.
    for face, note in ((1, "uno"), (5, "dos")):
        await console.play(f"dice> {face}\nana> /atacar desarmado # {note} objetivo:Elena")
        await console.play("bea> [Aplicar]")
    await console.play("gm> /corregir a: Rata accion:uno")
    assert "PV 0/4" in await console.play("bea> /ficha ver")
    assert "PV 7/9" in await console.play("gm> /pnj lista")


@pytest.mark.parametrize(
    "moving", ["gm> /corregir +1", "dice> 1\nana> /suerte gastar 1", "gm> /corregir +1\nrestart>"]
)
async def test_a_card_has_one_live_message(console, moving):
    await console.play(f"{FANTASIA_TABLE}dice> 2 3\nana> /chequeo agi gd9 # salto\n{moving}")
    await console.play("dice> 6\nana> [Añadir un dado]")
    [card] = live(console, "salto")
    assert "Éxito" in card
    await console.play("gm> /deshacer accion:salto\ngm> /deshacer accion:salto")
    assert not any("Éxito" in each for each in live(console, "salto"))


async def test_what_the_gm_reveals_from_her_copy_has_one_too(console):
    await console.play(f"{FANTASIA_TABLE}dice> 2 3\nana> /chequeo agi gd9 # salto secreta:sí")
    await console.play("gm> [Abrir]\ngm> [Revelar]\ndice> 6\nana> [Añadir un dado]")
    [card] = live(console, "salto")
    assert "Éxito" in card
    assert not live(console, "tirada secreta")


async def test_a_correction_never_skips_back_but_offers_the_list(console):
    await console.play(f"{D6_TABLE}gm> /ajustar pv -3 a:Bruno\n{FIGHT}")
    assert "No corregí nada" in await console.play("gm> /corregir -5")
    assert "PV 14/17" in await console.play("ana> /ficha ver")
    assert "PV 12/17" in await console.play("gm> {Ajuste}")


async def test_nor_does_a_players_skip_a_roll_of_the_other_game(console):
    await console.play(f"{FANTASIA_TABLE}dice> 2 3\nana> /chequeo agi gd9 # salto")
    await console.play("dice> 1 2 3\nana> /tirar 3d-medio dif 5")
    assert "⚠️" in await console.play("ana> /corregir dif 3")
    assert "GD 9" in live(console, "salto")[0]


async def test_a_bare_undo_shows_the_latest_and_waits(console):
    await console.play(f"{D6_TABLE}dice> 6\ngm> /horror mundana a:Bruno\nana> /ajustar pv -3")
    asked = await console.play("client> pierde\ngm> /deshacer horror")
    assert asked.startswith("🔒")
    assert "Bruno −3" in asked.partition("[Deshacer]")[0]
    assert "PV 14/17" in await console.play("ana> /ficha ver")
    assert "Bruno +2 Cordura" in await console.play("gm> {Criatura mundana}")


async def test_nor_does_it_skip_a_reveal(console):
    await console.play(f"{D6_TABLE}dice> 3\ngm> /tirar 1d6 secreta:sí\nana> /ajustar pv -3")
    await console.play("gm> [Revelar]\ngm> /deshacer")
    assert "PV 14/17" in await console.play("ana> /ficha ver")


@pytest.mark.parametrize(
    ("change", "title"),
    [("dif 7", "Reflejos 7"), ("+2", "**{0}** de daño")],
    ids=["save", "damage"],
)
async def test_an_area_is_corrected_as_a_whole(console, change, title):
    first = await console.play(f"{D6_TABLE}dice> 1\ngm> /area granada a:Bruno")
    assert "[Corregir]" in first
    damage = int(first.partition("💥 **")[2].partition("*")[0])
    await console.play("dice> 4\nana> [Tirar]")
    shown = await console.play(f"gm> /corregir {change}")
    assert title.format(damage + 2) in shown
    # Die 4 + SUB 1 + MEN 1, as it was.
    assert "Bruno: **6**" in shown


async def test_a_corrected_hidden_difficulty_is_told_to_its_player_and_not_to_the_table(console):
    await console.play(f"{D6_TABLE}gm> /pedir men dif 4 a:Bruno oculta:dificultad")
    assert "Éxito" in await console.play("dice> 4\nana> [Tirar]")
    before = public(console)
    assert "Fallo" in (await console.play("gm> /corregir dif 9")).partition("(en @ana)")[2]
    assert "Éxito" in (await console.play(UNDO)).partition("(en @ana)")[2]
    assert public(console) == before


async def test_the_gm_learns_that_a_player_takes_no_direct_messages(console):
    await console.play(f"{D6_TABLE}dice> 4\nana> /tirar men dif 4 secreta:sí")
    before = public(console)
    console.discord.fail_requests("POST", "*/users/@me/channels", status=403)
    assert "No pude avisar a ana" in await console.play("gm> /corregir dif 9")
    assert public(console) == before


async def test_a_hidden_horror_does_not_pass_to_a_player(console):
    await console.play(f"{D6_TABLE}gm> /pnj crear Topo pv5\ndice> 6\ngm> /horror mundana a:Topo")
    assert "otras personas" in await console.play("gm> /corregir a: Bruno")
    assert "Cordura 70/70" in await console.play("ana> /ficha ver")


async def test_a_corrected_horror_is_undone_past_an_undone_share(console):
    await console.play(f"{D6_TABLE}dice> 6\ngm> /horror mundana\ngm> /corregir +12")
    await console.play("gm> /deshacer horror personaje:Elena")
    assert "deshizo" in await console.play(UNDO)
    # 6 against Voluntad 4.
    assert "Cordura 68/70" in await console.play("ana> /ficha ver")
    assert "Cordura 80/80" in await console.play("bea> /ficha ver")


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
async def test_two_undone_shares_come_back_in_either_order(console, order):
    await console.play(f"{D6_TABLE}dice> 1\ncarlos> /ficha crear Iván men1")
    await console.play("gm> /ajustar pv -2 a:todos")
    for name in ("Bruno", "Elena"):
        await console.play(f"gm> /deshacer ajuste personaje:{name}")
    for nth in order:
        assert "rehízo" in await console.play(f"gm> [Rehacer] {nth}")
    listed = await console.play("gm> /ficha lista")
    assert "PV 15/17" in listed
    assert "PV 2/4" in listed


async def test_a_refusal_that_names_a_step_offers_it(console):
    await console.play(f"{D6_TABLE}dice> 6\ngm> /horror mundana mod:9 a:Bruno")
    await console.play("dice> 3\nana> [Tirar Locura]")
    assert "Huida" in await console.play("gm> /deshacer horror")
    await console.play("gm> [Deshacer eso]")
    assert "Bruno +11 Cordura" in await console.play("gm> /deshacer horror")


async def test_a_secret_counts_in_the_session_in_which_the_table_saw_it(console):
    await console.play(f"{D6_TABLE}dice> 3\ngm> /tirar fis como:Bruno secreta:sí")
    assert "Bruno" not in await console.play("gm> /sesion cerrar")
    await console.play("gm> /sesion nueva\ngm> [Revelar]")
    assert "**Bruno** · 1 tirada" in await console.play("gm> /sesion cerrar")


async def test_so_does_a_horror_that_was_published_later_and_then_revealed(console):
    await console.play(f"{D6_TABLE}dice> 6\ngm> /horror mundana a:Bruno secreto:sí")
    await console.play("gm> /sesion nueva\ngm> [Publicar]\ngm> [Revelar]")
    assert "perdió 2 de Cordura" in await console.play("gm> /sesion cerrar")


async def test_what_was_played_in_an_undone_session_belongs_to_the_one_before(console):
    await console.play(f"{D6_TABLE}gm> /sesion nueva\ndice> 3\nana> /tirar fis # trepo")
    await console.play("gm> /deshacer sesion")
    assert "trepo" in await console.play("ana> /historial sesion:1")
    assert "**Bruno** · 1 tirada" in await console.play("gm> /sesion cerrar")


async def test_a_characters_history_has_his_own_part_and_downloads_mark_the_rest(console):
    await console.play(f"{D6_TABLE}gm> /ajustar pv -2 a:todos\ngm> /ajustar pv -1 a:todos")
    shown = await console.play("bea> /historial Elena")
    assert "Elena −2" in shown
    assert "Bruno −" not in shown
    await console.play("gm> /deshacer ajuste personaje:Bruno\ndice> 3\ngm> /tirar 1d6 secreta:sí")
    log = await console.play("gm> /historial\ngm> [Descargar Markdown]")
    assert "Se deshizo la parte de Bruno" in log
    assert log.count("🔒 secreto") == 3, "the roll, and the two sheets"


async def test_the_turn_of_a_removed_npc_passes_with_a_ping_and_a_dodge_holds(console):
    await console.play(f"{D6_TABLE}gm> /pnj crear Rata ini+9 pv5")
    await console.play("dice> 6 1 1\ngm> /combate iniciar a:Bruno, Elena, Rata")
    passed = await console.play("gm> /pnj quitar Rata")
    assert "turno de **Bruno**" in passed
    assert "@ana" in passed
    await console.play("ana> [Esquivar]\nana> [Siguiente]")
    assert "contra DEF 10" in await console.play("dice> 1\nbea> /atacar desarmado objetivo:Bruno")


async def test_an_attack_finished_after_the_turn_has_passed_costs_the_next_nothing(console):
    await console.play(f"{D6_TABLE}{FIGHT}ana> [Siguiente]\nbea> [Atacar]\nbea> [desarmado]")
    await console.play("bea> [Siguiente]\ndice> 1\nbea> [Bruno]\nana> [Siguiente]")
    assert "extra" not in await console.play("dice> 1\nbea> /atacar desarmado objetivo:Bruno")
    assert "extra −3" in await console.play("dice> 1\nbea> /atacar desarmado objetivo:Bruno")


async def test_going_back_skips_a_latecomer_and_not_one_who_has_since_fallen(console):
    await console.play(f"{D6_TABLE}{FIGHT}ana> [Siguiente]\ngm> /pnj crear Rata pv5")
    # An initiative of 5, between Bruno's 9 and Elena's 2.
    await console.play("dice> 5\ngm> /combate sumar Rata\ngm> /ajustar pv=0 a:Bruno")
    assert "Ronda 1 · turno de **Bruno**" in await console.play("gm> /combate anterior")


async def test_a_disarmed_rival_has_only_her_hands_for_an_opportunity(console):
    await console.play(
        f"{D6_TABLE}bea> /equipo poner rifle\ngm> /ajustar estado +desarmado a:Elena"
    )
    # Die 6 + FIS −1 falls short of DEF 8, which the rifle's +4 would reach.
    shown = await console.play("dice> 6 3\nana> /atacar agarre objetivo:Elena")
    assert "**5** contra DEF 8" in shown


@pytest.mark.parametrize("falling", ["pv=0", "estado +muerto"])
async def test_whoever_is_down_makes_no_save(console, falling):
    await console.play(f"{D6_TABLE}gm> /pnj crear Rata pv5\ngm> /ajustar {falling} a:Bruno, Rata")
    shown = await console.play("dice> 1\ngm> /area granada a:Bruno, Rata")
    assert shown.count("no puede salvarse") == 2
    assert "[Tirar]" not in shown
    assert (await console.play("gm> [Aplicar]")).count("Aplicado") == 2


async def test_aim_ends_with_its_fight(console):
    await console.play(f"{D6_TABLE}{FIGHT}ana> [Apuntar]\ngm> /combate terminar")
    assert "apuntado" not in await console.play("dice> 1\nana> /atacar pistola objetivo:Elena")


async def test_attacking_and_dodging_in_one_turn_is_pointed_out(console):
    attack = "dice> 1\nana> /atacar desarmado objetivo:Elena"
    assert "⚠️" not in await console.play(f"{D6_TABLE}{FIGHT}{attack}")
    assert "Ya atacó en este turno" in await console.play("ana> [Esquivar]")
    assert "estaba esquivando" in await console.play(attack)


async def test_initiative_takes_luck_which_moves_the_order(console):
    await console.play(f"{FANTASIA_TABLE}dice> 1 1 2 2\ngm> /combate iniciar")
    shown = await console.play("ana> [Mi tirada]\ndice> 6\nana> [Añadir un dado]")
    assert "turno de **Zeldarina**" in shown
    assert "Suerte 2/3" in shown
    assert "turno de **Edgar**" in await console.play(UNDO)


async def test_an_npcs_save_takes_afortunado(console):
    await console.play(f"{D6_TABLE}gm> /pnj crear Rata ref5 pv9 dotes: afortunado")
    assert "no se salva" in await console.play("dice> 1 1\ngm> /area granada a:Rata")
    assert "✅" in await console.play("gm> [Mi tirada]\ndice> 6\ngm> [Afortunado]")
    assert "[Aplicar]" not in live(console, "granada")[0]


async def test_a_parry_takes_afortunado_and_then_foils_the_hold(console):
    await console.play(f"{D6_TABLE}bea> /equipo poner rifle")
    await console.play("dice> 1 6\nana> /atacar agarre objetivo:Elena")
    await console.play("bea> [Mi tirada]\ndice> 6\nbea> [Afortunado]")
    # Die 6 + FIS −1 + the rifle's 4.
    assert "**9** contra DEF 8" in public(console)[-1]
    assert "apresado" not in await console.play("gm> [Aplicar]\ngm> /ficha lista")


async def test_a_final_attack_number_has_the_npcs_weapon_in_it(console):
    await console.play(f"{D6_TABLE}gm> /pnj crear Matón atq+4 pv9 equipo: rifle")
    assert "**7** contra" in await console.play("dice> 3\ngm> /atacar rifle a Bruno como:Matón")


async def test_whoever_retires_a_character_goes_on_with_her_other(console):
    await console.play(f"{FANTASIA_TABLE}ana> /ficha crear Terra men1")
    assert "Todavía no retiré" in await console.play("ana> /ficha retirar")
    assert "Pasa a jugar con **Zeldarina**" in await console.play("ana> [Retirar]")
    assert "Suerte 2/3" in await console.play("dice> 1 1 1\nana> /chequeo agi sue:1")
    assert "Terra se retiró" in await console.play("ana> /chequeo agi como:Terra")
    assert "Terra se retiró" in await console.play("gm> /pedir agi a:Terra")


@pytest.mark.parametrize("hidden", ["dificultad", "resultado"])
async def test_the_gm_follows_a_hidden_request_and_closes_it_unrevealed(console, hidden):
    await console.play(f"{D6_TABLE}gm> /pedir men dif 4 oculta:{hidden}\ndice> 4\nana> [Tirar]")
    assert "Bruno: **5** · ✅ Éxito" in await console.play("gm> [Cómo va]")
    await console.play("gm> [Cerrar]")
    [card] = live(console, "Cerrada")
    assert "Éxito" not in card
    assert "Dif. 4" not in card
    assert "No hay nada pendiente" in await console.play("bea> /pendientes")


async def test_an_opposed_roll_closes_when_its_rival_is_removed(console):
    await console.play(f"{D6_TABLE}gm> /pnj crear Rata pv5\ndice> 3 3\ngm> /tirar fis como:Rata")
    await console.play("ana> /opuesto fis contra:Rata\ngm> /pnj quitar Rata")
    assert "Sin resolver" in live(console, "Pulso")[0]
    await console.play(UNDO)
    assert "[Tirar]" in live(console, "Pulso")[0]


async def test_the_button_for_a_madness_is_there_just_while_it_is_owed(console):
    await console.play(f"{D6_TABLE}dice> 6\ngm> /horror mundana mod:9 a:Bruno")
    await console.play("dice> 3\nana> [Tirar Locura]")
    assert not live(console, "[Tirar Locura]")
    await console.play(UNDO)
    assert live(console, "[Tirar Locura]")


async def test_two_buttons_of_a_panel_in_a_row_are_two_rolls(console, monkeypatch):
    await console.play(f"{D6_TABLE}ana> /panel")
    monkeypatch.setattr("bot.demo.console.SECONDS_PER_LINE", 0)
    shown = await console.play("dice> 1 2\nana> [Reflejos]\nana> [Voluntad]")
    assert shown.count("Resultado") == 2
    assert "doble toque" in await console.play("ana> [Voluntad]")


async def test_an_answer_does_not_come_back_beside_the_one_that_replaced_it(console):
    await console.play(f"{D6_TABLE}gm> /pedir men a:Bruno\ndice> 1\nana> [Tirar]\n{UNDO}")
    await console.play("dice> 6\nana> [Tirar]")
    assert "Deshaz primero" in await console.play("gm> [Rehacer]")


async def test_an_action_is_found_by_whole_words_and_by_a_copys_own_number(console):
    await console.play(f"{D6_TABLE}gm> /pnj crear Rata x12 pv9")
    for name in ("Rata 1", "Rata 12", "Rata 2"):
        await console.play(f"gm> /ajustar pv -1 a:{name}")
    assert "Rata 1 +1 PV" in await console.play("gm> /deshacer Rata 1")
    assert "No encuentro" in await console.play("gm> /deshacer uno")


async def test_a_line_of_the_tables_game_is_not_doubted_for_being_strange_to_the_other(console):
    await console.play("gm> /mesa crear fantasia nombre:A\nana> /ficha crear Ada fue1 vit1 sue1")
    for asking in ("@Cubilete", "/tirar"):
        shown = await console.play(f"dice> 4 5\nana> {asking} vit-1 difícil")
        assert "Éxito · **9** contra GD 9" in shown


async def test_a_corrected_horror_tells_what_has_since_moved_for_one_who_now_resists(console):
    # Bruno has Voluntad 4, so a total of 6 takes 2 and one of 4 takes nothing.
    await console.play(f"{D6_TABLE}dice> 6\ngm> /horror mundana a:Bruno")
    await console.play("gm> /ajustar cordura -3 a:Bruno")
    assert "Bruno · Cordura 67/70" in await console.play("gm> /corregir -2 accion:horror")


async def test_the_end_of_a_fight_applies_a_hit_that_was_made_out_of_turn(console):
    await console.play(f"{FANTASIA_TABLE}gm> /mesa ajustes aplicar automático")
    await console.play(
        "gm> /pnj crear Rata pv9\ndice> 1 1 6 6\ngm> /combate iniciar a:Zeldarina, Rata"
    )
    await console.play("dice> 5 5 3\nana> /atacar espada 1d objetivo:Rata\ngm> /combate terminar")
    assert "PV 5/9" in await console.play("gm> /pnj lista")


@pytest.mark.parametrize(
    "script",
    [
        # Her shot hits, misses, or misses and the hold is then corrected.
        "dice> 6\n{hold}",
        "dice> 1 1\n{hold}",
        "dice> 1 1\n{hold}\ngm> /corregir +1 accion:agarre",
    ],
)
async def test_an_attack_of_opportunity_spends_its_bullet(console, script):
    await console.play(f"{D6_TABLE}bea> /equipo poner 12 balas")
    await console.play("bea> /equipo poner revolver munición: balas\ngm> /pnj crear Rata def5 pv9")
    shown = await console.play(script.format(hold="gm> /atacar agarre objetivo:Elena como:Rata"))
    assert "⚠️" not in shown
    assert "balas ×11" in await console.play("bea> /ficha ver\nbea> [Equipo]")


async def test_a_fight_of_everyone_is_refused_where_no_player_is(console):
    await console.play(f"{D6_TABLE}gm> /pnj crear Rata x2 pv9\ngm> /escena entrar Ratas")
    assert "ningún personaje jugador" in await console.play("gm> /combate iniciar")


async def test_a_horror_that_is_moved_says_whose_it_was(console):
    await console.play(f"{D6_TABLE}dice> 6\ngm> /horror mundana a:Bruno")
    assert "antes: Bruno" in await console.play("gm> /corregir a: Elena")


async def test_the_end_of_a_fight_says_that_states_end_with_it(console):
    await console.play(f"{D6_TABLE}{FIGHT}gm> /ajustar estado +foco men+1 3 turnos a:Elena")
    assert "terminan los estados" in await console.play("gm> /combate terminar")
    assert "terminan" not in await console.play(f"{FIGHT}gm> /combate terminar")


async def test_a_summary_calls_a_character_by_the_name_that_it_has_now(console):
    await console.play(f"{D6_TABLE}dice> 3\nana> /tirar fis\nana> /ficha editar nombre: Cecil")
    shown = await console.play("gm> /sesion cerrar")
    assert "Cecil" in shown
    assert "Bruno" not in shown


SLEEP = "gm> /ajustar estado +dormido pierde el turno 1 turno"


async def test_a_state_that_came_late_counts_the_turn_that_is_played_again(console):
    await console.play(f"{D6_TABLE}{FIGHT}gm> [Siguiente]\n{SLEEP} a:Elena\ngm> [Anterior]")
    shown = await console.play("gm> [Siguiente]")
    assert "Elena** pierde el turno" in shown
    assert "Ronda 2 · turno de **Bruno**" in shown


async def test_a_state_does_not_count_a_turn_that_is_only_gone_back_to(console):
    await console.play(f"{D6_TABLE}{FIGHT}gm> [Siguiente]\n{SLEEP} a:Bruno\ngm> [Anterior]")
    assert "pierde el turno" not in await console.play("gm> [Siguiente]")
    assert "Bruno** pierde el turno" in await console.play("gm> [Siguiente]")


async def test_a_rolled_first_level_is_not_kept_under_other_dice(console):
    await console.play("gm> /mesa crear fantasia nombre:P\ngm> /mesa ajustes vida inicial tirada")
    await console.play("dice> 1 1 1 1\nana> /ficha crear Zoe men1")
    edit = "ana> /ficha editar profesion: Guerrera dpv4"
    assert "PV iniciales se tiraron con 2d" in await console.play(edit)
    assert "PV 2/2 → **14/14**" in await console.play(f"{edit} pv máximo 14")


async def test_a_halved_explosion_says_that_it_is_halved(console):
    # A die of 3 and the grenade's 5.
    await console.play(f"{D6_TABLE}dice> 3\ngm> /area granada a:Bruno")
    assert "**4** de daño a quien falle Reflejos 8 · ½" in await console.play("gm> /corregir mitad")

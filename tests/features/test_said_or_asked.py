"""Each word of a line is understood or asked about, and what is withdrawn is not told again."""

import re

import pytest

# Yuna has MEN 1, AGI 1 and VIT 1: 13 PV and 13 PM. Auron has DM 7.
FANTASIA = """
gm> /mesa crear fantasia nombre:P
gm> [Biblioteca de ejemplo]
ana> /ficha crear Yuna men1 agi1 vit1
beto> /ficha crear Auron fue1 agi1 vit1
"""
# Inés has Cordura 80 and Reflejos 5. Ramón has Cordura 60.
D6 = """
gm> /mesa crear d6 nombre:Faro
dice> 4 4
ana> /ficha crear Inés fis1 men2 con3 ocu2
beto> /ficha crear Ramón fis2 soc1 com3 equipo: dinamita x4
"""


def texts(console, name):
    return "\n".join(post.text for post in console.discord.seen_by(name))


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("/equipo poner Tónico efecto: cura 2d pv", "efecto: +2d pv"),
        ("/equipo poner Tónico efecto: recupera +5 pv", "efecto: +5 pv"),
        ("/equipo poner Bomba efecto: daño -2d", "efecto: pv -2d"),
        ("/equipo poner Tónico efecto: fue +2", "estado +mejora fue +2 3 turnos"),
        ("/equipo poner Piro magia 2d fuego pm3", "Piro magia 2d pm3 tipo: fuego"),
        ("/equipo poner Daga helada 1d hielo", "Daga helada 1d tipo: hielo"),
        ("/ajustar pv 3 caída", "pv -3 caída"),
        ("/ajustar 3 de daño", "pv -3 # daño"),
        ("/ficha crear Locke ladrona plumina", "Locke profesion: ladrona tribu: plumina"),
    ],
)
async def test_a_word_that_was_meant_to_do_something_is_asked_about(console, line, fix):
    shown = await console.play(f"{FANTASIA}ana> {line}")
    assert "⚠️" in shown
    assert fix in shown.rpartition("⚠️")[2]


async def test_a_state_that_comes_from_one_of_the_librarys_is_asked_about(console):
    shown = await console.play(FANTASIA + "gm> /ajustar estado +envenenado a:Yuna")
    assert "1. estado +veneno" in shown.lower()


@pytest.mark.parametrize(("state", "is_inert"), [("ciego", True), ("muerto", False)])
async def test_a_label_says_that_it_does_nothing(console, state, is_inert):
    shown = await console.play(f"{FANTASIA}gm> /ajustar estado +{state} a:Yuna")
    assert ("solo una etiqueta" in shown) == is_inert


async def test_a_state_is_lifted_in_either_gender_but_death_by_no_other_word(console):
    await console.play(FANTASIA + "gm> /ajustar estado +mareado, estado +muerto a:Yuna")
    assert "Termina el estado" in await console.play("gm> /ajustar estado -mareada a:Yuna")
    assert "⚠️" in await console.play("gm> /ajustar estado -muerte a:Yuna")


@pytest.mark.parametrize(
    ("line", "things"),
    [
        ("mapa y 50 gil", ["mapa", "gil ×50"]),
        ("Garrote 2d, Piedra arrojadiza 1d", ["Garrote (cuerpo a cuerpo", "Piedra (arrojadiza"]),
    ],
)
async def test_a_list_of_things_is_several_things(console, line, things):
    await console.play(FANTASIA)
    shown = await console.play(f"ana> /equipo poner {line}")
    assert "⚠️" not in shown
    assert " y " not in shown
    assert all(each in shown for each in things)


async def test_a_number_before_an_npc_counts_it(console):
    assert "Ratas 1, Ratas 2, Ratas 3" in await console.play(
        FANTASIA + "gm> /pnj crear 3 Ratas pv4"
    )


@pytest.mark.parametrize("line", ["2 goblins y 1 limo", "Goblin y Esqueleto", "1d3 limos"])
async def test_a_list_of_npcs_is_no_name(console, line):
    assert "no parece un nombre" in await console.play(f"{FANTASIA}gm> /pnj crear {line}")


async def test_only_an_enemy_resists_a_spell_that_helps(console):
    await console.play(FANTASIA + "ana> /equipo poner Esna magia pm3 efecto: estado -veneno")
    shown = await console.play("ana> /usar esna objetivo:Auron")
    assert "PM 10/13" in shown
    assert "DM" not in shown
    await console.play("gm> /pnj crear Ogro dm9\ngm> /escena entrar Ogro")
    assert "**4** contra DM 9" in await console.play("dice> 1 2\nana> /usar esna objetivo:Ogro")


@pytest.mark.parametrize(("line", "total"), [("men con", 9), ("men conocimiento", 9)])
async def test_beside_plain_dice_a_technique_counts_with_its_attribute(console, line, total):
    shown = await console.play(f"{D6}dice> 3 4 5\nana> /tirar 3d6km1 {line} dif 7")
    assert f"Éxito · **{total}**" in shown


@pytest.mark.parametrize(
    "line", ["3d6km1 mente ocultismo dif 7", "fis con -1 dif 6", "soc con dif 6"]
)
async def test_a_score_that_may_be_a_word_is_asked_about(console, line):
    assert "No sé si" in await console.play(f"{D6}ana> /tirar {line}")


@pytest.mark.parametrize("line", ["nota crear", "decir"])
async def test_words_that_are_undone_are_not_shown_again(console, line):
    await console.play(f"{D6}gm> /{line} El alcalde es un profundo")
    await console.play("gm> [Mostrar a todos]" if line == "nota crear" else "")
    await console.play("gm> /deshacer alcalde\nbeto> /historial\nbeto> [Markdown]")
    assert "profundo" not in texts(console, "beto")
    assert all(b"profundo" not in f.data for p in console.discord.seen_by("beto") for f in p.files)
    assert "profundo" in await console.play("gm> /historial")


async def test_a_request_in_a_private_thread_is_pending_for_whom_it_waits(console):
    await console.play(D6 + "channel> general/private:sótano\ngm> /pedir men dif 7 a:Inés")
    assert "Inés" in await console.play("channel> general\nana> /pendientes")
    assert "Dif" not in await console.play("beto> /historial")


async def test_notes_that_are_replaced_are_shown_to_their_player_alone(console):
    await console.play(D6 + "ana> /ficha editar notas: la clave es 4512")
    assert "4512" in await console.play("ana> /ficha editar notas: debe dinero")
    await console.play("beto> /historial\nbeto> [Markdown]")
    assert "4512" not in texts(console, "beto")
    assert all(b"4512" not in f.data for p in console.discord.seen_by("beto") for f in p.files)


async def test_a_secret_adjustment_reaches_each_player_with_only_their_share(console):
    await console.play(D6 + "gm> /ajustar cordura -7 el susurro a:todos secreto:sí")
    await console.play("ana> /historial\nbeto> /historial\ndora> /historial")
    assert ("73/80" in texts(console, "ana"), "53/60" in texts(console, "ana")) == (True, False)
    assert ("73/80" in texts(console, "beto"), "53/60" in texts(console, "beto")) == (False, True)
    await console.play("gm> /corregir -9\ngm> /sesion cerrar\ngm> /deshacer susurro")
    assert "71/80" in texts(console, "ana")
    assert not any(word in texts(console, "dora") for word in ("susurro", "Cordura"))


@pytest.mark.parametrize(
    "line", ["estado +poseído secreto", "estado +poseído secreto:sí", "pv -2 secreto:sí"]
)
async def test_what_the_tracker_would_show_is_never_adjusted_as_a_secret(console, line):
    await console.play(D6)
    before = texts(console, "beto")
    assert "⚠️" in await console.play(f"gm> /ajustar {line} a:Inés")
    assert texts(console, "beto") == before


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("menor secreto", "secreto: sí"),
        ("menor Inés", "a: Inés"),
        ("menor -1 de día", "menor -1 # de día"),
    ],
)
async def test_a_horrors_option_that_is_typed_as_a_word_is_offered(console, line, fix):
    assert f"[{fix}]" in await console.play(f"{D6}gm> /horror {line}")


async def test_a_horrors_comment_is_as_secret_as_its_roll(console):
    shown = await console.play(D6 + "dice> 1\ngm> /horror mundana # se levanta")
    assert "«se levanta»" in shown
    await console.play("dice> 1\ngm> /horror mundana # te mira secreto:sí\ngm> [Publicar]")
    await console.play("ana> /historial")
    assert "te mira" not in texts(console, "ana")


async def test_a_typed_save_answers_an_explosion_which_is_in_its_throwers_history(console):
    await console.play(D6 + "dice> 1\nbeto> /area dinamita a:Inés")
    shown = await console.play("dice> 5\nana> /tirar reflejos")
    assert "Inés" in shown
    assert "**7**" in shown
    assert "No hay nada pendiente" in await console.play("ana> /pendientes")
    assert "falle Reflejos 7" in await console.play("beto> /historial personaje:Ramón")


async def test_a_typed_roll_answers_an_opposed_one(console):
    await console.play(FANTASIA + "dice> 2 2\nana> /opuesto agi contra:Auron")
    assert "Gana **Auron**" in await console.play("dice> 3 3\nbeto> /chequeo agi")


@pytest.mark.parametrize(
    "message", ["@Cubilete bebo una poción", "Salto [[agi gd9] @Cubilete", "@Cubilete curo a Auron"]
)
async def test_a_message_for_the_bot_that_rolls_nothing_is_answered(console, message):
    assert "Por aquí tiro" in await console.play(f"{FANTASIA}ana> {message}")


@pytest.mark.parametrize(
    "message", ["Trepo [[agi gd7]] y escucho [[mnete]] @Cubilete", "||[[agi gd7]]|| @Cubilete"]
)
async def test_a_message_with_a_slip_or_a_covered_roll_rolls_nothing(console, message):
    assert "No tiré nada" in await console.play(f"{FANTASIA}ana> {message}")


async def test_the_fix_of_one_of_several_rolls_keeps_its_target(console):
    shown = await console.play(FANTASIA + "ana> /chequeo agi; 2d6 +1 objetivo:Auron; men")
    assert "1. agi; 2d6+1 objetivo:Auron; men" in shown


@pytest.mark.parametrize(
    ("affinity", "damage"),
    [("débil: al fuego", 14), ("débil: fuegos", 14), ("inmune: al fuego", 0)],
)
async def test_an_element_is_the_same_with_an_article_or_in_the_plural(console, affinity, damage):
    await console.play(f"{FANTASIA}gm> /pnj crear Yeti pv30 {affinity}\ngm> /escena entrar Yeti")
    await console.play("ana> /equipo poner Piro magia 2d pm3 tipo fuego\nana> [tipo: fuego]")
    shown = await console.play("dice> 5 5 3 3\nana> /atacar piro objetivo:Yeti")
    assert f"· {damage} de daño" in shown


@pytest.mark.parametrize("line", ["espada hielo", "espada de heilo", "espada de yelo"])
async def test_the_rest_of_a_longer_name_is_no_comment_on_a_shorter_one(console, line):
    await console.play(FANTASIA + "ana> /equipo poner Espada 1d, Espada de hielo 3d")
    assert "1. Espada de hielo" in await console.play(f"ana> /atacar {line}")


async def test_an_npc_takes_a_list_of_weapons_spells_and_stacks(console):
    gear = "Garrote 2d, 2 Poción, 30 gil, Tinta magia 1d pm2 efecto: estado +ceguera"
    shown = await console.play(f"{FANTASIA}gm> /pnj crear Ogro pv60 equipo: {gear}")
    assert all(each in shown for each in ("Garrote (", "Poción ×2", "gil ×30", "Tinta (daña 1d"))


async def test_only_what_can_be_wielded_is_offered_for_it(console):
    await console.play(FANTASIA + "ana> /equipo poner Piro magia 2d pm3, Hacha 2d, Maza 1d")
    shown = await console.play("ana> /ficha ver\nana> [Equipo]")
    assert re.search(r"\{Empuñar[^:]*: Hacha\}", shown)


async def test_the_rolls_of_a_request_and_of_an_opposed_one_are_drawn(console):
    await console.play(FANTASIA)
    await console.bot.load_pictures()
    assert "dado_5" in await console.play("gm> /pedir agi\ndice> 5 1\nana> [Tirar]")
    assert "dado_6" in await console.play("dice> 6 1\nana> /opuesto men contra:Auron")


async def test_a_thing_of_the_library_arrives_with_what_its_line_adds(console):
    await console.play(D6 + "gm> [Biblioteca de ejemplo]\nana> /equipo poner 6 cartuchos")
    await console.play("ana> /equipo poner escopeta munición: cartuchos")
    assert "cartuchos ×5" in (await console.play("dice> 3\nana> /atacar escopeta corta")).lower()


async def test_a_count_is_read_after_the_key_of_a_plain_thing(console):
    assert "pistolas ×6" in await console.play(D6 + "ana> /equipo poner otro: 6 pistolas")


async def test_sticks_of_dynamite_are_its_charges(console):
    shown = await console.play(D6 + "dice> 1\nbeto> /area 2 cartuchos de dinamita a:Inés")
    assert "**6** de daño" in shown


async def test_undoing_the_showing_of_a_note_leaves_it_with_its_readers(console):
    await console.play(D6 + "gm> /nota crear Fue el alcalde para:Inés\ngm> [Mostrar a todos]")
    await console.play("gm> /deshacer\ngm> [Deshacer]\nbeto> /nota ver\nbeto> /historial")
    assert "alcalde" not in texts(console, "beto")
    assert "alcalde" in await console.play("ana> /nota ver")
    await console.play("gm> [Rehacer]")
    assert "alcalde" in texts(console, "beto")


async def test_a_player_is_told_when_a_secret_no_longer_befalls_her(console):
    await console.play(D6 + "gm> /ajustar cordura -10 a:Inés secreto:sí\ngm> /corregir a: Ramón")
    assert "Ya no le afecta" in texts(console, "ana")
    assert "50/60" not in texts(console, "ana")
    assert "Ramón" not in console.discord.seen_by("ana")[-1].text


async def test_a_covered_roll_is_not_spoken_in_the_clear(console):
    await console.play(D6 + "ana> /decir Le doy la mano ||[[fis sub # le robo]]||")
    assert "robo" not in texts(console, "beto")


@pytest.mark.parametrize(
    ("line", "fix"),
    [("3d6 men con dif 10", "3d-medio men con dif 10"), ("men con d8", "men con dif 8")],
)
async def test_dice_beside_a_tests_scores_are_asked_about(console, line, fix):
    assert f"1. {fix}" in await console.play(f"{D6}ana> /tirar {line}")


async def test_a_choice_of_two_tests_is_not_one_of_them(console):
    assert "no caben" in await console.play(D6 + "gm> /pedir men con o men ocu dif 7")


async def test_a_tie_is_pending_until_the_gm_breaks_it(console):
    await console.play(D6 + "dice> 3 5\nana> /opuesto men contra:Ramón\nbeto> [Tirar]")
    assert "Empate" in await console.play("gm> /pendientes")
    assert "No hay nada pendiente" in await console.play("gm> [atributo]\ngm> /pendientes")


async def test_a_madness_from_a_private_thread_is_secret_outside_it(console):
    await console.play(D6 + "channel> general/private:sótano\ndice> 6 6\ngm> /horror menor a:Ramón")
    await console.play("channel> general\ndice> 3\nbeto> /locura tirar Ramón")
    assert "Huida" in texts(console, "beto")
    assert "Huida" not in texts(console, "ana")


async def test_a_reason_after_a_stack_is_no_part_of_its_name(console):
    await console.play(FANTASIA + "ana> /equipo poner 30 gil\nana> /ajustar -10 gil posada")
    assert "gil ×20" in await console.play("ana> [gil -10 posada]")


async def test_a_name_may_follow_its_article(console):
    await console.play(FANTASIA + "gm> /pnj crear Dragón de Ébano pv40")
    assert "PV 39/40" in await console.play("gm> /ajustar pv -1 a:el dragón")


# Sabin has FUE 1 and Suerte 1, so his hit of 3 + 3 + 1 waits for what he may add to it.
WAITING_HIT = """
gm> /mesa crear fantasia nombre:X
beto> /ficha crear Sabin fue1 agi1 sue1 equipo: Espada 2d
gm> /pnj crear Ogro pv30 de9 inmune: fuego
gm> /mesa ajustes aplicar automático
gm> /escena entrar a:Ogro, Sabin
dice> 4 4 3 3
beto> /atacar espada objetivo:todos los enemigos
"""


@pytest.mark.parametrize("who", ["gm", "beto"])
async def test_a_hit_that_lands_by_itself_is_not_the_latest_action(console, who):
    await console.play(WAITING_HIT + "dice> 4 4\nbeto> /chequeo agi gd9")
    assert "**9** contra GD 11" in await console.play(f"{who}> /corregir gd 11")
    assert "PV 23/30" in await console.play("gm> /pnj lista")


@pytest.mark.parametrize(("clock", "left"), [("avanzar descanso", 30), ("sesion cerrar", 23)])
async def test_a_waiting_hit_lands_before_a_clock_moves(console, clock, left):
    assert f"PV {left}/30" in await console.play(f"{WAITING_HIT}gm> /{clock}\ngm> /pnj lista")
    assert f"PV {left}/30" in await console.play("dice> 1 1\nbeto> /chequeo men\ngm> /pnj lista")


async def test_a_correction_adds_to_damage_on_the_same_faces(console):
    await console.play(WAITING_HIT)
    assert "· 9 de daño" in await console.play("gm> /corregir +2 de daño")


@pytest.mark.parametrize(
    "line", ["gm> /ajustar pv -5 de fuego a:Ogro", "beto> /atacar espada doble daño objetivo:Ogro"]
)
async def test_what_would_change_damage_is_no_comment(console, line):
    await console.play(WAITING_HIT)
    assert "⚠️" in await console.play(line)


@pytest.mark.parametrize(
    ("line", "fix"),
    [("50 gil cada uno", "50 gil # cada uno"), ("2 pociones de premio", "2 pociones # de premio")],
)
async def test_words_after_a_stacks_name_make_no_other_stack(console, line, fix):
    assert f"1. {fix}" in await console.play(f"{FANTASIA}ana> /equipo poner {line}")


async def test_a_counted_thing_after_money_is_another_thing(console):
    await console.play(FANTASIA)
    assert "gil ×30" in await console.play("ana> /equipo poner 30 gil y una poción")


async def test_a_character_goes_by_any_word_of_their_own_name(console):
    await console.play(D6 + "dice> 3\ncaro> /ficha crear Padre Julián soc2")
    await console.play("caro> /ajustar pv -5\nana> /equipo poner Botiquín efecto: pv +2")
    assert "Padre Julián · PV 3/6" in await console.play("ana> /usar botiquín en Julián")
    await console.play("gm> /pnj crear El Ahogado def4 pv9\ngm> /escena entrar Ahogado")
    assert "Inés → El Ahogado" in await console.play("dice> 3\nana> /atacar desarmado al ahogado")


@pytest.mark.parametrize("line", ["Voluntad.", "voluntad porfa", "voluntad +1 por el rezo"])
async def test_a_save_is_rolled_from_the_chat_as_a_phone_writes_it(console, line):
    await console.play(D6)
    assert "Resultado" in await console.play(f"dice> 3\nana> @Cubilete {line}")


@pytest.mark.parametrize(
    "line",
    [
        "gm> /ajustar cordura -2 oye voces (secreto) a:Ramón",
        "gm> /ajustar cordura -2 oye voces, secreto a:Ramón",
        "gm> /ajustar cordura -2 secreto, oye voces a:Ramón",
        "gm> /pedir men sub dif 7 tras la puerta (oculta)",
        "gm> /pedir men sub dificultad oculta 7",
        "gm> /horror menor (secreto)",
        "ana> /tirar soc sub le robo la llave (secreta)",
    ],
)
async def test_secrecy_that_is_asked_for_in_any_words_is_offered_first(console, line):
    await console.play(D6)
    shown = await console.play(line)
    assert "¿Lo quieres en secreto?" in shown
    assert re.search(r"\n1\. [^()]* ⟶ (secret[oa]|oculta): ", shown)


async def test_explosives_that_are_counted_in_words_are_no_comment(console):
    await console.play(D6 + "beto> /area tres dinamitas a:Inés e Inés")
    assert "**9** de daño" in await console.play("dice> 3\nbeto> [3 dinamitas]")


async def test_a_spell_that_says_that_it_heals_never_harms(console):
    await console.play(FANTASIA + "ana> /equipo poner magia Aura cura 2d pm3")
    assert "➕ Aura cura (cura 2d" in await console.play("ana> [curar]")
    assert "1. Aura cura" in await console.play("ana> /atacar curar")


async def test_a_healing_potion_is_no_spell(console):
    line = "ana> /equipo poner Poción de curación x2 efecto: pv +2d"
    assert "Poción de curación ×2 (PV +2d)" in await console.play(FANTASIA + line)


async def test_luck_that_is_said_to_be_spent_is_asked_about(console):
    assert "⚠️" in await console.play(FANTASIA + "ana> /chequeo agi gd9 gasto suerte")


@pytest.mark.parametrize(
    "stakes", ["si fallan 1d6+2 de daño", "o 2d6 de daño", "el que falle tiene -1 todo el día"]
)
async def test_notation_in_the_middle_of_a_sentence_is_asked_about(console, stakes):
    shown = await console.play(f"{D6}gm> /pedir fis atl dif 8 {stakes}")
    assert f"1. fis atl dif 8 # {stakes}" in shown


async def test_a_modifier_may_give_its_reason(console):
    shown = await console.play(D6 + "dice> 3\nana> /tirar fis +1 por la cuerda -2 por el barro")
    assert "Resultado · **3**" in shown


@pytest.mark.parametrize("whom", ["a beto", "a @beto", "para Auron"])
async def test_a_character_is_also_found_by_their_player(console, whom):
    await console.play(FANTASIA + "ana> /equipo poner Venda efecto: pv +2\nbeto> /ajustar pv -5")
    assert "Auron · PV 10/13" in await console.play(f"ana> /usar venda {whom}")


@pytest.mark.parametrize(
    "line",
    ["usar venda a Aur", "usar venda a él", "ajustar pv +3 a beto", "equipo poner pan a Auron"],
)
async def test_what_points_at_someone_else_is_not_for_oneself(console, line):
    await console.play(FANTASIA + "ana> /equipo poner Venda efecto: pv +2")
    assert "⚠️" in await console.play(f"ana> /{line}")


@pytest.mark.parametrize(("whom", "count"), [("lobos de ceniza", 2), ("lobos", 2), ("lobo 2", 1)])
async def test_copies_with_a_long_name_go_by_its_plural_or_for_short(console, whom, count):
    await console.play(FANTASIA + "gm> /pnj crear 2 lobos de ceniza")
    assert (await console.play(f"gm> /ajustar pv -1 a:{whom}")).count("−1") == count


@pytest.mark.parametrize("line", ["agi o fue", "fuerza o agi", "agi gd9 o fuerza", "fue vs agi"])
async def test_a_choice_of_scores_is_asked_about(console, line):
    assert "no caben en la misma tirada" in await console.play(f"{FANTASIA}ana> /chequeo {line}")


@pytest.mark.parametrize("line", ["fue vs men", "fuerza contra su mente", "FUE vs. MEN # pulso"])
async def test_an_opposed_roll_may_name_both_sides_in_its_line(console, line):
    shown = await console.play(f"{FANTASIA}dice> 1 2 3 4\nana> /opuesto {line} contra:Auron")
    shown += await console.play("beto> [Tirar]")
    assert re.findall(r"· (FUE|MEN) ", shown)[-2:] == ["FUE", "MEN"]


async def test_what_an_opposed_roll_is_against_may_be_only_its_comment(console):
    await console.play(FANTASIA + "dice> 1 2")
    shown = await console.play("ana> /opuesto agi contra la corriente contra:Auron")
    assert "«contra la corriente»" in shown


@pytest.mark.parametrize(
    "name", ["balas para el revolver", "recibo de la escopeta", "mira del rifle"]
)
async def test_what_is_for_a_weapon_is_no_weapon(console, name):
    assert (await console.play(f"{D6}ana> /equipo poner {name}")).endswith(f"➕ {name}")


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("escopeta dif 2 por si acaso", "«escopeta · por si acaso»"),
        ("balas dif 2 x12 para 2 días", "«x12 balas · para 2 días»"),
        ("dif 2 una cuerda larga", "«una cuerda larga»"),
    ],
)
async def test_what_follows_the_difficulty_of_a_purchase_is_its_comment(console, line, kept):
    assert kept in await console.play(f"{D6}dice> 6\nana> /comprar {line}")


async def test_a_hidden_horror_is_offered_as_a_secret_one(console):
    assert "secreto: sí" in await console.play(f"{D6}gm> /horror menor oculto")


async def test_a_spell_may_be_named_as_a_thing_of_the_library_is(console):
    shown = await console.play(FANTASIA + "ana> /equipo poner Coraza pm3 efecto: estado +firme")
    assert "DE +3" not in shown
    assert "PM 10/13" in await console.play("ana> /usar coraza")


async def test_an_attack_on_all_the_copies_spares_one_that_left_the_fight(console):
    await console.play(FANTASIA + "gm> /pnj crear Goblin x3\ngm> /escena entrar a:todos, goblins")
    await console.play(f"dice> {'3 ' * 10}\ngm> /combate iniciar\ngm> /combate quitar goblin 2")
    shown = await console.play("dice> 1 2\nbeto> /atacar 1d cuerpo a cuerpo objetivo:goblins")
    assert "Auron → Goblin 1, Goblin 3" in shown


@pytest.mark.parametrize("words", ["a repartir", "entre todos"])
async def test_an_amount_to_share_out_is_not_given_whole_to_each(console, words):
    assert "No reparto" in await console.play(f"{FANTASIA}gm> /ajustar gil +90 {words} a:todos")


@pytest.mark.parametrize("text", ["tira 2 dados", "mente a ver si veo algo"])
async def test_an_order_in_the_chat_is_never_met_with_silence(console, text):
    assert "Por aquí tiro" in await console.play(f"{FANTASIA}ana> @Cubilete {text}")


async def test_an_npc_has_no_points_left_to_spend(console):
    await console.play(D6 + "gm> /pnj crear Sectario def5 pv8")
    assert "Por repartir" not in await console.play("gm> /ficha ver Sectario")
    assert "Por repartir" in await console.play("ana> /ficha ver")


@pytest.mark.parametrize("words", ["en cobertura", "desde la cobertura", "moviendome"])
async def test_an_attacks_option_may_be_said_in_other_words(console, words):
    # 1 + FIS 2 + COM 3 + 2 would just hit.
    assert "Fallo" in await console.play(f"{D6}dice> 1\nbeto> /atacar pistola {words} def 8")


async def test_cover_in_a_sentence_is_asked_about_unless_there_is_none(console):
    assert "⚠️" in await console.play(f"{D6}beto> /atacar pistola def 8 el tipo tiene cobertura")
    assert "Éxito" in await console.play("dice> 1\nbeto> /atacar pistola def 8 sin cobertura")


async def test_a_characters_history_does_not_tell_who_else_has_a_note(console):
    await console.play(D6 + "gm> /nota crear El cura miente para:Ramón, Inés")
    assert "miente" not in await console.play("ana> /historial personaje:Ramón")
    assert "miente" in await console.play("ana> /historial personaje:Inés")
    assert "miente" in await console.play("gm> /historial personaje:Ramón")


async def test_the_last_point_of_luck_brings_the_verdict_of_a_hidden_difficulty(console):
    await console.play(FANTASIA + "caro> /ficha crear igualmente Lulu sue2")
    await console.play("gm> /pedir men gd9 oculta:dificultad a:Lulu\ndice> 3 3 4 1\ncaro> [Tirar]")
    assert "Éxito" not in await console.play("caro> /suerte gastar 1")
    assert "Éxito" in await console.play("caro> /suerte gastar 1")


@pytest.mark.parametrize(("line", "fix"), [("gil 300", "300 gil"), ("pociones 2", "2 pociones")])
async def test_a_number_after_a_stacks_name_is_asked_about(console, line, fix):
    assert f"1. {fix}" in await console.play(f"{FANTASIA}ana> /equipo poner {line}")


async def test_a_stack_is_not_dropped_whole_unasked(console):
    await console.play(FANTASIA + "ana> /equipo poner 2 Pociones")
    assert "2. 2 Poción" in await console.play("ana> /equipo quitar pocion")
    assert "→ **×1 (PV +2d)**" in await console.play("ana> [1 Poción]")


async def test_a_thrown_things_card_has_the_damage_that_it_comes_to(console):
    await console.play(FANTASIA + "gm> /ficha editar debil: fuego personaje:Auron")
    await console.play("ana> /equipo poner Frasco ígneo\ndice> 3 3")
    assert "PV −6 · débil a fuego: ×2 · 12 de daño" in await console.play(
        "ana> /usar frasco a beto"
    )


@pytest.mark.parametrize("line", ["pv 10", "pv=10"])
async def test_a_players_new_pv_may_be_what_is_left(console, line):
    assert "cambiar el máximo de PV?" in await console.play(f"{FANTASIA}ana> /ficha editar {line}")
    assert "PV 13/13 → **10/10**" in await console.play("ana> [pv máximo 10]")


async def test_a_gift_finds_a_character_by_their_player(console):
    await console.play(FANTASIA + "ana> /equipo poner Pan")
    assert "a **Auron**" in await console.play("ana> /equipo dar pan a:beto")


async def test_a_players_name_that_begins_anothers_character_is_asked_about(console):
    await console.play(FANTASIA + "caro> /ficha crear Anabel fue1")
    shown = await console.play("gm> /ajustar pv -1 a:ana")
    assert all(each in shown for each in ("⚠️", "Anabel", "Yuna"))


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("pv=10/13", "pv =10"),
        ("pv 10/13", "pv =10"),
        ("cordura -1/1d6", "cordura -1"),
        ("pv -8+2", "pv -(8-2)"),
    ],
)
async def test_two_amounts_are_no_arithmetic(console, line, fix):
    assert f"1. {fix}\n" in await console.play(f"{D6}gm> /ajustar {line} a:Inés")


@pytest.mark.parametrize("words", ["2do ataque", "2º disparo"])
async def test_an_ordinal_may_be_a_numeral(console, words):
    shown = await console.play(f"{D6}dice> 1\nbeto> /atacar pistola {words} def 8")
    assert "**5** contra DEF 8" in shown


async def test_a_correction_never_takes_who_acts_for_the_target_nor_the_other_way(console):
    await console.play(D6 + "gm> /pnj crear Matón x2 def5 pv8 atq+3\ndice> 6 3")
    await console.play("gm> /atacar pistola objetivo:Ramón como:maton1")
    assert "no se puede cambiar quién la hizo" in await console.play("gm> /corregir como:maton 2")
    await console.play("ana> /tirar fis")
    assert "no tiene objetivo" in await console.play("gm> /corregir objetivo:Ramón")
    assert "Ramón" in await console.play("gm> /corregir como:Ramón")


async def test_a_correction_that_begins_with_fue_is_asked_about(console):
    await console.play(FANTASIA + "dice> 3 4\nana> /chequeo agi gd9")
    assert "1. gd 7\n2. fuerza gd 7" in await console.play("ana> /corregir fue gd 7")

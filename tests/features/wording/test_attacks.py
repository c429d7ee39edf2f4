"""What is said of an attack, and of its correction."""

import pytest

from tests.features.wording.tables import D6, FANTASIA


async def test_only_an_enemy_resists_a_spell_that_helps(console):
    await console.play(FANTASIA + "ana> /equipo poner Esna magia pm3 efecto: estado -veneno")
    shown = await console.play("ana> /usar esna objetivo:Auron")
    assert "PM 10/13" in shown
    assert "DM" not in shown
    await console.play("gm> /pnj crear Ogro dm9\ngm> /escena entrar Ogro")
    assert "**4** contra DM 9" in await console.play("dice> 1 2\nana> /usar esna objetivo:Ogro")


async def test_sticks_of_dynamite_are_its_charges(console):
    shown = await console.play(D6 + "dice> 1\nbeto> /area 2 cartuchos de dinamita a:Inés")
    assert "**6** de daño" in shown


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


async def test_what_would_change_damage_is_no_comment(console):
    await console.play(WAITING_HIT)
    assert "⚠️" in await console.play("beto> /atacar espada doble daño objetivo:Ogro")


async def test_explosives_may_be_counted_in_words(console):
    shown = await console.play(D6 + "dice> 3\nbeto> /area tres dinamitas a:Inés e Inés")
    assert "**9** de daño" in shown


@pytest.mark.parametrize("words", ["en cobertura", "desde la cobertura", "moviendome"])
async def test_an_attacks_option_may_be_said_in_other_words(console, words):
    # 1 + FIS 2 + COM 3 + 2 would just hit.
    assert "Fallo" in await console.play(f"{D6}dice> 1\nbeto> /atacar pistola {words} def 8")


async def test_cover_in_a_sentence_is_asked_about_unless_there_is_none(console):
    assert "⚠️" in await console.play(f"{D6}beto> /atacar pistola def 8 el tipo tiene cobertura")
    assert "Éxito" in await console.play("dice> 1\nbeto> /atacar pistola def 8 sin cobertura")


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
    assert "[fuerza gd 7] [gd 7]" in await console.play("ana> /corregir fue gd 7")
    assert "Éxito · **8** contra GD 7" in await console.play("ana> [gd 7]")


async def test_a_correction_may_give_its_reason(console):
    await console.play(FANTASIA + "dice> 3 4\nana> /chequeo agi gd9")
    assert "Éxito · **9**" in await console.play("ana> /corregir +1 por la luz")


async def test_luck_that_was_added_is_undone_by_its_name(console):
    await console.play(
        FANTASIA + "caro> /ficha crear Lulu sue1\ndice> 3 3 4\ncaro> /chequeo men gd9"
    )
    assert "Éxito · **10**" in await console.play("caro> [Añadir un dado]")
    assert "Fallo · **6**" in await console.play("gm> /deshacer suerte")


async def test_a_kind_of_weapon_is_the_plain_one_or_is_asked_about(console):
    await console.play(D6 + "beto> /equipo poner rifle\nbeto> /equipo poner rifle de caza +1")
    assert "arma +4\n" in await console.play("dice> 1\nbeto> /atacar rifle def 5")
    await console.play("ana> /equipo poner Colt pistola\nana> /equipo poner Luger pistola +1")
    assert "[Con «Colt»] [Con «Luger»]" in await console.play("ana> /atacar pistola def 5")


LUCKY = FANTASIA + "caro> /ficha crear Locke sue1 equipo: Poción\n"


async def test_luck_never_skips_the_dice_of_a_potion_for_an_older_roll(console):
    await console.play(LUCKY + "dice> 3 3 1 1\ncaro> /chequeo men gd9\ncaro> /usar pocion")
    assert "no admite Suerte" in await console.play("caro> /suerte gastar 1")


async def test_luck_on_initiative_never_repeats_a_turn(console):
    await console.play(LUCKY + "dice> 4 4 4 3 6\ngm> /combate iniciar a:Auron, Locke")
    await console.play("beto> [Siguiente]")
    assert "tu turno ha llegado" in await console.play("caro> /suerte gastar 1")


async def test_being_in_cover_is_asked_about_and_being_covered_in_mud_is_not(console):
    assert "⚠️" in await console.play(f"{D6}beto> /atacar pistola esta a cubierto def 8")
    assert "Éxito" in await console.play(
        "dice> 1\nbeto> /atacar pistola def 8 voy cubierto de barro"
    )


async def test_luck_that_was_in_a_rolls_line_is_undone_by_its_name(console):
    await console.play(LUCKY + "gm> /sesion nueva\ndice> 3 3 4\ncaro> /chequeo men gd9 sue:1")
    assert "Locke +1 Suerte" in await console.play("gm> /deshacer suerte")


async def test_a_word_of_a_card_does_not_undo_it_unasked_if_another_kind_has_it(console):
    await console.play(D6 + "gm> /pnj crear Sectario def5 pv8\ndice> 6 1")
    await console.play("gm> /combate iniciar a:Ramón, Sectario\nbeto> [Esquivar]")
    await console.play("dice> 3\nbeto> /atacar pistola objetivo:sectario")
    assert "encajan en acciones distintas" in await console.play("gm> /deshacer esquiva")


async def test_an_attack_may_say_that_no_cover_counts(console):
    await console.play(f"{D6}gm> /ajustar estado +cobertura a:Inés")
    # A die of 3, FIS 2 and COM 3, against DEF 4.
    assert "**7** contra DEF 4" in await console.play(
        "dice> 3\nbeto> /atacar desarmado objetivo:Inés"
    )
    shown = await console.play("dice> 3\nbeto> /atacar desarmado sin cobertura objetivo:Inés")
    assert "**8** contra DEF 4" in shown


async def test_a_copy_is_called_by_its_first_word_and_its_number(console):
    await console.play(f"{FANTASIA}gm> /pnj crear Lobo de ceniza x2\nbeto> /equipo poner Espada 2d")
    await console.play("gm> /escena entrar Lobo de ceniza 1, Lobo de ceniza 2")
    assert "→ Lobo de ceniza 2" in await console.play("dice> 1 1\nbeto> /atacar Espada al lobo 2")


async def test_words_that_name_nothing_are_no_blow_with_the_weapon_in_hand_unasked(console):
    await console.play(f"{FANTASIA}ana> /equipo poner Arco 2d")
    assert "[Es un comentario]" in await console.play("ana> /atacar Disparo objetivo:Auron")


@pytest.mark.parametrize(
    "post", ["Me tiro [[esquivar]]", "[[/maniobra esquivar]]", "Disparo [[Escopeta corta a Ramón]]"]
)
async def test_a_deed_in_brackets_that_is_no_roll_is_answered(console, post):
    await console.play(f"content> sí\n{D6}gm> /mesa ajustes chat sí")
    assert "Lo demás va como comando" in await console.play(f"ana> {post}")
    assert "no responde" in await console.play("ana> Miro mi [[diario]]")


async def test_with_foes_in_sight_a_target_that_is_no_name_is_asked_about(console):
    await console.play(f"{FANTASIA}ana> /equipo poner Ascua\ngm> /pnj crear Ogro pv30")
    await console.play("gm> /escena entrar Yuna, Ogro")
    assert "[A Ogro]" in await console.play("ana> /atacar Ascua al jefe")


async def test_a_spell_at_everyone_is_offered_at_the_enemies(console):
    await console.play(f"{FANTASIA}ana> /equipo poner Ascua\ngm> /pnj crear Ogro pv30")
    await console.play("gm> /escena entrar Yuna, Ogro")
    assert "[A enemigos]" in await console.play("ana> /atacar Ascua a todos")


async def test_no_gun_is_reloaded_with_nothing(console):
    await console.play(
        f"{D6}ana> /equipo poner pistola munición: balas\nana> /equipo poner 2 balas"
    )
    await console.play("dice> 3\nana> /atacar pistola vaciar el cargador")
    assert "no tiene balas" in await console.play("ana> /maniobra recargar")
    assert "recarga" in await console.play("ana> /equipo poner 6 balas\nana> /maniobra recargar")


async def test_a_verb_with_a_weapon_is_an_attack_with_it(console):
    await console.play(f"{FANTASIA}beto> /equipo poner Lanza, Daga")
    shown = await console.play("dice> 1 1\nbeto> /atacar Le atizo con la lanza objetivo:Yuna")
    assert "Lanza (cuerpo a cuerpo) · «Le atizo»" in shown


async def test_a_verb_with_a_weapon_may_go_on_with_its_options_but_not_with_a_sentence(console):
    await console.play(f"{D6}beto> /equipo poner escopeta")
    shot = "beto> /atacar Le disparo con la escopeta"
    # A die of 3, FIS 2, COM 3 and 5 at short range.
    assert "**13** contra DEF 4" in await console.play(
        f"dice> 3\n{shot} a quemarropa objetivo:Inés"
    )
    assert "⚠️" in await console.play(f"{shot} de su padre objetivo:Inés")

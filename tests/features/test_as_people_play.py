"""Lines as people type them, and play that is spread over threads."""

from zipfile import ZipFile

import discord
import pytest

# Ada has FUE 1 and AGI 1, so DE 8. Bo has FUE 1 and VIT 1, so 13 PV.
TABLE = """
gm> /mesa crear fantasia nombre:Torre
ana> /ficha crear Ada fue1 agi1 men1 equipo: Hacha 2d equipo: Piro magia 1d pm1
ana> /equipo poner Poción x3 efecto: pv +1d
bea> /ficha crear Bob fue1 vit1 men1
gm> /pnj crear Ogro pv20 de5 dm5
gm> /pnj crear Bom pv20 de5 dm5
gm> /escena entrar Ada, Bob, Ogro, Bom
"""
D6 = """
gm> /mesa crear d6 nombre:Casa
dice> 3
ana> /ficha crear Elena men2 soc1 con3 dotes: recio, remate
"""
ROBBERY = "opuesto agi # enveneno la copa contra:Bob"
ASIDE = """
channel> general/private:aparte
dice> 3 3
ana> /chequeo agi gd9 # enveneno la copa
channel> general
"""


@pytest.mark.parametrize(
    "line",
    [
        "/atacar hacha de fuego al ogro",
        "/atacar hacha protejo a bob y golpeo al ogro",
        "/usar le doy una pocion al enano",
    ],
)
async def test_a_doubtful_line_rolls_and_spends_nothing(console, line):
    assert "⚠️" in await console.play(f"{TABLE}ana> {line}")


async def test_each_target_may_have_its_own_al(console):
    shown = await console.play(f"{TABLE}dice> 3 3 4\nana> /atacar piro al ogro y al bom")
    assert "Ogro" in shown
    assert "«" not in shown


@pytest.mark.parametrize("text", ["[[piro objetivo:Ogro]]", "ataco con piro al ogro"])
async def test_an_attack_in_the_chat_needs_no_command(console, text):
    assert "Ada → Ogro" in await console.play(f"{TABLE}dice> 3 3 4\nana> @Cubilete {text}")


async def test_a_name_and_a_colon_is_asked_about(console):
    await console.play(f"{TABLE}ana> /ficha crear Mog fue1 vit1 men1")
    assert "[Como Mog]" in await console.play("ana> /chequeo Mog: agi gd9")


@pytest.mark.parametrize(
    "line",
    [
        "fisico con dificultad 6",
        "fisico con +1",
        "fis con un dado",
    ],
)
async def test_con_among_words_may_be_no_technique(console, line):
    assert "⚠️" in await console.play(f"{D6}ana> /tirar {line}")
    assert "CON +3" in await console.play("dice> 3\nana> /tirar men con dif 6")


async def test_con_before_a_technique_only_joins_it(console):
    await console.play(D6)
    shown = await console.play("dice> 3\nana> /tirar fis con atletismo para saltar")
    assert ("ATL" in shown, "CON" in shown) == (True, False)


async def test_a_typed_attack_includes_only_the_weapon_on_its_line(console):
    await console.play(f"{D6}gm> /pnj crear Matón pv8 atq+4 equipo: rifle")
    await console.play("gm> /equipo poner escopeta personaje:Matón")
    # A rifle is +4, and a shotgun +5 or +1.
    totals = {"rifle": 7, "desarmado": 3, "escopeta corta": 8, "escopeta larga": 4}
    for weapon, total in totals.items():
        assert f"**{total}**" in await console.play(f"dice> 3\ngm> /atacar {weapon} como:Matón")


async def test_a_hidden_request_does_not_name_a_hidden_npc(console):
    await console.play(f"{D6}gm> /pnj crear Topo pv9")
    assert "⚠️" in await console.play("gm> /pedir men dif 7 a:Elena, Topo oculta:resultado")


async def test_loot_is_carried_and_what_was_worn_stays_on(console):
    await console.play(f"""{TABLE}
ana> /equipo poner Coraza de+3
gm> /biblioteca guardar objeto Cota de malla de+1
gm> /biblioteca guardar objeto Daga 1d
gm> /biblioteca guardar tabla Cofre: Cota de malla y Daga; nada
dice> 1
gm> /tirar tabla Cofre
ana> [Recoger]""")
    assert "DE 11" in await console.play("ana> /ficha ver")
    gear = await console.play("ana> [Equipo]")
    assert ("sin poner" in gear, "Hacha" in gear.split("mano")[1][:12]) == (True, True)
    assert "DE 11 → **9**" in await console.play("ana> /equipo poner Cota de malla")
    assert "DE 9 → **11**" in await console.play("ana> /equipo poner Coraza")


async def test_a_roll_that_two_requests_wait_for_says_which(console):
    await console.play(
        f"{TABLE}gm> /pedir agi gd5 # charco a:Ada\ngm> /pedir agi gd11 # mástil a:Ada"
    )
    assert "varias peticiones" in await console.play("ana> /chequeo agi")
    assert "**7** · ✅ Éxito" in await console.play("dice> 3 3\nana> /chequeo agi # charco")


async def test_a_turn_that_is_put_off_begins_the_next(console):
    await console.play(f"""{TABLE}
dice> 6 6 4 4 1 1
gm> /combate iniciar Ada, Bob, Ogro
gm> /ajustar estado +sueño pv-2 por turno pierde el turno a:Bob
gm> [Ordenar]
gm> {{¿A quién?: Ada}}""")
    shown = await console.play("gm> {Dónde: Al final}")
    assert ("PV 11/13" in shown, "turno de **Ogro**" in shown) == (True, True)
    assert "Ogro · ⚔️" in await console.play("gm> /pendientes")


async def test_a_private_thread_stays_out_of_what_others_read(console):
    await console.play(TABLE + ASIDE)
    for line in ("/historial", "[CSV]"):
        assert "enveneno" not in await console.play(f"bea> {line}")
    assert "Todavía no hay tiradas" in await console.play("bea> /estadisticas")
    for reader in ("ana", "gm"):
        assert "enveneno" in await console.play(f"{reader}> /historial")
    assert "enveneno" in await console.play("channel> general/private:aparte\nbea> /historial")


@pytest.mark.parametrize("line", ["/corregir gd 7", "/deshacer chequeo"])
async def test_the_latest_of_another_thread_is_asked_about_and_stays_there(console, line):
    await console.play(f"{TABLE}dice> 4 4\nbea> /chequeo fue gd9{ASIDE}")
    assert "otro canal o hilo" in await console.play(f"gm> {line}")
    await console.play("gm> {Elegir cuál: ❌ Fallo · 7}")
    here = [p for p in console.discord.posts() if p.channel == "general" and not p.only_for]
    assert not any("enveneno" in post.text for post in here)


async def test_an_action_is_found_by_a_name_and_its_amount(console):
    await console.play(f"{TABLE}gm> /ajustar pv -3 a:Bob\ngm> /ajustar pv -4 a:Bob")
    assert "Bob +3 PV" in await console.play("gm> /deshacer Bob 3")


async def test_speech_keeps_code_and_spoilers_as_they_were_written(console):
    await console.play(f"{TABLE}ana> /decir Se escribe `[[agi]]`. ||Soy la reina||")
    assert "reina" not in await console.play("bea> /historial")


async def test_luck_that_is_meant_for_the_damage_is_not_spent_on_the_attack(console):
    await console.play(f"{TABLE}gm> /suerte premiar Ada")
    assert "usa su botón" in await console.play(
        "ana> /atacar hacha al ogro con 1 de suerte al daño"
    )


async def test_an_article_names_the_thing_that_is_held(console):
    await console.play(f"{TABLE}ana> /equipo poner Daga 1d")
    assert "Daga → **Hacha**" in await console.play("ana> /equipo poner empuño el hacha")


async def test_a_private_thread_is_kept_from_its_target_and_is_not_repeated_outside(console):
    await console.play(TABLE + ASIDE.replace("chequeo agi gd9 # enveneno la copa", ROBBERY))
    for line in ("/historial", "/pendientes", "/datos exportar"):
        assert "enveneno" not in await console.play(f"bea> {line}")
    await console.play(f"{ASIDE}ana> /historial\nana> {{Fallo}}")
    assert "hilo privado" in await console.play("ana> [Repetir]")


async def test_sticks_of_dynamite_are_thrown_and_their_damage_is_pending_until_applied(console):
    await console.play(f"{D6}gm> /pnj crear Rata pv9\ngm> /escena entrar Rata")
    await console.play("ana> /equipo poner 3 cartuchos de dinamita")
    assert "dinamita ×2" in await console.play("dice> 2 1\nana> /area dinamita a:Rata")
    assert "Rata · " in await console.play("gm> /pendientes")
    assert "nada pendiente" in await console.play("gm> [Aplicar]\ngm> /pendientes")


async def test_a_history_that_is_too_large_to_attach_comes_zipped(console, tmp_path, monkeypatch):
    await console.play(TABLE + "dice> 3 3\nana> /chequeo agi gd9\n" * 20 + "ana> /historial")
    await console.play("ana> [CSV]")
    whole = (tmp_path / "files" / "historial-torre.csv").read_bytes()
    limit = property(lambda _: len(whole) - 1, lambda *_: 0)
    monkeypatch.setattr(discord.Interaction, "filesize_limit", limit, raising=False)
    await console.play("ana> [CSV]")
    with ZipFile(tmp_path / "files" / "historial-torre.zip") as archive:
        assert archive.read("historial-torre.csv") == whole


async def test_a_target_is_corrected_in_plain_words(console):
    await console.play(f"{TABLE}dice> 3 3 4 4\nana> /atacar hacha al ogro")
    assert "Ada → Bom" in await console.play("ana> /corregir era al bom")


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("/tirar fis atl dificultad siete", "fis atl dificultad 7"),
        ("/ajustar quita 3 pv a:Elena", "pv -3"),
    ],
)
async def test_words_for_a_number_or_a_sign_are_asked_about(console, line, offered):
    await console.play(f"{D6}gm> /ajustar estado +sangrado a:Elena")
    assert offered in (await console.play(f"gm> {line}")).partition("1. ")[2]


async def test_charges_may_be_counted_in_words(console):
    # 3 on the die, 4 for dynamite, and 1 for its second charge.
    assert "**8**" in await console.play(f"{D6}dice> 3\ngm> /area dinamita dos cargas a:Elena")


async def test_a_thing_that_is_put_on_in_secret_is_not_shown_to_the_table(console):
    assert "idolo" in await console.play(f"{TABLE}ana> /equipo poner idolo maldito en secreto")
    assert "idolo" not in str(console.discord.seen_by("eva"))


async def test_a_stance_goes_by_the_name_that_its_card_gives_it(console):
    await console.play(f"{D6}gm> /pnj crear Monje pv9 atq+4 dotes: artes marciales, defensivo")
    # 3 on the die and 4 of attack, with its Artes marciales in it, less 1.
    line = "dice> 3\ngm> /atacar desarmado a la defensiva como:Monje"
    assert "**6**" in await console.play(line)


@pytest.mark.parametrize(
    "line",
    [
        "/equipo poner anillo efecto: estado +muro resiste: fuego personaje:Ada",
        "/ajustar estado +muro inmune: rayo a:Ada",
    ],
)
async def test_an_affinity_does_not_slip_into_a_name(console, line):
    assert "y no de un estado" in await console.play(f"{TABLE}gm> {line}")


async def test_one_suit_counts_and_it_can_be_taken_off(console):
    await console.play(f"{TABLE}ana> /equipo poner Cota de mithril de+2")
    assert "DE 10 → **9**" in await console.play("ana> /equipo poner Pechera de+1")
    assert "DE 9 → **8**" in await console.play("ana> /equipo poner me quito la pechera")


async def test_a_state_that_cannot_act_loses_its_turn(console):
    shown = await console.play(f"{TABLE}gm> /ajustar estado +piedra no puede actuar a:Ada")
    assert "pierde el turno" in shown


async def test_the_story_says_where_a_thread_begins_and_ends(console, tmp_path):
    await console.play(f"{TABLE}{ASIDE}ana> /decir Vuelvo a la plaza\nana> /historial")
    await console.play("ana> [Markdown]")
    story = (tmp_path / "files" / "historial-torre.md").read_text(encoding="utf-8")
    inside, _, after = story.partition("\n### ")[2].partition("\n---\n")
    assert ("enveneno" in inside, "Vuelvo a la plaza" in after) == (True, True)


@pytest.mark.parametrize("aim", ["a los enemigos menos el bom", "objetivo:enemigos salvo Bom"])
async def test_whoever_is_left_out_of_a_group_is_no_target(console, aim):
    await console.play(TABLE)
    shown = await console.play(f"dice> 3 3 4\nana> /atacar piro {aim}")
    assert "Ada → Ogro · Piro" in shown


async def test_a_request_for_all_but_one_leaves_that_one_out(console):
    assert "Falta Bob" in await console.play(f"{TABLE}gm> /pedir agi gd7 todos menos Ada")


async def test_a_name_with_sin_in_it_leaves_nobody_out(console):
    await console.play(f"{TABLE}gm> /pnj crear Hombre sin Rostro")
    shown = await console.play("gm> /escena entrar Ada, Hombre sin Rostro")
    assert "Hombre sin Rostro" in shown
    assert "⚠️" not in shown

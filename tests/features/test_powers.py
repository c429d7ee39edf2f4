"""Counted uses, drains, things that resist, and the newer kinds of state, in every game."""

import pytest

FANTASIA = """
gm> /mesa crear fantasia nombre:Torre
ana> /ficha crear Ada fue1 agi1 vit1 pv30
bea> /ficha crear Bob fue1 agi1 vit1 pv30
"""
D6 = """
gm> /mesa crear d6 nombre:Casa
dice> 4 4
ana> /ficha crear Ada fis2 men1 com3
ana> /ficha editar pv máximo 30
bea> /ficha crear Bob fis2 men1 com3
bea> /ficha editar pv máximo 30
"""
OWN = """
gm> /mesa crear propio nombre:Mareas
gm> /sistema poner reserva Vida = 30
gm> /sistema poner valor Defensa = 10
gm> /sistema poner valor Temple = 4
gm> /sistema poner atributo Brío de 0 a 3
gm> /sistema poner tirada 1d20 + $
gm> /sistema poner salud Vida
gm> /sistema poner defensa Defensa
ana> /ficha crear Ada brío1
bea> /ficha crear Bob brío1
"""
every_game = pytest.mark.parametrize("table", [FANTASIA, D6, OWN], ids=["fantasia", "d6", "own"])
CLOCKS = {"descanso": "/avanzar descanso", "día": "/avanzar dia", "sesión": "/sesion nueva"}
SPENT = "no le quedan usos"


async def gear_of(console, player="ana"):
    return await console.play(f"{player}> /ficha ver\n{player}> [Equipo]")


@every_game
async def test_uses_come_back_with_their_own_clock_alone(console, table):
    await console.play(table)
    for period, clock in CLOCKS.items():
        await console.play(f"ana> /equipo poner Grito usos: 1 por {period}\nana> /usar grito")
        await console.play("\n".join(f"gm> {each}" for each in CLOCKS.values() if each != clock))
        assert SPENT in await console.play("ana> /usar grito")
        await console.play(f"gm> {clock}")
        assert f"Grito (1/1 por {period})" in await gear_of(console)


async def test_no_edit_and_no_file_gives_back_a_use(console):
    await console.play(f"{FANTASIA}ana> /equipo poner Grito usos: 1 por día\nana> /ficha exportar")
    await console.play("ana> /usar grito")
    assert "1/2 por día" in await console.play("ana> /equipo poner Grito usos: 2 por día")
    await console.play("ana> /ficha importar archivo:ada.json personaje:Ada")
    assert "Grito (0/1 por día)" in await gear_of(console)


async def test_undoing_an_earlier_use_gives_back_just_that_one(console):
    await console.play(f"""{FANTASIA}
        ana> /equipo poner Grito usos: 2 por descanso
        ana> /usar grito # uno
        ana> /usar grito # otro
        gm> /deshacer uno
    """)
    assert "Grito (1/2 por descanso)" in await gear_of(console)


async def test_a_rest_that_paid_for_a_later_use_cannot_be_undone(console):
    await console.play(f"""{FANTASIA}
        ana> /equipo poner Grito usos: 1 por descanso
        ana> /usar grito
        gm> /avanzar descanso
        ana> /usar grito # otra vez
    """)
    refusal = await console.play("gm> /deshacer avanzar descanso")
    assert "⚠️" in refusal
    assert "Grito" in refusal


async def test_a_correction_spends_no_second_use(console):
    await console.play(f"""{FANTASIA}
        ana> /equipo poner Patada cac 1d usos: 2 por combate
        dice> 6 6 1
        ana> /atacar patada objetivo:Bob
        ana> /corregir +1
    """)
    assert "1/2 por combate" in await gear_of(console)


@every_game
async def test_a_drain_gives_what_was_really_lost(console, table):
    await console.play(f"""{table}
        ana> /ajustar pv -20
        ana> /equipo poner Beso usos: 3 por día tipo: sombra drena efecto: pv -8
        bea> /equipo poner Capa resiste: sombra
        ana> /usar beso objetivo:Bob
    """)
    shown = await console.play("bea> [Aplicar]")
    assert "26/30 · 🩸 lo gana Ada" in shown
    assert "14/30" in shown

    await console.play("bea> /ajustar pv =1\nana> /usar beso objetivo:Bob")
    assert "15/30" in await console.play("bea> [Aplicar]")
    await console.play("gm> /deshacer\ngm> [Deshacer]")
    assert "14/30" in await console.play("ana> /ficha ver")


async def test_the_table_reads_no_number_of_an_npc_that_drains(console):
    await console.play(f"""{FANTASIA}
        gm> /pnj crear Lamia pv47 equipo: Beso usos: 7 por combate drena efecto: pv -3
        gm> /ajustar pv -30 a:Lamia
        gm> /usar beso objetivo:Ada como:Lamia
        gm> [Aplicar]
    """)
    seen = "\n".join(post.text for post in console.discord.seen_by("bea"))
    assert "lo gana Lamia" in seen
    assert not any(text in seen for text in ("/47", "/7"))
    assert "PV 20/47" in await console.play("gm> /ficha ver Lamia")


@pytest.mark.parametrize(
    ("table", "weapon", "dice", "expected"),
    [
        # 2 + FUE 1 + 2.
        (FANTASIA, "Lanza 1d contra DM", "6 6 2", "contra DM 7 · 5 de daño"),
        # 2 + FIS 2 + COM 3 + 1 is 8, which passes Voluntad 3 by 5.
        (D6, "Lanza arma ligera contra voluntad", "2", "contra Voluntad 3 · 7 de daño"),
        (OWN, "Lanza daño: 1d4 contra Temple", "5 3", "contra Temple 4 · 5 de daño"),
    ],
    ids=["fantasia", "d6", "own"],
)
async def test_a_weapon_keeps_its_defence_and_a_state_adds_damage(
    console, table, weapon, dice, expected
):
    await console.play(f"{table}ana> /equipo poner {weapon}\ngm> /ajustar estado +ira daño+2 a:Ada")
    assert expected in await console.play(f"dice> {dice}\nana> /atacar lanza objetivo:Bob")


@pytest.mark.parametrize(
    ("gear", "left"),
    [
        ("Capa resiste: fuego; Anillo resiste: fuego", 26),
        ("Capa resiste: fuego; Anillo débil: fuego", 22),
        ("Capa inmune: hielo y fuego; Anillo débil: fuego", 30),
        ("Túnica resiste: fuego sin poner", 22),
    ],
)
async def test_the_affinities_of_what_is_in_use_combine(console, gear, left):
    await console.play(f"{FANTASIA}ana> /equipo poner {gear}")
    assert f"PV {left}/30" in await console.play("ana> /ajustar pv -8 tipo: fuego")


async def test_what_follows_a_type_of_damage_may_be_another_thing(console):
    await console.play(f"{FANTASIA}ana> /equipo poner Capa resiste: fuego, Cuerda")
    assert "➕ Cuerda" in await console.play("ana> [Son dos cosas]")


@every_game
async def test_no_magic_bars_whatever_is_of_that_type(console, table):
    await console.play(f"""{table}
        ana> /equipo poner Runa usos: 1 por día tipo: magia efecto: pv +1
        dice> 3
        gm> /ajustar estado +mudo sin magia 1d4 turnos a:Ada
    """)
    assert "no puede usar magia" in await console.play("ana> /usar runa")
    assert "mudo (sin magia, 3 turnos)" in await console.play("ana> /ficha ver")


@every_game
async def test_a_state_that_is_called_no_magic_bars_it_until_it_is_lifted(console, table):
    await console.play(f"""{table}
        ana> /equipo poner Runa usos: 1 por día tipo: magia efecto: pv +1
        gm> /ajustar estado +sin magia a:Ada
        gm> /ajustar estado +Sin magia 2 turnos a:Ada
    """)
    assert "no puede usar magia" in await console.play("ana> /usar runa")
    await console.play("gm> /ajustar estado -sin magia a:Ada")
    assert "⚠️" not in await console.play("ana> /usar runa")


async def test_a_state_whose_name_ends_in_enemies_is_told_to_go_in_quotes(console):
    assert "entre comillas" in await console.play(f"{FANTASIA}\ngm> /ajustar estado +aura enemigos")
    assert "⚠️" not in await console.play('gm> /ajustar estado +"aura enemigos" a:Ada')


async def test_a_secret_state_counts_and_is_never_named_to_the_table(console):
    await console.play(f"""{FANTASIA}
        gm> /ajustar estado +licántropo fue+2 de+1 daño+1 pv-1 por turno 1 turno secreto a:Ada
        ana> /ficha ver
        ana> [Mostrar a la mesa]
        dice> 6 6 1 1 6 6 1 1 1
        gm> /combate iniciar
        ana> /atacar espada 1d objetivo:Bob
        bea> /atacar espada 1d objetivo:Ada
        gm> [Siguiente]
        gm> /ajustar estado +maldición secreto a:Ada
        gm> /ajustar pv max, estado -todos a:Ada
        gm> /ajustar estado +hechizo secreto a:Ada
        gm> /ajustar estado -hechizo a:Ada
        bea> /historial
    """)
    seen = str(console.discord.seen_by("bea"))
    assert "otros +2" in seen
    assert not any(name in seen for name in ("licántropo", "maldición", "hechizo"))
    assert "Estado" not in await console.play("ana> /ficha ver")


async def test_only_the_gm_lifts_a_state_by_a_tap(console):
    await console.play(f"{FANTASIA}gm> /ajustar estado +veneno a:Ada")
    assert "Quitar un estado" not in await console.play("ana> /ficha ver")
    await console.play("gm> /ficha ver Ada")
    assert "Termina el estado: veneno" in await console.play("gm> {Quitar un estado: veneno}")


async def test_the_gm_gives_a_chosen_madness(console):
    await console.play(D6)
    assert "persistente · **Fobia**" in await console.play("gm> /locura dar fobia personaje:Ada")
    assert "no es una locura" in await console.play("gm> /locura dar fobai personaje:Ada")
    await console.play("gm> /locura dar Oye campanas personaje:Ada tabla:aguda secreto:sí")
    assert "Oye campanas (locura aguda)" in await console.play("ana> /ficha ver")
    assert "campanas" not in str(console.discord.seen_by("bea"))


@every_game
async def test_it_all_travels_in_a_campaigns_file(console, table):
    await console.play(f"""{table}
        gm> /biblioteca guardar estado ira daño+2 sin magia 1d4 turnos
        gm> /biblioteca guardar objeto Grito usos: 2 por día drena resiste: frío efecto: +ira
        ana> /equipo poner Grito
        dice> 2
        ana> /usar grito objetivo:Ada
        gm> /ajustar estado +marca secreto a:Ada
    """)
    before = await gear_of(console)
    assert "1/2 por día" in before
    name = (await console.play("gm> /mesa exportar")).partition("📎 ")[2].split()[0]
    await console.play(f"channel> otra\ngm> /mesa importar {name}")
    sheet = await console.play("gm> /ficha ver Ada\ngm> [Equipo]")
    assert "ira (daño +2, sin magia, 2 turnos), marca (en secreto)" in sheet
    assert "ira (daño +2, sin magia, 1d4 turnos), drena, resiste: frío, 1/2 por día" in sheet


async def test_a_profession_is_filled_in_and_edited_by_its_form(console):
    await console.play(f"""{FANTASIA}
        gm> /biblioteca guardar profesion Monje dpv4 equipo: Vara, Té x2 nivel 3: Ki inmune: veneno
        gm> [Editar]
        gm> [Lo básico]
        gm> (Dados de PV: 5)
    """)
    shown = await console.play("gm> [Guardar]")
    assert "DPV 5" in shown
    assert "Vara · Té ×2" in shown
    assert "inmune: veneno · Ki" in shown


async def test_a_ready_made_character_takes_the_librarys_things_and_asks_nothing(console):
    await console.play("""
        gm> /mesa crear d6 nombre:Casa
        gm> /biblioteca guardar objeto Botiquín efecto: pv +3
        gm> /biblioteca guardar objeto Pistola del abuelo pistola
        ana> /ficha crear Ada
        bea> /ficha crear Bob
    """)
    assert "Botiquín ×2 (PV +3)" in await console.play("ana> [Estudio]")
    assert "pistola +2" in await console.play("bea> [Acción]")


async def test_a_weapon_with_uses_is_not_taken_in_hand_until_it_is_named_again(console):
    await console.play(f"{FANTASIA}ana> /equipo poner Espada 2d")
    await console.play("ana> /equipo poner Tajo cuerpo a cuerpo 4d usos: 1 por combate")
    assert "Ada → Bob · Espada" in await console.play("dice> 1 2\nana> /atacar Bob")
    assert "Espada → **Tajo**" in await console.play("ana> /equipo poner Tajo")


async def test_a_spell_that_steals_life_drains(console):
    line = "Drenaje magia 2d pm4 roba vida usos: 1/combate"
    assert "drena, 1/1 por combate" in await console.play(f"{FANTASIA}ana> /equipo poner {line}")


async def test_a_spell_with_uses_needs_no_cost(console):
    await console.play(FANTASIA)
    added = await console.play("ana> /equipo poner Aliento magia 3d usos: 1 por combate")
    assert "Aliento (daña 3d, 0 PM, 1/1 por combate)" in added


async def test_damage_after_a_state_is_asked_about_if_it_may_be_taken_at_once(console):
    await console.play(FANTASIA)
    assert "recibe ahora" in await console.play("gm> /ajustar estado +herido daño -3 a:Ada")
    assert "PV 27/30" in await console.play("gm> [, daño -3]")
    assert "flojo (daño −3)" in await console.play("gm> /ajustar estado +flojo daño-3 a:Ada")
    weak = await console.play("gm> /ajustar estado +flojo daño -3 2 turnos a:Bob")
    assert "flojo (daño −3, 2 turnos)" in weak


async def test_a_later_level_raises_a_score_once(console):
    await console.play(FANTASIA)
    await console.play("gm> /biblioteca guardar magia Piro 2d pm3")
    monk = "Monje fue+1 dpv1 dpm1 nivel 2: fue+1 y agi+1 nivel 3: Piro, men+1"
    await console.play(f"gm> /biblioteca guardar profesion {monk}")
    await console.play("cai> /ficha crear Yang fue1 vit1 esp1 profesion: Monje")
    for _ in range(2):
        await console.play("dice> 1 1\ngm> /mejorar nivel personaje:Yang")
    sheet = await console.play("cai> /ficha ver")
    assert "FUE 3 · AGI 1 · VIT 1 · MEN 1" in sheet
    assert "Piro (daña 2d, 3 PM)" in await gear_of(console, "cai")

    for again in ("Monje", "Monje fue+2 agi+1 men+1"):
        assert "Ya estaba así" in await console.play(f"cai> /ficha editar profesion: {again}")
    assert "nivel 3: Piro suma men+1" in await console.play("gm> /biblioteca exportar")


async def test_a_chosen_madness_may_say_what_it_is_about_and_that_it_is_secret(console):
    await console.play(D6)
    await console.play("gm> /locura dar fobia a las arañas en secreto personaje:Ada")
    sheet = await console.play("ana> /ficha ver")
    assert "Fobia" in sheet
    assert "a las arañas" in sheet
    assert "Fobia" not in str(console.discord.seen_by("bea"))


@every_game
@pytest.mark.parametrize("effect", ["estado secreto +gafe 2 turnos", "estado +gafe"])
async def test_a_thing_may_give_a_secret_state(console, table, effect):
    await console.play(table)
    if "secreto" not in effect:
        await console.play("gm> /biblioteca guardar estado gafe 2 turnos secreto")
        assert "2 turnos" not in await console.play("ana> /biblioteca ver gafe")
    await console.play(f"""
        gm> /equipo poner Muñeco efecto: {effect} personaje:Ada
        gm> /usar Muñeco como:Ada objetivo:Bob
        gm> [Aplicar]
        cai> /historial
    """)
    seen = str(console.discord.seen_by("cai"))
    assert "algo oculto" in seen
    assert "gafe" not in seen
    assert "gafe (2 turnos, en secreto)" in await console.play("bea> /ficha ver")


async def test_a_level_that_is_lost_and_regained_counts_once(console):
    await console.play(f"""{FANTASIA}
        gm> /biblioteca guardar profesion Bruto dpv1 dpm1 nivel 2: fue+1, Poción x2
        ana> /ficha editar profesion: Bruto nivel 2
    """)
    for again in ("ana> /ficha editar nivel 2", "dice> 1 1\ngm> /mejorar nivel personaje:Ada"):
        assert "FUE 2 → **1**" in await console.play("ana> /ficha editar nivel 1")
        await console.play(again)
        assert "FUE 2 ·" in await console.play("ana> /ficha ver")
        assert "Poción ×2" in await gear_of(console)

"""Things, states, the library and fights at a table that has a game of its own."""

import pytest

SCORES = [
    "atributo Fuerza (FUE) de 3 a 18",
    "atributo Destreza (DES) de 3 a 18",
    "habilidad Esgrima de 0 a 3",
    "modificador = (atributo - 10) / 2",
    "valor Defensa = 10 + DES",
    "valor Protección de 0 a 9",
    "reserva Aguante (AG) = 10 + Fuerza",
    "reserva Estrés = 9, empieza en 0",
    "tirada 1d20 + $",
    "tirada ventaja: 2d20kh1 + $",
    "dificultad Difícil = 15",
    "natural 20 al atacar: Crítico, éxito",
]
ROLES = ["iniciativa 1d20 + DES", "salud Aguante", "defensa Defensa", "armadura Protección"]
# Mara has DES +3, FUE −1 and Aguante 19. The Gólem has Defensa 9 and Aguante 28.
CAST = """
ana> /ficha crear Mara fue9 des16 esgrima2
ana> /equipo poner Estoque con DES daño: 1d8 + DES
gm> /pnj crear Gólem fue18 des8 protección2 equipo: Puño con FUE daño: 2d6 + FUE
gm> /pedir 1d6 a:Gólem
"""


async def start(console, *rules):
    lines = [f"gm> /sistema poner {rule}" for rule in rules or SCORES + ROLES]
    await console.play("\n".join(["gm> /mesa crear propio nombre:Mareas", *lines]) + CAST)


async def attack(console, line, faces):
    shown = await console.play(f"dice> {faces}\nana> /atacar {line}")
    return shown.rpartition("───\n")[2]


async def test_an_attack_rolls_its_weapons_scores_and_what_its_line_adds(console):
    await start(console)
    for line, faces, total, damage in [
        ("estoque", "6 5", 9, 8),
        ("", "6 5", 9, 8),
        ("estoque +2", "6 5", 11, 8),
        ("estoque esgrima", "6 5", 11, 8),
        ("estoque con fue", "10 5", 9, 8),
        ("estoque ventaja", "2 12 5", 15, 8),
        ("estoque +2 de daño", "6 5", 9, 10),
        ("estoque +2d6 de daño", "6 5 1 1", 9, 10),
        ("fue daño: 1d4 + fue", "11 4", 10, 3),
        ("estoque daño: (esgrima)d6 + Fuerza", "6 1 2", 9, 12),
    ]:
        shown = await attack(console, f"{line or '+0'} objetivo:Gólem", faces)
        assert f"**{total}** contra Defensa 9 · {damage} de daño" in shown, line
    assert "Fallo · **8** contra Defensa 9" in await attack(console, "estoque a Gólem", "5")
    assert "Fallo · **14** contra Defensa 15" in await attack(console, "difícil a Gólem", "11")


async def test_an_outcome_for_attacks_names_no_other_roll(console):
    await start(console)
    shown = await attack(console, "estoque dif 30", "20 1")
    assert "Crítico" in shown
    assert "4 de daño" in shown
    assert "Crítico" not in await console.play("dice> 20\nana> /tirar des dif 30")


async def test_armour_comes_off_the_damage_and_an_npcs_is_not_told(console):
    await start(console)
    shown = await attack(console, "estoque objetivo:Gólem", "10 5")
    assert "8 de daño (menos su Protección)" in shown
    assert "22" not in await console.play("gm> [Aplicar]")
    assert "Aguante 22/28" in await console.play("gm> /ficha ver Gólem")

    await console.play("ana> /equipo poner Coraza Protección+3 DES-2")
    shown = await console.play("dice> 8 1 2\ngm> /atacar puño objetivo:Mara como:Gólem")
    assert "**12** contra Defensa 12 · 4 de daño (Protección resta 3)" in shown
    assert "Aguante 15/19" in await console.play("ana> [Aplicar]")


async def test_a_correction_keeps_the_dice_and_an_undo_gives_the_points_back(console):
    await start(console)
    await attack(console, "estoque objetivo:Gólem", "10 5")
    await console.play("gm> [Aplicar]\ngm> [Corregir]\ngm> {×2}")
    assert "Aguante 14/28" in await console.play("gm> /ficha ver Gólem")
    await console.play("gm> /deshacer\ngm> [Deshacer]")
    assert "Aguante 22/28" in await console.play("gm> /ficha ver Gólem")


async def test_the_odds_of_an_attack_count_armour_only_for_who_may_know_it(console):
    await start(console)
    # It hits on 6 or more, for 1d8 + 3 − 2: 0.75 × 5.5.
    shown = await console.play("gm> /probabilidad estoque objetivo:Gólem como:Mara")
    assert "75" in shown
    assert "4,1" in shown
    shown = await console.play("ana> /probabilidad estoque objetivo:Gólem")
    assert "75" not in shown
    assert "4,1" not in shown


async def test_things_and_states_add_to_scores_and_so_to_rolls(console):
    await start(console)
    await console.play("ana> /equipo poner Guantes con DES +2")
    await console.play("gm> /ajustar estado +inspirada esgrima+1 a:Mara")
    assert "**17**" in await console.play("dice> 10\nana> /tirar des esgrima")
    await console.play("ana> /equipo poner me quito Guantes")
    assert "**16**" in await console.play("dice> 10\nana> /tirar des esgrima")


async def test_effects_move_the_tables_own_pools(console):
    await start(console)
    assert "Aguante 12/19" in await console.play("ana> /ajustar sufro 7 de daño")
    assert "Aguante 10/19" in await console.play("ana> /ajustar pv -2")
    await console.play("ana> /equipo poner Elixir x2 efecto: ag +1d6, estrés +2")
    shown = await console.play("dice> 4\nana> /usar elixir")
    assert "Aguante 14/19" in shown
    assert "Estrés 2/9" in shown
    assert "efecto:" in await console.play("ana> /equipo poner Tónico Aguante+5")
    assert "Aguante 19/24" in await console.play(
        "ana> /equipo poner puesto: Tónico Aguante+5\nana> /ficha ver"
    )


@pytest.mark.parametrize(
    ("missing", "command", "told"),
    [
        ("iniciativa", "gm> /combate iniciar a:Mara", "no tienen iniciativa"),
        ("salud", "ana> /atacar estoque objetivo:Gólem", "qué reserva es la salud"),
        ("defensa", "ana> /atacar estoque objetivo:Gólem", "contra qué se ataca"),
    ],
)
async def test_a_command_says_which_rule_the_table_lacks(console, missing, command, told):
    await start(console, *SCORES, *[rule for rule in ROLES if not rule.startswith(missing)])
    assert told in await console.play(command)


async def test_a_fight_needs_only_initiative(console):
    await start(console, *SCORES, ROLES[0])
    shown = await console.play("dice> 10 15\ngm> /combate iniciar a:Mara, Gólem")
    assert "▶️ 14 **Gólem**\n▫️ 13 Mara" in shown
    assert "[Atacar]" not in shown + await console.play("ana> /panel")


async def test_a_roll_under_ones_own_score_needs_no_defence(console):
    await start(console, *SCORES, *ROLES, "tirada 1d20 <= $")
    assert "Éxito" in await attack(console, "estoque objetivo:Gólem", "16 5")
    assert "Fallo" in await attack(console, "estoque objetivo:Gólem", "17")


async def test_what_names_a_removed_rule_is_out_of_sight_until_it_returns(console):
    await start(console)
    await console.play("""
gm> /biblioteca guardar objeto Florete con DES y Esgrima daño: 1d6 + Esgrima precio: 5 monedas
gm> /biblioteca guardar objeto Té efecto: estrés -2
gm> /biblioteca guardar estado tensa esgrima-1 estrés +1 por turno
gm> /biblioteca guardar pnj Duelista des14 esgrima3 equipo: Florete
ana> /equipo poner Florete, Té
gm> /ajustar estado +tensa a:Mara
gm> /sistema quitar Esgrima
gm> [Hacerlo]
gm> /sistema quitar Estrés
gm> [Hacerlo]
""")
    shown = await console.play("ana> /equipo poner Cuerda\nana> /ficha ver\nana> [Equipo]")
    assert "Florete (con Destreza, daño 1d6)" in shown
    assert "Cuerda" in shown
    assert "Esgrima" not in shown
    assert "Estrés" not in shown
    assert "**13** contra Defensa 9 · 4 de daño" in await attack(console, "florete a Gólem", "10 4")
    assert "ya no está en las reglas" in await console.play("ana> /usar té")
    assert "Florete" in await console.play("gm> /pnj crear Duelista")
    assert "Esgrima" not in await console.play("gm> /biblioteca ver")

    await console.play(f"gm> /sistema poner {SCORES[2]}\ngm> /sistema poner {SCORES[7]}")
    assert "**14** contra Defensa 9 · 5 de daño" in await attack(console, "florete a Gólem", "10 4")
    assert "Esgrima 3" in await console.play("gm> /ficha ver Duelista")


async def test_what_names_a_removed_rule_comes_whole_through_its_files(console):
    await start(console)
    await console.play("""
gm> /biblioteca guardar objeto Florete con Esgrima daño: 1d6 + Esgrima
gm> /biblioteca guardar objeto Bomba efecto: 2d6 de daño
ana> /equipo poner Florete, Bomba
gm> /sistema quitar Esgrima
gm> [Hacerlo]
gm> /sistema poner salud Estrés
gm> /biblioteca exportar
ana> /ficha exportar
gm> /mesa exportar
""")
    assert "ya tiene todo eso" in await console.play(
        "gm> /biblioteca importar biblioteca-mareas.csv"
    )
    await console.play("ana> /ficha editar nombre: Marina")
    assert "Estoque (con Destreza, daño 1d8 + DES)" in await console.play(
        "bea> /ficha importar mara.json"
    )

    await console.play("channel> otro\ngm> /mesa importar mareas.cubilete")
    await console.play(f"gm> /sistema poner {SCORES[2]}")
    shown = await console.play("gm> /biblioteca ver Florete\ngm> /biblioteca ver Bomba")
    assert "Florete (con Esgrima, daño 1d6 + Esgrima)" in shown
    assert "Bomba (Aguante −2d6)" in shown


async def test_a_number_after_a_weapons_score_is_its_bonus_to_hit(console):
    await start(console)
    shown = await console.play("ana> /equipo poner Sable con DES +1, 1d6 de daño")
    assert "Sable (con Destreza, +1 al ataque, daño 1d6)" in shown
    assert "**14** contra Defensa 9 · 2 de daño" in await attack(console, "sable a Gólem", "10 2")
    assert "**13**" in await console.play("dice> 10\nana> /tirar des")


async def test_a_bonus_typed_with_a_macro_does_not_join_its_damage(console):
    await start(console)
    await console.play("ana> /macro guardar tajo tirada:estoque +1 daño: 1d6 + fue")
    shown = await attack(console, "tajo +2 objetivo:Gólem", "10 6")
    assert "**16** contra Defensa 9 · 5 de daño" in shown


async def test_a_weapon_is_edited_by_its_form(console):
    await start(console)
    await console.play("ana> /ficha ver\nana> [Equipo]\nana> {Editar un objeto: Estoque}")
    shown = await console.play("ana> [Lo básico]\nana> (Daño: 1d10 + FUE)\nana> [Guardar]")
    assert "→ **(con Destreza, daño 1d10 + FUE)**" in shown


async def test_the_example_library_needs_no_rules(console):
    await console.play("gm> /mesa crear propio nombre:Mareas\ngm> /biblioteca ver")
    assert "Entradas nuevas: 10" in await console.play("gm> [Biblioteca de ejemplo]")
    assert "Daga (daño 1d4)" in await console.play("gm> /pnj crear Bandido")


async def test_a_thing_follows_a_pool_whose_accent_changes(console):
    await start(console)
    await console.play("ana> /equipo poner Café efecto: estrés +2")
    await console.play("gm> /sistema poner reserva Estres = 9, empieza en 0")
    assert "Estres 2/9" in await console.play("ana> /usar café")


async def test_a_state_does_nothing_each_turn_to_a_removed_pool(console):
    await start(console)
    await console.play("""
gm> /ajustar estado +tensa estrés +1d4 por turno a:Mara
gm> /sistema quitar Estrés
gm> [Hacerlo]
""")
    shown = await console.play("dice> 15 10\ngm> /combate iniciar a:Mara, Gólem")
    assert "▶️ 18 **Mara** · Aguante 19/19 · tensa" in shown
    assert "Estrés" not in shown


async def test_a_score_with_an_everyday_name_is_not_lost_in_a_comment(console):
    await start(console, *SCORES, "habilidad Mente de 0 a 3")
    for line in "mente alerta des +1", "des +1 alerta mente":
        assert "⚠️" in await console.play(f"ana> /tirar {line}"), line
    for line in "des pongo la mente en blanco", "des vacío mi mente":
        assert "**13**" in await console.play(f"dice> 10\nana> /tirar {line}"), line


async def test_a_pool_with_no_amount_is_not_lost_in_a_comment(console):
    await start(console)
    assert "⚠️" in await console.play("ana> /ajustar aguante también estrés max")
    assert "estrés agudo" in await console.play("gm> /ajustar estado +estrés agudo a:Mara")


async def test_a_score_added_to_an_amount_is_not_taken_for_a_state(console):
    await start(console)
    for line in "/equipo poner Elixir efecto: aguante +1d8 + DES", "/ajustar aguante -2 + Fuerza":
        assert "solo dados y números" in await console.play(f"ana> {line}"), line
    shown = await console.play("ana> /equipo poner Elixir efecto: aguante +1d8, estado +Fuerza")
    assert "Elixir (Aguante +1d8, Fuerza)" in shown


@pytest.mark.parametrize(
    ("button", "read"),
    [
        ("para acertar", "Sable (con Destreza + Esgrima, +1 al ataque, daño 1d6)"),
        ("Esgrima+1", "Sable (con Destreza, daño 1d6, Esgrima +1)"),
    ],
)
async def test_a_number_after_two_scores_is_offered_in_both_its_senses(console, button, read):
    await start(console)
    await console.play("ana> /equipo poner Sable con DES y Esgrima +1 daño: 1d6")
    assert read in await console.play(f"ana> [{button}]")


async def test_a_weapons_damage_and_scores_can_be_taken_away(console):
    await start(console)
    await console.play("ana> /equipo poner Red con DES daño: 1d4 efecto: estado +atrapado")
    assert "→ **(con Destreza, atrapado)**" in await console.play("ana> /equipo poner Red sin daño")
    assert "→ **(atrapado)**" in await console.play("ana> /equipo poner Red con: ninguna")

    await console.play("ana> /ficha ver\nana> [Equipo]\nana> {Editar un objeto: Estoque}")
    await console.play("ana> [Lo básico]\nana> (Daño: )\nana> [Guardar]")
    assert "\nEstoque\n" in await console.play("ana> /ficha ver\nana> [Equipo]")
    assert "⚠️" in await console.play("ana> /atacar estoque objetivo:Gólem")


async def test_a_sheets_file_says_what_it_leaves_out_and_costs_its_sheet_none_of_it(console):
    await start(console)
    await console.play("""
ana> /equipo poner Florete con Esgrima daño: 1d6 + Esgrima, Guante Esgrima+1
ana> /ajustar estrés +2
gm> /ajustar estado +tensa esgrima-2 a:Mara
""")
    assert "⚠️" not in await console.play("ana> /ficha exportar")
    for rule in "Esgrima", "Estrés":
        await console.play(f"gm> /sistema quitar {rule}\ngm> [Hacerlo]")
    shown = await console.play("ana> /ficha exportar")
    assert "la mesa quitó: Esgrima, Estrés, Florete, Guante, tensa." in shown

    await console.play("ana> /ficha editar fue=12")
    assert "se reemplazó" in await console.play("ana> /ficha importar mara.json personaje:Mara")
    await console.play(f"gm> /sistema poner {SCORES[2]}; {SCORES[7]}")
    # Esgrima is 2 + 1 − 2.
    assert "**11** contra Defensa 9 · 5 de daño" in await attack(console, "florete a Gólem", "10 4")
    assert "Estrés 2/9" in await console.play("ana> /ficha ver")


async def test_a_spreadsheet_says_which_pools_it_would_take_for_things(console):
    await start(console)
    await console.play("""
gm> /biblioteca guardar objeto Té efecto: estrés -2
gm> /biblioteca guardar pnj Monje fue9 equipo: Vara daño: 1d4 efecto: estrés +1
gm> /biblioteca exportar
channel> otro
gm> /mesa crear propio nombre:Dunas
gm> [d20]
""")
    shown = await console.play("gm> /biblioteca importar biblioteca-mareas.csv")
    assert "como objetos o dinero: Estrés (Monje), Estrés (Té)." in shown
    await console.play(f"gm> /sistema poner {SCORES[7]}")
    assert "⚠️" not in await console.play("gm> /biblioteca importar biblioteca-mareas.csv")


async def test_a_form_asks_about_the_tables_own_health_if_it_has_one(console):
    await start(console, *SCORES)
    assert "que pierde" not in await console.play("gm> /ajustar +")
    await console.play("gm> /sistema poner salud Aguante\ngm> /ajustar +")
    shown = await console.play("gm> (A quién: Mara | Aguante que pierde: 2)\ngm> [Enviar]")
    assert "Aguante 17/19" in shown


async def test_a_ceiling_that_touches_its_die_is_offered_apart(console):
    await start(console)
    assert "1d100 <= 45" in (await console.play("ana> /tirar 1d100<=45")).replace("\\", "")
    assert "Éxito · **45**" in await console.play("dice> 45\nana> [45]")


async def test_the_historys_spreadsheet_has_the_score_that_a_roll_was_under(console):
    await start(console, *SCORES, "tirada 1d20 <= $")
    await console.play("dice> 7\nana> /tirar des")
    assert ";Mara;7;16;sí;" in await console.play("ana> /historial\nana> [CSV]")

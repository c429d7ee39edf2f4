import pytest

from tests.samples import D6_TABLE, FANTASIA_TABLE

# Bruno attacks with FIS 2 + COM 3, and the dummy has DEF 5.
RANGE = D6_TABLE + "gm> /pnj crear Maniquí def5 pv99 atq+0\n" + "gm> /pedir 1d a:Maniquí\n"
TRAINING = FANTASIA_TABLE + "gm> /pnj crear Maniquí de7 dm8 pv99\ngm> /pedir fue a:Maniquí\n"


async def attack(console, line, faces, who="ana", target="Maniquí"):
    aim = f" objetivo:{target}" if target else ""
    shown = await console.play(f"dice> {faces}\n{who}> /atacar {line}{aim}")
    return shown.rpartition("───\n")[2].split("\n")


async def test_every_weapon_adds_its_bonus(console):
    await console.play(RANGE)
    bonuses = {"desarmado": 0, "arma ligera": 1, "mediana": 2, "pesada": 3, "revólver": 2}
    bonuses |= {"escopeta corta": 5, "escopeta media": 3, "larga escopeta": 1}
    bonuses |= {"ametralladora": 3, "rifle": 4}
    for line, bonus in bonuses.items():
        headline = (await attack(console, line, "2"))[0]
        assert headline == f"💥 Éxito · **{7 + bonus}** contra DEF 5 · {2 + bonus} de daño"


async def test_each_option_changes_the_attack_as_the_book_says(console):
    await console.play(RANGE)
    await console.play("ana> /ficha editar dotes: sorpresivo, marciales x2, ofensivo x2, defensivo")
    for line, faces, total, damage in [
        ("pistola apuntado", "3", 11, 6),
        ("pistola cobertura", "3", 9, 4),
        ("pistola en movimiento", "3", 9, 4),
        ("pistola ligera dos armas", "2 5", 12, 7),
        ("dos pistolas", "2 5", 12, 7),
        ("pistola sin cobertura", "3", 10, 5),
        ("pistola menos 1", "3", 9, 4),
        ("pistola segundo", "3", 7, 2),
        ("pistola tercero", "4", 5, 1),
        ("pistola tercero oportunidad", "3", 10, 5),
        ("pistola sorpresa", "3", 12, 7),
        ("pistola ofensivo", "3", 12, 7),
        ("pistola defensivo", "3", 9, 4),
        ("desarmado", "3", 10, 5),
        ("pistola 3d-medio", "1 6 2", 9, 4),
        ("pistola toma 3", "", 10, 5),
        ("pistola +2 le tiro arena", "3", 12, 7),
        ("ametralladora rafaga dirigida", "3", 9, 8),
        ("rifle rafaga", "3", 14, 9),
    ]:
        headline = (await attack(console, line, faces))[0]
        assert headline.startswith(f"💥 Éxito · **{total}** contra DEF 5 · {damage} de daño"), line


async def test_a_doubtful_attack_asks_and_rolls_nothing(console):
    await console.play(RANGE + "ana> /equipo poner AK-47 ametralladora\nana> /equipo poner pistola")
    for line, cause in [
        ("escopeta", "¿corta, media o larga?"),
        ("ak-47 rafaga", "dos ráfagas"),
        ("cobertura", "¿Con qué arma?"),
        ("machete", "¿Con qué arma?"),
        ("pistola rifle", "¿Cuál vale?"),
        ("pistola sorpresa", "Ataque sorpresivo"),
        ("pistola ofensivo defensivo", "¿Cuál vale?"),
        ("pesada vaciar el cargador", "arma de fuego"),
        ("pistola rafaga dirigida", "automáticas"),
        ("pistola corta", "solo cuenta para la escopeta"),
        ("pistola dos armas toma 3", "no cabe otro modo"),
        ("pistola agarre", "sin armas"),
        ("pistola remate", "0 PV"),
        ("pistola cobertrua", "cobertura"),
        ("granada", "no tiene granada"),
        ("pistola +1d de daño", "solo se le suma un número"),
        ("pistola en secreto", "a la vista"),
    ]:
        assert cause in "\n".join(await attack(console, line, "")), line


async def test_the_table_may_roll_damage_instead(console):
    await console.play(RANGE + "gm> /mesa ajustes daño dado")
    assert (await attack(console, "rifle", "1 6"))[0].endswith("10 de daño")
    assert (await attack(console, "ametralladora dirigida", "1 2"))[0].endswith("10 de daño (×2)")
    assert (await attack(console, "desarmado -5", "1"))[0] == "❌ Fallo · **1** contra DEF 5"


async def test_an_attack_needs_no_target(console):
    await console.play(D6_TABLE)
    assert (await attack(console, "rifle", "2", target=None))[0] == "🎲 Resultado · **11**"
    assert (await attack(console, "rifle # defensa", "2", target=None))[1].endswith("«defensa»")
    assert (await attack(console, "rifle defensa", "2", target=None))[1].endswith("«defensa»")
    assert (await attack(console, "rifle def 8", "2", target=None))[0].endswith("8 · 3 de daño")


@pytest.mark.parametrize(
    ("hold", "condition"),
    [("agarre", "apresado"), ("derribo", "derribado"), ("desarme", "desarmado")],
)
async def test_a_hold_leaves_a_condition_and_no_damage(console, hold, condition):
    await console.play(D6_TABLE)
    assert (await attack(console, hold, "6 1", target="Elena"))[0].endswith(
        f"queda {condition} (hasta el final del combate)"
    )
    assert f"PV 4/4 · Cordura 80/80 · Afortunado 1/1 · {condition}" in await console.play(
        "bea> [Aplicar]\nbea> /ficha lista"
    )


async def test_a_hold_fails_when_the_attack_it_provokes_hits(console):
    await console.play(D6_TABLE + "bea> /equipo poner escopeta")
    assert (await attack(console, "agarre", "5", target="Elena"))[:3] == [
        "💥 Éxito · **9** contra DEF 8 · 1 de daño",
        "Elena → Bruno · escopeta, distancia corta, ataque de oportunidad",
        "Es el ataque que provocó el intento de agarre, que fracasa.",
    ]


async def test_a_stance_lasts_until_the_next_turn_and_comes_back_with_it(console):
    await console.play(RANGE + "ana> /ficha editar dote: defensivo")
    await console.play("dice> 6 1\ngm> /combate iniciar a:Bruno, Maniquí")

    async def defence():
        return (await attack(console, "desarmado como:Maniquí", "1", "gm", "Bruno"))[0].split(
            "DEF "
        )[1]

    await console.play("ana> [Defensivo]\nana> [Esquivar]\nana> [Siguiente]")
    assert await defence() == "11 (a la defensiva +1 · esquivando +2)"
    await console.play("gm> [Siguiente]")
    assert await defence() == "8"
    await console.play("gm> [Anterior]")
    assert await defence() == "11 (a la defensiva +1 · esquivando +2)"


async def test_outside_a_fight_a_stance_lasts_until_the_next_attack(console):
    await console.play(RANGE + "ana> /ficha editar dote: ofensivo\nana> /maniobra ofensivo")
    assert "a la ofensiva +1" in (await attack(console, "pistola", "1"))[2]
    assert "a la ofensiva" not in (await attack(console, "pistola", "1"))[2]
    await attack(console, "pistola ofensivo", "1")
    assert (await attack(console, "desarmado", "1", "bea", "Bruno"))[0].endswith(
        "DEF 7 (a la ofensiva −1)"
    )
    assert "a la ofensiva" not in (await attack(console, "pistola", "1"))[2]
    assert (await attack(console, "desarmado", "1", "bea", "Bruno"))[0].endswith("DEF 8")


async def test_aim_and_cover_count_once(console):
    await console.play(RANGE + "ana> /maniobra apuntar\nana> /maniobra cubrirse")
    assert "Ya estaba así" in await console.play("ana> /maniobra apuntar")
    await console.play("gm> /maniobra cubrirse como:Maniquí")
    dice = (await attack(console, "pistola apuntado cobertura", "1"))[2]
    assert dice == "🎲 1 · FIS +2 · COM +3 · apuntando +1 · arma +2 · cobertura −1"
    assert "apuntando" not in (await attack(console, "pistola", "1"))[2]


async def test_extra_attacks_count_by_themselves_and_an_undone_one_does_not(console):
    await console.play(RANGE + "dice> 6 1\ngm> /combate iniciar a:Bruno, Maniquí")
    totals = [(await attack(console, "rifle", "6"))[0].split("**")[1] for _ in range(3)]
    await console.play("gm> /deshacer\ngm> [Deshacer]")
    totals.append((await attack(console, "rifle", "6"))[0].split("**")[1])
    await console.play("gm> [Siguiente]\ngm> [Siguiente]")
    totals.append((await attack(console, "rifle", "6"))[0].split("**")[1])
    assert totals == ["15", "12", "9", "9", "15"]


async def test_an_applied_attack_can_be_undone_turns_later(console):
    await console.play(D6_TABLE + "dice> 6 1\ngm> /combate iniciar")
    await attack(console, "rifle", "6", target="Elena")
    await console.play("bea> [Aplicar]\ngm> [Siguiente]\ngm> [Siguiente]")
    assert "está inconsciente" in "".join(await attack(console, "desarmado", "", "bea", "Bruno"))
    assert "Elena +4 PV" in await console.play("gm> /deshacer aplicado")


@pytest.mark.parametrize(
    ("line", "title", "reach"),
    [
        ("bomba casera", "**5** de daño a quien falle Reflejos 6", "radio de 15′"),
        ("dinamita", "**6** de daño a quien falle Reflejos 7", "radio de 10′"),
        ("dinamita x3", "**8** de daño a quien falle Reflejos 7", "3 cargas, radio de 12′"),
        ("granada", "**7** de daño a quien falle Reflejos 8", "radio de 20′"),
        ("C4", "**8** de daño a quien falle Reflejos 9", "radio de 15′"),
    ],
)
async def test_each_explosive(console, line, title, reach):
    await console.play(D6_TABLE)
    card = (await console.play(f"dice> 2\ngm> /area {line} a:Bruno")).split("\n")
    assert (card[0], card[1].endswith(reach)) == (f"💥 {title}", True)


async def test_automatic_fire_must_beat_six(console):
    await console.play(RANGE)
    fire = "gm> /area disparo automático a:Bruno como:Maniquí"
    assert (await console.play(f"dice> 3\n{fire}")).startswith("❌ Fallo · **6** no supera DEF 6")
    assert (await console.play(f"dice> 4\n{fire}")).startswith("💥 **1** de daño a quien falle")


async def test_a_blast_is_corrected_and_undone_for_one(console):
    await console.play(
        D6_TABLE + "dice> 1 1 1\ngm> /area bomba a:todos\nana> [Tirar]\nbea> [Tirar]"
    )
    await console.play("gm> [Aplicar]")
    assert "Deshaz primero" in await console.play("gm> /deshacer reflejos elena tirada")
    assert "Aplicado: PV 11/17" in await console.play("gm> /corregir +2 accion:bomba")
    assert "Elena +4 PV" in await console.play("gm> /deshacer bomba personaje:Elena")


async def test_an_applied_blast_follows_a_correction_to_other_targets(console):
    await console.play(D6_TABLE + "gm> /pnj crear Guardia pv20\ngm> /pnj crear Perro pv20")
    # The damage is 1 + 5, and each save is a 1 against Reflejos 8.
    await console.play("dice> 1 1\ngm> /area granada a:Guardia\ngm> [Aplicar]")
    await console.play("dice> 1\ngm> /corregir a: Perro")
    assert "PV 20/20" in await console.play("gm> /ficha ver personaje:Guardia")
    assert "PV 14/20" in await console.play("gm> /ficha ver personaje:Perro")


async def test_each_kind_of_weapon_hits_and_harms_with_its_attribute(console):
    await console.play(TRAINING + "ana> /ficha editar fue=1 agi=2 men=3")
    for line, to_hit, to_harm in [
        ("cuerpo a cuerpo 1d", 1, "FUE +1"),
        ("arrojadiza 1d", 2, "AGI +2"),
        ("arco 1d", 2, "AGI +2"),
        ("arma de fuego 1d", 2, "AGI +2"),
        ("báculo 1d+2", 1, "MEN +3 · mod. +2"),
    ]:
        card = await attack(console, line, "4 4 5")
        assert card[2:4] == [f"🎲 4 + 4 · AT +{to_hit}", f"Daño: 🎲 5 · {to_harm}"], line


async def test_a_spell_costs_its_pm_even_if_it_misses_and_damage_stops_at_zero(console):
    await console.play(TRAINING + "ana> /ficha editar fue=-4")
    missed = await attack(console, "magia 2d pm:4", "3 4")
    assert (missed[0], missed[3]) == ("❌ Fallo · **7** contra DM 8", "Suerte 3/3 · PM 2/6")
    assert (await attack(console, "daga 1d", "6 6 2"))[0].endswith("DE 7 · 0 de daño")


async def test_luck_goes_to_the_damage_once_the_attack_has_hit(console):
    await console.play(TRAINING)
    await attack(console, "daga 1d", "6 6 2")
    assert "Daño: 🎲 2 · 🍀 3 + 4" in await console.play("dice> 3 4\nana> /suerte gastar 2")


async def test_removing_a_tied_combatant_skips_nobody(console):
    await console.play(
        D6_TABLE + "gm> /pnj crear A pv5\ngm> /pnj crear B pv5\ngm> /pnj crear C pv5"
    )
    await console.play("dice> 3 3 3\ngm> /combate iniciar a:A, B, C\ngm> [Siguiente]")
    assert "turno de **B**" in await console.play("gm> /combate quitar A")
    assert "Ronda 1 · turno de **C**" in await console.play("gm> [Siguiente]")
    assert "Ronda 2 · turno de **B**" in await console.play("gm> /pnj quitar C")


async def test_ties_go_to_the_higher_bonus_and_then_to_players(console):
    await console.play(D6_TABLE + "gm> /pnj crear Igual ini3 pv5\ngm> /pnj crear Veloz ini4 pv5")
    shown = await console.play("dice> 3 2 3\ngm> /combate iniciar a:Igual, Veloz, Bruno")
    order = [line.split()[3].strip("*") for line in shown.split("\n") if line[0] == "▰"]
    assert order == ["Veloz", "Bruno", "Igual"]


@pytest.mark.random_dice
async def test_two_hundred_long_names_fit_everywhere(console):
    name = "*_" * 17 + "🐙🐙"
    await console.play(D6_TABLE + f"gm> /pnj crear «{name}» x198 pv5 def1")
    everyone = f"a:todos, {name}"
    for line in [
        "/combate iniciar",
        "[Empezar con todos]",
        f"/ajustar estado +«{'_' * 40}» {everyone}",
        "[Siguiente]",
        "[Ver los 200]",
        "[Atacar]",
        "[desarmado]",
        f"/area granada {everyone.replace('todos', 'aliados')}",
        "[Aplicar]",
        f"/horror gigante {everyone}",
        "/deshacer",
        "[Deshacer]",
        f"/pedir fis {everyone}",
        "/pnj lista",
        "/pendientes",
        "/historial",
    ]:
        # The simulation refuses any message past Discord's limits, which would be an error here.
        shown = await console.play(f"gm> {line}")
        assert shown
        assert "⚠" not in shown, line


async def test_a_macro_that_is_an_attack_asks_for_its_target_from_the_panel(console):
    await console.play(RANGE + "ana> /macro guardar tiro tirada:pistola 3d-medio\nana> /panel")
    shown = await console.play("ana> [tiro]\ndice> 1 2 3\nana> [Maniquí]")
    assert "💥 Éxito · **9** contra DEF 5 · 4 de daño" in shown


async def test_every_die_of_a_fight_counts_once_in_the_statistics(console):
    await console.play(TRAINING + "dice> 1 1 1 1\ngm> /combate iniciar a:todos")
    await attack(console, "daga 2d", "1 1")
    await console.play("dice> 1 1 1\ngm> /corregir +9\nana> [Un dado más]\ngm> /corregir +8")
    assert "9 dados" in await console.play("gm> /estadisticas")

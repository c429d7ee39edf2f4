"""States, stacks and spells. Zeldarina has AGI 1 and Suerte 3; Edgar has MEN 2."""

import asyncio
import json
from functools import partial

import pytest

from bot.features.characters.sheet_files.format import read_character, write_character
from bot.features.combat.attacks import aiming
from bot.store.batch import Job, Origin
from bot.text.documents import read_document
from tests.properties.playing import table_of
from tests.samples import D6_TABLE, FANTASIA_TABLE

FIGHT = "dice> 6 6 1 1\ngm> /combate iniciar a:Zeldarina, Edgar\n"


async def sheet(console, name):
    return next(
        each.sheet for each in (await table_of(console)).all_characters if each.name == name
    )


async def missing(console, name, reserve="pv"):
    return (await sheet(console, name)).pools[reserve].used


async def test_three_turns_are_the_bearers_next_three(console):
    await console.play(FANTASIA_TABLE + FIGHT)
    # It comes during her own turn, which does not count.
    await console.play("gm> /ajustar estado +veneno pv-1 por turno 3 turnos a:Zeldarina")
    seen = []
    for _ in range(8):
        await console.play("gm> [Siguiente]")
        held = (await sheet(console, "Zeldarina")).conditions.get("veneno")
        seen.append((await missing(console, "Zeldarina"), held and held.turns))
    assert seen == [(0, 3), (1, 3), (1, 2), (2, 2), (2, 1), (3, 1), (3, None), (3, None)]


async def test_a_state_moves_derived_values_but_no_pool_and_no_typed_number(console):
    await console.play(FANTASIA_TABLE)
    before = await sheet(console, "Zeldarina")
    shown = await console.play(
        "gm> /ajustar estado +gracia agi+2 vit+5 sue+1 a:Zeldarina\nana> /ficha ver"
    )
    assert "DE 10 · EV 7" in shown
    after = await sheet(console, "Zeldarina")
    assert [*map(after.gauge, after.pool_specs)] == [*map(before.gauge, before.pool_specs)]
    await console.play("ana> /ficha editar de=9\ngm> /ajustar estado -gracia a:Zeldarina")
    assert "DE 9 · EV 4" in await console.play("ana> /ficha ver")


@pytest.mark.parametrize(
    ("ending", "left"),
    [
        ("/combate terminar", {"largo", "fijo"}),
        ("/combate quitar Edgar", {"largo", "fijo"}),
        ("/combate terminar\ngm> /avanzar descanso", {"fijo"}),
    ],
)
async def test_each_end_ends_its_own_states(console, ending, left):
    await console.play(FANTASIA_TABLE + FIGHT)
    for state in ("corto 2 turnos", "medio hasta el final del combate", "largo hasta el descanso"):
        await console.play(f"gm> /ajustar estado +{state} a:Edgar")
    await console.play(f"gm> /ajustar estado +fijo men+1 a:Edgar\ngm> {ending}")
    assert (await sheet(console, "Edgar")).conditions.keys() == left


async def test_a_rest_fills_pv_and_pm_but_not_suerte_and_names_the_dead(console):
    await console.play(FANTASIA_TABLE + "gm> /ajustar pv -3, pm -2, suerte -1 a:Zeldarina, Edgar")
    shown = await console.play("gm> /ajustar estado +muerto a:Edgar\ngm> /avanzar descanso")
    assert "no revive a Edgar" in shown
    assert [await missing(console, "Zeldarina", r) for r in ("pv", "pm", "suerte")] == [0, 0, 1]
    assert await missing(console, "Edgar") == 3


async def test_when_everyone_loses_the_turn_one_round_passes(console):
    await console.play(
        FANTASIA_TABLE + FIGHT + "gm> /ajustar estado +piedra pierde el turno a:todos"
    )
    assert "Ronda 2 · turno de **Zeldarina**" in await console.play("gm> [Siguiente]")


async def test_a_poison_is_not_undone_from_under_its_turns(console):
    await console.play(FANTASIA_TABLE + FIGHT)
    await console.play("gm> /ajustar estado +veneno pv-2 por turno a:Edgar\ngm> [Siguiente]")
    assert "Deshaz primero" in await console.play("gm> /deshacer nuevo estado")
    await console.play("gm> [Deshacer eso]\ngm> /deshacer nuevo estado")
    assert (await missing(console, "Edgar"), (await sheet(console, "Edgar")).conditions) == (0, {})


async def test_undoing_an_early_use_leaves_the_later_ones_counted(console):
    await console.play(FANTASIA_TABLE + "ana> /equipo poner Poción x3 efecto: pv +1")
    await console.play(
        "ana> /usar poción # una\nana> /usar poción\nana> /equipo dar Poción a:Edgar"
    )
    await console.play("gm> /deshacer «una»")
    counts = [
        (await sheet(console, n)).traits["objeto pocion"].count for n in ("Zeldarina", "Edgar")
    ]
    assert counts == [1, 1]


async def test_what_was_spent_cannot_be_unfound(console):
    await console.play(FANTASIA_TABLE + "ana> /equipo poner 10 gil\nana> /ajustar gil +50 # botín")
    assert "Deshaz primero" in await console.play("ana> /ajustar gil -40\ngm> /deshacer botín")


async def test_two_uses_at_once_of_the_last_potion_use_one(console):
    await console.play(
        FANTASIA_TABLE + "ana> /equipo poner Poción efecto: pv +2\nana> /ajustar pv -9"
    )
    ana = console.discord.member("ana")
    origin = Origin(ana.guild.id, console.discord.channel("general").id, None, ana.id, "ana", at=0)
    use = partial(aiming.attack_from_line, text="poción", listed=None, acting_as=None, is_use=True)

    jobs = [console.store.submit(Job(origin, use, key)) for key in (1, 2)]
    first, second = await asyncio.gather(*jobs, return_exceptions=True)

    assert (first.entry.event.stock.after, second.reason) == (0, "stack-short")
    assert await missing(console, "Zeldarina") == 7


@pytest.mark.parametrize(("takes", "left"), [("débil", 14), ("resiste", 26), ("inmune", 30)])
async def test_a_type_of_damage_is_doubled_halved_or_cancelled_and_only_a_hit_tells(
    console, takes, left
):
    await console.play(f"{FANTASIA_TABLE}gm> /pnj crear Flan pv30 {takes}: Fuego")
    await console.play("dice> 1 1\ngm> /chequeo men como:Flan")
    await console.play("bea> /equipo poner Piro magia 2d pm1 tipo: fuego")
    assert takes not in await console.play("dice> 1 1\nbea> /atacar piro objetivo:Flan")
    assert takes in await console.play("dice> 6 6 3 3\nbea> /atacar piro objetivo:Flan")
    await console.play("gm> [Aplicar]")
    assert 30 - await missing(console, "Flan") == left


async def test_immunity_bars_a_state_of_its_name(console):
    await console.play(
        FANTASIA_TABLE + "gm> /pnj crear Flan inmune: veneno\ndice> 1 1\ngm> /chequeo men como:Flan"
    )
    await console.play("ana> /equipo poner Frasco efecto: estado +veneno pv-1 por turno")
    assert "inmune" not in await console.play("ana> /usar frasco objetivo:Flan")
    assert "inmune a veneno" in await console.play("gm> [Aplicar]")
    assert not (await sheet(console, "Flan")).conditions


async def test_each_player_applies_their_own_part_and_a_correction_follows_it(console):
    await console.play(FANTASIA_TABLE + "gm> /pnj crear Dragón equipo: Aliento magia 1d pm0")
    await console.play("dice> 6 6 3\ngm> /atacar aliento objetivo:enemigos como:Dragón")
    await console.play("ana> [Aplicar]\ngm> /corregir x2")
    assert [await missing(console, name) for name in ("Zeldarina", "Edgar")] == [6, 0]
    await console.play("bea> [Aplicar]")
    assert await missing(console, "Edgar") == 6


async def test_a_name_that_several_copies_share_is_asked_about(console):
    await console.play(D6_TABLE + "gm> /pnj crear Rata x2 pv3")
    assert "Rata 1, Rata 2" in await console.play("gm> /atacar rifle objetivo:Rata como:Bruno")
    assert "2 de 2" in await console.play("dice> 1\ngm> /atacar rifle objetivo:Ratas como:Bruno")


async def test_enemies_never_include_an_npc_that_has_not_appeared(console):
    await console.play(D6_TABLE + "gm> /pnj crear Espía pv3")
    assert "ningún enemigo en pie y a la vista" in await console.play(
        "gm> /atacar rifle objetivo:enemigos como:Bruno"
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ana> /usar poción x2", "de uno en uno"),
        ("ana> /usar espada", "no lleva eso"),
        ("ana> /usar anillo", "ningún efecto"),
        ("ana> /usar bomba", "¿Sobre quién?"),
        ("ana> /usar meteoro", "harían falta 99"),
        ("ana> /usar poción objetivo:Nadie", "Nadie"),
        ("ana> /equipo dar 3 Poción a:Edgar", "solo tiene Poción ×2"),
        ("ana> /equipo dar Poción a:Edgar", "¿Cuánto das"),
        ("ana> /equipo dar Meteoro a:Edgar", "no se puede dar"),
        ("ana> /equipo poner Té efecto: cordura +1", "no se lleva la cuenta"),
        ("ana> /equipo poner Té efecto: pv +1d[mío]", "en ese efecto"),
        ("ana> /ficha editar objeto: Té efecto: pv +1", "equipo:"),
        ("ana> /ajustar oro -1", "no tiene oro"),
        ("ana> /ajustar cuerda -1", "aún no está en la ficha"),
        ("gm> /ajustar estado +mal pv-2 a:Edgar", "en cada turno, o una sola vez"),
        ("gm> /ajustar estado +mal 0 turnos a:Edgar", "de 1 a 99"),
        ("gm> /ajustar estado +mal 2 turnos hasta el descanso a:Edgar", "«hasta el descanso»"),
    ],
)
async def test_bad_input_gets_a_private_cause_and_spends_nothing(console, line, cause):
    await console.play(FANTASIA_TABLE)
    for thing in (
        "Poción x2 efecto: pv +1d",
        "Anillo ma+1",
        "Bomba efecto: pv -1d",
        "Meteoro pm99",
    ):
        await console.play(f"ana> /equipo poner {thing}")
    before, shown = await table_of(console), await console.play(line)
    assert (shown[0], cause in shown) == ("🔒", True), shown
    assert (await table_of(console)).sequence == before.sequence


SHEETS = {
    D6_TABLE: [
        "/equipo poner rifle +1 munición: balas tipo: plata efecto: estado +herida pv-1 por turno",
        "/equipo poner 1.200 balas",
        "/equipo poner Amuleto voluntad+1",
        "/equipo poner tentáculo +6",
        "/ficha editar dotes: toma llave, luchador capoeira men",
        "/maniobra esquivar",
    ],
    FANTASIA_TABLE: [
        "/equipo poner Elixir x2 efecto: pv max, gil -1d, estado -veneno",
        "/equipo poner Prisa pm3 efecto: estado +prisa agi+2 3 turnos",
        "/equipo poner Morfeo magia pm4 tipo: paz efecto: estado +sueño pierde el turno 2 turnos",
        "/ficha editar débil: fuego, rayo inmune: veneno",
    ],
}


@pytest.mark.parametrize("table", SHEETS, ids=["d6", "fantasia"])
async def test_all_of_it_comes_back_from_a_sheets_file(console, table):
    await console.play(table)
    for line in SHEETS[table]:
        assert "⚠️ ¿" not in await console.play(f"ana> {line}")
    await console.play("gm> /ajustar estado +mal men-1 pv-1d por turno hasta el descanso a:todos")
    played = await table_of(console)
    original = played.all_characters[0]
    read, _ = read_character(read_document(write_character(original)), played.rules)
    assert read.sheet == original.sheet
    assert played.sequence > len(SHEETS[table]) + 3


async def test_a_text_in_a_files_states_is_a_label_whatever_it_says(console):
    await console.play(FANTASIA_TABLE)
    table = await table_of(console)
    document = json.loads(write_character(table.all_characters[0])) | {"estados": ["prisa agi+2"]}
    read, _ = read_character(read_document(json.dumps(document).encode()), table.rules)
    assert read.sheet.value("agi", table.rules) == 1
    assert read.sheet.conditions["prisa agi+2"].is_label


async def test_a_use_that_cannot_come_back_names_no_step_that_cannot_be_taken(console):
    await console.play(FANTASIA_TABLE + "gm> /pnj crear Rata pv6\ngm> /ajustar pv -4 a:Rata")
    await console.play("gm> /deshacer ajuste\ngm> /deshacer pnj")
    shown = await console.play("gm> [Rehacer] 2")
    assert ("⚠️" in shown, "Deshacer eso" in shown) == (True, False)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("/usar poción a los aliados", "→ Zeldarina, Edgar"),
        ("/usar poción a Edgar y a mí", "→ Edgar, Zeldarina"),
        ("/usar poción en Edgar", "→ Edgar\n"),
        ("/usar 2 pociones", "de uno en uno"),
        ("/usar no uso la poción, mejor el éter", "No entiendo «, mejor el éter»"),
        ("/usar bomba a las ratas", "→ Rata 1, Rata 2"),
        ("/usar bomba a todos los enemigos", "→ Rata 1, Rata 2"),
        ("/equipo dar una poción a:Edgar", "le da Poción a"),
        ("/equipo dar todas las pociones a:Edgar", "le da Poción ×3 a"),
        ("/ajustar poción +1.000", "Poción ×1003"),
        ("/ficha editar débil: hielo, resiste fuego", "Débil: hielo\n➕ Resiste: fuego"),
        ("/ficha editar débil al fuego", "➕ Débil: fuego"),
        ("/equipo poner Gas efecto: estado +tos 1d por turno", "No entiendo «por turno»"),
        (
            "/equipo poner Gas efecto: estado +paro pierde 2 turnos",
            "paro (pierde el turno, 2 turnos)",
        ),
    ],
)
async def test_a_line_as_people_type_it_is_understood_or_asked_about(console, line, told):
    await console.play(FANTASIA_TABLE + "gm> /pnj crear Rata x2 pv6\ndice> 1 1 1 1")
    await console.play("gm> /combate iniciar a:Rata\ngm> /combate terminar")
    for thing in ("Poción x3 efecto: pv +1", "Éter efecto: pm +1", "Bomba x2 efecto: pv -1"):
        await console.play(f"ana> /equipo poner {thing}")
    assert told in await console.play(f"ana> {line}")


async def test_the_table_never_reads_the_numbers_of_a_state_that_the_gm_gives_an_npc(console):
    await console.play(FANTASIA_TABLE + "gm> /pnj crear Troll pv90\ndice> 6 6 1 1")
    await console.play("gm> /combate iniciar a:Zeldarina, Troll")
    await console.play("gm> /ajustar estado +piel de+37 pv-41 por turno a:Troll\ngm> [Siguiente]")
    seen = str(console.discord.seen_by("bea")) + await console.play("bea> /historial")
    assert ("piel" in seen, "+37" in seen, "−41" in seen) == (True, False, False)


async def test_a_corrected_amount_is_not_halved_by_an_earlier_correction(console):
    await console.play(FANTASIA_TABLE + "gm> /ajustar pv -10 a:Edgar\ngm> /corregir mitad")
    assert await missing(console, "Edgar") == 5
    await console.play("gm> /corregir -4")
    assert await missing(console, "Edgar") == 4


async def test_pv_do_not_raise_the_dead(console):
    await console.play(FANTASIA_TABLE + "gm> /ajustar pv -99, estado +muerto a:Edgar")
    await console.play("ana> /equipo poner Poción efecto: pv +2")
    assert "sigue sin vida" in await console.play("ana> /usar poción objetivo:Edgar")
    assert "ha muerto" in await console.play("bea> /atacar espada 1d")


ARMED = (
    D6_TABLE
    + """gm> /pnj crear Sectario def5 pv18 voluntad2
ana> /equipo poner pistola munición: balas
ana> /equipo poner veinte balas
ana> /equipo poner tres granadas
dice> 6 1
gm> /combate iniciar a:Bruno, Sectario
"""
)


async def counts(console):
    bruno = await sheet(console, "Bruno")
    return {each.label: each.count for each in (*bruno.gear.values(), *bruno.items.values())}


@pytest.mark.parametrize(
    ("bought", "thing", "count"),
    [
        ("granada", "granada", 4),
        ("otra granada", "granada", 4),
        ("dos granadas", "granada", 5),
        ("balas x10", "balas", 30),
        ("Tres Estrellas", "Tres Estrellas", 1),
    ],
)
async def test_what_is_bought_adds_to_what_is_held(console, bought, thing, count):
    await console.play(f"{ARMED}dice> 6\nana> /comprar {bought} dif 1\nana> [Añadir a la ficha]")
    assert (await counts(console))[thing] == count


@pytest.mark.parametrize(
    ("line", "told", "left"),
    [
        ("pistola contra su voluntad", "contra Voluntad 2", 19),
        ("pistola voluntad", "contra Voluntad 2", 19),
        ("pistola tras cobertura", "cobertura −1", 19),
        ("pistola en ráfaga", "vacía el cargador +2", 10),
        ("automático", "no hay ninguna", 20),
        ("escopeta de cerca", "corta", 20),
    ],
)
async def test_an_attack_option_is_taken_as_people_say_it(console, line, told, left):
    await console.play(ARMED + "dice> 4" * (line != "automático"))
    assert told in await console.play(f"ana> /atacar {line} objetivo:Sectario")
    assert (await counts(console))["balas"] == left


async def test_a_sentence_may_lead_up_to_a_weapon_and_its_target(console):
    line = "le disparo agachada con la pistola al Sectario"
    shown = await console.play(f"{ARMED}dice> 4\nana> /atacar {line}")
    assert "→ Sectario · pistola · «le disparo agachada»" in shown


async def test_a_grenade_is_one_of_the_turns_attacks(console):
    await console.play(
        f"{ARMED}dice> 1 6 4\nana> /atacar granada objetivo:Sectario\ngm> /corregir +1"
    )
    assert "ataque extra −3" in await console.play("ana> /atacar pistola objetivo:Sectario")


async def test_giving_a_weapon_its_type_does_not_add_two_bonuses(console):
    await console.play(f"{ARMED}ana> /equipo poner Thompson +5")
    assert "(ametralladora) +3" in await console.play("ana> /equipo poner Thompson ametralladora")


async def test_whoever_was_disarmed_is_told_so_on_using_a_weapon(console):
    await console.play(f"{ARMED}gm> /ajustar estado +desarmado a:Bruno\ndice> 4 4")
    assert "quitado el arma" in await console.play("ana> /atacar pistola")
    assert "quitado el arma" not in await console.play("ana> /atacar patada")


async def test_a_macro_may_hold_the_defence_of_an_attack(console):
    await console.play(f"{ARMED}ana> /macro guardar nombre:susto tirada:pistola contra voluntad")
    assert "contra Voluntad 2" in await console.play(
        "dice> 4\nana> /atacar susto objetivo:Sectario"
    )


async def test_cover_counts_only_for_the_targets_that_have_it(console):
    await console.play(f"{ARMED}ana> /maniobra cubrirse\ndice> 4")
    shown = await console.play("gm> /atacar patada objetivo:Bruno, Elena como:Sectario")
    assert shown.count("(cobertura +1)") == 1


@pytest.mark.parametrize(
    ("deed", "change"),
    [
        ("dice> 4\ngm> /atacar patada objetivo:Bruno como:Rata", "dif 8"),
        ("dice> 4\ngm> /area granada a:Bruno como:Rata", "+1"),
    ],
)
async def test_the_deed_of_an_npc_that_never_was_cannot_be_corrected(console, deed, change):
    await console.play(D6_TABLE + "gm> /pnj crear Rata pv6")
    await console.play(f"{deed}\ngm> /deshacer pnj")
    assert "⚠️ Rata ya no está" in await console.play(f"gm> /corregir {change}")


async def test_a_turns_amounts_are_added_up_so_that_an_undo_comes_to_the_same(console):
    await console.play("""
        gm> /mesa crear fantasia nombre:P
        ana> /ficha crear Terra fue1 agi1 vit1
        bea> /ficha crear Sabin fue1 agi1 vit1
        dice> 6 6 1 1
        gm> /combate iniciar
        gm> /ajustar estado +brío pv+3 por turno, estado +veneno pv-2 por turno a:Sabin
        gm> /ajustar pv -1 caída a:Sabin
    """)
    # 12 + 3 − 2, and not 13 − 2.
    shown = await console.play("gm> [Siguiente]")
    assert ("PV 13/13" in shown, "PV 11/13" in shown) == (True, False)
    await console.play("gm> /corregir pv -4 accion:caída")
    assert "PV 10/13" in await console.play("bea> /ficha lista")

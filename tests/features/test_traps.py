"""A request with an effect: who takes it, who may apply it, and what the table learns."""

import pytest

FANTASIA = """
gm> /mesa crear fantasia nombre:Mesa
ana> /ficha crear Terra fue1 agi1 men1 pv30
bea> /ficha crear Sabin fue1 vit1 sue1 pv30
"""
# Both have EV 1, so against GD 9 Terra fails with 3 and Sabin passes with 13.
ANSWERS = "dice> 1 1 6 6\nana> [Tirar]\nbea> [Tirar]"


@pytest.fixture
async def table(console):
    await console.play(FANTASIA)
    return console


async def sheet(console, name):
    return await console.play(f"gm> /ficha ver {name}")


def read_by(console, name):
    return str(console.discord.seen_by(name))


async def test_each_tap_reaches_those_who_have_rolled_since_and_nobody_twice(table):
    await table.play("dice> 3 4\ngm> /pedir ev gd9 si falla: pv -2d, estado +veneno")
    await table.play("dice> 1 1\nana> [Tirar]")
    assert "veneno" not in read_by(table, "ana")

    assert "Terra −7 · PV 23/30" in await table.play("gm> [Aplicar]")
    assert "Sabin −7 · PV 23/30" in await table.play("dice> 1 2\nbea> [Tirar]\ngm> [Aplicar]")
    assert "PV 23/30" in await sheet(table, "Terra")
    assert "veneno" in await sheet(table, "Sabin")


async def test_a_success_has_its_own_effect_and_one_undo_takes_back_both(table):
    await table.play(f"dice> 3 4\ngm> /pedir ev gd9 si falla: pv -2d si supera: mitad\n{ANSWERS}")
    applied = await table.play("gm> [Aplicar]")
    assert "Terra −7" in applied
    assert "Sabin −3" in applied

    await table.play("gm> /deshacer\ngm> [Deshacer]")
    assert "PV 30/30" in await sheet(table, "Terra")
    assert "PV 30/30" in await sheet(table, "Sabin")


async def test_luck_spent_before_it_lands_saves_a_character(table):
    await table.play("gm> /pedir ev gd9 si falla: pv -5\ndice> 1 1 3 3 4\nana> [Tirar]")
    await table.play("bea> [Tirar]\nbea> [Añadir un dado]\ngm> [Aplicar]")
    assert "PV 25/30" in await sheet(table, "Terra")
    assert "PV 30/30" in await sheet(table, "Sabin")


async def test_a_roll_takes_no_luck_once_its_effect_has_landed(table):
    await table.play("gm> /pedir ev gd9 si falla: pv -5\ndice> 3 3\nbea> [Tirar]\ngm> [Aplicar]")
    assert "⚠️" in await table.play("bea> /suerte gastar 1")
    assert "Suerte 1/1" in await sheet(table, "Sabin")


async def test_a_corrected_difficulty_takes_back_what_no_longer_lands(table):
    await table.play(f"gm> /pedir ev gd9 si falla: pv -5\n{ANSWERS}\ngm> [Aplicar]")
    await table.play("gm> /corregir gd3")
    assert "PV 30/30" in await sheet(table, "Terra")


async def test_a_hidden_difficulty_shows_the_button_whatever_the_verdict(table):
    await table.play("gm> /pedir ev gd9 si falla: pv -5 oculta:dificultad")
    await table.play("dice> 6 6\nana> [Tirar]")
    assert "solo puede hacerlo" in await table.play("ana> [Aplicar]")
    assert "Sin efecto: Terra" in await table.play("gm> [Aplicar]")
    assert "Si falla" not in read_by(table, "bea")
    assert "GD 9" not in read_by(table, "bea")


async def test_a_blind_trap_tells_each_player_only_their_own(table):
    await table.play(f"gm> /pedir ev gd9 a ciegas si falla: estado +maldito\n{ANSWERS}")
    assert "(en @ana)" in await table.play("gm> [Aplicar]")
    assert "maldito" not in read_by(table, "bea").lower()
    assert "maldito" in (await sheet(table, "Terra")).lower()


@pytest.mark.parametrize("effect", ["pv -5", "pm -1", "estado +aliado", "estado -veneno"])
async def test_a_blind_trap_is_refused_what_a_secret_adjustment_is(table, effect):
    await table.play("gm> /ajustar estado +veneno a:Terra")
    for line in (
        f"/ajustar {effect} en secreto a:Terra",
        f"/pedir ev gd9 a ciegas si falla: {effect}",
    ):
        assert "se ve en el combate" in await table.play(f"gm> {line}")


async def test_the_type_of_its_damage_meets_a_resistance(table):
    await table.play("gm> /ficha editar resiste: fuego personaje:Terra")
    await table.play(f"gm> /pedir ev gd9 si falla: pv -8 de fuego\n{ANSWERS}")
    assert "Terra −4" in await table.play("gm> [Aplicar]")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("ev si falla: pv -2", "Sin dificultad"),
        ("ev gd9 si falla: cae al pozo", "va un efecto"),
        ("ev gd9 si falla: cordura -2", "Cordura"),
    ],
)
async def test_a_trap_that_cannot_work_is_refused(table, line, reason):
    answer = await table.play(f"gm> /pedir {line}")
    assert reason in answer
    assert "[Tirar]" not in answer


async def test_a_trap_in_sistema_d6(console):
    await console.play("gm> /mesa crear d6 nombre:Mesa")
    await console.play("dice> 4\nana> /ficha crear Bruno fis1 soc1 men1")
    await console.play("gm> /pedir reflejos dif 9 si falla: pv -3\ndice> 1\nana> [Tirar]")
    assert "Bruno −3 · PV 7/10" in await console.play("gm> [Aplicar]")


async def test_a_trap_moves_a_pool_of_a_tables_own(console):
    await console.play(
        """
gm> /mesa crear propio nombre:Mesa
gm> /sistema poner atributo Nervio de 0 a 3
gm> /sistema poner tirada 1d20 + $
gm> /sistema poner reserva Estrés = 9, empieza en 0
ana> /ficha crear Mara nervio1
gm> /pedir nervio dif 12 si falla: estrés +2
dice> 3
ana> [Tirar]
"""
    )
    assert "Estrés 2/9" in await console.play("gm> [Aplicar]")


async def test_undo_finds_a_trap_by_its_effect_and_asks_before_taking_anything_else(table):
    await table.play("gm> /biblioteca guardar magia Hielo 2d pm3")
    await table.play("dice> 3 4\ngm> /pedir bm gd9 si falla: pv -2d de hielo")
    assert "elige cuál" in await table.play("gm> /deshacer hielo")
    assert "Bloqueo Mágico" in await table.play("gm> /deshacer trampa")


async def test_words_that_may_give_a_state_are_not_shown_to_the_table_as_a_comment(table):
    answer = await table.play("gm> /pedir ev gd9 si falla: pv -2d y queda envenenado")
    assert "da un estado o solo lo cuenta" in answer
    assert "envenenado" not in read_by(table, "ana")


async def test_the_state_of_a_blind_trap_stays_off_the_board(table):
    await table.play(f"gm> /pedir ev gd9 a ciegas si falla: estado +maldito at-1\n{ANSWERS}")
    await table.play("gm> [Aplicar]\ndice> 1 1 6 6\ngm> /combate iniciar")
    assert "maldito (AT −1, en secreto)" in await table.play("ana> /ficha ver")
    assert "maldito" not in read_by(table, "bea")


@pytest.mark.parametrize(
    "renewal",
    [
        f"/pedir ev gd9 a ciegas si falla: estado +veneno 5 turnos\n{ANSWERS}\ngm> [Aplicar]",
        "/ajustar estado +veneno 5 turnos en secreto a:Terra",
    ],
    ids=["trap", "adjustment"],
)
async def test_a_known_state_that_is_renewed_in_secret_runs_on_as_the_table_knew_it(table, renewal):
    await table.play("gm> /ajustar estado +veneno 2 turnos a:Terra, Sabin")
    await table.play(f"gm> {renewal}")
    board = await table.play("dice> 6 6 1 1\ngm> /combate iniciar")
    assert board.count("veneno ⏳2") == 2

    await table.play("gm> [Siguiente]\n" * 4)
    assert "veneno" not in await table.play("gm> /combate ver")
    assert "veneno (3 turnos, en secreto)" in await table.play("ana> /ficha ver")


async def test_an_open_trap_may_give_a_secret_state(table):
    await table.play(f"gm> /pedir ev gd9 si falla: pv -2, estado secreto +gafe at-1\n{ANSWERS}")
    assert "algo oculto" in await table.play("gm> [Aplicar]")
    assert "gafe (AT −1, en secreto)" in await table.play("ana> /ficha ver")
    assert "gafe" not in read_by(table, "bea")


@pytest.mark.parametrize(
    "outcomes", ["si falla: pv -4 si no: pv -1", "si supera: pv -1, si no: pv -4"]
)
async def test_otherwise_is_the_outcome_that_the_line_has_not_named(table, outcomes):
    applied = await table.play(f"gm> /pedir ev gd9 {outcomes}\n{ANSWERS}\ngm> [Aplicar]")
    assert "Terra −4" in applied
    assert "Sabin −1" in applied

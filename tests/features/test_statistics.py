import re

import pytest

from tests.samples import D6_TABLE, FANTASIA_TABLE
from tests.store.audit import audit


async def statistics(console, who, options=""):
    return await console.play(f"{who}> /estadisticas {options}")


def faces(card):
    return [int(count) for count in re.findall(r"\*\*[1-6]\*\*: ([0-9]+)", card)]


async def test_luck_corrections_and_undoing_do_not_flatter_the_dice(console):
    await console.play(f"""{FANTASIA_TABLE}
dice> 1 2 6
ana> /chequeo agi gd9
ana> [Añadir un dado]
dice> 3 3
ana> /chequeo agi gd9
ana> /corregir +2
dice> 1 1
ana> /chequeo agi gd9
gm> /deshacer
gm> [Deshacer]
""")
    card = await statistics(console, "bea", "Zeldarina")
    assert "2 tiradas · 2 éxitos · 0 fallos" in card
    assert "**0** de 2, y se esperaban **0,8**" in card
    assert faces(card) == [3, 1, 2, 0, 0, 1]


@pytest.mark.parametrize(
    ("hidden", "seen"), [("dificultad", [0, 0, 0, 0, 1, 1]), ("resultado", [])]
)
async def test_a_hidden_request_gives_nothing_away(console, hidden, seen):
    await console.play(f"{FANTASIA_TABLE}gm> /pedir men gd9 oculta:{hidden}")
    await console.play("dice> 5 6\nbea> [Tirar]")
    for player in ("ana", "bea"):
        card = await statistics(console, player)
        assert (faces(card), "éxito" in card.lower()) == (seen, False)
    assert "**1** de 1" in await statistics(console, "gm")
    assert "éxito" not in (await console.play("gm> [Mostrar a la mesa]")).lower()


async def test_a_secret_roll_that_was_chosen_for_revealing_stays_out_of_the_tests(console):
    await console.play(f"{FANTASIA_TABLE}dice> 6 6\nana> /chequeo agi gd9 secreta:sí")
    assert "Todavía no hay tiradas" in await statistics(console, "bea")
    await console.play("ana> [Revelar]")
    card = await statistics(console, "bea")
    assert ("1 éxito" in card, "esperaban" in card, faces(card)) == (True, False, [])
    assert faces(await statistics(console, "ana")) == [0, 0, 0, 0, 0, 2]


async def test_every_kind_of_die_counts_once_in_its_session(console):
    await console.play(f"""{D6_TABLE}
gm> /sesion nueva
dice> 1 1
gm> /horror menor
gm> /corregir +1
dice> 6 3
ana> /locura tirar Bruno
dice> 5
ana> /ajustar pv -1d
dice> 2 17
gm> /tirar 1d6+1d20
""")
    assert faces(await statistics(console, "gm", "sesion:1")) == [0, 1, 0, 1, 0, 0]
    card = await statistics(console, "gm", "sesion:2")
    assert (faces(card), "d20" in card) == ([2, 1, 1, 0, 1, 1], True)
    assert "1 dado de 20 caras" in await statistics(console, "gm", "caras:20")


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ([9, 11, 10, 10, 8, 12], "96 de cada 100 veces. Con esta cantidad"),
        ([5, 8, 9, 8, 10, 20], "1 de cada 50 veces"),
        ([5, 5, 5, 5, 5, 35], "Muy desigual"),
    ],
)
async def test_the_verdict_follows_the_faces(console, counts, verdict):
    scripted = "".join(f" {face}" * count for face, count in enumerate(counts, 1))
    await console.play(f"gm> /mesa crear d6 nombre:M\ndice>{scripted}\ngm> /tirar 60d6")
    assert verdict in await statistics(console, "gm")


async def test_a_count_sees_what_is_added_to_an_earlier_card(console):
    await console.play(f"{FANTASIA_TABLE}dice> 1 2\nana> /chequeo agi gd9 # el foso")
    await console.play("dice> 3 3 4 4\nbea> /chequeo men gd9\nbea> /chequeo men gd9")
    assert faces(await statistics(console, "bea")) == [1, 1, 2, 2, 0, 0]
    await console.play("dice> 5 5\nbea> /chequeo men gd9")
    assert faces(await statistics(console, "bea")) == [1, 1, 2, 2, 2, 0]
    await console.play("dice> 6\nana> /suerte gastar 1")
    assert faces(await statistics(console, "bea")) == [1, 1, 2, 2, 2, 1]


async def test_the_count_is_the_same_in_an_imported_copy_and_after_an_erasure(console):
    await console.play(f"""{FANTASIA_TABLE}
dice> 1 2 6 5 5 3 4
ana> /chequeo agi gd9 # el foso
ana> [Añadir un dado]
bea> /chequeo men gd9 secreta:sí
gm> /pedir men gd9 oculta:dificultad a:Zeldarina
ana> [Tirar]
""")
    await audit(console.database)
    asking = "gm> /estadisticas\nbea> /estadisticas\ndani> /estadisticas"
    counted = await console.play(asking)
    assert faces(counted) == [1, 1, 1, 1, 2, 1] * 2 + [1, 1, 1, 1, 0, 1]

    await console.play("gm> /mesa exportar\nana> /datos borrar\nana> [Borrar mis datos]")
    assert await console.play(asking) == counted
    await console.play("channel> otro\ngm> /mesa importar cristales-rotos.cubilete")
    assert await console.play(asking) == counted


async def test_a_private_threads_rolls_count_only_for_those_who_acted_or_are_asked(console):
    await console.play(f"""{FANTASIA_TABLE}
channel> general/private:aparte
gm> @Cubilete hola
gm> /pedir men gd9
dice> 1 2
ana> [Tirar]
channel> general
""")
    assert faces(await statistics(console, "ana")) == [1, 1, 0, 0, 0, 0]
    assert faces(await statistics(console, "bea")) == [1, 1, 0, 0, 0, 0]
    assert faces(await statistics(console, "dani")) == []
    await console.play("channel> general/private:aparte\ndice> 3 4\nbea> [Tirar]")
    assert faces(await statistics(console, "bea")) == [1, 1, 1, 1, 0, 0]
    assert faces(await statistics(console, "dani")) == []


async def test_a_secret_roll_counts_for_whoever_is_a_gm_now(console):
    await console.play(f"{FANTASIA_TABLE}dice> 6 6\ngm> /tirar 2d6 secreta:sí")
    assert faces(await statistics(console, "bea")) == []
    await console.play("gm> /mesa director bea")
    assert faces(await statistics(console, "bea")) == [0, 0, 0, 0, 0, 2]


async def test_a_gm_who_steps_down_no_longer_counts_a_blind_roll_of_their_own(console):
    await console.play(f"""{FANTASIA_TABLE}
gm> /mesa director bea
gm> /pedir men gd9 oculta:resultado a:Edgar
dice> 6 6
bea> [Tirar]
""")
    assert faces(await statistics(console, "bea")) == [0, 0, 0, 0, 0, 2]
    await console.play("gm> /mesa director bea quitar:sí")
    assert faces(await statistics(console, "bea")) == []

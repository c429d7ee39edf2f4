"""What a large library costs, what its tables may roll and give, and how its file is decoded."""

import sys
from dataclasses import replace

import pytest

from bot.core import library as shelves
from bot.core.changes import changes
from bot.core.library import Definition, Shelf
from bot.core.library_limits import check_library
from bot.core.validity import check_changes
from bot.features.dice.random_tables.cards import table_lines
from bot.features.inventory.library import spreadsheet
from bot.reading.random_tables import read_rows
from tests.features.test_library import gm_at, refusal_of, saved
from tests.samples import FANTASIA_TABLE

SHOP = f"""{FANTASIA_TABLE}gm> /biblioteca guardar objeto Cuerda precio: 5 gil
"""


def library_of(tables):
    entries = [Definition.of_rows(name, read_rows(rows)) for name, rows in tables.items()]
    return {each.slot: each for each in entries}


def leading_nowhere(count):
    return library_of(
        {
            f"Zona {n}": "; ".join(f"tabla Zona {n} sala {row}" for row in range(20))
            for n in range(count)
        }
    )


def calls_made_by(work, *arguments):
    """Return how many functions run, of Python or of C, which no machine's speed changes."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += event in ("call", "c_call")

    sys.setprofile(count)
    try:
        work(*arguments)
    finally:
        sys.setprofile(None)
    return calls


def test_checking_twice_the_tables_is_twice_the_work():
    few, many = (calls_made_by(check_library, leading_nowhere(count)) for count in (30, 60))
    assert many < 2.2 * few


def test_checking_plain_tables_reads_none_of_their_rows():
    rows = {f"Zona {n}": "; ".join(f"león {n} y {row}" for row in range(100)) for n in range(50)}
    assert calls_made_by(check_library, library_of(rows)) < 50 * 100


def test_saving_a_thing_follows_no_table():
    before = replace(gm_at().table, library=leading_nowhere(30))
    bread = Definition(Shelf.THING, "Pan", "Pan")
    after = replace(before, library={**before.library, bread.slot: bread})
    assert calls_made_by(check_changes, before, after, [*changes(before, after)]) < 30 * 20


def test_showing_a_table_goes_through_the_library_once():
    small, large = leading_nowhere(1), leading_nowhere(101)
    entry = small["tabla zona 0"].table
    table_lines(entry, small)
    extra = calls_made_by(table_lines, entry, large) - calls_made_by(table_lines, entry, small)
    assert extra < 100 * 20


def test_a_loop_is_found_through_a_plural_and_an_accent():
    tables = {"Poción rara": "1 nada; 2 Tábla jefe", "Jefes": "nada; oro y tabla pociones raras"}
    assert refusal_of(check_library, library_of(tables)).reason == "table-loop"


def test_a_roll_may_go_through_twenty_tables_and_no_more():
    chain = {f"Piso {n}": f"nada; tabla Piso {n + 1}" for n in range(1, 21)}
    check_library(library_of(chain))
    longer = library_of(chain | {"Piso 21": "nada; oro"})
    assert refusal_of(check_library, longer).facts == {"name": "Piso 1", "limit": 20}


def test_checking_reads_no_row_however_many_links_there_are():
    assert calls_made_by(check_library, leading_nowhere(50)) < 50 * 20 * 2


@pytest.mark.parametrize(
    "tables",
    [
        {"Jefes": "tabla Jefe y tabla Jefe; nada", "Jefe": "ogro; dragón"},
        {"Zona E": "tabla Zona S; nada"},
    ],
)
def test_a_link_to_a_table_of_a_like_name_is_no_loop(tables):
    check_library(library_of(tables))


def test_every_link_of_a_row_counts_towards_the_limit():
    five = ", ".join(["tabla {0}"] * 5)
    tables = {"A": five.format("B") + "; nada", "B": five.format("C") + "; nada", "C": "x; y"}
    assert refusal_of(check_library, library_of(tables)).facts == {"name": "A", "limit": 20}


@pytest.mark.parametrize("text", ["jefe", "JEFES", "mes", "meses", "pociones raras", "poción", "e"])
def test_an_index_finds_what_a_search_of_the_whole_library_does(text):
    library = library_of(dict.fromkeys(["Jefes", "Mes", "Poción rara", "Es"], "a; b"))
    found = shelves.TableIndex(library).find(text)
    assert found == shelves.find(library, Shelf.TABLE, text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("title", ["descripción", "notas"])
@pytest.mark.parametrize("description", ["Vale 5€", "¡Ñam! — «rica»", "½ l, a 3 °C"])
def test_a_file_reads_as_it_was_written(encoding, title, description):
    rows = [["tipo", "nombre", title], ["objeto", "Poción", description]]
    [entry] = spreadsheet.read(gm_at().game, saved(rows, encoding=encoding))
    assert (entry.name, entry.notes) == ("Poción", description)


@pytest.mark.parametrize("rows", ["1 a; 2 b", "a, b"])
async def test_a_tables_description_is_no_part_of_its_last_row(console, rows):
    line = f"gm> /biblioteca guardar tabla Rumores: {rows} # el asesino, el farero"
    assert "«el asesino, el farero»" in await console.play(FANTASIA_TABLE + line)
    shown = await console.play("dice> 2\ngm> /tirar tabla Rumores")
    assert "**b**" in shown
    assert "asesino" not in shown


async def test_a_description_alone_leaves_the_rows_as_they_were(console):
    await console.play(f"{FANTASIA_TABLE}gm> /biblioteca guardar tabla Celdas: a; celda #3")
    shown = await console.play("gm> /biblioteca guardar tabla Celdas # del sótano")
    assert "**2** celda #3\n«del sótano»" in shown


async def test_a_description_that_may_hold_rows_is_refused(console):
    line = "gm> /biblioteca guardar tabla Rumores: a; b # el asesino; es el farero"
    assert "va tras la última fila" in await console.play(FANTASIA_TABLE + line)


def test_a_description_that_was_stored_in_a_row_is_not_rolled():
    _, last = read_rows("1 a; 2 b # el asesino es el farero").bands
    assert last.result.pieces == ("b",)


@pytest.mark.random_dice
@pytest.mark.parametrize(
    ("line", "is_rolled"),
    [
        ("tabla Lluvia", True),
        ("tabla Diluvio", False),
        ("500d6; 500d6", True),
        ("500d6; 501d6", False),
        ("[[tabla Lluvia]] [[dos dados]]", False),
    ],
)
async def test_a_command_rolls_a_thousand_dice_at_most(console, line, is_rolled):
    await console.play(
        f"""{FANTASIA_TABLE}gm> /biblioteca guardar tabla Lluvia: [[999d6]] gotas; [[999d6]] copos
gm> /biblioteca guardar tabla Diluvio: tabla Lluvia; tabla Lluvias"""
    )
    shown = await console.play(f"gm> /tirar {line}")
    assert ("el límite es de 1000 por comando" not in shown) == is_rolled


@pytest.mark.parametrize(
    ("row", "is_loot"),
    [
        ("Cuerda y 50 gil", True),
        ("Un cofre olvidado: Cuerda", True),
        ("Encuentras: 50 gil", True),
        ("Pierdes: Cuerda", False),
        ("El guardia te cobra: 50 gil", False),
        ("Te roban el botín: 50 gil", False),
        ("Pierdes: Botín: Cuerda", False),
        ("-50 gil", False),
        ("||Cuerda||", False),
    ],
)
async def test_only_what_is_found_is_offered_as_loot(console, row, is_loot):
    await console.play(f"{SHOP}gm> /biblioteca guardar tabla Camino: nada; {row}")
    assert ("[Recoger" in await console.play("dice> 2\ngm> /tirar tabla Camino")) == is_loot

"""What the library and a purchase bring to a sheet."""

from bot.core.library import Shelf
from bot.reading.entries import read_entry, written_terms
from tests.features.wording.tables import D6, FANTASIA
from tests.reading.test_things import context

GEAR = "ana> /ficha ver\nana> [Equipo]"


async def test_a_stack_that_an_effect_begins_is_the_librarys_thing(console):
    await console.play(f"{FANTASIA}ana> /equipo poner Alambique efecto: Poción +2")
    await console.play("ana> /usar alambique")
    assert "Poción ×2 (PV +2d)" in await console.play(GEAR)


async def test_a_things_copy_has_what_the_library_now_says_of_its_state(console):
    await console.play(f"{FANTASIA}gm> /biblioteca guardar objeto Dardo efecto: estado +veneno")
    await console.play("gm> /biblioteca guardar estado veneno pv-2 por turno")
    assert "veneno (PV −2 por turno)" in await console.play("ana> /equipo poner Dardo")


async def test_what_was_bought_stays_only_while_a_correction_leaves_it_bought(console):
    await console.play(f"{D6}dice> 6\nana> /comprar 3 velas dif 2\nana> [Añadir a la ficha]")
    assert "⚠️" not in await console.play("gm> /corregir dif 3")
    assert "velas ×3" in await console.play(GEAR)
    assert "⚠️" not in await console.play("gm> /corregir dif 20")
    assert "velas" not in await console.play("ana> /ficha ver")


def test_an_entry_whose_name_needs_quotes_is_written_so_that_it_reads_again():
    game = context("fantasia").game
    entry = read_entry(game, Shelf.THING, '"Dardo de 3 puntas" efecto: estado +veneno')
    assert written_terms(game, entry) == '"Dardo de 3 puntas" efecto: estado +"veneno"'

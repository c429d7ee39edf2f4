"""What the library and a purchase bring to a sheet."""

import pytest

from bot.core.library import Shelf
from bot.reading.entries import entry_line, read_entry
from tests.features.wording.tables import D6, FANTASIA
from tests.reading.test_things import context

GEAR = "ana> /ficha ver\nana> [Equipo]"


async def test_a_stack_that_an_effect_begins_is_the_librarys_thing(console):
    await console.play(f"{FANTASIA}ana> /equipo poner Alambique efecto: Poción +2")
    await console.play("ana> /usar alambique")
    assert "Poción ×2 (PV +2d)" in await console.play(GEAR)


async def test_what_was_bought_stays_only_while_a_correction_leaves_it_bought(console):
    await console.play(f"{D6}dice> 6\nana> /comprar 3 velas dif 2\nana> [Añadir a la ficha]")
    assert "⚠️" not in await console.play("gm> /corregir dif 3")
    assert "velas ×3" in await console.play(GEAR)
    assert "⚠️" not in await console.play("gm> /corregir dif 20")
    assert "velas" not in await console.play("ana> /ficha ver")


@pytest.mark.parametrize(
    ("who", "command"), [("ana", "/equipo poner"), ("gm", "/biblioteca guardar objeto")]
)
async def test_a_quoted_state_of_the_library_is_asked_about_typed_or_saved(console, who, command):
    await console.play(FANTASIA)
    assert "aunque lleve comillas" in await console.play(
        f'{who}> {command} Dardo efecto: estado +"veneno"'
    )
    assert "⚠️" not in await console.play(f"{who}> [Es «veneno»]")


def test_an_entry_whose_name_needs_quotes_is_written_so_that_it_reads_again():
    game = context("fantasia").game
    entry = read_entry(game, Shelf.THING, '"Dardo de 3 puntas" efecto: estado +veneno').entry
    assert entry_line(game, entry) == '"Dardo de 3 puntas" efecto: estado +veneno'

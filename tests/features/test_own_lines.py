"""Rolls and rules of a table's own game, as people type them."""

import pytest

from bot.games.own.system.texts import write_text
from tests.properties.playing import table_of

FOUNDING = "gm> /mesa crear propio nombre:Mareas"


@pytest.fixture
async def d20(console):
    await console.play(f"{FOUNDING}\ngm> [d20]\nana> /ficha crear Mara fue14 des16 sigilo2")
    return console


@pytest.fixture
async def pool(console):
    await console.play(f"{FOUNDING}\ngm> [Reserva de dados]\nana> /ficha crear Mara cuerpo3")
    return console


async def test_small_words_tie_scores_and_name_none(d20):
    totals = {
        "tirada de fuerza": 12,
        "salvación de destreza": 13,
        "sigilo con destreza": 15,
        "fuerza + 1d20": 12,
    }
    for line, total in totals.items():
        assert f"**{total}**" in await d20.play(f"dice> 10\nana> /tirar {line}"), line


async def test_a_short_name_that_may_open_the_comment_is_asked_about(d20):
    await d20.play("gm> /sistema poner atributo Constitución (CON) de 3 a 18")
    assert "⚠" in await d20.play("ana> /tirar fuerza con cuidado")
    assert "**12**" in await d20.play("dice> 10\nana> [Es un comentario]")
    assert "**6**" in await d20.play("dice> 10\nana> /tirar con aguanto el veneno")


async def test_other_dice_after_a_score_never_replace_the_tables_roll_unasked(d20):
    for line in ("fuerza +1d4", "fuerza más 1d4", "fuerza 1d4 dif 12"):
        assert "No puedo añadir «1d4»" in await d20.play(f"ana> /tirar {line}"), line
    assert "**5** contra 12" in await d20.play("dice> 3\nana> [1d4 + Fuerza]")
    assert "**5**" in await d20.play("dice> 3\nana> /tirar fuerza + 1d4 daño")


async def test_dice_after_a_score_join_its_pool(pool):
    sizes = {"+1d": 4, "+ 2d6": 5, "más 1 dado": 4, "-1d": 2, "2 dados menos": 1, "+2d -1d +1": 5}
    for text, size in sizes.items():
        shown = await pool.play(f"dice> {'5 ' * size}\nana> /tirar cuerpo {text}")
        assert f"· **{size}**" in shown, text
    assert "No puedo añadir «1d8»" in await pool.play("ana> /tirar cuerpo +1d8")

    await pool.play("gm> /sistema poner tirada suerte: 1d6 + $")
    assert "un dado por punto" in await pool.play("ana> /tirar cuerpo suerte +1d")


async def test_a_roll_is_named_without_its_preposition(pool):
    shown = await pool.play("gm> /sistema poner tirada con ventaja: ($)d6t4")
    assert "tirada ventaja: ($)d6t4" in shown


async def test_a_signed_difficulty_is_asked_about(console):
    await console.play(f"{FOUNDING}\ngm> [Porcentual]\nana> /ficha crear Mara fue40")
    await console.play("gm> /sistema poner dificultad Ardua -30\ngm> [$ - 30]")
    assert "contra 10 o menos" in await console.play("dice> 9\nana> /tirar fuerza ardua")
    await console.play("gm> /sistema poner dificultad Llana = +20\ngm> [«20»]")
    assert "contra 20 o menos" in await console.play("dice> 9\nana> /tirar fuerza llana")


async def test_a_new_outcome_goes_ahead_of_those_that_would_hide_it(console):
    await console.play(f"{FOUNDING}\ngm> /sistema poner resultado 10+: Bien; resultado 6-: Mal")
    for rule in ("natural doble 6: Gloria", "resultado 13+: Mejor", "resultado 7-9: Regular"):
        await console.play(f"gm> /sistema poner {rule}")
    assert write_text((await table_of(console)).rules.lines).splitlines() == [
        "natural doble 6: Gloria",
        "resultado 13 o más: Mejor",
        "resultado 10 o más: Bien",
        "resultado 6 o menos: Mal",
        "resultado de 7 a 9: Regular",
    ]

"""What a line of `/biblioteca guardar` is read as, and what it is asked about."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.library import Definition, Price, Shelf
from bot.core.random_tables import Inline, Link, Row
from bot.features.inventory.library import reading, spreadsheet
from bot.reading.entries import is_sound_entry, written_terms
from bot.reading.kept_entries import answers_for, upgraded_entry
from bot.reading.random_tables import read_rows, write_rows
from bot.reading.table_rows import read_row, write_row
from mechanics.refusal import Refusal
from tests.features.test_library import gm_at, refusal_of


def bands(rows):
    return [(band.low, band.high, write_row(band.result)) for band in read_rows(rows).bands]


@pytest.mark.parametrize(
    ("rows", "meant"),
    [
        ("|1|calma|; |2|tormenta|", [(1, 1, "calma"), (2, 2, "tormenta")]),
        ("| 2-6 | calma |\n| 7-12 | olas |", [(2, 6, "calma"), (7, 12, "olas")]),
        ("01-90% nada; 91-100% dragón", [(1, 90, "nada"), (91, 100, "dragón")]),
        ("1,2,3 nada; 4 lobos", [(1, 1, "nada"), (2, 2, "nada"), (3, 3, "nada"), (4, 4, "lobos")]),
        ("1 y 3 sol; 2 lluvia", [(1, 1, "sol"), (2, 2, "lluvia"), (3, 3, "sol")]),
        ("(1-5) nada; (6) lobos", [(1, 5, "nada"), (6, 6, "lobos")]),
        ("1..5 nada; 6..6 lobos", [(1, 5, "nada"), (6, 6, "lobos")]),
        ("- **1-5** nada\n- **6** lobos", [(1, 5, "nada"), (6, 6, "lobos")]),
        ("Sol; algo de viento\nLluvia", [(1, 1, "Sol; algo de viento"), (2, 2, "Lluvia")]),
        ("3 lobos; un oso", [(1, 1, "3 lobos"), (2, 2, "un oso")]),
        ("| 1 | ||oro|| |\n| 2 | nada |", [(1, 1, "||oro||"), (2, 2, "nada")]),
        ("1 ||oro||; 2: -5 gil", [(1, 1, "||oro||"), (2, 2, "-5 gil")]),
        ("1 - 2d6 lobos; 2 - nada", [(1, 1, "2d6 lobos"), (2, 2, "nada")]),
    ],
)
def test_a_row_has_the_totals_that_it_is_written_with(rows, meant):
    assert bands(rows) == meant


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("|2|calma|; |3|tormenta|", "table-gap"),
        ("90% nada; 10% dragón", "table-gap"),
        ("1-4 nada; 5+ lobos", "table-open"),
        ("1-4 nada; 5 o más: lobos", "table-open"),
        ("d6; 1 nada; 2 lobos", "table-short"),
        ("(1-5) nada; lobos", "table-unnumbered"),
        ("1-5 nada; 6-8", "table-unnumbered"),
        ("1-5\nnada\n6\n2 lobos", "table-unnumbered"),
        ("1\nnada\n2\nlobos", "table-unnumbered"),
        ("1 - nada; 2 - 5 gil", "table-dash"),
    ],
)
def test_numbers_that_make_no_table_are_never_taken_as_equally_likely(rows, reason):
    assert refusal_of(read_rows, rows).reason == reason


def test_quantities_are_offered_as_a_plain_list():
    [fix] = refusal_of(reading.typed, gm_at(), "tabla Bolsa: 10 gil; 50 gil # del mercader").fixes
    assert (fix, fix.kind) == ("tabla Bolsa: 1: 10 gil; 2: 50 gil # del mercader", "at-random")


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("[[2d*10]] gil y tabla Botín", (Inline("2d*10"), " gil y ", Link("Botín"))),
        ("tira en la tabla Jefes, con prisa", (Link("Jefes"), ", con prisa")),
        ("tabla Capa y espada y 2 lobos", (Link("Capa y espada"), " y 2 lobos")),
        ("una tabla suelta", ("una tabla suelta",)),
    ],
)
def test_a_row_is_cut_into_text_dice_and_links(text, pieces):
    assert read_row(text) == Row(pieces)


WORDS = ["tabla Jefes", "y", "+", "a,", "b:", "[[1d]]", "2", "-5", "5%", "#3", "# x", "||s||", "o"]
ROW = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join)


@settings(max_examples=300, derandomize=True, database=None)
@given(st.lists(ROW, min_size=2, max_size=3), st.sampled_from(["", "{} ", "{}: ", "({}) "]))
def test_a_table_reads_back_as_it_is_written(texts, numbering):
    try:
        table = read_rows("; ".join(numbering.format(n) + t for n, t in enumerate(texts, 1)))
    except Refusal:
        return
    assert read_rows(write_rows(table)) == table


@pytest.mark.parametrize(
    ("system", "line", "price"),
    [
        ("fantasia", "Pan precio: 1.500 gil", Price(1500, "gil")),
        ("fantasia", "Pan, cuesta 12 piezas de oro", Price(12, "piezas de oro")),
        ("fantasia", "Pan precio: 5 pp", Price(5, "pp")),
        ("fantasia", "Pan efecto: estado +lleno cuesta 2 gil", Price(2, "gil")),
        ("fantasia", "Pan precio: 2 gil efecto: pv +1", Price(2, "gil")),
        ("d6", "Pan precio: dif 4", Price(4)),
        ("d6", "Pan dificultad 4", Price(4)),
    ],
)
def test_a_price_is_no_part_of_the_name(system, line, price):
    entry = reading.typed(gm_at(system), f"objeto {line}")
    assert (entry.name, entry.price) == ("Pan", price)


@pytest.mark.parametrize(
    ("system", "line", "reason"),
    [
        ("fantasia", "Pan precio: 2 po 5 pp", "price-one-coin"),
        ("fantasia", "Pan 5 gil", "price-needs-key"),
        ("fantasia", "Pan precio: 0.250 gil", "price-form"),
        ("fantasia", "Barco precio: 10 000 gil", "price-form"),
        ("fantasia", "Pan precio: 5", "price-form"),
        ("fantasia", "Pan precio: dif 5", "price-form"),
        ("d6", "Pan precio: 5", "price-form"),
    ],
)
def test_a_price_in_doubt_is_refused(system, line, reason):
    assert refusal_of(reading.typed, gm_at(system), f"objeto {line}").reason == reason


@pytest.mark.parametrize(
    ("system", "line", "canonical"),
    [
        ("fantasia", "raza: Elfo +1 a la agilidad notas: Alto.", "Elfo agi+1"),
        ("fantasia", "objeto Maza 2d cuerpo a cuerpo", "Maza cuerpo a cuerpo 2d"),
        ("fantasia", "monstruo Bom débil: hielo PV 20", "Bom pv20 débil: hielo"),
        ("fantasia", "estado +prisa 3 turnos, agi+2", "prisa agi+2 3 turnos"),
        ("d6", 'objeto "Bomba de agua" cuesta 5 euros', '"Bomba de agua"'),
        ("d6", "tabla Mar: 2 a 6: calma; 7-12) olas # Norte", "2-6: calma; 7-12: olas"),
    ],
)
def test_an_entry_is_written_as_a_line_that_saves_it_again(system, line, canonical):
    ctx = gm_at(system)
    entry = reading.typed(ctx, line)
    assert written_terms(ctx.game, entry) == canonical
    lead = f"tabla {entry.name}:" if entry.shelf is Shelf.TABLE else entry.shelf
    assert reading.typed(ctx, f"{lead} {canonical}") == replace(entry, price=None, notes="")
    assert is_sound_entry(ctx.game, entry)


@pytest.mark.parametrize(
    ("system", "line", "plain"),
    [
        ("fantasia", "arma Maza 2d", "Maza 2d"),
        ("fantasia", "armadura Cota de malla de+2", "Cota de malla de+2"),
        ("fantasia", "magia Piro 2d pm3", "Piro magia 2d pm3"),
        ("d6", "arma Colt pistola", "Colt pistola"),
        ("d6", "armadura pesada", "armadura pesada"),
    ],
)
def test_a_kind_of_thing_stands_for_its_shelf(system, line, plain):
    entry, meant = (reading.typed(gm_at(system), each) for each in (line, f"objeto {plain}"))
    assert (entry.slot, entry.built) == (meant.slot, meant.built)


@pytest.mark.parametrize(
    ("row", "plain"),
    [
        ("arma,Maza,2d", "Maza 2d"),
        ("Armadura,Cota,de+2", "Cota de+2"),
        ("magia,Piro,2d pm3", "Piro magia 2d pm3"),
        ("hechizo,Cura,2d pm3", "Cura curar 2d pm3"),
        ("magia,Alivio,curar 2d pm3", "Alivio curar 2d pm3"),
    ],
)
def test_a_kind_of_thing_may_be_a_rows_type(row, plain):
    ctx = gm_at("fantasia")
    [entry] = spreadsheet.read(ctx.game, f"tipo,nombre,definición\n{row}".encode())
    meant = reading.typed(ctx, f"objeto {plain}")
    assert (entry.slot, entry.built) == (meant.slot, meant.built)


def test_two_things_with_no_comma_are_not_stored_as_one():
    line = "pnj Guardia equipo: pistola armadura ligera"
    refusal = refusal_of(reading.typed, gm_at("d6"), line)
    assert refusal.reason == "one-or-two-things"


@pytest.mark.parametrize(
    ("system", "shelf", "name", "wording"),
    [
        # 0.2.0 made six suits of armour of these.
        ("d6", "pnj", "Poli", "Poli equipo: pistola, Balas x6, armadura ligera"),
        # It gave the modifier to the NPC.
        ("d6", "pnj", "Poli", "Poli equipo: pistola, Ganzúas sub+1"),
        # It made one weapon of each of these.
        ("d6", "pnj", "Poli", "Poli equipo: Katana, arma mediana"),
        ("d6", "pnj", "Poli", "Poli equipo: escudo, Arco munición: flechas"),
        # It made a pistol of this.
        ("d6", "pnj", "Poli", "Poli equipo: Pistola vieja atq+2"),
        # The weapon was a «Báculo», and the spell was resisted.
        ("fantasia", "pnj", "Mago", "Mago equipo: Báculo mágico 1d"),
        ("fantasia", "objeto", "Bola de magia", "Bola de magia pm3"),
        # The second list replaced the first.
        ("fantasia", "pnj", "Bom", "Bom débil: luz débil: hielo"),
        # The type was «el hielo».
        ("fantasia", "pnj", "Bom", "Bom débil: el hielo"),
        # The ammunition was «Flechas 2d», and the state «lento x2».
        ("fantasia", "objeto", "Arco", "Arco munición: Flechas 2d"),
        ("fantasia", "objeto", "Red", "Red efecto: estado +lento x2"),
        # These words were part of the name.
        ("fantasia", "estado", "prisa dos turnos", "prisa dos turnos"),
        ("fantasia", "tabla", "Mar", "1..5 nada; 6 lobos"),
    ],
)
def test_an_old_line_that_now_reads_otherwise_is_kept_as_typed(system, shelf, name, wording):
    game, old = gm_at(system).game, Definition(Shelf(shelf), name, wording, notes="Vieja.")
    assert upgraded_entry(game, old) == old
    assert answers_for(game, old)[0].notes == "Vieja."


@pytest.mark.parametrize(
    ("line", "honest", "forged"),
    [
        ("estado prisa agi+2", '"signed":2', '"signed":2000'),
        ("estado prisa agi+2", '"signed":2', '"signed":true'),
        ("estado prisa agi+2", '"signed":2', '"signed":3'),
        ("estado prisa agi+2", '{"slot":"name","code":"new","values":{"name":"prisa"}},', ""),
        ("tribu Elfo agi+1", '"agi"', '"alas"'),
        ("estado prisa agi+2", '"agi"', '"pv"'),
        ("objeto Pan efecto: pv +1d", '"1d"', '"9999d6"'),
        ("tabla T: 1-3 a; 4-6 b", '"high":6', '"high":5'),
        ("tabla T: 1-3 a; 4-6 b", '"sides":6', '"sides":20'),
        ("tabla T: a; b", '"b"', '{"name":"T"}'),
    ],
)
def test_values_that_no_line_gives_are_not_sound(line, honest, forged):
    ctx = gm_at()
    entry = reading.typed(ctx, line)
    assert honest in entry.content
    try:
        is_sound = is_sound_entry(
            ctx.game, replace(entry, content=entry.content.replace(honest, forged))
        )
    except Refusal:
        is_sound = False
    assert not is_sound

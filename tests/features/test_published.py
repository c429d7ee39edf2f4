"""Random tables and price lists, as other people write them."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.library import Definition, Price
from bot.core.library_limits import check_library
from bot.core.random_tables import Row
from bot.features.inventory.library import reading, spreadsheet
from bot.features.inventory.library.published import Source, Switch, read_material
from bot.reading.entries import is_sound_entry
from bot.reading.random_tables import read_rows
from bot.reading.table_rows import read_row, write_prose, write_row
from tests.features.test_library import FANTASIA_TABLE, gm_at, refusal_of

HTML = """<table>
<thead><tr><th>d4</th><th>x</th></tr></thead>
<tr><td align="left">1-3</td><td><b>sal</b> &amp;<br>pez</td></tr>
<tr><td>4<td>b
</table>"""
DRAWN = """+-----+---+
| d4  | x |
+=====+===+
| 1-3 | a |
+-----+---+
| 4   | b |
+-----+---+"""


def material_of(text, suffix="md", system="fantasia", switches=(), **chosen):
    source = Source(text, "Archivo", suffix == "csv", chosen=chosen, switches=frozenset(switches))
    return read_material(gm_at(system).game, source)


def described(entry):
    assert is_sound_entry(gm_at().game, entry)
    rows = " / ".join(f"{band.totals} {band.result.words}" for band in entry.table.bands)
    return f"{entry.name} {entry.table.die}: {rows}"


@pytest.mark.parametrize(
    ("suffix", "text", "meant"),
    [
        ("md", "|d100|x|\n|-|-|\n|01–95|a|\n|96–00|b|", "Archivo 1d100: 1-95 a / 96-100 b"),
        ("md", "|d%|x|\n|-|-|\n|00-49|a|\n|50-99|b|", "Archivo 1d100: 1-49 a / 50-99 b / 100 a"),
        ("md", "# Mar 2d8\n- 8 o menos: a\n- 9+ b", "Mar 2d8: 2-8 a / 9-16 b"),
        ("md", "|d66|x|\n|-|-|\n|11-36|a|\n|41-66|b|", "Archivo d66: 11-36 a / 41-66 b"),
        ("md", "|||\n|-|-|\n|**d4**|x|\n|1, 2|a|\n|≥3|b|", "Archivo 1d4: 1 a / 2 a / 3-4 b"),
        ("md", "|d4|x|d4|x|\n|-|-|-|-|\n|1|a|3-4|c|\n|2|b|||", "Archivo 1d4: 1 a / 2 b / 3-4 c"),
        ("md", "|x|d4|\n|-|-|\n|a|1-3|\n|b|4|", "Archivo 1d4: 1-3 a / 4 b"),
        ("md", "|d2|x|\n|-|-|\n|1|a|b|\n|2|2*3*4|", "Archivo 1d2: 1 a | b / 2 2*3*4"),
        ("md", "---\nid: 3\n---\n1. a\n1. *b*\n   c", "Archivo 1d2: 1 a / 2 b c"),
        ("md", "Tira 1d6.\n\n1. a\n2-5 b\n\n6+ c", "Archivo 1d6: 1 a / 2-5 b / 6 c"),
        ("md", "|||\n|-|-|\n|a|b|\n|c|d|", "Archivo 1d2: 1 a · b / 2 c · d"),
        ("md", "|||\n|-|-|\n|Nombre|x|\n|a|b|\n|c|d|", "Archivo 1d2: 1 a · x: b / 2 c · x: d"),
        ("md", "<div>\n# Mar\n|d2|x|\n|-|-|\n|1|a|\n|2|b|\n</div>", "Mar 1d2: 1 a / 2 b"),
        ("md", "|||\n|-|-|\n|2-6|7-12|\n|a|b|", "Archivo 2d6: 2-6 a / 7-12 b"),
        ("md", "|1-5|6|\n|-|-|\n|a|b|", "Archivo 1d6: 1-5 a / 6 b"),
        ("md", "||\n|-|\n|daga (1d6)|\n|soga|", "Archivo 1d2: 1 daga (1d6) / 2 soga"),
        ("md", f"Si caes:\n\n- sin pv\n- de alto\n\n{HTML}", "Archivo 1d4: 1-3 sal & pez / 4 b"),
        ("md", DRAWN, "Archivo 1d4: 1-3 a / 4 b"),
        ("csv", "1,a\n2,b,c\n3,d", "Archivo 1d3: 1 a / 2 b · c / 3 d"),
        ("csv", "d120,x\n1-100,a\n101-120,b", "Archivo 1d120: 1-100 a / 101-120 b"),
        ("txt", "1-8 a\n9️⃣ b\n🔟 c", "Archivo 1d10: 1-8 a / 9 b / 10 c"),
        ("txt", "1,2 a\n3,4 b\n5,6 c", "Archivo 1d6: 1 a / 2 a / 3 b / 4 b / 5 c / 6 c"),
        ("txt", "1,a\n2,3 velas\n3,b\n4,c", "Archivo 1d4: 1 a / 2 3 velas / 3 b / 4 c"),
        ("txt", "Olores:\nmoho\n3 velas\nsal, pez", "Olores 1d3: 1 moho / 2 3 velas / 3 sal, pez"),
        ("txt", "1d4 lobos\n\nun oso", "Archivo 1d2: 1 1d4 lobos / 2 un oso"),
        ("txt", "Botín\n01 a\n02 b", "Botín 1d2: 1 a / 2 b"),
        ("txt", "```\n|d4|x|\n|-|-|\n|1|a|\n|2+|b|\n```", "Archivo 1d4: 1 a / 2-4 b"),
        ("txt", "Mar d4\nNº Suceso\n1 a\n2+ b", "Mar 1d4: 1 a / 2-4 b"),
        ("txt", "1\ta\n2-4\tb", "Archivo 1d4: 1 a / 2-4 b"),
        ("csv", '2d6,x\n2-6,"a, b"\n7-12,c', "Archivo 2d6: 2-6 a, b / 7-12 c"),
        ("csv", "Mar;\n;\nTirada;x\n1-5;a\n6;b", "Mar 1d6: 1-5 a / 6 b"),
        ("csv", "resultado\nsal, mucha\nmoho", "resultado 1d2: 1 sal, mucha / 2 moho"),
    ],
)  # fmt: skip
def test_a_published_table_has_its_own_die_and_rows(suffix, text, meant):
    assert [described(entry) for entry in material_of(text, suffix).entries] == [meant]


@pytest.mark.parametrize(
    ("suffix", "text", "reason", "fact"),
    [
        ("md", "|d6|x|\n|-|-|\n|1-2|a|\n|4-6|b|", "table-gap", 3),
        ("md", "|d6|x|\n|-|-|\n|1-4|a|\n|4-6|b|", "table-overlap", 4),
        ("md", "|d6|x|\n|-|-|\n|1-4|a|\n|5|b|", "table-short", 6),
        ("md", "|2d6|x|\n|-|-|\n|1-6|a|\n|7-12|b|", "table-range", "1-6"),
        ("md", "|d8+d12|x|\n|-|-|\n|2-6|a|\n|7-20|b|", "table-two-dice", ["1d8", "1d12"]),
        ("md", "# Mar (d6)\n- a\n- b", "table-count", 2),
        ("txt", "1.a\n2.b\n3.c", "table-unnumbered", "1.a"),
        ("txt", ":min: 1\n:max: 3\nlobos", "table-code", ":min: 1"),
        ("txt", "lobos,3\nosos,1", "table-weights", 2),
        ("csv", "Herida,x\n1-100,a\n101-120,b", "table-no-die", 120),
        ("txt", "1-4 a\n5+ b", "table-open", "5+"),
        ("csv", "d6,x\n01-feb,a\n3,b\n04-jun,c", "table-unnumbered", "01-feb | a"),
        ("csv", "x,frecuencia\na,3\nb,1", "table-weights", 2),
        ("txt", f"a\n{'b' * 1001}", "table-row-long", 1001),
        ("txt", "a\n" * 301, "table-rows", 301),
    ],
)
def test_a_table_in_doubt_is_left_out_with_its_row_and_the_cause(suffix, text, reason, fact):
    material = material_of(text, suffix)
    [problem] = [each.facts["problem"] for each in material.problems]
    assert (material.entries, problem.reason) == ([], reason)
    assert fact in problem.facts.values()


@pytest.mark.parametrize("row", ["\n<tr><td>4", '<tr><td rowspan="2">4'])
def test_a_table_in_html_that_is_cut_short_or_merges_rows_is_refused(row):
    assert refusal_of(material_of, HTML.replace("<tr><td>4", row)).reason == "table-html"


def test_each_table_of_a_file_is_named_by_its_headings():
    rows = "### Clima\n|d2|x|\n|-|-|\n|1|a|\n|2|b|\n"
    material = material_of(f"## Norte\n{rows}## Sur\n{rows}## Reglas\n1. Tira.\n2. Lee.")
    assert [entry.name for entry in material.entries] == ["Clima Norte", "Clima Sur"]
    assert material.skipped == ["Reglas"]


def test_groups_of_bare_lines_need_titles_that_show():
    material = material_of(
        "Mar\nuna vela rota\nun remo solo\n\nRío\nun vado hondo\nuna barca", "txt"
    )
    assert [(each.name, each.table.die.sides) for each in material.entries] == [
        ("Mar", 2),
        ("Río", 2),
    ]
    assert refusal_of(material_of, "Ana\nBea\nEva\n\nLeo\nRai\nIvo").reason == "published-groups"


def test_rows_copied_from_a_page_keep_all_their_lines():
    text = """Mar
    d6 Efecto
    1–2 Una ola de
    3 metros.
    3–4 Dif.
    9 Fuerza o caes.
    d6 Efecto
    5–6 Llega el capitán
    Mora.
    Río
    d4 Efecto
    1-3 Un vado
    hondo.
    4 Una barca
    sin remos"""
    assert list(map(described, material_of(text, "txt").entries)) == [
        "Mar 1d6: 1-2 Una ola de 3 metros. / 3-4 Dif. 9 Fuerza o caes. / "
        "5-6 Llega el capitán Mora.",
        "Río 1d4: 1-3 Un vado hondo. / 4 Una barca sin remos",
    ]


def test_a_numbered_title_and_its_paragraph_are_one_row():
    [entry] = material_of("1 Tacaño\nNo paga.\n\n2 Glotón\nCome.\n\n3 Terco\nNo cede.").entries
    assert described(entry) == "Archivo 1d3: 1 Tacaño No paga. / 2 Glotón Come. / 3 Terco No cede."


def test_a_square_of_two_dice_is_a_d66():
    rows = [f"|{row}|" + "|".join(f"{letter}{row}" for letter in "abcdef") for row in range(1, 7)]
    [entry] = material_of("\n".join(["|2D|1|2|3|4|5|6|", "|-" * 7, *rows])).entries
    results = {band.low: band.result.words for band in entry.table.bands}
    assert (str(entry.table.die), len(results), results[25], results[61]) == ("d66", 36, "e2", "a6")


@pytest.mark.parametrize(
    ("suffix", "text", "meant"),
    [
        ("txt", "Bosque\nlobos,3\nosos, dos,1", ["Bosque 1d4: 1-3 lobos / 4 osos, dos"]),
        ("csv", "x,Probabilidad\na,75%\nb,25%", ["Archivo 1d100: 1-75 a / 76-100 b"]),
        (
            "csv",
            "Zona,Peso,x\nMar,2,a\nMar,1,b\nRío,1,c\nRío,5,d",
            ["Mar 1d3: 1-2 a / 3 b", "Río 1d6: 1 c / 2-6 d"],
        ),
    ],
)
def test_weights_become_ranges_only_at_a_tap(suffix, text, meant):
    asked = material_of(text, suffix)
    assert asked.entries == []
    assert Switch.WEIGHTS in asked.switches
    weighed = material_of(text, suffix, switches=[Switch.WEIGHTS])
    assert list(map(described, weighed.entries)) == meant


async def test_a_numbered_list_with_no_die_comes_in_at_a_tap(console, tmp_path):
    table = "|Resultado|x|\n|-|-|\n|1|a|\n|2|b|"
    (tmp_path / "Libro.md").write_text(f"# Mar\n{table}\n# Río\n1. c\n2. d\n# Reglas\n- e\n- f")
    asked = await console.play(f"{FANTASIA_TABLE}gm> /biblioteca importar {tmp_path}/Libro.md")
    assert "ni tiene precios: Río, Reglas." in asked
    assert "ni tiene precios: Reglas." in await console.play("[Incluir las listas numeradas]")
    assert "Entradas nuevas: 2" in await console.play("[Importar]")


PROSE = ["tabla B", "tira en la tabla B", "#", "\\", "[[Barón]]", "]]", ",", "y", "|", ";", "2d6"]


@settings(max_examples=200, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PROSE), min_size=1, max_size=5), st.sampled_from(["", " "]))
def test_published_prose_stays_prose(words, joint):
    prose = joint.join(words)
    row = read_row(write_prose(prose))
    assert row == Row((prose,)) == read_row(write_row(row))


def test_a_markdown_table_in_a_cell_keeps_its_die():
    data = 'tipo,nombre,definición\ntabla,Mar,"|2d6|x|\n|-|-|\n|2-6|a|\n|7-12|b #c|"'.encode()
    [entry] = spreadsheet.read(gm_at().game, data)
    assert described(entry) == "Mar 2d6: 2-6 a / 7-12 b #c"


def test_a_last_row_that_opens_with_a_hash_is_no_description():
    game, entries = gm_at().game, material_of("sal\n# de dientes", "csv").entries
    assert spreadsheet.read(game, b"".join(spreadsheet.lines(game, entries))) == entries


def test_the_largest_table_is_exported_and_imported():
    game = gm_at().game
    entries = material_of(f"{'a # b; ' * 142}hierro\n" * 300, "txt").entries
    assert [len(band.result.words) for band in entries[0].table.bands] == [1000] * 300
    assert spreadsheet.read(game, b"".join(spreadsheet.lines(game, entries))) == entries


def test_a_library_holds_eight_million_characters_of_tables():
    table = read_rows(f"{'a' * 1000}\n" * 250)
    entries = [Definition.of_rows(f"Zona {number}", table) for number in range(33)]
    check_library({entry.slot: entry for entry in entries[:32]})
    too_many = {entry.slot: entry for entry in entries}
    assert refusal_of(check_library, too_many).reason == "library-size"


@pytest.mark.parametrize(
    ("price", "coin", "meant"),
    [
        ("5 gp", "gp", 5),
        ("5 gp", "gil", 5),
        ("1,500", "gil", 1500),
        ("1.500,00 €", "euros", 1500),
        ("2 po 5 pp", "pc", 250),
        ("2 de oro y 5 de plata", "plata", 25),
        ("0.250 po", "pc", 25),
        ("2 po 5 pp", "po", "ware-fraction"),
        ("1,5", "gil", "ware-fraction"),
        ("2 po 5 gemas", "po", "ware-price"),
        ("—", "gil", "ware-no-price"),
        *[(cell, "gil", "ware-price") for cell in ("50/100", "1d6 po", "5-10", "10 000", "5+")],
    ],
)
def test_a_price_is_right_or_its_row_is_left_out(price, coin, meant):
    material = material_of(f"Objeto;Precio\nPan;{price}", "csv", coin=coin)
    if isinstance(meant, int):
        assert [entry.price for entry in material.entries] == [Price(meant, coin)]
    else:
        assert [each.facts["problem"].reason for each in material.problems] == [meant]


def prices_of(text, **chosen):
    return [(entry.name, entry.price.points) for entry in material_of(text, **chosen).entries]


def test_lists_with_no_titles_have_their_prices_last():
    text = "||||\n|-|-|-|\n|Soga|larga|1,000|\n|Pan||2|\n\n|||\n|-|-|\n|Mula|30|"
    assert prices_of(text) == []
    assert prices_of(text, coin="gil") == [("Soga", 1000), ("Pan", 2), ("Mula", 30)]


@pytest.mark.parametrize("titles", ["|||||", "|Nombre|Precio|Nombre|Precio|"])
def test_lists_side_by_side_keep_their_own_prices(titles):
    text = f"{titles}\n|-|-|-|-|\n|Daga (1d6)|5|Mula|30|\n|Pan|2|Soga|7|\n|Sal|1|||"
    meant = [("Daga (1d6)", 5), ("Pan", 2), ("Sal", 1), ("Mula", 30), ("Soga", 7)]
    assert prices_of(text, coin="gil") == meant


def test_a_column_of_damage_begins_no_second_list():
    text = "|||||\n|-|-|-|-|\n|Daga|1|1d4|5|\n|Maza|3|1d6|8|"
    assert prices_of(text, coin="gil") == [("Daga", 5), ("Maza", 8)]


def test_the_lists_of_a_book_need_not_all_title_their_names():
    text = "|Bestia|Precio|\n|-|-|\n|Mula|30 po|\n\n|Arma|Precio|\n|-|-|\n|Daga|2 po|"
    assert prices_of(text) == [("Mula", 30), ("Daga", 2)]


def test_an_aside_that_no_name_holds_is_the_description():
    aside = "(arde una hora, y alumbra cuatro pasos)"
    [entry] = material_of(f"Objeto;Precio\nTea {aside};1 po", "csv").entries
    assert (entry.name, entry.notes) == ("Tea", aside)


def test_a_repeated_name_keeps_its_first_price():
    material = material_of("Objeto,Precio\nPan,1 po\nPan,2 po", "csv")
    assert [entry.price.points for entry in material.entries] == [1]
    assert [each.facts["problem"].reason for each in material.problems] == ["ware-repeated"]


def test_a_coin_with_no_rate_is_left_out():
    material = material_of("Objeto,Precio\nPan,1 gp\nSal,2 gp\nOro,3 pp", "csv")
    [problem] = material.problems
    assert (problem.facts["name"], problem.facts["problem"].reason) == ("Oro", "ware-coin")


def test_a_spreadsheets_grouping_titles_and_total_are_no_wares():
    material = material_of("Bazar,Datos\nObjeto,Precio\nPan,1 gp\nTotal,1 gp", "csv")
    assert [entry.name for entry in material.entries] == ["Pan"]


def test_a_column_of_coins_is_part_of_each_price():
    material = material_of("Name,cost,unit\nclub,1,sp\ndagger,2,gp", "csv")
    assert [entry.price for entry in material.entries] == [Price(1, "sp"), Price(20, "sp")]


def test_nothing_is_matched_unless_its_title_says_so():
    material = material_of("|Cosa|Peso|Precio|\n|-|-|-|\n|Pan|1|2|")
    assert material.chosen == {"name": "", "price": "Precio", "notes": "", "coin": ""}
    assert material.entries == []


@pytest.mark.parametrize(
    ("system", "coin", "price"), [("d6", "dif", Price(4)), ("propio", "gil", Price(4, "gil"))]
)
def test_every_game_takes_a_price_list(system, coin, price):
    [entry] = material_of("Objeto,Precio\nSoga (10 m),4", "csv", system, coin=coin).entries
    assert (entry.name, entry.price) == ("Soga (10 m)", price)


def test_a_price_list_leaves_what_a_thing_does():
    ctx = gm_at()
    potion = reading.typed(ctx, "objeto Poción precio: 9 gil efecto: pv +2d")
    game = replace(ctx.game, library={potion.slot: potion})
    source = Source("Objeto,Precio\npocion,50 gil", "Bazar", is_csv=True)
    assert read_material(game, source).entries == [replace(potion, price=Price(50, "gil"))]


async def test_a_table_that_no_form_holds_is_not_cut_by_editing(console, tmp_path):
    (tmp_path / "Larga.txt").write_text(f"{'a' * 900}\n" * 5)
    await console.play(f"{FANTASIA_TABLE}gm> /biblioteca importar {tmp_path}/Larga.txt\n[Importar]")
    assert "no cabe en un formulario" in await console.play("/biblioteca ver Larga\n[Editar]")

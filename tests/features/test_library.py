"""Random tables as they are read, and the library's file as spreadsheets save it."""

import csv
import io
import re

import pytest

from bot.core.context import Context
from bot.core.games import default_game
from bot.core.library import MAX_DEFINITIONS, Price
from bot.core.table import Member, Table
from bot.features.inventory.library import reading, spreadsheet
from bot.reading.entries import written_terms
from bot.reading.random_tables import read_rows
from mechanics.dice.source import ScriptedDice
from mechanics.refusal import Refusal
from tests.samples import D6_TABLE, FANTASIA_TABLE

ROWS = [
    ["tipo", "nombre", "definición", "precio", "descripción"],
    ["pnj", "Ñu bravo", "pv8 equipo: Poción", "", 'Dice "mu", y embiste; siempre.'],
    ["objeto", "Poción", "efecto: pv +2d, estado -veneno", "1.500 gil", ""],
    ["tabla", "Botín", "1-3 nada\n4-6 [[1d]] gil", "", ""],
]


def gm_at(system="fantasia"):
    table = Table(id=1, guild_id=1, name="", rules=default_game(system).rules, gms=(1,))
    return Context(table=table, actor=Member(1, 1, "gm"))


def saved(rows, delimiter=";", encoding="utf-8-sig", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def refusal_of(work, *arguments):
    with pytest.raises(Refusal) as raised:
        work(*arguments)
    return raised.value


@pytest.mark.parametrize(
    ("rows", "faces", "result"),
    [
        ("1-3 a; 4-5 b; 6 c", [5], "b"),
        ("6 c; 1–3: a; 4 a 5. b", [4], "b"),
        ("2-6 a; 7 b; 8-12 c", [3, 4], "b"),
        ("11-26 a; 31 b; 32-66 c", [3, 1], "b"),
        ("01-95 a; 96-00 b", [100], "b"),
        ("a, b, c", [2], "b"),
        ("2 pociones; b; 50 gil", [2], "b"),
        ("1-19 a\r\n20 b\r\n", [20], "b"),
    ],
)
def test_a_tables_dice_follow_from_its_ranges(rows, faces, result):
    dice = ScriptedDice(faces)
    assert read_rows(rows).draw(dice)[1].pieces == (result,)
    assert not dice.coming


@pytest.mark.parametrize(
    ("rows", "reason", "facts"),
    [
        ("1-3 a; 5-6 b", "table-gap", {"number": 4}),
        ("2-3 a; 4-6 b", "table-gap", {"number": 1}),
        ("1-4 a; 4-6 b", "table-overlap", {"number": 4}),
        ("11-17 a; 21-66 b", "table-range", {"totals": "11-17", "die": "d66"}),
        ("1-3 a; b; 6 c", "table-unnumbered", {"text": "b"}),
        ("1 a; 2 b; c", "table-unnumbered", {"text": "c"}),
        ("a; [[1d b", "table-brackets", {"text": "[[1d b"}),
        ("a", "table-rows", {"limit": 300, "count": 1}),
    ],
)
def test_a_table_that_cannot_be_rolled_is_refused(rows, reason, facts):
    refusal = refusal_of(reading.typed, gm_at(), f"tabla T: {rows}")
    assert (refusal.reason, refusal.facts) == (reason, facts)


@pytest.mark.parametrize(
    "data",
    [
        saved(ROWS, ",", "utf-8", lineterminator="\n", quoting=csv.QUOTE_ALL),
        saved(ROWS, ";", "cp1252"),
        saved(ROWS, ",", "cp1252"),
        saved(ROWS, "\t", "utf-16"),
        b"sep=;\r\n" + saved(ROWS, encoding="utf-8"),
        saved([["Mi mundo"], [], *([*row, "", ""] for row in ROWS), [""] * 7]),
        saved([row[::-1] for row in [[each.upper() for each in ROWS[0]], *ROWS[1:]]]),
    ],
)
def test_every_spreadsheet_gives_the_same_library(data):
    npc, potion, table = spreadsheet.read(gm_at().game, data)
    assert (written_terms(gm_at().game, npc), npc.notes) == (
        "Ñu bravo pv8 equipo: Poción",
        ROWS[1][4],
    )
    assert (potion.name, potion.price) == ("Poción", Price(1500, "gil"))
    assert written_terms(gm_at().game, table) == "1-3: nada; 4-6: [[1d]] gil"


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (saved(ROWS, encoding="mac_roman"), "library-column"),
        (b"PK\x03\x04" + bytes(range(256)), "library-titles"),
        (saved(ROWS[1:]), "library-titles"),
        (saved(ROWS[:1]), "library-no-rows"),
        (saved(ROWS) + b'objeto;"Daga;1d\r\nobjeto;Pan', "library-quotes"),
        (saved([ROWS[0], *[ROWS[2]] * (MAX_DEFINITIONS + 1)]), "library-limit"),
    ],
)
def test_a_file_that_is_no_library_says_why(data, reason):
    assert refusal_of(spreadsheet.read, gm_at().game, data).reason == reason


def test_each_bad_row_is_named():
    bad = [
        ["dote", "Duro", "", "", ""],
        ["tribu", "Elfo", "#¿NOMBRE?", "", ""],
        ["objeto", "poción", "", "", ""],
        ["objeto", "Pan", "de centeno", "", ""],
        ["objeto", "Sal", "", "2,5 gil", ""],
        ["objeto", "Ajo", "efecto: pv +1", "", "", "estado -veneno"],
        ["bicho", "Rata", "", "", ""],
    ]
    problems = refusal_of(spreadsheet.read, gm_at().game, saved(ROWS + bad)).facts["problems"]
    assert {each.facts["number"]: each.facts["problem"].reason for each in problems} == {
        5: "shelf-of-other-game",
        6: "row-formula",
        7: "row-repeated",
        8: "row-name",
        9: "price-form",
        10: "row-untitled",
        11: "row-shelf",
    }


@pytest.mark.parametrize(
    ("system", "line"),
    [
        ("fantasia", "tribu Elfo +1 agi # =1+1, @SUM(A1);'=2"),
        ("fantasia", "objeto habilidad: Robar ev+1"),
        ("fantasia", "objeto magia Cura 2d pm2 precio: 3 piezas de oro"),
        ("fantasia", "objeto 20 Flechas"),
        ("fantasia", "tabla T: -5 gil; +5 gil"),
        ("d6", "objeto otro: Bombilla dif 2"),
        ("d6", "objeto Granada de fragmentación"),
        ("d6", "pnj Daga equipo: Daga arma ligera notas: es # 1"),
    ],
)
def test_an_export_holds_no_formula_and_reads_as_the_same_entry(system, line):
    entry = reading.typed(gm_at(system), line)
    data = b"".join(spreadsheet.lines(gm_at(system).game, [entry]))
    assert spreadsheet.read(gm_at(system).game, data) == [entry]
    for separator in ";,":
        cells = [
            c for row in csv.reader(io.StringIO(data.decode()), delimiter=separator) for c in row
        ]
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(("=", "+", "-", "@"))]


async def test_an_import_waits_for_a_tap_and_replaces_only_what_it_named(console, tmp_path):
    (file := tmp_path / "mundo.csv").write_bytes(saved(ROWS))
    await console.play(f"{FANTASIA_TABLE}gm> /biblioteca guardar objeto Poción efecto: pv +1")
    shown = await console.play(f"gm> /biblioteca importar {file}")
    assert "**reemplaza** 1 entrada:\n🎒 **Objetos y tienda**: Poción" in shown
    assert "PV +1)" in await console.play("ana> /biblioteca ver poción")
    await console.play("gm> /biblioteca guardar tabla Botín: a; b")
    assert "La biblioteca cambió" in await console.play("gm> [Importar]")
    await console.play(f"gm> /biblioteca importar {file}\ngm> [Importar]")
    assert "PV +2d" in await console.play("ana> /biblioteca ver poción")
    await console.play("gm> /deshacer importé")
    assert "PV +1)" in await console.play("ana> /biblioteca ver poción")


async def test_an_undo_cannot_bring_a_loop_back(console):
    shown = await console.play(
        f"""{FANTASIA_TABLE}gm> /biblioteca guardar tabla A: x; tabla B
gm> /biblioteca quitar A
gm> /biblioteca guardar tabla B: y; tabla A
gm> /deshacer quité"""
    )
    assert shown.endswith(("sin fin: A, B.", "sin fin: B, A."))


async def test_a_full_library_is_played_exported_and_takes_no_more(console, tmp_path):
    rows = [
        ["objeto", f"Trasto {'ñ' * 25}{n}", "", "5 gil", "*" * 290] for n in range(MAX_DEFINITIONS)
    ]
    (file := tmp_path / "grande.csv").write_bytes(saved([ROWS[0], *rows]))
    await console.play(f"{FANTASIA_TABLE}gm> /biblioteca importar {file}\ngm> [Importar]")
    assert "hasta 2000 entradas" in await console.play("gm> /biblioteca guardar objeto Pan")
    await console.play(
        "gm> /mesa exportar\nchannel> otro\ngm> /mesa importar cristales-rotos.cubilete"
    )
    assert "Página 1 de 167" in await console.play("ana> /biblioteca ver trasto")


async def test_house_dotes_and_madnesses_travel_in_a_sheets_file(console):
    await console.play(
        f"""{D6_TABLE}gm> /biblioteca guardar dote Mente cerrada cordura+10 vol+1
gm> /biblioteca guardar tabla ligera: Paranoia; Ve arañas
ana> /ficha editar dote: mente cerrada
dice> 1 2
gm> /locura tirar Bruno
gm> /locura tirar Bruno
ana> /ficha exportar
channel> otro
gm> /mesa crear d6 nombre:Otra
ana> /ficha importar bruno.json"""
    )
    shown = await console.play("ana> /ficha ver")
    for fact in ("Cordura 80/80", "Voluntad 5", "Paranoia (locura ligera)", "Ve arañas"):
        assert fact in shown


async def test_a_long_note_reaches_its_reader_whole(console):
    words = [f"palabra{n}" for n in range(360)]
    shown = await console.play(f"{FANTASIA_TABLE}gm> /nota crear {' '.join(words)} para:Edgar")
    sent = " ".join(p.content for p in console.discord.seen_by("bea") if p.channel == "dm")
    assert [each for each in sent.split() if each.startswith("palabra")] == words
    assert "Página 1 de 3" in shown


@pytest.mark.parametrize(
    ("line", "shown", "unsaid"),
    [
        (
            "/biblioteca guardar objeto Espada precio: 150 gil",
            "150 gil\nEspada (cuerpo a cuerpo 2d)",
            "",
        ),
        ("/biblioteca guardar objeto Espada 3d", "120 gil\nEspada (cuerpo a cuerpo 3d)", ""),
        ("/biblioteca guardar objeto Espada precio: no", "objeto\nEspada (cuerpo a cuerpo 2d)", ""),
        ("/biblioteca guardar objeto Antorcha 5 gil", "[Con «precio: 5 gil»]", "Guardé"),
        ("/biblioteca guardar objeto Maza 2d cuesta 90 gil", "**Maza** · objeto · 90 gil", ""),
        ("/biblioteca guardar objeto magia Piro 2d pm3", "Piro (daña 2d, 3 PM)", ""),
        ("/biblioteca quitar Daga", "solo tendrán su nombre: Goblin", ""),
        ("/tirar tabla botin +1", "No entiendo «+1»", "Resultado"),
    ],
)
async def test_lines_as_a_gm_types_them(console, line, shown, unsaid):
    await console.play(f"{FANTASIA_TABLE}gm> [Biblioteca de ejemplo]")
    answer = await console.play(f"gm> {line}")
    assert shown in answer
    assert not (unsaid and unsaid in answer)


@pytest.mark.parametrize(
    ("row", "buttons"),
    [
        ("Pierden 2 Pociones y 30 gil", []),
        ("Un goblin con una daga y un escudo", ["Crear Goblin ×1"]),
        ("Una emboscada de tres lobos de ceniza.", ["Crear Lobo de ceniza ×3"]),
        (
            "Un cofre: Éter, 2 pociones y 30 gil.",
            ["Recoger Éter ×1, Poción ×2, gil ×30", "Repartir"],
        ),
    ],
)
async def test_only_a_list_of_things_can_be_picked_up(console, row, buttons):
    await console.play(
        f"{FANTASIA_TABLE}gm> [Biblioteca de ejemplo]\ngm> /biblioteca guardar tabla T: {row}; nada"
    )
    assert re.findall(r"\[(.+?)\]", await console.play("dice> 1\ngm> /tirar tabla T")) == buttons


async def test_a_locura_table_goes_on_however_its_row_says_so(console):
    rows = "tics; tira en Locura aguda; tira en la tabla aguda; tabla Locura persistente"
    assert "⚠️" not in await console.play(f"{D6_TABLE}gm> /biblioteca guardar tabla ligera: {rows}")
    for face, madness in ((2, "Alucinaciones"), (3, "Alucinaciones"), (4, "Desorden sexual")):
        assert f"**{madness}" in await console.play(f"dice> {face} 3\ngm> /locura tirar Bruno")


async def test_a_listed_difficulty_is_for_one_purchase(console):
    await console.play(f"{D6_TABLE}gm> [Biblioteca de ejemplo]")
    assert "contra Dif. 2" in await console.play("dice> 1\nana> /comprar una linterna")
    assert "por una sola compra" in await console.play("ana> /comprar 2 linternas")
    assert "1. Linterna" in await console.play("ana> /comprar linterma")

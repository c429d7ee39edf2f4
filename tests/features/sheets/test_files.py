import json
from dataclasses import replace
from pathlib import Path

import pytest

from bot.core.table import Character
from bot.features.characters.sheet_files.format import read_character, write_character
from bot.text.documents import read_document
from mechanics.d6.rules import D6Rules
from mechanics.fantasia.rules import FantasiaRules
from mechanics.pools import HEALTH
from mechanics.refusal import Refusal
from tests.samples import D6_TABLE, EDGAR, FANTASIA_TABLE, d6_sheet, edited, fantasia_sheet

FILES = Path(__file__).parent / "files"
RULES = {"d6": D6Rules(), "fantasia": FantasiaRules()}


def saved(game):
    return (FILES / f"{game}-v1.json").read_text(encoding="utf-8")


def changed(game, **fields):
    return json.dumps(json.loads(saved(game)) | fields).encode()


def read(game, data):
    return replace(read_character(read_document(data), RULES[game])[0], owner=1)


def refusal(game, data):
    with pytest.raises(Refusal) as refused:
        read(game, data)
    return refused.value


@pytest.mark.parametrize("game", RULES)
def test_a_file_of_version_1_always_imports_and_exports_the_same(game):
    written = json.loads(write_character(read(game, saved(game).encode())))
    assert written == json.loads(saved(game)) | {
        "version": 3,
        **dict.fromkeys(("apodo", "edad", "descripcion", "historia"), ""),
        "debil": [],
        "resiste": [],
        "inmune": [],
        **({"dotes_de_la_casa": []} if game == "d6" else {}),
    }


def test_the_saved_files_mean_what_they_meant():
    inigo, zeldarina = (read(game, saved(game).encode()).sheet for game in RULES)
    assert [inigo.left(reserve) for reserve in inigo.pool_specs] == [11, 63, 2, 1, 6]
    assert (inigo.value("def"), inigo.score("Navegación")) == (11, 3)
    assert [zeldarina.left(reserve) for reserve in zeldarina.pool_specs] == [24, 17, 2]
    assert [zeldarina.value(code, FantasiaRules()) for code in ("at", "de", "ev")] == [2, 10, 5]


@pytest.mark.parametrize(
    ("game", "sheet", "gear"),
    [
        ("d6", d6_sheet("A fis-3 sup9 pv1 def5 dotes: recio, toma agarre"), '"**B_" (arma ligera)'),
        ("d6", d6_sheet("A pilotaje2", techniques=("Pilotaje",)), "objeto: 🔦"),
        ("fantasia", fantasia_sheet(EDGAR), "Arco de fuego proyectil 2d-1"),
        ("fantasia", fantasia_sheet('A de9 nivel7 objeto: "Daga 2d"'), "Piro magia 1d pm0"),
    ],
)
def test_a_sheet_comes_back_equal(game, sheet, gear):
    sheet = edited(sheet, f"equipo: {gear}", RULES[game]).moved(HEALTH, -1)
    character = Character(id=0, name="A", sheet=sheet, owner=1, is_absent=True, notes="a # b")
    assert read(game, write_character(character)) == character


def retyped(value):
    if isinstance(value, dict):
        return {key.upper(): retyped(each) for key, each in value.items()}
    if isinstance(value, list):
        return [*map(retyped, value)]
    return f" {value} " if isinstance(value, int) else value


@pytest.mark.parametrize("game", RULES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_imports_the_same(game, encoding):
    text = json.dumps(retyped(json.loads(saved(game))), indent=4, ensure_ascii=False)
    text = text.replace("\n", "\r\n").replace('"VERSION"', '"Versión"').replace("FIS", "Físico")
    assert read(game, text.encode(encoding)) == read(game, saved(game).encode())


@pytest.mark.parametrize(
    ("game", "fields", "path", "reason"),
    [
        ("d6", {"nombre": "a" * 41}, "nombre", "name-too-long"),
        ("d6", {"nombre": "a, b"}, "nombre", "name-with-comma"),
        ("d6", {"nombre": "a #1"}, "nombre", "file-name-with-hash"),
        ("d6", {"nombre": None}, "nombre", "name-missing"),
        ("d6", {"notas": "a" * 301}, "notas", "line-too-long"),
        ("d6", {"retrato": "file:///a.png"}, "retrato", "portrait-url"),
        ("d6", {"NOMBRE": "Otro"}, "NOMBRE", "file-repeated"),
        ("d6", {"dote": []}, "dote", "file-wants-choice"),
        ("d6", {"\ud800x": 1}, "x", "file-wants-choice"),
        ("d6", {"atributos": {"fis": 1000}}, "atributos › fis", "file-wants-number"),
        ("d6", {"atributos": {"fis": True}}, "atributos › fis", "file-wants-number"),
        ("d6", {"atributos": {"fis": 1.5}}, "atributos › fis", "file-wants-number"),
        ("d6", {"atributos": {"fis": 1, "Físico": 2}}, "atributos › Físico", "file-repeated"),
        ("d6", {"atributos": [1]}, "atributos", "file-wants-object"),
        ("d6", {"tecnicas": {"fis": 1}}, "tecnicas › fis", "technique-taken"),
        ("d6", {"tecnica_personal": "com"}, "tecnica_personal", "technique-taken"),
        ("d6", {"dado_de_vida": 7}, "dado_de_vida", "file-wants-number"),
        ("d6", {"modo": "2d-mejor"}, "modo", "file-wants-choice"),
        ("d6", {"gastado": {"pv": -5}}, "gastado › pv", "file-wants-number"),
        ("d6", {"dotes": [{"dote": "recio"}] * 201}, "dotes", "file-too-many"),
        ("d6", {"dotes": [{"dote": "salvacion"}]}, "dotes › 1 › eleccion", "file-missing"),
        ("d6", {"equipo": [{"tipo": "escudo"}] * 2}, "equipo › 2", "file-gear-twice"),
        ("d6", {"objetos": [*map(str, range(201))]}, "objetos", "file-too-many"),
        ("d6", {"estados": ["a"] * 201}, "estados", "file-too-many"),
        ("d6", {"locuras": [{"tabla": "aguda"}]}, "locuras › 1 › opciones", "file-not-in-table"),
        ("fantasia", {"nivel": 100}, "nivel", "file-wants-number"),
        ("fantasia", {"pv": {"dados": 21}}, "pv › dados", "file-wants-number"),
        ("fantasia", {"en_la_mano": "Coraza"}, "en_la_mano", "file-no-such-weapon"),
        ("fantasia", {"magias": "Piro"}, "magias", "file-wants-list"),
    ],
)
def test_a_bad_field_is_named(game, fields, path, reason):
    facts = refusal(game, changed(game, **fields)).facts
    assert (facts["field"], facts["problems"][0].reason) == (path, reason)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "file-syntax"),
        (b'{"a": 1,}', "file-syntax"),
        (b"[" * 100_000, "file-not-a-sheet"),
        (b"9" * 100_000, "file-not-a-sheet"),
        (b"[]", "file-not-a-sheet"),
        (saved("d6").encode("cp1252"), "file-encoding"),
        (changed("d6", version=4), "file-newer"),
        (changed("fantasia"), "file-other-game"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_sheet_of_this_game(data, reason):
    assert refusal("d6", data).reason == reason


@pytest.fixture
def file(tmp_path):
    def write(data):
        (path := tmp_path / "ficha.json").write_bytes(data)
        return path

    return write


async def test_the_table_is_told_what_an_import_brings(console, file):
    await console.play(D6_TABLE)
    shown = await console.play(f"cai> /ficha importar {file(changed('d6'))}")
    assert shown.partition("───\n")[2].splitlines() == [
        "📥 **Íñigo** entra en juego desde un archivo, de la mano de cai.",
        "⚠️ Su ficha está fuera de las reglas de creación.",
        "Llega con PV 11/14 · Cordura 63/70 · REC 2/2 · Afortunado 1/1 · XP 6",
        "⚠️ El archivo trae 2 mejoras por XP o por nivel que no puedo comprobar.",
    ]
    healed = file(changed("d6", gastado={}, xp=99, locuras=[]))
    assert "Ya hay un personaje" in await console.play(f"cai> /ficha importar {healed}")
    over = f"/ficha importar {healed} personaje:inigo"
    assert "no es tu personaje" in await console.play(f"ana> {over}")
    assert "eso no se reemplaza" in await console.play(f"cai> {over}")
    file(changed("d6", gastado={}, xp=99, locuras=[], dado_de_vida=6))
    # Anyone could open the file of a command that is answered in public.
    own, public = (await console.play(f"cai> {over}")).split("\n───\n")
    assert own == "🔒 Listo."
    assert public.splitlines() == [
        "📥 La ficha de **Íñigo** se reemplazó con un archivo",
        "-# Lo gastado, la XP, los estados y las locuras siguen como estaban en la mesa.",
        "PV 11/14 → **15/18**",
    ]
    assert "no es tu personaje" in await console.play("ana> /ficha exportar inigo")


async def test_a_large_file_is_refused_unread(console, file, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    await console.play(FANTASIA_TABLE)
    large = file(b" " * (2 * 1024 * 1024 + 1))
    assert "hasta 2 MB" in await console.play(f"ana> /ficha importar {large}")


@pytest.mark.parametrize(
    ("game", "table", "orders"),
    [
        ("d6", D6_TABLE, ["dice> 1", "gm> /comprar pan dif 3 como:Sombra", "gm> /mejorar atl {}"]),
        ("fantasia", FANTASIA_TABLE, ["dice> 1 1 1 1 1", "gm> /mejorar nivel {}"]),
    ],
    ids=RULES,
)
async def test_nothing_done_to_an_npc_reaches_the_table(console, file, game, table, orders):
    await console.play(table)
    seen = len(console.discord.seen_by("bea"))
    npc = file(changed(game, nombre="Sombra", pnj=True, **({"modo": "1d"} if game == "d6" else {})))
    assert "solo puede traer" in await console.play(f"ana> /ficha importar {npc}")
    orders = [*orders, "gm> /equipo poner escudo {}", "gm> /equipo quitar escudo {}"]
    orders += ["gm> /ficha importar {1} {0}", "gm> /ficha exportar Sombra"]
    await console.play(f"gm> /ficha importar {npc}")
    for order in orders:
        shown = await console.play(order.format("personaje:Sombra", npc))
        assert order.startswith("dice") or ("Sombra" in shown and "⚠️ Eso" not in shown)
    assert "sin sugerencias" in await console.play("ana> ?/equipo quitar personaje:Somb")
    assert len(console.discord.seen_by("bea")) == seen


async def test_the_fullest_sheet_fits_its_cards(console, file):
    def names(count):
        return [f"{number:*<40}" for number in range(count)]

    bonuses = dict.fromkeys(["fue", "agi", "sue", "at", "de", "ev", "pv", "pm"], -999)
    traits = [{"tipo": "objeto", "nombre": n, "modificadores": bonuses} for n in names(30)]
    spells = [{"nombre": name, "dados": 20, "pm": 999} for name in names(30)]
    fields = {"rasgos": traits, "magias": spells, "estados": names(12), "en_la_mano": None}
    full = file(changed("fantasia", nombre="*" * 40, notas="*" * 300, **fields))
    await console.play(FANTASIA_TABLE)
    shown = await console.play(f"cai> /ficha importar {full}")
    while "[Siguiente" in shown:
        shown = await console.play("cai> [Siguiente]")
    assert "Notas" in shown
    assert "no lleva eso" in await console.play("cai> /equipo quitar hacha")

"""Nothing hidden becomes public by a default, and whatever can be played can be exported."""

import json

import pytest

from tests.features.test_nothing_false import UNDO, public
from tests.samples import D6_TABLE, FANTASIA_TABLE


def is_public(console, text):
    return any(text in each for each in public(console))


@pytest.mark.parametrize("rolling", ["ana> /panel\nana> [espiar]", "ana> /chequeo espiar"])
async def test_a_macro_that_was_saved_as_secret_is_rolled_in_secret(console, rolling):
    await console.play(
        f"{FANTASIA_TABLE}ana> /macro guardar espiar tirada:men gd9 secreta:sí # leo"
    )
    assert "**7** contra GD 9" in await console.play(f"dice> 3 4\n{rolling}")
    assert is_public(console, "tirada secreta")
    assert not is_public(console, "«leo»")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/ajustar pv -2 en secreto a:Bruno", "En secreto solo puedo ajustar"),
        ("/area granada en secreto a:Bruno", "no lo publiqué"),
    ],
)
async def test_what_cannot_be_secret_is_asked_about(console, line, cause):
    await console.play(D6_TABLE)
    before = public(console)
    assert cause in await console.play(f"gm> {line}")
    assert public(console) == before


async def test_a_fight_gives_away_only_the_npcs_that_the_gm_picks(console):
    await console.play(f"{D6_TABLE}gm> /pnj crear Rata pv5\ngm> /pnj crear Topo pv5")
    assert (await console.play("gm> /combate iniciar")).startswith("🔒")
    await console.play("dice> 1 2 3\ngm> {Rata}")
    assert is_public(console, "Rata")
    assert not is_public(console, "Topo")


async def test_notes_are_on_no_shown_sheet_and_in_no_public_command(console):
    await console.play(f"{D6_TABLE}gm> /pnj crear Farero pv9 notas: es el asesino")
    await console.play("dice> 3\ngm> /tirar fis como:Farero\ngm> /ficha ver Farero")
    assert "**Farero**" in await console.play("gm> [Mostrar a la mesa]")
    await console.play("ana> /ficha editar notas: soy el asesino")
    assert is_public(console, "Cambiaron sus notas")
    assert not is_public(console, "asesino")
    answer = [each.json for each in console.discord.requests if "callback" in each.path][-1]
    assert answer["data"]["flags"] == 64


async def test_an_npc_that_was_seen_stays_seen_whatever_is_undone(console):
    await console.play(f"{D6_TABLE}gm> /pnj crear Rata def4 pv9\ndice> 3 3")
    for note in ("uno", "dos"):
        await console.play(f"gm> /atacar desarmado # {note} objetivo:Rata como:Bruno")
    await console.play("gm> /deshacer accion:uno")
    assert "aún no aparece" not in await console.play("gm> /pnj lista")
    assert "Rata" in await console.play("ana> ?/opuesto fis contra:")


async def test_an_npcs_afortunado_is_the_gms_alone_to_see(console):
    await console.play(f"{D6_TABLE}gm> /pnj crear Rata pv9 dotes: afortunado")
    assert "Afortunado" in await console.play("dice> 1\ngm> /tirar fis como:Rata")
    assert not is_public(console, "Afortunado")


@pytest.mark.parametrize(
    "rolling",
    [
        "ana> [Ver qué me pasa]\nana> [Tirar Locura]",
        "ana> /locura tirar Bruno",
        "gm> /locura tirar Bruno",
    ],
)
async def test_the_madness_of_a_secret_horror_is_its_players_and_the_gms(console, rolling):
    await console.play(f"{D6_TABLE}dice> 6\ngm> /horror mundana mod:9 secreto:sí\ngm> [Publicar]")
    before = public(console)
    await console.play(f"dice> 3\n{rolling}")
    assert any("Huida" in post.text for post in console.discord.seen_by("ana"))
    assert "Huida" in await console.play("gm> /historial")
    assert "Huida" not in await console.play("bea> /historial")
    await console.play("gm> /locura quitar Bruno")
    assert public(console) == before


async def test_the_card_and_the_history_name_the_gm_who_spends_a_players_luck(console):
    await console.play(f"{FANTASIA_TABLE}dice> 1 1\nana> /chequeo agi")
    assert "gm actuó por Zeldarina" in await console.play("dice> 2\ngm> [Añadir un dado]")
    assert "gm actuó por Zeldarina" in await console.play("bea> /historial")
    await console.play(UNDO)
    assert "actuó" not in await console.play("bea> /historial")


async def test_an_undo_brings_back_no_thirty_first_madness(console):
    rolling = "dice> 3\ngm> /locura tirar Bruno\n"
    await console.play(f"{D6_TABLE}{rolling * 30}gm> /locura quitar Bruno locura:huida\n{rolling}")
    assert "30" in (await console.play("gm> /deshacer accion:libra")).partition("⚠️")[2]


async def test_a_level_for_a_whole_table_of_full_sheets_exports_and_comes_back(console, tmp_path):
    await console.play(f"{FANTASIA_TABLE}ana> /ficha exportar")
    sheet = json.loads((tmp_path / "files" / "zeldarina.json").read_text(encoding="utf-8"))
    names = [f"{letter}{'🜲' * 39}" for letter in "abcdefghijklmnopqrstuvwxyz0123"]
    scores = ["fue", "agi", "vit", "men", "esp", "sue", "at", "de", "ev", "ma", "dm", "bm", "mo"]
    modifiers = dict.fromkeys(scores, 10)
    sheet["rasgos"] = [
        {"tipo": "habilidad", "nombre": n, "modificadores": modifiers} for n in names
    ]
    sheet["magias"] = [{"nombre": name, "dados": 1, "pm": 1} for name in names]
    sheet["pv"]["dados"] = sheet["pm"]["dados"] = 0
    for number in range(150):
        file = tmp_path / "full.json"
        file.write_text(json.dumps(sheet | {"nombre": f"Ogro {number}", "pnj": True}))
        await console.enter(f"gm> /ficha importar archivo:{file}")
    assert "nivel" in await console.play("gm> /mejorar nivel personaje:Ogro")
    await console.play("gm> /mesa exportar\nchannel> otro")
    assert "Llega la campaña" in await console.play("gm> /mesa importar cristales-rotos.cubilete")

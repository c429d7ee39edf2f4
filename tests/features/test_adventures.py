"""Adventures: reading their files, stepping through them, and keeping their secrets."""

import csv
import re

import pytest

from bot.core.adventures import MAX_BUTTONS, MAX_SCENE
from bot.core.games import default_game
from bot.core.library import Shelf
from bot.features.inventory.library import spreadsheet
from bot.features.inventory.library.cog import bundled_entries
from bot.features.inventory.library.scenes import is_sound_scene, read_scene
from mechanics.refusal import Refusal
from tests.samples import D6_TABLE, FANTASIA_TABLE

BRIDGE = """leer: El puente cruje.
leer: Huele a humo.
nota: El barquero miente.
pista (Una bota): Está seca.
pista privada (Runas): Dicen «vuelve».
pedir (Tablón podrido): ev gd9 si falla: pv -3 # se parte
combate: Emboscada
botín: Anillo de sal dm+1, 10 gil
ajustar (Aguacero): pv -2
ir a (Si cruzan): Torreón
ir a: Vado"""
ROWS = [
    ("aventura", "Correo perdido", "nota: Se esconde.\nir a (Empezar): Pasarela"),
    ("escena", "Pasarela", BRIDGE),
    ("escena", "Torreón", "leer: Les abre.\nnivel\ndescanso"),
    ("escena", "Vado", "leer: Lo pierden."),
    ("encuentro", "Emboscada", "Trasgo x2"),
    ("pnj", "Trasgo", "pv4 de7"),
]
SECRETS = "correo esconde pasarela barquero bota runas podrido emboscada trasgo anillo torre vado"


@pytest.fixture
def import_rows(console, tmp_path):
    async def upload(rows):
        with (tmp_path / "aventura.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("tipo", "nombre", "definición"), *rows])
        return await console.play(f"gm> /biblioteca importar {tmp_path / 'aventura.csv'}")

    return upload


@pytest.fixture
async def bridge(console, import_rows):
    """Return a console whose GM has the first scene open."""
    await console.play(FANTASIA_TABLE)
    await import_rows(ROWS)
    await console.play(
        "gm> [Importar]\ngm> /mesa ver\ngm> [Aventura]\ngm> {Correo perdido}\ngm> [Empezar]"
    )
    return console


async def open_again(console):
    return await console.play("gm> /mesa ver\ngm> [Aventura]")


async def test_each_step_runs_its_command_and_the_way_leads_to_an_ending(bridge):
    read = await bridge.play("gm> [Leer en voz alta]")
    assert "[✅ Leer en voz alta]" in read
    assert "Huele a humo." in bridge.discord.seen_by("ana")[-1].text

    await bridge.play("gm> [Tablón podrido]\ndice> 1 1 6 6\nana> [Tirar]\nbea> [Tirar]")
    assert "PV 15/18" in await bridge.play("gm> [Aplicar]")
    soaked = await bridge.play("gm> [Aguacero]")
    assert "PV 13/18" in soaked
    assert "PV 11/13" in soaked

    await bridge.play("gm> [Botín]\nbea> [Recoger]")
    assert "Anillo de sal (DM +1)" in await bridge.play("bea> [Mi ficha]\nbea> [Equipo]")

    assert "Trasgo 2" in await bridge.play("dice> 6 6 5 5 2 2 1 1\ngm> [⚔️ Combate]")
    standing = await bridge.play("gm> /ajustar pv -4 a:Trasgo 1\nana> /combate ver")
    assert "Terminar" not in standing
    assert "[Terminar el combate]" in await bridge.play("gm> /ajustar pv -4 a:Trasgo 2")
    back = await bridge.play("gm> [Terminar el combate]\ngm> [Volver a la escena]")
    assert "[✅ Combate]" in back

    assert "[Cerrar la sesión]" in await bridge.play("gm> [Si cruzan]")
    await bridge.play("dice> 1 1 1 1 1 1 1 1\ngm> [Subir de nivel]\ngm> [Descansar]")
    recap = await bridge.play("gm> [Cerrar la sesión]")
    assert "Edgar consigue Anillo de sal y gil ×10" in recap
    assert "nivel 2" in recap
    assert "Un mensaje de gm" in recap


async def test_a_player_learns_nothing_that_was_not_shown(bridge):
    await bridge.play("gm> [Leer en voz alta]\ngm> [Runas]\ngm> [Tablón podrido]\ngm> [Vado]")
    answers = await bridge.play("""
        ana> [Escena]
        ana> [Una aventura]
        ana> /mesa ver
        ana> /biblioteca ver
        ana> /historial
        ana> /resumen
        ana> /nota ver
        ana> /pendientes
    """)
    for command in ("biblioteca ver", "biblioteca quitar", "deshacer", "combate iniciar"):
        answers += await bridge.play(f"ana> ?/{command} ")
    seen = (answers + repr(bridge.discord.seen_by("ana"))).lower()
    assert "el puente cruje" in seen
    assert [word for word in SECRETS.split() if re.search(rf"\b{word}", seen)] == []

    real = await bridge.play("ana> /biblioteca ver escena Vado")
    assert real.replace("Vado", "Lago") == await bridge.play("ana> /biblioteca ver escena Lago")


async def test_a_scene_is_an_outline_until_the_gm_asks_for_all_of_it(bridge):
    await bridge.play("gm> [Una bota]")
    outline = await open_again(bridge)
    whole = await bridge.play("gm> [Ver todo]")
    assert "El barquero miente." in outline
    for text in "Está seca.", "# se parte", "> Huele a humo.":
        assert text in whole
        assert text not in outline


TREASURE = [
    ("escena", "Cripta", "botín: Cetro de hueso, Linterna\najustar: estado +embrujo"),
    ("objeto", "Cetro de hueso", "efecto: estado +marchito"),
    ("estado", "marchito", "fue-2"),
    ("estado", "embrujo", "men-1"),
    ("objeto", "Linterna", "precio: 5 gil"),
    ("objeto", "Manta", ""),
]


@pytest.fixture
async def crypt(console, import_rows):
    await console.play(FANTASIA_TABLE)
    assert "solo verás tú (3): Cetro de hueso, marchito, embrujo" in await import_rows(TREASURE)
    await console.play("gm> [Importar]")
    return console


async def seen_in_library(console):
    """Return all that a player is told who looks through the library, or types near its names."""
    lines = ["/biblioteca ver objetos", "/biblioteca ver estados", "/biblioteca ver cetr"]
    lines += ["?/biblioteca ver ", "?/equipo poner ce", "?/ajustar estado +", "/comprar cetro"]
    return "".join([await console.play(f"ana> {line}") for line in lines])


async def test_an_adventures_things_and_states_are_hidden_and_work_when_given(crypt):
    await crypt.play("gm> /biblioteca guardar estado embrujo men-2\ngm> /mesa exportar")
    await crypt.play("channel> otro\ngm> /mesa importar cristales-rotos.cubilete")
    await crypt.play("channel> general\ngm> /biblioteca ver Cripta\ngm> [Dirigir]")
    seen = await seen_in_library(crypt)
    assert "Linterna" in seen
    assert "Manta" in seen
    assert not re.search("hueso|marchito|embrujo", seen)

    assert "MEN −2" in await crypt.play("gm> [Ajustar]")
    await crypt.play("gm> [Botín]\nana> [Recoger]")
    assert "FUE −2" in await crypt.play("ana> /usar Cetro de hueso objetivo:Edgar")
    await crypt.play("channel> otro")
    assert "Mostrar a la mesa" in await crypt.play("gm> /biblioteca ver embrujo")


async def test_a_hidden_thing_that_a_table_gives_is_taken_whole(crypt):
    await crypt.play("gm> /biblioteca guardar tabla Cofre: Cetro de hueso; nada")
    await crypt.play("dice> 1\ngm> /tirar tabla Cofre\nana> [Recoger]")
    assert "FUE −2" in await crypt.play("ana> /usar Cetro de hueso objetivo:Edgar")


async def test_a_hidden_thing_is_shown_with_its_states_by_a_button_or_a_price(crypt):
    await crypt.play("gm> /biblioteca ver Cetro de hueso\ngm> [Mostrar a la mesa]")
    assert set(re.findall("hueso|marchito|embrujo", await seen_in_library(crypt))) == {
        "hueso",
        "marchito",
    }
    await crypt.play("gm> /deshacer\ngm> [Deshacer]")
    assert not re.search("hueso|marchito", await seen_in_library(crypt))
    await crypt.play("gm> /biblioteca guardar objeto Cetro de hueso precio: 9 gil")
    assert "marchito" in await seen_in_library(crypt)


async def test_no_adventure_takes_the_scene_of_another(bridge, import_rows):
    ford = ("escena", "Vado", "leer: Otro río.")
    answer = await import_rows([("aventura", "Otra", "ir a: Vado"), ford])
    assert "**Correo perdido** ya tiene escenas con estos nombres: Vado" in answer
    assert "[Importar]" in await import_rows([ROWS[0], ford])

    await bridge.play("gm> /biblioteca guardar escena El vado: leer: Es mío.\ngm> /biblioteca ver")
    assert "para otra cosa: El vado" in await bridge.play("gm> [Una aventura]")


async def test_a_step_is_done_once_unless_the_gm_insists(bridge):
    await bridge.play("gm> [Aguacero]")
    again = await bridge.play("gm> [Aguacero]")
    assert "ya está hecho" in again
    assert "PV" not in again
    assert "PV 14/18" in await bridge.play("gm> [Hacerlo otra vez]")


async def test_an_undo_takes_the_mark_back_and_a_correction_keeps_it(bridge):
    await bridge.play("gm> [Aguacero]\ngm> [Una bota]")
    assert "PV 13/18" in await bridge.play("gm> /corregir pv -5 accion:Ajuste")
    assert "[✅ Aguacero]" in await open_again(bridge)

    # The first undo takes back the correction.
    assert "PV 16/18" in await bridge.play("gm> /deshacer Ajuste\nana> /ficha ver")
    await bridge.play("gm> /deshacer Ajuste")
    card = await open_again(bridge)
    assert "[✨ Aguacero]" in card
    assert "[✅ Una bota]" in card
    assert "PV 18/18" in await bridge.play("ana> /ficha ver")


async def test_the_place_and_the_marks_outlive_a_restart_and_an_import(bridge):
    await bridge.play("gm> [Una bota]\nrestart>\ngm> [Aguacero]\ngm> /mesa exportar")
    card = await open_again(bridge)
    assert "[✅ Una bota]" in card
    assert "[✅ Aguacero]" in card
    await bridge.play("channel> otro\ngm> /mesa importar cristales-rotos.cubilete")
    assert (await open_again(bridge)).split("📖")[-1] == card.split("📖")[-1]


async def test_a_scene_is_edited_in_its_form_and_keeps_the_marks_of_its_other_steps(bridge):
    await bridge.play("gm> [Una bota]")
    await open_again(bridge)
    form = await bridge.play("gm> [Ver todo]\ngm> [Editar]\ngm> [Lo básico]")
    assert "pedir (Tablón podrido): ev gd 9 si falla: pv -3 # se parte" in form
    await bridge.play(r"gm> (Pasos: nota: Otra.\npista (Una bota): Está seca.)" "\ngm> [Guardar]")
    assert "ya no tiene ese paso" in await bridge.play("gm> [Aguacero]")
    assert "[✅ Una bota] [Cerrar la sesión]" in await open_again(bridge)


async def test_a_file_is_refused_with_each_row_its_line_and_its_cause(console, import_rows):
    await console.play(FANTASIA_TABLE)
    answer = await import_rows(
        [("escena", "A", "leer: Bien.\n\nnoat: Es el asesino."), ("escena", "B", "combate: Ogro")]
    )
    assert "Fila 2: Renglón 3 de la escena, «noat: Es el asesino.»: Cada renglón empieza" in answer
    assert "Fila 3: Renglón 1 de la escena, «combate: Ogro»: «Ogro» no es un encuentro" in answer
    answer = await import_rows([("escena", "A", "ir a: Z")])
    assert "Fila 2: No hay ninguna escena que se llame «Z»" in answer


@pytest.mark.parametrize(
    ("system", "line", "reason"),
    [
        ("fantasia", "y sigue el párrafo", "step-word"),
        ("fantasia", "pedir ev gd9 si falla: pv -2", "step-word"),
        ("fantasia", "horror: menor", "step-word"),
        ("d6", "nivel", "step-word"),
        ("d6", "descanso: largo", "step-takes-nothing"),
        ("d6", "leer:", "step-empty"),
        ("d6", "pista (Carta) vieja: Huye.", "step-label"),
        ("d6", "horror: Cthulhu", "which-horror"),
        ("d6", "ajustar: cordura +5", "sanity-needs-reason"),
        ("d6", "ajustar: pv -2 en secreto", "adjust-shows"),
        ("d6", "tabla: Clima", "no-such-table"),
        ("fantasia", "botín: Piro magia 2d pm3", "step-not-loot"),
    ],
)
def test_a_doubtful_line_is_refused(system, line, reason):
    with pytest.raises(Refusal) as raised:
        read_scene(default_game(system), Shelf.SCENE, "A", f"leer: Hola.\n{line}")
    assert (raised.value.facts["number"], raised.value.facts["problem"].reason) == (2, reason)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("descanso\ndescanso", "step-repeated"),
        ("\n".join(f"pista: {n}" for n in range(MAX_BUTTONS + 1)), "scene-buttons"),
        ("nota: " + "a" * MAX_SCENE, "scene-too-long"),
        ("", "scene-form"),
    ],
)
def test_a_scene_has_limits(text, reason):
    with pytest.raises(Refusal) as raised:
        read_scene(default_game("d6"), Shelf.SCENE, "A", text)
    assert raised.value.reason == reason


async def test_the_largest_scene_fits_in_discord(console, import_rows):
    await console.play(FANTASIA_TABLE)
    clues = "\n".join(f"pista ({'*' * 38}{n:02}): {'_' * 20}" for n in range(MAX_BUTTONS - 2))
    text = f"leer: {'*🙂 ' * 990}\n{clues}\nir a: Fin"
    await import_rows([("aventura", "Ñ" * 40, text), ("escena", "Fin", "descanso")])
    await console.play("gm> [Importar]\ngm> /biblioteca ver aventura\ngm> [Dirigir]")
    assert "Narración" in await console.play("gm> [Leer en voz alta]")


async def test_horror_and_experience_are_steps_of_d6(console):
    await console.play(f"""{D6_TABLE}
        gm> /biblioteca guardar horror Ahogado 2d
        gm> /biblioteca guardar escena Pozo: horror: Ahogado +1 ¶ ajustar: +3 xp a todos
        gm> [Dirigir]
    """)
    assert "Bruno pierde **3**" in await console.play("dice> 3 3\ngm> [🕯️ Horror]")
    assert "Elena +3 · XP 3" in await console.play("gm> [Ajustar]")


async def test_a_tables_own_game_runs_one_with_its_own_scores(console):
    await console.play("""
        gm> /mesa crear propio nombre:Mareas
        gm> /sistema poner atributo Maña de 0 a 3
        gm> /sistema poner reserva Estrés = 9, empieza en 0
        gm> /sistema poner tirada 2d6 + $
        ana> /ficha crear Mara maña2
        gm> /biblioteca guardar escena Cala: pedir: maña dif 8 si falla: estrés +2 ¶ botín: Perla x2
        gm> [Dirigir]
        gm> [Pedir la tirada]
        dice> 2 3
        ana> [Tirar]
    """)
    assert "Estrés 2/9" in await console.play("gm> [Aplicar]")
    assert "recoge Perla ×2" in await console.play("gm> [Botín]\nana> [Recoger]")

    await console.play("gm> /sistema quitar Maña\ngm> /mesa exportar\nchannel> otro")
    await console.play("gm> /mesa importar mareas.cubilete")
    assert "[✅ Pedir la tirada]" in await open_again(console)


@pytest.mark.parametrize("system", ["d6", "fantasia"])
def test_a_house_adventure_is_written_back_as_the_same(system):
    entries = bundled_entries("aventura", system)
    game = default_game(system)
    stocked = type(game)(game.rules, {entry.slot: entry for entry in entries})
    assert spreadsheet.read(game, b"".join(spreadsheet.lines(stocked, entries))) == entries
    for scene in [entry for entry in entries if entry.shelf.has_steps]:
        assert is_sound_scene(game, scene)


async def test_the_house_adventure_is_added_once_and_a_character_needs_no_typing(console):
    await console.play("gm> /mesa crear fantasia nombre:Una noche\ngm> [Una aventura]")
    scene = await console.play("gm> [Empezar]")
    assert (await console.play("gm> [Una aventura]")).split("📖")[-1] == scene.split("📖")[-1]
    made = await console.play("ana> [Crear mi personaje]\nana> ()\nana> [Guerra]\nana> [Crear la]")
    assert "entra en juego" in made

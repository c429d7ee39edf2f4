"""The docs and `/ayuda` are played, so that no example in them can go stale."""

import re
from pathlib import Path

import pytest

from bot.gateway.registry import COMMANDS
from bot.gateway.tree import import_features
from scripts import commands_page
from tests.samples import D6_TABLE, FANTASIA_TABLE

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"(```transcript\n|<!-- set-up\n)(.*?)(```|-->)", re.DOTALL)


def test_the_reference_has_every_command_as_it_is_now(pytestconfig):
    if pytestconfig.getoption("--rewrite-transcripts"):
        commands_page.PAGE.write_text(commands_page.page(), encoding="utf-8", newline="\n")
    written = commands_page.PAGE.read_text(encoding="utf-8")
    assert written == commands_page.page(), "run: uv run scripts/commands_page.py"


def test_the_help_names_every_command_but_itself():
    import_features()
    text = (ROOT / "bot" / "locales" / "es" / "help.ftl").read_text(encoding="utf-8")
    names = [
        each.qualified_name for top in COMMANDS.values() for each in getattr(top, "commands", [top])
    ]
    assert [name for name in names if f"/{name}" not in text] == ["ayuda"]


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text(encoding="utf-8"))], ids=lambda p: p.name
)
async def test_a_page_shows_what_the_bot_answers(page, console, pytestconfig):
    saved = page.read_text(encoding="utf-8")
    played, end = "", 0
    for block in BLOCK.finditer(saved):
        played, end = played + saved[end : block.start(2)], block.end(2)
        for line in [line for line in block[2].splitlines() if not line.startswith("  ")]:
            answer = await console.enter(line)
            shown = answer if block[3] == "```" else []
            played += "".join(f"{text}\n" for text in [line, *shown])
    played += saved[end:]

    if pytestconfig.getoption("--rewrite-transcripts"):
        page.write_text(played, encoding="utf-8", newline="\n")
    else:
        assert played == saved, "if the change is meant, run scripts/test --rewrite-transcripts"


def examples():
    """Each command in a code span that is more than a command's name."""
    texts = [*(ROOT / "docs" / "es").glob("*.md"), *(ROOT / "bot" / "locales").rglob("*.ftl")]
    found = {
        line
        for path in texts
        for line in re.findall(r"`(/[a-z][^`{]*)`", path.read_text(encoding="utf-8"))
    }
    return sorted(found)


TABLES = {
    "d6": D6_TABLE
    + """gm> /ficha crear Guía fis2 rec3 com1 sub1 toma 3 dotes: afortunado, remate
    gm> /pnj crear Sectario pv9
    gm> /pnj crear Sectario x1 pv9
    gm> /ajustar xp +99
    gm> [Biblioteca de ejemplo]
    gm> /equipo poner pistola
    gm> /equipo poner granada x9
    gm> /ficha editar dotes: sorpresivo, ofensivo, defensivo
    gm> /ficha editar dote: recio personaje:Sectario""",
    "fantasia": FANTASIA_TABLE
    + """gm> /ficha crear Guía fue1 sue1 profesion: Sabio sue+98 dpm20
    gm> /pnj crear Mago pv9
    gm> /equipo poner Poción x9 efecto: pv +2d
    gm> /equipo poner Espada cuerpo a cuerpo 2d
    gm> [Biblioteca de ejemplo]
    gm> /equipo poner 900 gil""",
    "propio": """gm> /mesa crear propio nombre:Mareas
    gm> /sistema poner atributos Fuerza (FUE), Maña y Mente de 0 a 5; reserva Vida = 9; salud Vida
    gm> /sistema poner tirada 1d6 + $; dificultad Difícil = 8; iniciativa 1d6
    gm> /sistema poner valor Defensa = 4; defensa Defensa
    bea> /ficha crear Elena fuerza1
    gm> /ficha crear Guía fuerza1
    gm> /pnj crear Pirata x1 fuerza1
    gm> /equipo poner Estoque con Fuerza daño: 1d6
    ana> /ficha crear Aria fuerza1
    carlos> /ficha crear Sabin fuerza1
    dora> /ficha crear Kael fuerza1
    gm> /sesion nueva
    gm> /tirar fuerza
    gm> /sesion nueva
    gm> /escena orden Elena, Kael""",
}
# Other bots' commands, and those that need a file or an attack: other tests play the latter.
ELSEWHERE = re.compile(r"/(r|gmroll|\w+ importar|corregir (def\w*|x2))\b")
# Refusals that are about the state of the table, not about the example.
NOT_NOW = (
    "No hay ningún combate",
    "Ya hay un",
    "Todavía no",
    "0 PV",
    "Ya estaba así",
    "Aquí no hay ningún personaje jugador",
    "Ningún cargador se ha vaciado",
    "No encuentro el estado",
    "Eso se deshizo",
    "no usa voces",
    "ya escribes como tú",
    "no tiene ninguna locura",
)


@pytest.mark.random_dice
async def test_every_example_is_understood_at_a_table_of_some_game(console):
    names = {f"/{command.qualified_name}" for command in console.bot.tree.walk_commands()}
    lines = [line for line in examples() if line not in names and not ELSEWHERE.match(line)]
    failing = {line: [] for line in lines}
    for game, table in TABLES.items():
        await console.play(f"channel> {game}\n" + re.sub(r"(?m)^ +", "", table))
        for line in list(failing):
            shown = await console.play(f"gm> {line}")
            refusal = "🔒" in shown and "⚠️" in shown.split("───")[-1]
            if not (shown.startswith("⚠") or refusal) or any(map(shown.count, NOT_NOW)):
                del failing[line]
                # The next example must not depend on this one.
                if "🔒" not in shown or "───" in shown:
                    await console.play("gm> /deshacer\ngm> [Deshacer]")
            else:
                failing[line].append(shown)
    assert len(lines) > 100
    assert not failing, "\n\n".join("\n".join([line, *told]) for line, told in failing.items())

"""A spoiler stays covered wherever it is shown or cut short, and nothing under one rolls."""

import re

import pytest

from bot.ui.markup import clip, quote
from tests.samples import FANTASIA_TABLE


def in_sight(shown):
    """Return what is read without a tap. Discord covers nothing in a menu or a button."""
    lines = shown.split("\n")
    return "\n".join(x if x[:1] in "{[" else re.sub(r"\|\|.+?\|\|", "", x) for x in lines)


@pytest.mark.parametrize(
    "line",
    [
        "@Cubilete ||agi gd9 le robo la llave||",
        "||@Cubilete agi gd9 le robo la llave||",
        "Saludo. ||Y luego @Cubilete agi gd9 le robo la llave||",
        "@Cubilete ||agi gd9\\nle robo la llave||",
        "@Cubilete ||[[atacar 1d a Edgar # le robo]] [[atacar 1d a Edgar]]||",
        "@Cubilete agi ||gd9 le robo||",
        "/chequeo ||agi gd9 # le robo la llave||",
        "Miro [[agi ||gd9 le robo||]] y [[men]] @Cubilete",
        "/chequeo ||agi le robo||",
        "/chequeo [[agi]] y ||le robo [[men]]||",
        "/tirar 2d6 ||+3 le robo||",
        "/ajustar ||pv -1d le robo||",
    ],
)
async def test_nothing_under_a_spoiler_rolls(console, line):
    await console.play(FANTASIA_TABLE)
    # No dice are scripted, so any roll would fail the test.
    assert "⚠️" in await console.play(f"ana> {line}")
    assert "robo" not in str(console.discord.seen_by("bea"))


async def test_a_covered_attack_is_not_made(console):
    shown = await console.play(
        f"{FANTASIA_TABLE}ana> @Cubilete ||[[atacar 1d a Edgar # le robo]]||"
    )
    assert "Por aquí tiro" in shown


async def test_a_covered_message_can_be_rolled_in_secret(console):
    await console.play(f"{FANTASIA_TABLE}ana> @Cubilete ||agi gd9 le robo||\nana> [¿Por qué?]")
    assert "**10** contra GD 9" in await console.play("dice> 4 5\nana> [Hacerlo]")
    assert "robo" not in str(console.discord.seen_by("bea"))


@pytest.mark.parametrize(
    "lines",
    [
        "dice> 4 5\nana> @Cubilete agi gd9 ||le robo con fuerza||",
        "dice> 4 5\nana> /chequeo agi gd9 # le saludo y||le robo 2d6 monedas||",
        "dice> 4 5\nana> /chequeo agi gd9 ||le robo # la llave; fuerza||",
        "dice> 4 5 4 5\nana> /chequeo [[agi]] y [[men]] ||le robo||",
        "ana> /ajustar pv -1 ||me corto en el robo||",
        "gm> /pedir agi gd9 # ||es un robo||",
        "ana> /decir +\nana> (Texto: Hola. ||Mañana\\n\\nle robo\\nla llave|| Adiós.)",
        f"ana> /decir ||{'bla ' * 150}le robo||",
        "ana> /decir *Le ||saludo* y le robo||",
        "ana> /nota crear Plan: ||le robo la llave|| para:todos",
        f"ana> /nota crear Plan: ||le robo {'bla ' * 40}|| para:todos",
        "gm> /biblioteca guardar tabla T: a; ||un robo||\ndice> 2\ngm> /tirar tabla T",
        "gm> /biblioteca guardar objeto Pan # ||de un robo||\nbea> /biblioteca ver Pan",
    ],
)
async def test_a_spoiler_stays_covered(console, lines):
    await console.play(f"{FANTASIA_TABLE}gm> /biblioteca guardar objeto Sal")
    await console.play(lines)
    shown = console.discord.seen_by("bea")[-1].text
    assert "robo" in shown
    assert "robo" not in in_sight(shown)
    for listing in ("/historial", "/nota ver", "/biblioteca ver objeto"):
        assert "robo" not in in_sight(await console.play(f"bea> {listing}"))


def test_a_spoiler_is_never_cut_open():
    assert clip("Hola ||le robo la llave|| y me voy", 15) == "Hola …"
    assert clip("Hola ||le robo|| la llave y me voy", 20) == "Hola ||le robo|| la…"


def test_emphasis_takes_both_ends_of_a_spoiler_or_neither():
    assert quote("*a ||b|| c*") == ["> *a ||b|| c*"]
    assert quote("*a ||b* c||") == ["> \\*a ||b\\* c||"]

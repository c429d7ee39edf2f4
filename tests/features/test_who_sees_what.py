"""A secret reaches its player and the GM, and nobody else, whatever way it is touched."""

import pytest

from bot.demo.posts import BUTTON, nested
from tests.properties.playing import table_of, use
from tests.samples import D6_TABLE

TABLE = """
gm> /mesa crear fantasia nombre:Cristales rotos
ana> /ficha crear Terra men1 agi1 sue1
bea> /ficha crear Sabin fue1 agi1 vit1
"""


async def news(console, lines):
    """Play some lines, and return the text that each person gets. Carlos only looks on."""
    people = ("gm", "ana", "bea", "carlos")
    had = {name: console.discord.seen_by(name) for name in people}
    await console.play(lines)
    return {
        name: "\n".join(p.text for p in console.discord.seen_by(name) if p not in had[name])
        for name in people
    }


async def things_of(console, name):
    sheet = next(
        each.sheet for each in (await table_of(console)).all_characters if each.name == name
    )
    return {trait.name: trait.count for trait in sheet.traits.values()}


def buttons_of(post):
    return [each for each in nested(post.components) if each["type"] == BUTTON]


@pytest.mark.parametrize("both", ["Terra, Sabin", "Sabin, Terra", "todos"])
@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("/ajustar Veneno -1 a:", ({"Veneno": 1}, {"Veneno": 6})),
        ("/equipo quitar Veneno personaje:", ({}, {})),
        ("/equipo poner Veneno x1 personaje:", ({"Veneno": 3}, {"Veneno": 8})),
    ],
)
async def test_a_change_to_several_is_secret_if_one_holds_the_thing_in_secret(
    console, line, both, left
):
    await console.play(f"{TABLE}ana> /equipo poner Veneno x2")
    await console.play("gm> /equipo poner Veneno x7 personaje:Sabin secreto:sí")
    read = await news(console, f"gm> {line}{both}")
    assert (await things_of(console, "Terra"), await things_of(console, "Sabin")) == left
    assert read["carlos"] == ""
    for player, own, other in [("ana", "Terra", "Sabin"), ("bea", "Sabin", "Terra")]:
        assert own in read[player]
        assert other not in read[player]
    await console.play("ana> /historial\nana> [Markdown]")
    history = console.discord.seen_by("ana")[-1].files[0].data.decode()
    assert "Sabin" not in history.partition("Veneno")[2]


@pytest.mark.parametrize(
    ("line", "has_secret_way"),
    [
        ("gm> /ajustar estado +poseido secreto a:Terra", True),
        ("gm> /ajustar estado +muerto secreto a:Terra", False),
        ("gm> /ajustar pv -3 en secreto a:Terra", False),
        ("gm> /equipo poner Daga 1d en secreto personaje:todos", False),
        ("ana> /ficha editar fue=2 en secreto", False),
        ("ana> /atacar espada 2d secreta objetivo:Sabin", False),
        ("ana> /opuesto men a ciegas contra:Sabin", False),
        ("ana> /equipo poner Mapa secreto", True),
        ("gm> /tirar men gd9 en secreto", True),
        ("gm> /tirar men; agi en secreto", True),
        ("gm> /tirar [[men]] [[agi]] en secreto", True),
        ("gm> /tirar [[men gd9]] [[agi]] secreto:sí", True),
        ("gm> /tirar mne gd9 en secreto", True),
    ],
)
@pytest.mark.random_dice
async def test_only_publicar_publishes_a_line_that_asks_for_secrecy(console, line, has_secret_way):
    await console.play(TABLE)
    name, public = line.partition(">")[0], console.discord.seen_by("carlos")
    before = (await table_of(console)).sequence
    is_asked = "⚠️" in await console.play(line)
    offered = len(buttons_of(console.discord.seen_by(name)[-1])) if is_asked else 0
    for number in range(offered):
        await console.play(line)
        refusal = console.discord.seen_by(name)[-1]
        if not buttons_of(refusal)[number]["label"].startswith("Publicar"):
            await use(console, name, refusal, buttons_of(refusal)[number])
    assert console.discord.seen_by("carlos") == public
    assert ((await table_of(console)).sequence > before) == has_secret_way


@pytest.mark.parametrize(
    "line",
    [
        "ana> /decir Yo lo maté secreto:sí",
        "ana> /decir Yo lo maté para:Sabin",
        "ana> /decir +\nana> (Texto: Yo lo maté secreta:sí)",
        "ana> /decir Miento [[men]] en secreto",
        "ana> /tirar men gd9 # robo la llave secreto:sí",
        "ana> /ficha editar equipo: Mapa secreto:sí",
        "gm> /ajustar pv -1 # veneno secreta:sí a:Terra",
        "gm> /pedir men gd9 # la trampa secreto:sí",
        "gm> /suerte premiar Terra motivo:por mentir secreto:sí",
    ],
)
async def test_an_option_for_secrecy_is_never_posted_as_text(console, line):
    await console.play(TABLE)
    before = await table_of(console)
    read = await news(console, line)
    assert read["carlos"] == ""
    assert read[line.partition(">")[0]]
    assert (await table_of(console)).sequence == before.sequence


@pytest.mark.parametrize(
    "message",
    [
        "@Cubilete [[men gd9]] secreta:sí",
        "@Cubilete [[men gd9]] en secreto",
        "secreto:sí [[men gd9]] @Cubilete",
    ],
)
async def test_a_secret_asked_for_outside_the_brackets_is_not_rolled_in_chat(console, message):
    await console.play(TABLE)
    asked = await news(console, f"ana> {message}")
    rolled = await news(console, "ana> [¿Por qué?]\ndice> 4 5\nana> [Hacerlo]")
    assert "**10** contra GD 9" in rolled["ana"]
    assert "GD 9" not in asked["carlos"] + rolled["carlos"]


async def test_a_secret_in_the_story_is_no_option(console):
    await console.play(TABLE)
    spoken = await news(console, "ana> /decir Un secreto: si vienes, esto es para: tu madre")
    assert "tu madre" in spoken["carlos"]
    rolled = await news(console, "dice> 4 5\nana> Se lo paso en secreto [[agi gd9]] @Cubilete")
    assert "**10** contra GD 9" in rolled["carlos"]


async def test_a_misspelt_option_for_secrecy_is_one_tap_from_the_secret(console):
    await console.play(f"{TABLE}gm> /equipo poner 10 gil personaje:Sabin")
    await console.play("client> pega\ngm> /ajustar gil +5 # soborno secreta:sí a:Sabin")
    read = await news(console, "gm> [En secreto]")
    assert await things_of(console, "Sabin") == {"gil": 15}
    assert "soborno" in read["bea"]
    assert read["carlos"] == ""


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("/ficha editar fue=5 equipo: Amuleto ma+1", "FUE 0 → **5**"),
        ("/equipo poner 900 gil secreto:sí", "900"),
        ("/ajustar Amuleto +7", "+7"),
        ("/equipo quitar Amuleto", "Amuleto"),
        ("/equipo dar Amuleto a:Sabin", "Sabin"),
    ],
)
async def test_each_gm_is_told_what_a_player_changes_in_secret(console, line, told):
    await console.play(f"{TABLE}gm> /mesa director dora")
    assert "Amuleto" in (await news(console, "ana> /equipo poner Amuleto secreto:sí"))["gm"]
    read = await news(console, f"ana> {line}")
    assert told in read["gm"]
    assert told in console.discord.seen_by("dora")[-1].text
    assert read["carlos"] == ""


async def test_a_player_learns_that_the_gm_could_not_be_told(console):
    await console.play(TABLE)
    console.discord.fail_requests("POST", "/users/@me/channels", status=403)
    read = await news(console, "ana> /equipo poner Amuleto secreto:sí")
    assert read["gm"] == ""
    assert "/historial" in read["ana"]


GIFTS = """
bea> /equipo poner Amuleto x3
bea> /ajustar Amuleto +1
bea> /equipo poner Amuleto de+1
bea> /equipo dar 2 Amuleto a:Terra
bea> /equipo dar 1 Amuleto a:Terra
bea> /equipo quitar Amuleto
ana> /ficha ver
ana> [Mostrar a la mesa]
"""


@pytest.mark.parametrize("terms", ["x2 de+1", "efecto: pv +1d"])
async def test_nothing_tells_the_name_of_a_secret_thing_to_whoever_has_its_like(console, terms):
    read = {}
    for secret in ("Amuleto", "Zafiro"):
        await console.play(f"channel> {secret}{TABLE}")
        await console.play(f"gm> /equipo poner {secret} {terms} personaje:Terra secreto:sí")
        # The shown sheet has the values that any secret bonus adds to, and both tables have it.
        read[secret] = await news(console, GIFTS)
    assert read["Amuleto"]["bea"] == read["Zafiro"]["bea"]
    assert "Amuleto (DE +1)" in read["Amuleto"]["carlos"]


async def test_a_secret_thing_outlasts_a_gift_of_its_name_and_stays_secret(console):
    await console.play(f"{TABLE}gm> /equipo poner Amuleto ma+1 personaje:Terra secreto:sí")
    await console.play("bea> /equipo poner Amuleto\nbea> /equipo dar Amuleto a:Terra")
    assert await things_of(console, "Terra") == {"Amuleto": 1, "Amuleto anterior": 1}
    rolled = (await news(console, "dice> 2 3\nana> /chequeo ma"))["carlos"]
    assert "**7**" in rolled
    assert "Amuleto" not in rolled
    assert (await news(console, "ana> /equipo quitar Amuleto anterior"))["carlos"] == ""
    assert "Amuleto" in (await news(console, "ana> /equipo quitar Amuleto"))["carlos"]


async def test_a_gift_of_a_weapon_does_not_tell_of_a_secret_one(console):
    await console.play(f"{D6_TABLE}gm> /equipo poner pistola +1 personaje:Bruno secreto:sí")
    read = await news(console, "bea> /equipo poner pistola\nbea> /equipo dar pistola a:Bruno")
    assert "le da pistola a **Bruno**" in read["carlos"]
    bruno = (await table_of(console)).all_characters[0]
    bonuses = {each.label: each.bonus for each in bruno.sheet.gear.values()}
    assert bonuses == {"pistola": 0, "pistola anterior": 1}
    shown = await news(console, "ana> /ficha ver\nana> [Mostrar a la mesa]")
    assert "anterior" not in shown["carlos"]

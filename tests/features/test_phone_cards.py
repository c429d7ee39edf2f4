"""Cards and buttons as a phone shows them: their length, colour, dice and closed buttons."""

from math import ceil

import pytest

from bot.demo.posts import nested
from bot.ui.card import Tone
from bot.ui.markup import flatten
from bot.ui.pictures import FACES
from tests.samples import D6_TABLE, FANTASIA_TABLE

PHONE_COLUMNS, PHONE_LINES = 40, 22
OWN_TABLE = (
    "gm> /mesa crear propio nombre:Mareas\n[d20]\nana> /ficha crear Mara fue12 des14 agu12\n"
)
GOBLIN = "gm> /pnj crear Goblin pv8\n"
ARMED = f"{FANTASIA_TABLE}ana> /equipo poner Espada 2d\n{GOBLIN}"
# Zeldarina, then Edgar, then the goblin.
FIGHT = "dice> 6 6 4 4 1 1\ngm> /combate iniciar a:Zeldarina, Edgar, Goblin\n"


def seen(console, name, text):
    """Return the newest message that someone sees with a text in it."""
    return [post for post in console.discord.seen_by(name) if text in post.text][-1]


def tone_of(post):
    colours = [embed.get("color") for embed in post.embeds]
    colours += [each.get("accent_color") for each in post.components]
    return next((Tone(colour) for colour in colours if colour), None)


def styles_of(post):
    names = {1: "blue", 2: "grey", 3: "green", 4: "red"}
    return {
        each["label"]: names[each["style"]] for each in nested(post.components) if "label" in each
    }


@pytest.fixture
def pictures(console):
    console.bot.pictures = {face: f"<{face.name}>" for face in FACES}


@pytest.mark.random_dice
@pytest.mark.parametrize(
    ("table", "sheet", "formula"),
    [
        (
            D6_TABLE,
            "fis2 men1 com3 atl2 sub1 ret1 rec1 dotes: recio, remate equipo: pistola, Linterna",
            "DEF 8 = 3 + FIS 2 + COM 3",
        ),
        (
            FANTASIA_TABLE,
            "fue1 agi1 sue1 tribu: Humana sue+1 profesion: Ladrona dpv3 dpm1 equipo: Espada 2d",
            "DE 8 = 7 + AGI 1",
        ),
        (OWN_TABLE, "fue12 des14", "Defensa 12 = 10 + DES"),
    ],
)
async def test_a_new_sheet_fits_one_screen_with_its_formulas_a_tap_away(
    console, table, sheet, formula
):
    await console.play(f"{table}dora> /ficha crear Nuria {sheet}")
    card = next(post for post in console.discord.seen_by("dora") if post.ephemeral)
    rows = [ceil(len(flatten(line)) / PHONE_COLUMNS) for line in card.text.splitlines()]
    assert sum(rows) <= PHONE_LINES
    assert " = " not in card.text
    assert formula in await console.play("dora> [Fórmulas]")


async def test_a_request_takes_a_colour_once_its_answers_agree(console, pictures):
    await console.play(f"{FANTASIA_TABLE}gm> /pedir agi gd9\ndice> 6 5\nana> [Tirar]")
    assert tone_of(seen(console, "bea", "📣")) is Tone.NEUTRAL
    assert "<dado_6> <dado_5>" in await console.play("dice> 6 6\nbea> [Tirar]")
    assert tone_of(seen(console, "bea", "📣")) is Tone.SUCCESS


@pytest.mark.parametrize("face", [1, 6])
@pytest.mark.parametrize("hidden", ["resultado", "dificultad"])
async def test_no_colour_or_die_tells_a_hidden_result(console, pictures, hidden, face):
    await console.play(f"{FANTASIA_TABLE}gm> /pedir agi gd9 a:Zeldarina oculta:{hidden}")
    await console.play(f"dice> {face} {face}\nana> [Tirar]")
    card = seen(console, "bea", "📣")
    assert tone_of(card) is Tone.NEUTRAL
    assert ("<dado" in card.text) == (hidden == "dificultad")


@pytest.mark.parametrize(
    ("lines", "tone", "dice"),
    [
        (
            f"{FANTASIA_TABLE}dice> 1 2 1 1\nana> /chequeo agi gd9; men gd9",
            Tone.FAILURE,
            "1> <dado_2",
        ),
        (
            f"{FANTASIA_TABLE}dice> 6 5 1 1\nana> /chequeo agi gd9; men gd9",
            Tone.NEUTRAL,
            "6> <dado_5",
        ),
        (f"{FANTASIA_TABLE}dice> 3 4\nana> /opuesto agi contra:Edgar", Tone.NEUTRAL, "3> <dado_4"),
        (f"{D6_TABLE}dice> 2\ngm> /area granada a:Bruno", Tone.NEUTRAL, "2"),
        (f"{D6_TABLE}dice> 2 1\ngm> /area granada a:Bruno\nana> [Tirar]", Tone.SUCCESS, "1"),
        (f"{D6_TABLE}dice> 1 2\ngm> /horror 2d", Tone.HORROR, "1> <dado_2"),
        (f"{D6_TABLE}dice> 3\ngm> /locura tirar personaje:Bruno", Tone.MADNESS, "3"),
        (
            f"{OWN_TABLE}gm> /biblioteca guardar tabla Mar: 1-3 calma; 4-6 viento\n"
            "dice> 5\ngm> /tirar tabla Mar",
            Tone.NEUTRAL,
            "5",
        ),
        (f"{FANTASIA_TABLE}dice> 6 5\nana> /decir Salto [[agi gd9]]", Tone.SUCCESS, "6> <dado_5"),
        (
            f"permissions> webhooks\n{FANTASIA_TABLE}dice> 1 2\nana> /decir Salto [[agi gd9]]",
            Tone.FAILURE,
            "1> <dado_2",
        ),
        (f"{ARMED}{FIGHT}", Tone.NEUTRAL, "4> <dado_4"),
    ],
)
async def test_every_kind_of_roll_has_a_colour_and_drawn_dice(console, pictures, lines, tone, dice):
    await console.play(lines)
    assert tone_of(seen(console, "bea", f"<dado_{dice}>")) is tone


async def test_the_last_point_of_luck_leaves_its_button_in_place(console):
    await console.play(f"{FANTASIA_TABLE}dice> 1 1 1 1\nana> /chequeo agi sue:2")
    shown = await console.play("dice> 1\nana> [Añadir un dado]")
    assert shown.endswith("~~[🍀 Añadir un dado]~~ [Repetir]")


async def test_an_attack_keeps_its_closed_luck_in_place(console):
    card = await console.play("""
        gm> /mesa crear fantasia nombre:Mesa
        ana> /ficha crear Terra fue1 agi1 sue1 pv30
        bea> /ficha crear Sabin fue1 agi1 vit1 pv30
        dice> 6 6 1 1
        ana> /atacar espada 1d objetivo:Sabin
        ana> [más de daño]
    """)
    assert "[Aplicar] ~~[🍀 Un dado más de daño]~~ [Corregir]" in card


async def test_a_later_roll_greys_out_the_earlier_one_unless_it_is_secret(console):
    await console.play(f"{FANTASIA_TABLE}dice> 1 1\nana> /chequeo agi")
    assert "~~[🍀 Añadir un dado]~~ [Repetir]" in await console.play("dice> 1 1\nana> [Repetir]")
    assert "(editado)" not in await console.play("dice> 1 1\nana> /chequeo men secreta:sí")


async def test_foes_allies_and_the_fallen_look_different(console):
    await console.play(f"{ARMED}gm> /pnj crear Ogro pv8\ngm> /ajustar pv -8 a:Ogro")
    await console.play(f"{FIGHT}dice> 1 1\ngm> /combate sumar Ogro\nana> [Atacar o usar]\n[Espada]")
    looks = styles_of(seen(console, "ana", "Contra quién"))
    assert looks == {
        "Goblin": "red",
        "🤝 Edgar": "green",
        "💀 Ogro": "grey",
        "Sin objetivo": "grey",
    }
    assert list(looks) == ["Goblin", "💀 Ogro", "🤝 Edgar", "Sin objetivo"]


async def test_a_spell_is_offered_only_while_it_can_be_paid(console):
    await console.play(f"{FANTASIA_TABLE}ana> /equipo poner Piro magia 2d pm6")
    assert "~~" not in await console.play("ana> /panel\n[Atacar o usar]")
    await console.play("ana> /ajustar pm -1")
    shown = await console.play("ana> /panel\n[Atacar o usar]")
    assert "Con 5 PM no alcanza" in shown
    assert "~~[Piro (magia, 6 PM)]~~" in shown
    assert "Piro (magia" not in await console.play("ana> /ficha ver\n[Equipo]")


@pytest.mark.parametrize(
    ("table", "taker"),
    [
        (D6_TABLE, "Elena"),
        (FANTASIA_TABLE, "Edgar"),
        (f"{OWN_TABLE}bea> /ficha crear Leo fue9\n", "Leo"),
    ],
)
async def test_a_gift_has_an_amount(console, table, taker):
    await console.play(
        f"{table}ana> /equipo poner Flecha x37\n/ficha ver\n[Equipo]\n{{Dar: Flecha}}"
    )
    shown = await console.play(f"{{Cuánto: Dar 18 de 37}}\nrestart>\nana> {{A quién: {taker}}}")
    assert "Flecha ×19" in shown
    assert "Flecha ×18" in await console.play("bea> /ficha ver\n[Equipo]")


async def test_the_builder_removes_any_item_and_stops_offering_gear_when_full(console):
    names = [f"Reliquia muy antigua del templo {letter}{letter}" for letter in "BCDFGHJKLMNPQR"]
    await console.play("gm> /mesa crear fantasia nombre:Cristales")
    for name in names:
        await console.play(f'gm> /biblioteca guardar objeto "{name}"')
    await console.play("ana> /ficha crear Terra\n[Siguiente]\n[Siguiente]\n[Siguiente]")
    for name in names[:4]:
        await console.play(f"{{Añadir un objeto: {name}}}")
    shown = await console.play(f"[Quitar algo]\n{{Qué quitas: Quitar {names[0]}}}")
    assert f"[Quitar {names[1]}]" in shown
    assert f"[Quitar {names[0]}]" not in shown

    for name in names[4:]:
        if "Añadir un objeto" in shown:
            shown = await console.play(f"{{Añadir un objeto: {name}}}")
    assert "No cabe más equipo" in shown
    assert "Como comando" not in shown
    assert "entra en juego" in await console.play("[Siguiente]\n[Crear]")


async def test_a_long_table_has_pages(console):
    rows = "; ".join(f"{number} {'un rumor larguísimo ' * 3}fin{number}" for number in range(1, 41))
    await console.play(f"{OWN_TABLE}gm> /biblioteca guardar tabla Rumores: {rows}")
    assert "fin40" not in await console.play("gm> /biblioteca ver Rumores")
    assert "fin40" in await console.play("restart>\ngm> [Siguiente]")


async def test_a_hit_out_of_turn_says_that_it_waits_and_lands_with_the_turn(console):
    await console.play(f"{ARMED}gm> /mesa ajustes aplicar automático sí\n{FIGHT}gm> [Siguiente]")
    assert "⏳ Espera" in await console.play("dice> 5 5 1 1\nana> /atacar espada objetivo:Goblin")
    assert "Aplicado: Goblin" in await console.play("bea> [Siguiente]")
    assert "⏳ Espera" not in seen(console, "bea", "Aplicado").text


async def test_only_the_gm_reads_what_poison_did_to_an_npc(console):
    await console.play(f"{ARMED}{FIGHT}gm> /ajustar estado +veneno pv-1d por turno a:Goblin")
    assert "5/8" not in await console.play("ana> [Siguiente]\ndice> 3\nbea> [Siguiente]")
    assert "5/8" not in await console.play("bea> [Ver cuánto]")
    assert "5/8" in await console.play("gm> [Ver cuánto]")
    await console.play("gm> [Siguiente]\n[Siguiente]\ndice> 2\n[Siguiente]")
    assert seen(console, "gm", "3/8").ephemeral


async def test_a_finished_fight_has_no_turn_and_nobody_on_the_ground(console):
    await console.play(f"{ARMED}{FIGHT}gm> /ajustar estado +derribada, +maldita a:Zeldarina")
    shown = await console.play("gm> /combate terminar")
    assert "Combate terminado en la ronda 1" in shown
    assert not [each for each in ("turno de", "▶️", "derribada") if each in shown]
    assert "**Estado:** maldita" in await console.play("ana> /ficha ver")
    await console.play("gm> /deshacer\n[Deshacer]")
    assert "derribada" in await console.play("ana> /ficha ver")


async def test_a_mention_that_asks_for_a_character_gets_the_builder(console):
    await console.play(f"{FANTASIA_TABLE}dora> @Cubilete crear personaje\n[Crear mi personaje]")
    assert "paso 1" in await console.play("dora> (Nombre: Terra)")
    assert "[Crear mesa" in await console.play("dora> @Cubilete quiero una mesa nueva")
    assert "**8**" in await console.play("dice> 3 4\nana> @Cubilete puedes tirar agilidad?")


async def test_the_rows_of_an_initiative_stay_together(console):
    await console.play(f"{ARMED}{FIGHT}")
    assert seen(console, "bea", "Iniciativa:").content == "⚔️ **¡Combate!** Iniciativa:"

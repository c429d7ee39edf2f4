"""`/resumen`, and the recaps around a game session: what each reader is told, and when."""

import pytest

from bot.store import journal
from tests.features.test_notes_and_posts import EXPORT, IMPORT
from tests.samples import D6_TABLE, FANTASIA_TABLE

OWN_TABLE = """gm> /mesa crear propio nombre:Mareas
gm> /sistema poner valor Nivel de 1 a 20
gm> /sistema poner reserva Vida = 10
gm> /sistema poner salud Vida
ana> /ficha crear Mara nivel1
"""


async def test_a_tables_own_game_has_levels_falls_and_loot(console):
    await console.play(
        f"""{OWN_TABLE}ana> /ficha editar nivel=2
ana> /equipo poner Cuerda
gm> /equipo poner Perla x3 personaje:Mara
gm> /ajustar vida -10 a:Mara
gm> /ajustar vida -1 a:Mara"""
    )
    told = await console.play("bea> /resumen")
    assert told.endswith("⬆️ Mara sube al nivel 2.\n🎁 Mara consigue Perla ×3.\n💥 Cae Mara.")


async def test_a_secret_horror_and_its_madness_are_told_to_their_victim_alone(console):
    await console.play(f"{D6_TABLE}dice> 6 6\ngm> /horror 2d +20 a:Bruno secreto:sí")
    assert "horror" not in await console.play("gm> /resumen 1")
    await console.play("gm> [Publicar]\nana> [Ver qué]\ndice> 1\nana> [Locura]")
    own, other = await console.play("ana> /resumen 1"), await console.play("bea> /resumen 1")
    assert "La locura alcanza a Bruno" in own
    assert own.endswith("🔒")
    assert other.endswith("😱 Bruno se enfrenta al horror.")


async def test_a_horror_that_takes_all_sanity_is_told(console):
    await console.play(f"{D6_TABLE}dice> 6 6\ngm> /horror 2d +90 a:Bruno")
    assert "🌀 Bruno pierde la razón para siempre." in await console.play("bea> /resumen")


async def test_a_clue_is_told_in_the_session_in_which_its_reader_got_it(console):
    await console.play(f"{FANTASIA_TABLE}gm> /nota crear El pozo para:Zeldarina\ngm> /sesion nueva")
    await console.play("gm> {Mostrar a: Edgar}\ngm> [Editar]\ngm> (Título: La llave)")
    assert "Zeldarina descubre «La llave»" in await console.play("ana> /resumen 1")
    assert "llave" not in await console.play("ana> /resumen 2\nbea> /resumen 1")
    assert "Edgar descubre «La llave». 🔒" in await console.play("bea> /resumen 2")
    assert "llave" not in await console.play("gm> [Borrar]\nbea> /resumen 2\ngm> /resumen 1")


@pytest.mark.random_dice
@pytest.mark.parametrize(
    ("fallen", "ending"),
    [("Lobo", "El grupo vence"), ("Edgar", "El grupo cae derrotado"), ("Zeldarina", "termina")],
)
async def test_a_fight_is_told_with_how_it_ended(console, fallen, ending):
    await console.play(
        f"""{FANTASIA_TABLE}gm> /pnj crear Lobo pv5
gm> /combate iniciar a:Edgar, Lobo
gm> /ajustar pv -20 a:{fallen}
gm> /combate terminar"""
    )
    assert f"{ending} tras una ronda." in await console.play("ana> /resumen")


async def test_a_blind_trap_is_told_to_its_victim_alone(console):
    await console.play(
        """gm> /mesa crear d6 nombre:Casa
dice> 4 4
ana> /ficha crear Vera fis1
bea> /ficha crear Edgar fis1
gm> /pedir men dif 9 si falla: cordura -2 oculta:resultado a:Edgar
dice> 2
bea> [Tirar]
gm> [Aplicar]"""
    )
    assert "alcanza a Edgar. 🔒" in await console.play("bea> /resumen 1")
    assert "Edgar" not in await console.play("ana> /resumen 1\ngm> /sesion cerrar")


async def test_a_correction_changes_who_fell(console):
    await console.play(f"{FANTASIA_TABLE}gm> /ajustar pv -20 a:Edgar\ngm> /corregir a:Zeldarina")
    assert (await console.play("ana> /resumen")).endswith("\n💥 Cae Zeldarina.")


async def test_an_npc_is_met_by_a_public_roll_and_not_by_a_secret_one(console):
    await console.play(f"{FANTASIA_TABLE}gm> /pnj crear Kefka\ndice> 1 2")
    await console.play("gm> /chequeo agi como:Kefka secreta:sí")
    assert "Kefka" not in await console.play("ana> /resumen\ngm> /resumen 1")
    await console.play("dice> 1 2\ngm> /chequeo agi como:Kefka")
    assert "👤 Aparece Kefka." in await console.play("ana> /resumen")


async def test_loot_is_told_with_hidden_totals_and_after_an_import(console):
    await console.play(
        f"""{FANTASIA_TABLE}gm> /ajustar gil +77 a:Edgar secreto:sí
gm> /ajustar gil +5 a:todos
{EXPORT}
{IMPORT}"""
    )
    told = await console.play("ana> /resumen 1")
    assert told.endswith("\n🎁 Zeldarina y Edgar consiguen gil ×5 por cabeza.")
    assert "Edgar consigue gil ×77. 🔒" in await console.play("bea> /resumen 1")


async def test_the_pages_of_a_public_recap_are_the_tables_even_for_the_gm(console):
    await console.play(FANTASIA_TABLE)
    for number in range(18):
        await console.play(
            f"gm> /nota crear Pista {number} {'larga ' * 9} para:todos\ngm> /ajustar gil +1 a:Edgar"
        )
    await console.play("gm> /nota crear Kefka miente para:Edgar")
    assert "Página 1 de 2" in await console.play("gm> /sesion cerrar")
    last = await console.play("restart>\ngm> [Siguiente]")
    assert "Pista 17" in last
    assert "Kefka" not in last


@pytest.mark.random_dice
async def test_no_plain_roll_is_decoded_to_tell_or_close_a_session(console, monkeypatch):
    await console.play(FANTASIA_TABLE + "bea> /chequeo agi gd9\n" * 3 + "ana> /decir Hola")
    kinds, parse_story = [], journal.parse_story
    monkeypatch.setattr(
        journal, "parse_story", lambda rows: kinds.append(rows[0].kind) or parse_story(rows)
    )
    assert "**Edgar** · 3 tiradas" in await console.play("gm> /resumen 1\ngm> /sesion cerrar")
    assert kinds == ["spoken", "spoken"]


async def test_a_sale_is_told_without_its_money_and_a_secret_one_to_its_seller_alone(console):
    await console.play(
        f"""{FANTASIA_TABLE}gm> /biblioteca guardar objeto Perla precio: 100 gil
gm> /biblioteca guardar objeto Amuleto precio: 100 gil
ana> /equipo poner Perla
gm> /equipo poner Amuleto personaje:Zeldarina secreto:sí
ana> /vender perla
ana> /vender amuleto"""
    )
    assert "🪙 Zeldarina vende Amuleto. 🔒" in await console.play("ana> /resumen 1")
    assert (await console.play("bea> /resumen 1")).endswith("**\n🪙 Zeldarina vende Perla.")


async def test_what_a_player_writes_into_the_purse_is_no_loot(console):
    await console.play(
        f"{FANTASIA_TABLE}ana> /equipo poner Cuerda a:grupo\ngm> /equipo poner Perla a:grupo"
    )
    told = await console.play("bea> /resumen 1")
    assert told.endswith("**\n🎁 Bolsa del grupo consigue Perla.")

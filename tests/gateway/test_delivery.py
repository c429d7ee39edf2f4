"""Cards reach the table whatever the bot may not do, and whatever Discord refuses."""

from unittest.mock import Mock

import pytest

from bot.gateway.client import PERMISSIONS
from bot.ui import actions
from tests.samples import D6_TABLE, FANTASIA_TABLE

HIDDEN_REQUEST = "gm> /pedir men gd13 oculta:dificultad"
FIGHT = "dice> 6 1\ngm> /combate iniciar"
# Where play happens, what is withheld there, and what the bot must blame.
BARRED = [
    ("general", ["view_channel"], "«Ver canal»"),
    ("general", ["send_messages"], "«Enviar mensajes»"),
    ("general/hilo", ["send_messages_in_threads"], "«Enviar mensajes en hilos»"),
    ("general/private:sótano", [], "hilo privado"),
]


def trackers(console):
    return [p.content for p in console.discord.posts() if "[Siguiente]" in "".join(p.lines())]


@pytest.mark.parametrize(("place", "withheld", "cause"), BARRED)
async def test_with_no_right_to_post_the_cause_is_named_and_a_button_posts(
    console, place, withheld, cause
):
    await console.play(FANTASIA_TABLE)
    console.discord.withhold("general", *withheld)

    shown = await console.play(f"channel> {place}\n{HIDDEN_REQUEST}")
    assert [each for *_, each in BARRED if each in shown] == [cause]
    assert not any("Mente" in post.text for post in console.discord.seen_by("ana"))

    assert "📣 Chequeo de **Mente** · dificultad oculta" in await console.play("gm> [Publicar]")
    assert "Zeldarina: **7**" in await console.play("dice> 3 4\nana> [Tirar]")


@pytest.mark.parametrize(("place", "withheld", "cause"), BARRED)
async def test_turns_pass_on_one_card_where_the_bot_may_not_post(console, place, withheld, cause):
    await console.play(D6_TABLE)
    console.discord.withhold("general", *withheld)
    await console.play(f"channel> {place}\n{FIGHT}")

    shown = await console.play("ana> [Siguiente]\nbea> [Siguiente]\nana> [Siguiente]")

    [tracker] = trackers(console)
    assert "Ronda 2 · turno de **Elena**" in tracker
    # From outside a private thread, the bot cannot tell who is in it.
    assert console.discord.posts()[-1].pings == ([] if "private:" in place else ["bea"])
    assert "🔒" not in shown


@pytest.mark.parametrize(("place", "withheld", "cause"), [BARRED[0], BARRED[3]])
async def test_a_card_out_of_reach_is_told_once_with_its_cause(console, place, withheld, cause):
    await console.play(D6_TABLE)
    console.discord.withhold("general", *withheld)
    await console.play(f"channel> {place}\n{FIGHT}")

    first, second = [await console.play("ana> /ajustar pv -1") for _ in range(2)]

    assert [each for *_, each in BARRED if each in first] == [cause]
    assert "PV 15/17" in second
    assert "🔒" not in second


async def test_a_card_in_an_archived_thread_is_told_to_be_there(console):
    await console.play(f"{D6_TABLE}channel> general/ayer\nana> /ajustar pv -1\nchannel> general")
    console.discord.archive("general/ayer")
    shown = await console.play("gm> /deshacer ajuste")
    assert "deshizo esto" in shown
    assert "hilo archivado" in shown


@pytest.mark.parametrize(
    ("method", "line"), [("PATCH", "ana> /ajustar pv -1"), ("DELETE", "gm> /combate siguiente")]
)
@pytest.mark.parametrize(("status", "code", "is_told"), [(400, 0, True), (404, 10008, False)])
async def test_a_failed_edit_or_delete_loses_nothing(console, method, line, status, code, is_told):
    await console.play(D6_TABLE + FIGHT)
    console.discord.fail_requests(method, "/channels/*/messages/*", status=status, code=code)
    assert ("se quedó como estaba" in await console.play(line)) == is_told
    after = await console.play("gm> /combate ver")
    assert ("PV 16/17" if method == "PATCH" else "turno de **Elena**") in after


@pytest.mark.parametrize("withheld", [name for name, is_asked in PERMISSIONS if is_asked])
async def test_answers_keep_their_files_and_portraits_without_a_permission(console, withheld):
    await console.play(D6_TABLE + "ana> /ficha editar retrato: https://example.invalid/a.png")
    console.discord.withhold("general", "view_channel" if withheld == "read_messages" else withheld)

    assert "📎 bruno.json" in await console.play("ana> /ficha exportar")
    assert "📎 la-casa.cubilete" in await console.play("gm> /mesa exportar")
    await console.play("ana> /ficha ver\nana> [Mostrar]")
    shown = console.discord.seen_by("bea")[-1]
    assert shown.embeds[0]["thumbnail"]["url"] == "https://example.invalid/a.png"


@pytest.mark.parametrize(
    "lines", ["ana> /panel\nana> [Agilidad]", "ana> /chequeo agi gd9 2\nana> [+2]"]
)
async def test_a_roll_from_a_private_card_is_a_clean_public_one(console, lines):
    await console.play(f"{FANTASIA_TABLE}dice> 3 4\n{lines}")
    card = console.discord.seen_by("bea")[-1]
    assert "Zeldarina · Agilidad" in card.content
    assert not card.is_dangling
    assert "🍀 5" in await console.play("dice> 5\nana> [Añadir un dado]")


@pytest.mark.random_dice
async def test_emoji_never_take_a_text_past_its_limit(console):
    """The console measures every request."""
    name, comment = "🐙" * 40, "🦑" * 280
    await console.play(
        f"""{FANTASIA_TABLE}
carlos> /ficha crear {name} fue1
carlos> /equipo poner {"🗡" * 40} cuerpo a cuerpo 2d
carlos> /tirar 20x 40d6 [{"🔥" * 250}]
carlos> /chequeo agi # {comment}
carlos> ?/chequeo agi # {"🦑" * 40}
carlos> /chequeo agi 2 # {"🦑" * 60}
gm> ?/deshacer
gm> /historial
gm> /combate iniciar a:todos
gm> /atacar cuerpo a cuerpo 1d como:Edgar objetivo:{name}
gm> [Corregir]
carlos> /panel"""
    )
    assert "🐙" in await console.play("gm> ?/ficha ver 🐙")


@pytest.mark.parametrize("setup", ["", "gm> /mesa ajustes totales ocultos\n"])
async def test_a_plain_roll_is_drawn_once(console, monkeypatch, setup):
    assert "⚠" not in await console.play(FANTASIA_TABLE + setup)
    render = Mock(wraps=actions.render_event)
    monkeypatch.setattr(actions, "render_event", render)
    assert "**6**" in await console.play("dice> 2 3\nana> /chequeo agi gd9")
    assert render.call_count == 1

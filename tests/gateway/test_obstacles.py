"""When Discord refuses a message, the bot names the true cause to whoever it can."""

import pytest

from tests.samples import D6_TABLE, FANTASIA_TABLE

HIDDEN_REQUEST = "gm> /pedir men gd13 oculta:dificultad"


@pytest.mark.parametrize("place", ["general", "general/plaza"])
async def test_a_refused_post_is_not_blamed_on_a_private_thread(console, place):
    await console.play(f"{FANTASIA_TABLE}channel> {place}")
    console.discord.fail_requests("POST", "/channels/*/messages", status=403, code=50013)
    shown = await console.play(HIDDEN_REQUEST)
    assert "hilo privado" not in shown
    assert "Discord no me lo permite" in shown


async def test_a_refused_edit_is_not_blamed_on_a_private_thread(console):
    await console.play(f"{D6_TABLE}dice> 6 1\ngm> /combate iniciar")
    console.discord.fail_requests("PATCH", "/channels/*/messages/*", status=403, code=50013)
    shown = await console.play("ana> /ajustar pv -1")
    assert "hilo privado" not in shown
    assert "Discord no me lo permite" in shown


async def test_a_post_in_a_thread_that_was_just_closed_names_the_thread(console):
    await console.play(f"{FANTASIA_TABLE}channel> general/plaza")
    console.discord.fail_requests("POST", "/channels/*/messages", status=400, code=50083)
    assert "hilo archivado o bloqueado" in await console.play(HIDDEN_REQUEST)


async def test_a_private_answer_to_chat_that_cannot_be_sent_waits_for_the_next_command(console):
    await console.play(f"{FANTASIA_TABLE}{HIDDEN_REQUEST}")
    console.discord.close_direct_messages("bea")

    shown = await console.play("dice> 3 4\nbea> @Cubilete men")
    assert "mensajes directos" in shown

    before = {post.id for post in console.discord.posts()}
    await console.play("bea> /pendientes")
    kept = [p for p in console.discord.posts() if p.id not in before and "Mente" in p.text]
    assert [(post.only_for, "**9**" in post.text) for post in kept] == [("bea", True)]


async def test_the_gm_learns_why_a_player_was_not_told(console):
    await console.play(D6_TABLE)
    console.discord.close_direct_messages("ana")
    shown = await console.play("gm> /ajustar cordura -1 a:Bruno secreto:sí")
    assert "No pude avisar a ana" in shown
    assert "tiene cerrados los mensajes directos" in shown


@pytest.mark.parametrize("action", ["ana> /ajustar pv -1", "ana> [Repetir]"])
async def test_nothing_is_done_in_a_locked_and_archived_thread(console, action):
    await console.play(f"{D6_TABLE}channel> general/ayer\ndice> 3\nana> /tirar 1d6")
    console.discord.archive("general/ayer", locked=True)
    history = await console.play("channel> general\ngm> /historial")

    for _ in range(2):
        shown = await console.play(f"channel> general/ayer\n{action}")
        assert "(en @ana)" in shown
        assert "no hice nada" in shown
        assert "archivado y bloqueado" in shown

    assert await console.play("channel> general\ngm> /historial") == history


async def test_a_roll_whose_thread_closes_under_it_is_reported_by_direct_message(console):
    await console.play(f"{D6_TABLE}channel> general/ayer")
    for _ in range(2):
        console.discord.fail_requests("POST", "/interactions/*/callback", status=403, code=50083)

    await console.play("dice> 3\nana> /tirar 1d6", errors_expected=True)

    told = console.discord.seen_by("ana")[-1]
    assert told.channel == "dm"
    assert "hilo archivado o bloqueado" in told.text
    assert "Quedó guardado" in told.text

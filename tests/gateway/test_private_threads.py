"""On Discord a mention adds someone to a private thread, so the bot pings only its members."""

import pytest

from tests.samples import D6_TABLE

THREAD = "general/private:sótano"
# Each would notify Bea, who plays Elena.
PINGING = {
    "request": "gm> /pedir men dif 7",
    "hidden request": "gm> /pedir men dif 7 oculta:dificultad",
    "secret horror": "dice> 6 6\ngm> /horror menor secreto:sí\ngm> [Publicar]",
    "first turn": "dice> 1 6\ngm> /combate iniciar",
    "next turn": "dice> 6 1\ngm> /combate iniciar\nana> [Siguiente]",
    "opposed": "dice> 3 3 3\nana> /opuesto men contra:Elena",
    "area": "dice> 3 3\ngm> /area granada a:Elena",
}
pytestmark = pytest.mark.random_dice


async def enter_thread(console, *names):
    console.check_all_rolled = console.dice.coming.clear
    await console.play(f"{D6_TABLE}channel> {THREAD}\ngm> Vengan, {' '.join(names)}")


def mention(console, name):
    return f"<@{console.discord.member(name).id}>"


def pinged(console):
    return {name for post in console.discord.posts() for name in post.pings}


async def test_the_simulation_adds_whoever_is_mentioned(console):
    await enter_thread(console, mention(console, "ana"), "@Cubilete")
    assert console.discord.thread_members(THREAD) == {"gm", "ana", "Cubilete"}


@pytest.mark.parametrize("bot", ["@Cubilete", ""], ids=["bot inside", "bot outside"])
@pytest.mark.parametrize("kind", PINGING)
async def test_no_ping_brings_in_an_outsider(console, kind, bot):
    await enter_thread(console, mention(console, "ana"), bot)
    members = console.discord.thread_members(THREAD)

    shown = await console.play(PINGING[kind])
    if "Con el botón sí puedo" in shown:
        shown += await console.play("gm> [Publicar]")

    assert "⚠" not in shown
    assert console.discord.thread_members(THREAD) == members


@pytest.mark.parametrize("kind", PINGING)
async def test_a_member_is_pinged_though_she_has_never_spoken_there(console, kind):
    await enter_thread(console, mention(console, "bea"), "@Cubilete")
    await console.play(PINGING[kind])
    assert "bea" in pinged(console)


async def test_someone_who_was_removed_is_not_brought_back(console):
    await enter_thread(console, mention(console, "ana"), "@Cubilete")
    await console.play("bea> /tirar men\ngm> /pedir men dif 7")
    console.discord.remove_from_thread(THREAD, "bea")

    await console.play("gm> /pedir fis dif 7")

    assert console.discord.posts()[-1].pings == ["ana"]
    assert "bea" not in console.discord.thread_members(THREAD)


async def test_if_discord_does_not_say_who_is_in_nobody_is_pinged(console):
    await enter_thread(console, mention(console, "bea"), "@Cubilete")
    console.discord.fail_requests("GET", "/channels/*/thread-members/*", status=400)
    assert "Falta" in await console.play("gm> /pedir men dif 7 a:Elena")
    assert not pinged(console)


async def test_a_public_thread_pings_without_asking_who_is_in_it(console):
    await console.play(f"{D6_TABLE}channel> general/plaza\ngm> /pedir men dif 7")
    assert pinged(console) == {"ana", "bea"}
    assert not any("thread-members" in each.path for each in console.discord.requests)

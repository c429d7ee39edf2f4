"""What a message must carry for Discord to accept it, and for a phone to show it."""

import pytest

from bot.demo.posts import MENUS, nested
from tests.samples import D6_TABLE

PORTRAIT = "https://example.invalid/a.png"
WITH_PORTRAIT = f"{D6_TABLE}ana> /ficha editar retrato: {PORTRAIT}\n"


async def test_a_menu_that_may_be_left_empty_is_not_required(console):
    await console.play(f"{D6_TABLE}gm> /nota crear una pista")
    [menu] = [c for c in nested(console.discord.posts()[-1].components) if c["type"] in MENUS]
    assert (menu["min_values"], menu["required"]) == (0, False)


@pytest.mark.parametrize(
    ("lines", "notification"),
    [
        ("dice> 6 6\ngm> /horror menor secreto:sí\ngm> [Publicar]", "Algo horrendo"),
        ("dice> 6 6\ngm> /horror menor", "Monstruosidad menor"),
        ("bea> /decir Abro la puerta", "Abro la puerta"),
        ("ana> /decir Abro la puerta", "Abro la puerta"),
        ("dice> 1\nana> /locura tirar Bruno tabla:ligera", "Locura"),
        ("ana> /ficha ver\nana> [Mostrar]", "Bruno"),
    ],
)
async def test_a_public_message_has_text_for_its_notification(console, lines, notification):
    await console.play(WITH_PORTRAIT + lines)
    assert notification in console.discord.seen_by("carlos")[-1].content


async def test_a_secret_horror_pings_beside_its_text(console):
    await console.play(f"{D6_TABLE}dice> 6 6\ngm> /horror menor secreto:sí\ngm> [Publicar]")
    notice = console.discord.seen_by("carlos")[-1]
    assert "@ana @bea" in console.discord.with_names(notice.content)
    assert notice.pings == ["ana", "bea"]


async def test_speech_keeps_its_portrait_and_can_still_be_redrawn(console):
    await console.play(f"{WITH_PORTRAIT}ana> /decir Abro la puerta")
    assert console.discord.posts()[-1].embeds[0]["thumbnail"]["url"] == PORTRAIT
    await console.play("gm> /deshacer\ngm> [Deshacer]")
    assert not any("Abro la puerta" in post.text for post in console.discord.seen_by("bea"))


@pytest.mark.parametrize("withheld", [[], ["embed_links"]])
@pytest.mark.parametrize("paragraphs", [1, 3])
async def test_long_speech_arrives_whole_in_one_message(console, paragraphs, withheld):
    await console.play(WITH_PORTRAIT)
    console.discord.withhold("general", *withheld)
    # Escaping takes it past the 2,000 characters of a message's content.
    prose = "\\n".join([("sí# [no " * (240 // paragraphs)).strip()] * paragraphs)

    await console.play(f"ana> /decir …\nana> (Texto: {prose})")

    post = console.discord.seen_by("bea")[-1]
    assert "Bruno" in post.content
    assert post.text.count("sí#") == 240


async def test_a_horror_is_posted_where_the_bot_may_not_embed(console):
    await console.play(D6_TABLE)
    console.discord.withhold("general", "embed_links")
    await console.play("dice> 6 6\ngm> /horror menor secreto:sí\ngm> [Publicar]")
    notice = console.discord.seen_by("carlos")[-1]
    assert "Bruno, Elena" in notice.content
    assert not notice.embeds

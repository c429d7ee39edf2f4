"""A private copy of a card follows it: at once for 15 minutes, and then at its next tap."""

import discord
import pytest

from tests.samples import D6_TABLE, FANTASIA_TABLE

# Bruno has Mente 1, so his 4 comes to 5: short of 9, and enough for 5.
FAILED_ANSWER = f"""{D6_TABLE}gm> /pedir men dif 9 oculta:dificultad a:Bruno
dice> 4
ana> [Tirar]
"""
# Against Voluntad 4, a 12 takes 8 of Bruno's 70 and maddens him.
SECRET_HORROR = f"""{D6_TABLE}dice> 6 6
gm> /horror menor secreto:sí
gm> [Publicar]
ana> [Ver qué me pasa]
"""
# Zeldarina has Agilidad 1 and Suerte 3.
SECRET_CHECK = f"{FANTASIA_TABLE}dice> 2 3\nana> /chequeo agi gd12 secreta:sí\n"
GM_ADDS_LUCK = "dice> 4\ngm> /suerte gastar 1 personaje:Zeldarina"


def last_private(console, name):
    return [p for p in console.discord.posts() if p.ephemeral and p.only_for == name][-1]


def last_token(console):
    callbacks = [each.path for each in console.discord.requests if each.path.endswith("/callback")]
    return callbacks[-1].split("/")[-2]


def edits_with(token, requests):
    return [each for each in requests if each.method == "PATCH" and f"/{token}/" in each.path]


def now_reads(console, post):
    return "\n".join(next(p for p in console.discord.posts() if p.id == post.id).lines())


async def test_the_simulation_ends_a_token_after_15_minutes(console):
    await console.play(SECRET_CHECK)
    route = discord.http.Route(
        "PATCH",
        f"/webhooks/{console.bot.application_id}/{last_token(console)}/messages/@original",
    )
    await console.play("wait> 14")
    await console.bot.http.request(route, json={"content": "a tiempo"})
    assert last_private(console, "ana").content == "a tiempo"
    await console.play("wait> 1")
    with pytest.raises(discord.NotFound):
        await console.bot.http.request(route, json={"content": "tarde"})


async def test_a_correction_reaches_every_private_copy(console):
    await console.play(FAILED_ANSWER)
    copies = [last_private(console, name) for name in ("ana", "gm")]
    assert all("Fallo" in each.text for each in copies)

    await console.play("wait> 14\ngm> /corregir dif 5")

    hers, gms = [now_reads(console, each) for each in copies]
    assert "Éxito" in hers
    assert "Éxito" in gms
    assert "Fallo" not in hers + gms
    assert "Dif. 5" in gms
    assert "Dif." not in hers


async def test_an_undone_share_leaves_its_private_copy(console):
    await console.play(SECRET_HORROR)
    copy = last_private(console, "ana")
    assert "Cordura 62/70" in copy.text

    await console.play("gm> /deshacer horror personaje:Bruno")

    assert "62/70" not in now_reads(console, copy)
    assert "[Tirar Locura]" not in now_reads(console, copy)


@pytest.mark.random_dice
async def test_a_debt_that_is_paid_elsewhere_takes_the_button_off_the_copy(console):
    await console.play(SECRET_HORROR)
    copy = last_private(console, "ana")
    await console.play("ana> /locura tirar Bruno")
    assert "[Tirar Locura]" not in now_reads(console, copy)


async def test_a_copy_is_not_edited_for_what_its_reader_cannot_see(console):
    await console.play(SECRET_HORROR)
    token, asked = last_token(console), len(console.discord.requests)
    await console.play("gm> /deshacer horror personaje:Elena")
    assert not edits_with(token, console.discord.requests[asked:])


async def test_luck_that_the_gm_adds_shows_on_the_players_card_which_takes_more(console):
    await console.play(SECRET_CHECK)
    copy = last_private(console, "ana")

    await console.play(GM_ADDS_LUCK)
    assert "**10**" in now_reads(console, copy)

    await console.play("dice> 2\nana> [Añadir un dado]")
    assert "**12**" in now_reads(console, copy)


@pytest.mark.parametrize("gap", ["wait> 15", "restart>"])
async def test_a_copy_out_of_reach_is_redrawn_at_its_next_tap(console, gap):
    await console.play(SECRET_CHECK)
    copy, token = last_private(console, "ana"), last_token(console)
    await console.play(f"{gap}\n{GM_ADDS_LUCK}")
    assert "**6**" in now_reads(console, copy)
    assert not edits_with(token, console.discord.requests)

    assert "no lo conté" in await console.play("ana> [Añadir un dado]")
    assert "**10**" in now_reads(console, copy)

    # The tap brought a new token.
    await console.play("dice> 1\ngm> /suerte gastar 1 personaje:Zeldarina")
    assert "**11**" in now_reads(console, copy)


async def test_a_late_tap_that_still_counts_redraws_the_copy_too(console):
    await console.play(FAILED_ANSWER)
    copy = last_private(console, "gm")
    await console.play("wait> 15\ngm> /corregir dif 5")
    assert "Fallo" in now_reads(console, copy)

    await console.play("gm> [Revelar] 3")

    assert "Éxito" in now_reads(console, copy)


async def test_a_panel_from_before_a_restart_is_not_taken_for_a_copy(console):
    await console.play(f"{FANTASIA_TABLE}dice> 2 3\nana> /chequeo agi gd9\nana> /panel")
    panel = last_private(console, "ana")
    await console.play("restart>\ndice> 4 4\nana> [↻ agi]")
    assert now_reads(console, panel) == "\n".join(panel.lines())


async def test_a_dismissed_copy_is_given_up_in_silence(console):
    await console.play(SECRET_CHECK)
    console.discord.fail_requests("PATCH", "/webhooks/*/messages/*", status=404, code=10008)
    shown = await console.play(GM_ADDS_LUCK)
    assert "**10**" in shown
    assert "⚠" not in shown


async def test_a_public_card_whose_edit_failed_is_redrawn_at_its_next_tap(console):
    await console.play(f"{FANTASIA_TABLE}channel> general/private:sótano")
    await console.play("dice> 2 3\nana> /chequeo agi gd12")
    card = console.discord.posts()[-1]
    await console.play(f"channel> general\n{GM_ADDS_LUCK}\nchannel> general/private:sótano")
    assert "**6**" in now_reads(console, card)

    assert "no lo conté" in await console.play("ana> [Añadir un dado]")

    assert "**10**" in now_reads(console, card)


async def test_a_horror_says_that_its_total_is_of_its_own_time(console):
    await console.play(f"{D6_TABLE}dice> 3 3\ngm> /horror menor")
    await console.play("dice> 4\ngm> /horror mundana mod:3 a:Bruno")
    second = console.discord.posts()[-1]

    await console.play("gm> /deshacer monstruosidad personaje:Bruno")

    # He lost 2 and then 3, and has the 2 back.
    assert "67/70" in await console.play("ana> /ficha ver")
    assert "Cordura 65/70" in now_reads(console, second)
    assert "de ese momento" in now_reads(console, second)


async def test_a_total_that_was_told_in_private_does_not_outlast_its_undo(console):
    await console.play(
        "gm> /mesa crear fantasia nombre:Mar\nana> /ficha crear Terra men1 agi1 sue1"
    )
    await console.play("gm> /ajustar gil +50 a:Terra secreto:sí\nana> /ajustar gil -4")
    told = console.discord.seen_by("ana")[-1]
    assert "×46" in told.text
    await console.play("gm> /deshacer\ngm> [Deshacer]")
    (now,) = [post for post in console.discord.seen_by("ana") if post.id == told.id]
    assert "Deshecho" in now.text

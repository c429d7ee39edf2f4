"""What a simulated Discord cannot show: many interactions at once, redeliveries, user installs."""

import asyncio

import pytest
from discord import Intents

from tests.loopback.payloads import DIRECT_MESSAGE, SERVER_WITHOUT_THE_BOT
from tests.loopback.players import Player, is_private, text_of
from tests.ops.scenes import luck_of, seat_zeldarina


async def test_twenty_simultaneous_spends_of_the_last_point_spend_it_once(bot, discord):
    await bot.start()
    gm, ana = await seat_zeldarina(discord)
    ways = {
        "button": lambda card: ana.button(card, "Añadir un dado"),
        "command": lambda card: ana.command("/suerte gastar 1"),
        "check": lambda card: ana.command("/chequeo AGI GD30 sue:1"),
    }
    for racing in (["button"], ["command"], ["check"], list(ways)):
        await gm.types("/sesion nueva")
        card = await ana.types("/chequeo AGI GD30 sue:2")
        assert await luck_of(ana) == "1/3"

        spends = [ways[racing[n % len(racing)]](card) for n in range(20)]
        answers = await asyncio.gather(*map(ana.sends, spends))

        spent = [answer for answer in answers if not is_private(answer)]
        assert len(spent) == 1, racing
        assert "0/3" in text_of(spent[0])
        assert await luck_of(ana) == "0/3"


async def test_a_redelivered_interaction_rolls_and_spends_once_even_after_a_kill(bot, discord):
    await bot.start()
    _, ana = await seat_zeldarina(discord)
    check = ana.command("/chequeo AGI GD9 sue:1")
    roll = ana.command("/tirar 10d10000")

    async def delivered_twice_at_once(interaction):
        return map(text_of, await asyncio.gather(ana.sends(interaction), ana.sends(interaction)))

    checks, rolls = [*await delivered_twice_at_once(check)], [*await delivered_twice_at_once(roll)]
    await bot.kill()
    await bot.start()
    checks.append(text_of(await ana.sends(check)))
    rolls.append(text_of(await ana.sends(roll)))

    assert len(set(checks)) == len(set(rolls)) == 1
    assert await luck_of(ana) == "2/3"


async def test_a_user_install_rolls_where_the_bot_is_not(bot, discord):
    await bot.start()
    [tirar] = [c for c in discord.commands[discord.application_id] if c["name"] == "tirar"]
    assert (sorted(tirar["integration_types"]), sorted(tirar["contexts"])) == ([0, 1], [0, 1, 2])

    for place in (SERVER_WITHOUT_THE_BOT, DIRECT_MESSAGE):
        ana = Player(discord, "ana", place)
        card = await ana.types("/tirar 3d-medio")
        for answer in (card, await ana.presses(card, "Repetir")):
            assert "vale el del medio" in text_of(answer)
            assert not is_private(answer)


@pytest.mark.parametrize("is_on", [False, True])
async def test_it_asks_for_message_content_only_where_that_is_on(discord, bot, is_on):
    discord.reads_content = is_on
    await bot.start()
    assert bool(discord.intents & Intents(message_content=True).value) == is_on
    ana = Player(discord, "ana")
    assert "**3**" in text_of(await ana.sends(ana.chat("@Cubilete toma 3")))

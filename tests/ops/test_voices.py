"""Posts under a character's name, with the real process: rate limits, redeliveries and kills."""

import asyncio

import pytest
from aiohttp import web

from tests.loopback.players import text_of
from tests.loopback.server import PATIENCE
from tests.ops.scenes import seat_zeldarina

LONG = " ".join(["palabra"] * 400)


@pytest.fixture
async def ana(bot, discord):
    discord.grant("manage_webhooks", "manage_messages")
    discord.reads_content = True
    await bot.start()
    gm, ana = await seat_zeldarina(discord)
    await gm.types("/mesa ajustes voces sí")
    return ana


def posted(discord):
    return [each["content"] for each in discord.messages.values() if "avatar_url" in each]


async def post_and_wait(discord, ana, text):
    """Posts of one channel go one by one, so whatever came before this one is then done."""
    said = ana.chat(f"Zeldarina: {text}")
    await discord.deliver(said)
    async with asyncio.timeout(PATIENCE):
        while (await discord.removed.get())["id"] != said["id"]:
            pass


async def test_a_burst_keeps_its_order_through_429s_and_redeliveries(discord, ana):
    discord.webhooks.burst, discord.webhooks.window = 2, 0.3
    texts = [f"frase {number}" for number in range(6)]
    for text in texts:
        said = ana.chat(f"Zeldarina: {text}")
        await discord.deliver(said)
        await discord.deliver(said)
    await post_and_wait(discord, ana, "fin")
    assert discord.webhooks.rate_limited
    assert (posted(discord), discord.said) == ([*texts, "fin"], {})
    assert len(discord.webhooks.by_id) == 1


@pytest.mark.parametrize(
    ("method", "posts_before", "is_replaced"),
    [("POST", 0, False), ("POST", 1, False), ("DELETE", 2, True)],
    ids=["before the post", "between its parts", "before the removal"],
)
async def test_a_kill_leaves_the_words_once(bot, discord, ana, method, posts_before, is_replaced):
    reached = asyncio.Event()

    async def hang(request):
        is_step = "/webhook-" in request.path or request.method == "DELETE"
        if is_step and request.method == method and len(posted(discord)) == posts_before:
            reached.set()
            await killed.wait()
            raise asyncio.CancelledError

    killed, discord.interfere = asyncio.Event(), hang
    said = ana.chat(f"Zeldarina: {LONG} [[agi gd30]]")
    await discord.deliver(said)
    await asyncio.wait_for(reached.wait(), PATIENCE)
    await bot.kill()
    killed.set()

    async def let_through(request):
        return None

    discord.interfere = let_through
    await bot.start()
    async with asyncio.timeout(PATIENCE):
        while not any("GD 30" in text_of(each) for each in discord.messages.values()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    if not is_replaced:
        await discord.deliver(said)
    await post_and_wait(discord, ana, "fin")

    assert " ".join(posted(discord)) == (f"{LONG} ① fin" if is_replaced else "fin")
    assert (said["id"] in discord.said) != is_replaced
    assert sum("GD 30" in text_of(each) for each in discord.messages.values()) == 1
    if is_replaced:
        first = next(each for each in discord.messages.values() if "avatar_url" in each)
        assert "**ana**" in text_of(await ana.sends(ana.message_menu(first, "¿Quién lo escribió?")))


async def test_an_original_that_cannot_be_deleted_is_the_only_copy(discord, ana):
    await post_and_wait(discord, ana, "uno")
    discord.grant("manage_webhooks")
    said = ana.chat("Zeldarina: dos [[agi gd30]]")
    assert "GD 30" in text_of(await ana.sends(said))
    assert (posted(discord), [*discord.said]) == (["uno"], [said["id"]])


@pytest.mark.parametrize("method", ["POST", "DELETE"])
async def test_a_request_that_is_done_but_answered_with_a_502_leaves_the_words_once(
    discord, ana, method
):
    def is_step(request):
        return request.method == method and ("/webhook-" in request.path or method == "DELETE")

    async def lose_one_answer(request):
        if not is_step(request):
            return None
        discord.interfere = None
        await request.match_info.handler(request)
        return web.Response(status=502)

    discord.interfere = lose_one_answer
    await discord.deliver(ana.chat("Zeldarina: uno"))
    await post_and_wait(discord, ana, "fin")
    assert (posted(discord), discord.said) == (["uno", "fin"], {})
    assert "uno" in text_of(await ana.types("/historial"))

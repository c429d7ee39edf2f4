"""The loopback Discord's own limits and failures, as the real discord.py meets them."""

import asyncio
import io
from datetime import timedelta

import pytest
from discord import Client, File, Forbidden, HTTPException, Intents, NotFound, app_commands
from discord import Message as DiscordMessage

from tests.loopback.payloads import SERVER
from tests.loopback.players import Player, text_of
from tests.loopback.process import BotProcess
from tests.loopback.server import PATIENCE, TOKEN


@pytest.fixture
async def client(discord, in_process):
    discord.grant("manage_webhooks", "manage_messages")
    discord.add_thread()
    async with Client(intents=Intents.default(), guild_ready_timeout=0.01) as client:
        await client.login(TOKEN)
        running = asyncio.create_task(client.connect())
        await asyncio.wait_for(client.wait_until_ready(), PATIENCE)
        yield client
    await running


async def test_a_webhook_posts_in_a_thread_until_it_is_deleted(discord, client):
    channel = client.get_channel(SERVER.channel)
    assert channel.permissions_for(channel.guild.me).manage_webhooks
    webhook, [thread] = await channel.create_webhook(name="Voces"), channel.threads
    file = File(io.BytesIO(b"mapa"), "mapa.png")
    post = await webhook.send("Hola", username="Aria", thread=thread, file=file, wait=True)
    await post.edit(content="Adiós")
    [seen] = [message async for message in thread.history()]
    assert (seen.author.name, seen.content) == ("Aria", "Adiós")
    assert await seen.attachments[0].read() == b"mapa"

    with pytest.raises(HTTPException, match="50035"):
        await webhook.send("Hola", username="Discordia")
    discord.webhooks.by_id.clear()
    with pytest.raises(NotFound, match="10015"):
        await webhook.send("Hola")
    for _ in range(15):
        discord.webhooks.add(SERVER.channel)
    with pytest.raises(HTTPException, match="30007"):
        await channel.create_webhook(name="Voces")


async def test_a_burst_of_posts_gets_a_429_and_arrives_whole(discord, client):
    webhook = await client.get_channel(SERVER.channel).create_webhook(name="Voces")
    discord.webhooks.burst, discord.webhooks.window = 1, 0.5
    for text in ("uno", "dos"):
        await webhook.send(text)
    assert discord.webhooks.rate_limited >= 1
    assert list(map(text_of, discord.messages.values())) == ["uno", "dos"]


async def test_a_persons_message_has_a_menu_and_takes_its_files_when_deleted(discord, client):
    chosen, tree = asyncio.Queue(), app_commands.CommandTree(client)

    @tree.context_menu(name="Elegir")
    async def choose(_, message: DiscordMessage):
        chosen.put_nowait(message)

    await tree.sync()
    ana, discord.files["mapa.png"] = Player(discord, "ana"), b"mapa"
    said = ana.chat("Aquí", files=["mapa.png"], reply_to=ana.chat("¿Dónde?"))
    await discord.deliver(said)
    await discord.deliver(ana.message_menu(said, "Elegir"))
    message = await asyncio.wait_for(chosen.get(), PATIENCE)
    assert message.reference.resolved.content == "¿Dónde?"
    assert await message.attachments[0].read() == b"mapa"

    discord.grant()
    with pytest.raises(Forbidden):
        await message.delete()
    discord.grant("manage_messages")
    await message.delete()
    for again in (message.delete, message.attachments[0].read):
        with pytest.raises(NotFound):
            await again()


CLOCK_READER = """
import os, time, discord
started = discord.utils.utcnow()
client = discord.Client(intents=discord.Intents.default())

@client.event
async def on_message(message):
    print(round((message.created_at - started).total_seconds() / 3600))
    print(round((time.time() - started.timestamp()) / 3600))
    await client.close()

client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
"""


async def test_the_clock_moves_before_a_process_starts_and_while_it_runs(discord, tmp_path):
    (tmp_path / "reader.py").write_text(CLOCK_READER)
    process = BotProcess(discord, tmp_path, program=[tmp_path / "reader.py"])
    await discord.move_clock(timedelta(hours=100))
    await process.start()
    await discord.move_clock(timedelta(hours=25))
    await discord.deliver(Player(discord, "ana").chat("hola"))
    assert await process.ending() == (0, "25\n25\n")

import asyncio
import signal
import socket

import pytest
from discord import Permissions
from yarl import URL

from bot.gateway.client import Cubilete
from tests.loopback import payloads
from tests.loopback.players import Player, text_of
from tests.loopback.server import TOKEN, reply
from tests.store.jobs import open_store


async def assert_fails_saying(bot, remedy):
    status, output = await bot.ending()
    assert status == 1
    assert remedy in output
    assert len(output.splitlines()) < 9
    assert "loopback.token" not in output


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ({"DISCORD_TOKEN": ""}, "escribe DISCORD_TOKEN="),
        ({"DISCORD_TOKEN": "loopback.token.revoked"}, "Reset Token"),
        ({"DATABASE_URL": "notes.txt/cubilete.db"}, "Revisa los permisos"),
        ({"DATABASE_URL": "notes.txt"}, "Restaura una copia"),
    ],
    ids=["missing token", "rejected token", "unwritable database", "damaged database"],
)
async def test_a_bad_setting_ends_with_its_remedy(bot, settings, remedy):
    (bot.home / "notes.txt").write_text("not a database\n" * 100)
    await bot.launch(**settings)
    await assert_fails_saying(bot, remedy)


async def test_no_network_ends_with_its_remedy(bot):
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        await bot.launch(port=never_listening.getsockname()[1])
        await assert_fails_saying(bot, "Revisa la conexión")


@pytest.mark.parametrize(
    ("path", "remedy"), [("/gateway", "cortafuegos"), ("/api/users/@me", "error (403)")]
)
async def test_being_turned_away_ends_with_its_remedy(bot, discord, path, remedy):
    async def block(request):
        return reply({}, 403) if request.path == path else None

    discord.interfere = block
    await bot.launch()
    await assert_fails_saying(bot, remedy)


@pytest.fixture
def log_in(in_process, sqlite_url):
    """Return a function that logs a new bot in, which is when it syncs its commands, and out."""

    async def log_in(token=TOKEN):
        async with open_store(sqlite_url) as store, Cubilete(store) as client:
            await client.login(token)

    return log_in


async def test_commands_are_synced_only_when_discord_holds_others(bot, log_in, discord):
    await bot.start()
    assert discord.syncs == 1
    # Another process, so that nothing in the commands may depend on the order of a set.
    await log_in()
    assert discord.syncs == 1
    discord.commands[discord.application_id][0]["description"] = "from an older version"
    await log_in()
    assert discord.syncs == 2
    await log_in("loopback.token.2")
    assert discord.syncs == 3


async def test_a_rejected_sync_shows_what_discord_said(bot, discord):
    fault = {"_errors": [{"code": "BASE_TYPE_BAD_LENGTH", "message": "Must be 100 or fewer."}]}

    async def reject(request):
        body = {
            "code": 50035,
            "message": "Invalid Form Body",
            "errors": {"0": {"description": fault}},
        }
        return reply(body, 400) if request.method == "PUT" else None

    discord.interfere = reject
    await bot.launch()
    await assert_fails_saying(bot, "description: Must be 100 or fewer.")


def set_in_the_portal(discord, **settings):
    async def application(request):
        return reply(payloads.application(501) | settings) if "oauth2" in request.path else None

    discord.interfere = application


async def test_with_user_install_off_the_commands_are_for_servers_alone(log_in, discord):
    set_in_the_portal(discord, integration_types_config={"0": {}})
    for _ in range(2):
        await log_in()
    [tirar] = [command for command in discord.commands[501] if command["name"] == "tirar"]
    assert (tirar["integration_types"], tirar["contexts"], discord.syncs) == ([0], [0, 1], 1)


async def test_the_operators_privacy_policy_is_linked(bot, discord):
    set_in_the_portal(discord, privacy_policy_url="https://example.invalid/mis_datos")
    await bot.start()
    for line in ("/ayuda", "/datos ver"):
        answer = text_of(await Player(discord, "ana").types(line))
        assert answer.endswith("Política de privacidad: <https://example.invalid/mis_datos>")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=lambda number: number.name)
async def test_it_logs_the_invite_and_on_a_signal_finishes_its_answer(bot, discord, number):
    (bot.home / ".env").write_text(f"DISCORD_TOKEN=Bot {TOKEN}\n")
    await bot.start(DISCORD_TOKEN="")

    async def signal_and_ask_for_a_retry(request):
        discord.interfere = None
        bot.signal(number)
        await asyncio.sleep(0.1)
        return reply({"retry_after": 0.1}, 429, Via="1.1 loopback")

    discord.interfere = signal_and_ask_for_a_retry
    assert "Resultado" in str(await Player(discord, "ana").types("/tirar 3d-medio"))

    status, output = await bot.ending()
    assert status == 0
    assert TOKEN not in output
    assert "voice" not in output
    assert "WARNING bot.ops.service: La base de datos no tiene ninguna mesa" in output
    assert not list(bot.home.rglob("*-wal"))
    [invite] = [URL(word).query for word in output.split() if "oauth2/authorize" in word]
    assert invite["client_id"] == str(discord.application_id)
    assert {name for name, asked in Permissions(int(invite["permissions"])) if asked} == {
        *("read_messages", "send_messages", "send_messages_in_threads"),
        *("embed_links", "attach_files", "read_message_history"),
        *("manage_webhooks", "manage_messages"),
    }

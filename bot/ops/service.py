"""The bot as a process: from its settings to a clean stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiohttp
import discord

from bot.gateway.client import Cubilete
from bot.ops.housekeeping import housekeeping
from bot.ops.logins import wait_for_login
from bot.ops.settings import (
    load_settings,
    no_tables_notice,
    refuse_mistyped_database,
    require_token,
)
from bot.ops.terminal import Problem, RejectedToken
from bot.store.database import describe_location, open_database
from bot.store.files import make_private
from bot.store.soundness import is_empty
from bot.store.tables import Store
from bot.ui.words import say_plain
from mechanics.dice.source import FairDice

if sys.platform == "win32":
    run_loop = asyncio.run
else:
    import uvloop

    run_loop = uvloop.run

log = logging.getLogger(__name__)

# These names are undocumented, but discord.py keeps no list of the interactions it is handling.
ANSWERING_TASKS = ("CommandTree-invoker", "discord.py: on_interaction", "discord.py: on_message")
SECONDS_TO_FINISH = 8
AUTHENTICATION_FAILED = 4004
WRONG_SHARDS = (4010, 4011)


async def serve(env_file: Path) -> None:
    """Play until SIGINT or SIGTERM."""
    settings = load_settings(env_file)
    token = require_token(settings, env_file)
    refuse_mistyped_database(settings)
    _configure_logging()
    try:
        make_private(env_file)
    except OSError:
        log.warning(say_plain("terminal-env-exposed", path=env_file))
    stop = stop_on_signals()
    async with (
        open_database(settings.database_url, settings.backup_folder) as database,
        Store(database, FairDice()) as store,
        Cubilete(store, settings.shard_id, settings.shard_count) as client,
        housekeeping(client, settings),
    ):
        _freeze_startup_objects()
        log.info(say_plain("terminal-database", path=describe_location(settings.database_url)))
        if await is_empty(database):
            log.warning(no_tables_notice(settings))
        connection = asyncio.create_task(_stay_connected(client, token, env_file))
        await asyncio.wait([connection, stop], return_when=asyncio.FIRST_COMPLETED)
        if connection.done():
            connection.result()
        connection.cancel()
        await _finish_answering()
    log.info(say_plain("terminal-stopped"))


async def _stay_connected(client: Cubilete, token: str, env_file: Path) -> None:
    with _explaining_discord_errors(env_file):
        await client.login(token)
        await wait_for_login(client)
        pictures = asyncio.create_task(client.load_pictures())
        try:
            await client.connect()
        except AttributeError:
            # When its first connection to the gateway fails, discord.py tries to resume it.
            if not client.is_ready():
                raise Problem("terminal-no-network") from None
            raise
        finally:
            pictures.cancel()


@contextmanager
def _explaining_discord_errors(env_file: Path) -> Iterator[None]:
    """Turn each way of failing to reach Discord into a problem that says what to do."""
    try:
        yield
    except discord.LoginFailure:
        raise RejectedToken(env_file) from None
    except discord.PrivilegedIntentsRequired:
        raise Problem("terminal-content-withdrawn") from None
    except discord.ConnectionClosed as closed:
        if closed.code == AUTHENTICATION_FAILED:
            raise RejectedToken(env_file) from None
        if closed.code in WRONG_SHARDS:
            raise Problem("terminal-shard-count") from None
        raise Problem("terminal-discord-error", code=str(closed.code), cause=closed) from None
    except discord.HTTPException as error:
        raise Problem("terminal-discord-error", code=str(error.status), cause=error) from None
    except (OSError, aiohttp.ClientError):
        raise Problem("terminal-no-network") from None


@asynccontextmanager
async def signed_in(token: str, env_file: Path) -> AsyncIterator[discord.Client]:
    """Yield a client for Discord's REST API alone, which spends none of the day's logins."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with _explaining_discord_errors(env_file):
            await client.login(token)
            yield client


async def _finish_answering() -> None:
    """Give the commands that are in flight a few seconds to end."""
    if answering := [task for task in asyncio.all_tasks() if task.get_name() in ANSWERING_TASKS]:
        await asyncio.wait(answering, timeout=SECONDS_TO_FINISH)


def stop_on_signals() -> asyncio.Future[None]:
    """Return a future that is done on SIGINT or SIGTERM."""
    loop = asyncio.get_running_loop()
    stop: asyncio.Future[None] = loop.create_future()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Windows has no loop.add_signal_handler.
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.cancel))
    return stop


def _freeze_startup_objects() -> None:
    """Keep the garbage collector from going over what start-up built, which lasts for good."""
    gc.collect()
    gc.freeze()


def _configure_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.getLogger("discord.client").addFilter(_without_reconnect_traceback)


def _without_reconnect_traceback(record: logging.LogRecord) -> bool:
    """Drop the traceback of a lost connection, which is routine but reads like a crash."""
    if str(record.msg).startswith("Attempting a reconnect"):
        record.exc_info = None
    return True

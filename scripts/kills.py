"""`uv run python -m scripts.kills` sends SIGKILL to the bot under load, and audits its database."""

import asyncio
import random
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from bot.ops.settings import database_url
from tests.loopback.process import BotProcess
from tests.loopback.server import LoopbackDiscord
from tests.ops.kills import KillTest


async def run(times: int, database: str, home: Path) -> None:
    async with LoopbackDiscord() as discord:
        bot = BotProcess(discord, home)
        test = KillTest(bot, discord, database_url(database, home), random.Random(0))
        try:
            await test.run(times)
        finally:
            await bot.kill()
    print(f"{times} kills; {len(test.acknowledged)} acknowledged actions, none missing")
    print(f"{test.stored_unanswered} were stored but unanswered at a kill, and counted once")
    print("Every table equals the replay of its journal")


def main(times: int = 50, database: str = "kills.db") -> None:
    """DATABASE must be empty. By default it is a temporary SQLite file."""
    with TemporaryDirectory(prefix="cubilete-") as home:
        asyncio.run(run(times, database, Path(home)))


if __name__ == "__main__":
    typer.run(main)

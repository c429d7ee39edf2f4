"""`cubilete demo`: a ready table in the browser, on a database that is thrown away."""

import asyncio
import logging
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from typer import echo

from bot.demo.console import Console
from bot.demo.page import Page, tell
from bot.features.story.pending.reminders import ring_alarms
from bot.ops.service import stop_on_signals
from bot.ops.settings import database_url
from bot.ui.words import say_plain
from mechanics.dice.source import FairDice, ScriptedDice

PLACE = "general"
_SECONDS_BETWEEN_ALARMS = 30


async def play_in_browser(game: str, port: int, *, opens_browser: bool) -> None:
    """Serve the demo until SIGINT or SIGTERM."""
    logging.basicConfig()  # without a handler, what discord.py logs goes nowhere
    stop = stop_on_signals()
    async with ready_table(game, port) as (console, page):
        echo(say_plain("demo-open", link=page.url))
        if opens_browser:
            # Some browsers return only when they are closed.
            Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
        while not stop.done():  # A signal cancels it.
            await send_reminders(console, page)
            await asyncio.wait([stop], timeout=_SECONDS_BETWEEN_ALARMS)


async def send_reminders(console: Console, page: Page) -> None:
    """Send the reminders that are due, and end the absences that are over, as a live bot does."""
    async with page.take_turn():
        await ring_alarms(console.bot, int(console.discord.now().timestamp()))


@asynccontextmanager
async def ready_table(game: str, port: int = 0) -> AsyncIterator[tuple[Console, Page]]:
    """Yield a console on which that game's table is set up, and the page that shows it."""
    async with AsyncExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="cubilete-")))
        url, dice = database_url("demo.db", scratch), ScriptedDice(then=FairDice())
        console = await stack.enter_async_context(Console(url, dice, scratch, datetime.now(UTC)))
        for line in say_plain("demo-server").splitlines():
            await console.enter(line)
        await console.bot.load_pictures()
        for line in say_plain(f"demo-{game}.set-up").splitlines():
            await console.enter(line)
        await tell(console.discord, PLACE, say_plain(f"demo-{game}"))
        for line in say_plain("demo-adventure.set-up").splitlines():
            await console.enter(line)
        await tell(console.discord, PLACE, say_plain("demo-adventure"))
        await tell(
            console.discord, f"{PLACE}/{say_plain('demo-thread')}", say_plain("demo-thread.welcome")
        )
        page = Page(console.discord, say_plain("demo-people").split())
        await stack.enter_async_context(page.serve(port))
        yield console, page

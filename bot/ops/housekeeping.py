"""What the running bot does unasked: ring alarms, back up, note its servers and sweep up."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from discord.utils import utcnow

from bot.features.story.pending.reminders import ring_alarms
from bot.gateway import clock
from bot.gateway.client import Cubilete
from bot.ops.settings import Settings
from bot.ops.terminal import PURGE_DAYS, explain
from bot.store import pictures, servers, unplaced
from bot.store.backups import Backups
from bot.store.database import Database, sqlite_file
from bot.store.faults import UnusableDatabase, driver_error
from bot.ui.words import say_plain

log = logging.getLogger(__name__)

_HOUR = 3600
# How late a reminder, or the end of an absence, may be.
ALARM_SECONDS = 30


@asynccontextmanager
async def housekeeping(client: Cubilete, settings: Settings) -> AsyncIterator[None]:
    """Run the chores in the background for as long as the context lasts."""
    chores = [
        asyncio.create_task(_note_servers(client)),
        asyncio.create_task(_watch_alarms(client)),
    ]
    if (path := sqlite_file(settings.database_url)) and settings.shard_id == 0:
        backups = Backups(path, settings.backup_folder)
        chores.append(asyncio.create_task(_back_up(backups, settings.backup_days)))
    if settings.shard_id == 0:
        chores.append(asyncio.create_task(_sweep_pictures(client.store.database)))
    try:
        yield
    finally:
        for chore in chores:
            chore.cancel()
        await asyncio.wait(chores)


def foreign_copies_notice(backups: Backups) -> str | None:
    """Return a warning if the folder has copies that are not of the database in use."""
    own = backups.own_copies()
    others = [copy.path for copy in backups.copies() if copy not in own]
    return say_plain("terminal-strangers", count=len(others), path=others[0]) if others else None


async def _back_up(backups: Backups, days: int) -> None:
    with _logging_failure():
        if notice := await asyncio.to_thread(foreign_copies_notice, backups):
            log.warning(notice)
    while True:
        with _logging_failure():
            if copy := await asyncio.to_thread(backups.rotate, days, utcnow()):
                log.info(say_plain("terminal-backed-up", path=copy))
        await asyncio.sleep(_HOUR)


async def _watch_alarms(client: Cubilete) -> None:
    while True:
        await client.wait_until_ready()
        with _logging_failure():
            await ring_alarms(client)
        await asyncio.sleep(ALARM_SECONDS)


async def _sweep_pictures(database: Database) -> None:
    """Delete the pictures that have long been unwanted, once a day."""
    while True:
        with _logging_failure():
            for table_id in await pictures.table_ids(database):
                with _logging_failure():
                    await pictures.sweep_table(database, table_id)
                await unplaced.give_way()
        await asyncio.sleep(24 * _HOUR)


async def _note_servers(client: Cubilete) -> None:
    """Note where the bot is, and sweep failed imports, every hour and on joining a server."""
    reported: set[int] = set()
    while True:
        await client.wait_until_ready()
        assert client.application_id is not None
        # Servers that are down in an outage are still among these.
        guild_ids, now = [guild.id for guild in client.guilds], clock.now()
        with _logging_failure():
            await servers.note_present(client.store.database, client.application_id, guild_ids, now)
            since = servers.days_ago(PURGE_DAYS)
            due = await servers.unseen_since(client.store.database, client.application_id, since)
            if client.shard_id == 0 and due.keys() - reported:
                log.warning(say_plain("terminal-purge-due", count=len(due), days=PURGE_DAYS))
            reported = set(due)
        with _logging_failure():
            await unplaced.sweep(client.store.database)
        with suppress(TimeoutError):
            await client.wait_for("guild_join", timeout=_HOUR)


@contextmanager
def _logging_failure() -> Iterator[None]:
    """Log an error instead of raising it, so that the chore runs again next time."""
    try:
        yield
    except UnusableDatabase as unusable:
        log.error(say_plain("terminal-chore-failed", cause=explain(unusable)))
    except Exception as error:
        log.error(say_plain("terminal-chore-failed", cause=repr(driver_error(error))))

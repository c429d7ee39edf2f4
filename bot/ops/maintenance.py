"""The operator's commands: backing up, restoring, moving to PostgreSQL and purging."""

from pathlib import Path

from typer import echo

from bot.ops.service import signed_in
from bot.ops.settings import Settings, database_url, load_settings, require_token
from bot.ops.terminal import Problem
from bot.store import backups, copying, files, servers, soundness
from bot.store.backups import Backups, Occasion
from bot.store.database import (
    describe_location,
    open_database,
    open_unchanged,
    revision_of,
    sqlite_file,
)
from bot.ui.words import say_plain


def back_up(env_file: Path) -> None:
    """Take a copy of the SQLite database now."""
    _take_backup(load_settings(env_file), "manual")


def restore(env_file: Path, file: Path) -> None:
    """Put a copy in the place of the SQLite database."""
    database = _sqlite_file(load_settings(env_file))
    kept = backups.restore(_existing(file), database)
    echo(say_plain("terminal-restored", path=database))
    if kept:
        echo(say_plain("terminal-replaced", path=kept))


async def copy(env_file: Path, file: Path) -> None:
    """Copy a SQLite file into the PostgreSQL database of the settings, which must be empty."""
    settings = load_settings(env_file)
    if sqlite_file(settings.database_url):
        raise Problem("terminal-needs-postgres")
    files.require_sound(_existing(file))
    # What was played during the copy would be left behind.
    files.require_unused(file)
    place = describe_location(settings.database_url)
    async with (
        open_database(database_url(str(file), Path.cwd()), settings.backup_folder) as source,
        open_database(settings.database_url) as target,
    ):
        if not await soundness.is_empty(target):
            raise Problem("terminal-target-taken", path=place)
        echo(say_plain("terminal-copied", path=place, **await copying.copy(source, target)))


async def purge(env_file: Path, days: int, *, delete: bool, is_dumped: bool) -> None:
    """List the servers that removed the bot, and with `delete`, delete their tables.

    A server goes only if this very bot was in it, has not been for `days`, and is not now.
    """
    settings = load_settings(env_file)
    if not await revision_of(settings.database_url, settings.backup_folder):
        raise Problem("terminal-database-none", path=describe_location(settings.database_url))
    application_id, present = await fetch_servers(settings, env_file)
    since = servers.days_ago(days)
    async with open_unchanged(settings.database_url) as database:
        unseen = await servers.unseen_since(database, application_id, since)
    gone = {guild_id: count for guild_id, count in unseen.items() if guild_id not in present}
    for guild_id, count in gone.items():
        echo(say_plain("terminal-purge-server", id=str(guild_id), count=count))
    if not gone or not delete:
        echo(say_plain("terminal-purge-listed" if gone else "terminal-purge-nothing", count=days))
        return
    if not present:
        raise Problem("terminal-purge-blind")
    is_sqlite = sqlite_file(settings.database_url) is not None
    if not (is_sqlite or is_dumped):
        raise Problem("terminal-purge-undumped")
    async with open_database(settings.database_url, settings.backup_folder) as database:
        if is_sqlite:
            _take_backup(settings, "purge")
        purged = [await servers.purge(database, guild_id, since) for guild_id in gone]
    echo(say_plain("terminal-purged", count=sum(purged)))


async def fetch_servers(settings: Settings, env_file: Path) -> tuple[int, set[int]]:
    """Return the id of the bot's application, and those of its servers across every shard."""
    async with signed_in(require_token(settings, env_file), env_file) as client:
        present = {guild.id async for guild in client.fetch_guilds(limit=None)}
        assert client.application_id is not None
        return client.application_id, present


def _take_backup(settings: Settings, occasion: Occasion) -> None:
    copies = Backups(_sqlite_file(settings), settings.backup_folder)
    if not copies.revision():
        raise Problem("terminal-database-none", path=copies.database)
    echo(say_plain("terminal-backed-up", path=copies.take(occasion)))


def _sqlite_file(settings: Settings) -> Path:
    if path := sqlite_file(settings.database_url):
        return path
    raise Problem("terminal-needs-sqlite")


def _existing(file: Path) -> Path:
    if not file.is_file():
        raise Problem("terminal-file-missing", path=file)
    return file

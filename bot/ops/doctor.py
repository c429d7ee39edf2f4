"""`cubilete doctor`: what would keep the bot from starting, or a campaign from being recovered."""

import os
from collections.abc import Awaitable
from datetime import timedelta
from pathlib import Path
from textwrap import indent

from typer import echo

from bot.gateway.client import reads_content
from bot.gateway.tree import import_features
from bot.ops import channel_check
from bot.ops.first_run import fetch_application, invite_line
from bot.ops.housekeeping import foreign_copies_notice
from bot.ops.maintenance import fetch_servers
from bot.ops.samples import Kind
from bot.ops.service import signed_in
from bot.ops.settings import (
    Settings,
    load_settings,
    no_tables_notice,
    refuse_mistyped_database,
    require_token,
)
from bot.ops.terminal import PURGE_DAYS, Problem, explain
from bot.store import files, servers, soundness
from bot.store.backups import Backups
from bot.store.database import Database, describe_location, open_unchanged, revision_of, sqlite_file
from bot.store.faults import UnusableDatabase
from bot.store.soundness import is_empty
from bot.ui.words import say_plain

# A day between two copies, and another of grace.
_MOST_DAYS_BEHIND = 2


async def examine(env_file: Path, channel_id: int | None = None) -> bool:
    """Report on every part, whatever is wrong with the others, and return whether all are well."""
    settings = load_settings(env_file)
    results = [
        await _report(_check_token(settings, env_file)),
        await _report(_check_database(settings, env_file)),
        await _report(_check_backups(settings)),
    ]
    if channel_id is not None:
        results.append(await _try_channel(settings, env_file, channel_id))
    return all(results)


async def _report(check: Awaitable[str]) -> bool:
    """Print a check's finding, or the problem that it raises, and return whether it passed."""
    try:
        _print("OK", await check)
    except (Problem, UnusableDatabase) as fault:
        _print("ERROR", explain(fault))
        return False
    return True


def _print(mark: str, finding: str) -> None:
    echo(f"{mark:5} {indent(finding, ' ' * 6).lstrip()}")


async def _try_channel(settings: Settings, env_file: Path, channel_id: int) -> bool:
    """Report on each kind of message in a real channel, and return whether all work."""
    try:
        async with signed_in(require_token(settings, env_file), env_file) as client:
            channel = await channel_check.find_channel(client, channel_id)
            results = [await _report(channel_check.try_kind(client, channel, k)) for k in Kind]
            results.append(await _report(channel_check.try_webhook(client, channel_id)))
    except Problem as problem:
        _print("ERROR", str(problem))
        return False
    return all(results)


async def _check_token(settings: Settings, env_file: Path) -> str:
    application = await fetch_application(settings, env_file)
    if application.interactions_endpoint_url:
        raise Problem("doctor-endpoint")
    if application.bot_require_code_grant:
        raise Problem("doctor-code-grant")
    content = say_plain("doctor-content-on" if reads_content(application) else "doctor-content-off")
    accepted = say_plain("doctor-token", name=application.name)
    return _with_notices(
        f"{accepted}\n{invite_line(application)}\n{content}",
        None if application.privacy_policy_url else say_plain("doctor-privacy"),
    )


async def _check_database(settings: Settings, env_file: Path) -> str:
    url = settings.database_url
    path = sqlite_file(url)
    if path and not (_can_write_in(path.parent) and _is_writable_or_absent(path)):
        raise UnusableDatabase("unwritable", path)
    refuse_mistyped_database(settings)
    if not (revision := await revision_of(url, settings.backup_folder)):
        finding = say_plain("doctor-database-new", path=describe_location(url))
        return _with_notices(finding, no_tables_notice(settings))
    if revision < soundness.READABLE_SINCE:
        finding = say_plain("doctor-database-unread", path=describe_location(url))
        return _with_notices(finding, say_plain("doctor-database-older"))
    is_older = revision != files.current_revision()
    async with open_unchanged(url) as database:
        count = await _load_every_table(database, is_older)
        return _with_notices(
            say_plain("doctor-database", path=describe_location(url), tables=count),
            say_plain("doctor-database-older") if is_older else None,
            no_tables_notice(settings) if await is_empty(database) else None,
            await _purge_notice(database, settings, env_file),
        )


async def _load_every_table(database: Database, is_older: bool) -> int:
    """Return how many tables there are, or raise a problem that lists those that do not load."""
    import_features()
    tables = await soundness.table_servers(database)
    broken = [
        say_plain("doctor-table", id=str(table_id), server=str(guild_id))
        for table_id, guild_id in tables.items()
        if not await soundness.can_load(database, table_id)
    ]
    if broken:
        message = "doctor-tables-older" if is_older else "doctor-tables-damaged"
        raise Problem(message, tables="\n".join(broken))
    return len(tables)


async def _purge_notice(database: Database, settings: Settings, env_file: Path) -> str | None:
    """Return a warning if some server that removed the bot is due to be purged."""
    try:
        application_id, present = await fetch_servers(settings, env_file)
    except Problem:
        return None  # The token's own check says why.
    unseen = await servers.unseen_since(database, application_id, servers.days_ago(PURGE_DAYS))
    due = unseen.keys() - present
    return say_plain("terminal-purge-due", count=len(due), days=PURGE_DAYS) if due else None


def _with_notices(finding: str, *notices: str | None) -> str:
    """Return a finding with a warning under it for each notice that is not None."""
    return "\n".join(
        [finding, *(say_plain("doctor-notice", text=each) for each in notices if each)]
    )


async def _check_backups(settings: Settings) -> str:
    if not (database := sqlite_file(settings.database_url)):
        return say_plain("doctor-backups-postgres")
    backups = Backups(database, settings.backup_folder)
    if not _can_write_in(backups.folder):
        raise Problem("doctor-backups-unwritable", path=backups.folder)
    if not (copies := backups.copies()):
        return say_plain("doctor-backups-none", path=backups.folder)
    taken, newest = copies[0]
    if not files.is_sound(newest):
        raise Problem("doctor-backups-unsound", path=newest)
    # Against the last write and not today, since a stopped bot has nothing new to copy.
    writes = [part.stat().st_mtime for part in (database, files.log_of(database)) if part.exists()]
    behind = timedelta(seconds=max(writes, default=0) - taken.timestamp()).days
    if behind >= _MOST_DAYS_BEHIND:
        raise Problem("doctor-backups-behind", count=behind)
    finding = say_plain("doctor-backups", count=len(copies), path=newest)
    return _with_notices(finding, foreign_copies_notice(backups))


def _can_write_in(folder: Path) -> bool:
    """Return whether the folder can be written in, or could be created."""
    nearest = next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))
    return nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)


def _is_writable_or_absent(file: Path) -> bool:
    return not file.exists() or (file.is_file() and os.access(file, os.W_OK))

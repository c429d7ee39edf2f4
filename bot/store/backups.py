"""Copies of a SQLite database: taking them while it is in use, rotating them, going back to one."""

import os
import re
import secrets
import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from bot.store import files
from bot.store.faults import UnusableDatabase

Occasion = Literal["daily", "manual", "migration", "purge"]

_DAY = timedelta(days=1)
_STAMP = "%Y%m%d-%H%M%S"
_PARTIAL = ".partial"


class Copy(NamedTuple):
    taken: datetime
    path: Path


@dataclass(frozen=True)
class Backups:
    """The copies of one database, in a chosen folder or else in `backups`, beside it."""

    database: Path
    chosen_folder: Path | None = None

    @property
    def folder(self) -> Path:
        return self.chosen_folder or self.database.with_name("backups")

    def revision(self) -> str | None:
        """Return the database's schema, or None if it has yet to be created.

        A database that is missing but has left copies or a log was lost, and is refused.
        """
        path, log = self.database, files.log_of(self.database)
        with files.naming_faults(path):
            # An empty file is not opened, since SQLite would delete its -wal.
            if files.has_content(path) and (revision := files.checked_revision(path)):
                return revision
            copies = [copy.path for copy in self.copies()]
            has_only_log = files.has_content(log) and not files.has_content(path)
        if sound := next(filter(files.is_sound, copies), None):
            raise UnusableDatabase("lost", path, sound)
        if copies or has_only_log:
            raise UnusableDatabase("leftover", path, log if has_only_log else copies[0])
        return None

    def take(self, occasion: Occasion, now: datetime | None = None) -> Path:
        """Copy the database now, even while it is in use, and return the copy."""
        copy = self.folder / f"{self.database.stem}-{_unique_stamp(now)}-{occasion}.db"
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with files.connect(self.database, "mode=rw") as source:
                _write_copy(source, copy)
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase("backup", self.folder, error) from error
        return copy

    def rotate(self, days: int, now: datetime) -> Path | None:
        """Take the day's copy if it is due and return it. Only then delete those that expired."""
        is_done = any(timedelta(0) <= now - each.taken < _DAY for each in self.own_copies())
        copy = None if is_done else self.take("daily", now)
        # Age alone would wipe them all after a long stop, or with a clock that is wrong.
        expired = [path for at, path in self.own_copies()[days:] if now - at >= days * _DAY]
        abandoned = [path for at, path in self.copies(_PARTIAL) if now - at >= _DAY]
        for path in (*expired, *abandoned):
            path.unlink(missing_ok=True)
        return copy

    def own_copies(self) -> list[Copy]:
        """Return the copies of this very database, and not of one that it has replaced."""
        lineage = files.lineage(self.database)
        if lineage is None:
            return []
        return [copy for copy in self.copies() if files.lineage(copy.path) == lineage]

    def copies(self, suffix: str = ".db") -> list[Copy]:
        """Return the copies in the folder, newest first. Any other file is the operator's."""
        our_name = re.compile(rf"{re.escape(self.database.stem)}-(\d{{8}}-\d{{6}})-\w{{4}}-[a-z]+")
        found = [
            Copy(datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC), path)
            for path in self.folder.glob(f"*{suffix}")
            if (match := our_name.fullmatch(path.stem))
        ]
        return sorted(found, reverse=True)


def restore(copy: Path, database: Path) -> Path | None:
    """Put a copy in the database's place, and return where the file that was there went."""
    files.require_sound(copy)
    files.require_unused(database)
    stamp = _unique_stamp()
    incoming = database.with_stem(f"{database.stem}-new-{stamp}")
    kept = database.with_stem(f"{database.stem}-replaced-{stamp}")
    with files.naming_faults(database):
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with files.connect_untouched(copy) as source:
            _write_copy(source, incoming)
        # A -wal file left here would be replayed onto the copy.
        for part, aside in zip(files.parts_of(database), files.parts_of(kept), strict=True):
            if part.exists():
                files.make_private(part.rename(aside))
        incoming.rename(database)
    return kept if kept.exists() else None


def _unique_stamp(now: datetime | None = None) -> str:
    return f"{now or datetime.now(UTC):{_STAMP}}-{secrets.token_hex(2)}"


def _write_copy(source: sqlite3.Connection, target: Path) -> None:
    """Write a snapshot to a file that gets its name only once it is whole, sound and on disk."""
    partial = target.with_suffix(_PARTIAL)
    partial.touch(mode=0o600, exist_ok=False)
    try:
        with files.connect(partial, "mode=rw") as copy:
            copy.execute("PRAGMA journal_mode=OFF")
            source.backup(copy)
        with files.connect(partial, "mode=rw") as copy:
            copy.execute("PRAGMA journal_mode=DELETE")
            (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
        if files.lineage(partial) is None:
            raise sqlite3.DatabaseError("the database is empty")
        with partial.open("rb+") as written:
            os.fsync(written)
        partial.rename(target)
    finally:
        for part in files.parts_of(partial):
            part.unlink(missing_ok=True)

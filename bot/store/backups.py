"""Copies of a SQLite database: taking them while it is in use, rotating them, going back to one."""

import os
import re
import secrets
import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from bot.store import files
from bot.store.faults import UnusableDatabase

Occasion = Literal["daily", "manual", "migration", "purge"]

_DAY = timedelta(days=1)
_STAMP = "%Y%m%d-%H%M%S"
_PARTIAL = ".partial"


@dataclass(frozen=True)
class Backups:
    database: Path
    elsewhere: Path | None = None

    @property
    def folder(self) -> Path:
        return self.elsewhere or self.database.with_name("backups")

    def revision(self) -> str | None:
        """The database's schema. None if it is new, and not if an earlier one has left traces."""
        path, log = files.parts(self.database)[:2]
        with files.faults_named(path):
            # An empty file is not opened, since SQLite would delete its -wal.
            if files.has_content(path) and (revision := files.checked_revision(path)):
                return revision
            copies = [copy for _, copy in self.found(".db")]
            is_orphan = files.has_content(log) and not files.has_content(path)
        if sound := next(filter(files.is_sound, copies), None):
            raise UnusableDatabase("lost", path, sound)
        if copies or is_orphan:
            raise UnusableDatabase("leftover", path, log if is_orphan else copies[0])
        return None

    def take(self, occasion: Occasion, now: datetime | None = None) -> Path:
        copy = self.folder / f"{self.database.stem}-{_label(now)}-{occasion}.db"
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with files.connect(self.database, "mode=rw") as source:
                _write_copy(source, copy)
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase("backup", self.folder, error) from error
        return copy

    def keep_up(self, days: int, now: datetime) -> Path | None:
        """Takes the day's copy if it is due, and only then drops those that have had their time."""
        is_done = any(timedelta(0) <= now - at < _DAY for at, _ in self.own())
        copy = None if is_done else self.take("daily", now)
        # Age alone would wipe them all after a long stop, or with a clock that is wrong.
        expired = [path for at, path in self.own()[days:] if now - at >= days * _DAY]
        abandoned = [path for at, path in self.found(_PARTIAL) if now - at >= _DAY]
        for path in (*expired, *abandoned):
            path.unlink(missing_ok=True)
        return copy

    def own(self) -> list[tuple[datetime, Path]]:
        """The copies of this very database, and not of one that it has taken the place of."""
        its = files.lineage(self.database)
        return [
            (at, c) for at, c in self.found(".db") if its is not None and files.lineage(c) == its
        ]

    def found(self, suffix: str) -> list[tuple[datetime, Path]]:
        """Newest first. Any other file in the folder is the operator's."""
        ours = re.compile(rf"{re.escape(self.database.stem)}-(\d{{8}}-\d{{6}})-\w{{4}}-[a-z]+")
        found = [
            (datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC), path)
            for path in self.folder.glob(f"*{suffix}")
            if (match := ours.fullmatch(path.stem))
        ]
        return sorted(found, reverse=True)


def restore(copy: Path, database: Path) -> Path | None:
    """Puts a copy in the database's place, and returns where the file that was there went."""
    files.require_sound(copy)
    files.require_unused(database)
    label = _label()
    incoming = database.with_stem(f"{database.stem}-new-{label}")
    kept = database.with_stem(f"{database.stem}-replaced-{label}")
    with files.faults_named(database):
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with files.untouched(copy) as source:
            _write_copy(source, incoming)
        # A -wal file left here would be replayed onto the copy.
        for part, aside in zip(files.parts(database), files.parts(kept), strict=True):
            if part.exists():
                files.make_private(part.rename(aside))
        incoming.rename(database)
    return kept if kept.exists() else None


def _label(now: datetime | None = None) -> str:
    return f"{now or datetime.now(UTC):{_STAMP}}-{secrets.token_hex(2)}"


def _write_copy(source: sqlite3.Connection, target: Path) -> None:
    """One snapshot, in one file that gets its name only once it is whole, sound and on disk."""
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
        for part in files.parts(partial):
            part.unlink(missing_ok=True)

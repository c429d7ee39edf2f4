"""A SQLite database as files on a disk."""

import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from bot.store.faults import UnusableDatabase, sqlite_fault

_OTHERS = stat.S_IRWXG | stat.S_IRWXO


@cache
def revisions() -> list[str]:
    """The schemas that this version knows, newest first. A migration's name begins with its own."""
    names = [each.name for each in (files("cubilete_migrations") / "versions").iterdir()]
    return sorted((name[:4] for name in names if name.endswith(".py")), reverse=True)


def parts(path: Path) -> list[Path]:
    """The file, and those that hold its latest writes while it is open or after a crash."""
    return [Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm")]


def watch(path: Path) -> Callable[[], None]:
    """A check that the files are still those of now. SQLite goes on writing to deleted ones."""
    expected = {part: _identity(part) for part in parts(path)}

    def require_in_place() -> None:
        for part, identity in expected.items():
            if _identity(part) != identity:
                raise OSError(f"{part} was deleted, moved or replaced while in use")
        if not path.stat().st_size:
            raise OSError(f"{path} was emptied while in use")

    return require_in_place


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    return found.st_dev, found.st_ino


def has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def make_private(path: Path) -> None:
    if path.is_file() and (mode := path.stat().st_mode) & _OTHERS:
        path.chmod(stat.S_IMODE(mode) & ~_OTHERS)


@contextmanager
def faults_named(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if fault := "unwritable" if isinstance(error, OSError) else sqlite_fault(error):
            raise UnusableDatabase(fault, path) from error
        raise


def connect(path: Path, options: str, timeout: float = 5) -> closing[sqlite3.Connection]:
    uri = f"{path.absolute().as_uri()}?{options}"
    return closing(sqlite3.connect(uri, uri=True, timeout=timeout, isolation_level=None))


def untouched(path: Path) -> closing[sqlite3.Connection]:
    """A connection that leaves every byte as it is, for a file that nobody is about to open."""
    return closing(sqlite3.connect(untouched_uri(path), uri=True, isolation_level=None))


def untouched_uri(path: Path) -> str:
    # Merely read-only, SQLite would create a -wal file and leave it behind.
    return f"{path.absolute().as_uri()}?{'mode=ro' if parts(path)[1].exists() else 'immutable=1'}"


def lineage(path: Path) -> int | None:
    """The number that a database shares with its copies; None if it is empty or unreadable."""
    query = "SELECT user_version FROM pragma_user_version, alembic_version"
    with suppress(sqlite3.Error), untouched(path) as database:
        for (number,) in database.execute(query):
            return int(number)
    return None


def checked_revision(path: Path) -> str | None:
    """The schema of a sound database that this version can open; None if it is still empty."""
    with faults_named(path), untouched(path) as database:
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise UnusableDatabase("damaged", path)
    return revision(path)


def revision(path: Path) -> str | None:
    """Return the schema of a database that this version can open, or None if it is still empty."""
    with faults_named(path), untouched(path) as database:
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master")]
        if not names:
            return None
        if "alembic_version" in names:
            for (found,) in database.execute("SELECT version_num FROM alembic_version"):
                if found in revisions():
                    return str(found)
    raise UnusableDatabase("newer", path)


def is_sound(copy: Path) -> bool:
    try:
        return checked_revision(copy) is not None
    except UnusableDatabase:
        return False


def require_sound(source: Path) -> None:
    """For a file that is to be copied from, whose faults call for another file."""
    try:
        if checked_revision(source):
            return
    except UnusableDatabase as unusable:
        if unusable.fault == "newer":
            raise
    raise UnusableDatabase("unsound", source)


def require_unused(path: Path, timeout: float = 0) -> None:
    """Every open connection holds a shared lock, which an exclusive one has to wait for."""
    try:
        with connect(path, "mode=rw", timeout) as database:
            database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.DatabaseError as error:
        # Nobody is playing on a file that is damaged or missing.
        if sqlite_fault(error) == "locked":
            raise UnusableDatabase("in-use", path) from error

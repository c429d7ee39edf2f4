"""A SQLite database as files on a disk."""

import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from bot.store.faults import UnusableDatabase, sqlite_fault

_GROUP_AND_OTHERS = stat.S_IRWXG | stat.S_IRWXO


@cache
def revisions() -> list[str]:
    """Return the schemas that this version knows, newest first, from its migrations' names."""
    names = [each.name for each in (files("cubilete_migrations") / "versions").iterdir()]
    return sorted((name[:4] for name in names if name.endswith(".py")), reverse=True)


def current_revision() -> str:
    return revisions()[0]


def log_of(path: Path) -> Path:
    """Return the file that holds a database's latest writes while it is open, or after a crash."""
    return Path(f"{path}-wal")


def parts_of(path: Path) -> list[Path]:
    """Return the three files that an open database is made of."""
    return [path, log_of(path), Path(f"{path}-shm")]


def watch(path: Path) -> Callable[[], None]:
    """Return a check that raises if the database's files are no longer the ones there now.

    SQLite itself would go on writing to files that have been deleted.
    """
    expected = {part: _identity(part) for part in parts_of(path)}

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
    """Leave a file readable by its owner only."""
    if path.is_file() and (mode := path.stat().st_mode) & _GROUP_AND_OTHERS:
        path.chmod(stat.S_IMODE(mode) & ~_GROUP_AND_OTHERS)


@contextmanager
def naming_faults(path: Path) -> Iterator[None]:
    """Turn an error of the disk or of SQLite into an `UnusableDatabase` that names this file."""
    try:
        yield
    except OSError as error:
        raise UnusableDatabase("unwritable", path) from error
    except Exception as error:
        if fault := sqlite_fault(error):
            raise UnusableDatabase(fault, path) from error
        raise


def connect(path: Path, options: str, timeout: float = 5) -> closing[sqlite3.Connection]:
    """Return a plain connection, with options such as `mode=rw`, that closes after its `with`."""
    uri = f"{path.absolute().as_uri()}?{options}"
    return closing(sqlite3.connect(uri, uri=True, timeout=timeout, isolation_level=None))


def connect_untouched(path: Path) -> closing[sqlite3.Connection]:
    """Return a connection that leaves every byte of the database as it is."""
    return closing(sqlite3.connect(untouched_uri(path), uri=True, isolation_level=None))


def untouched_uri(path: Path) -> str:
    """Return the URI that reads a database and changes none of its files."""
    # Merely read-only, SQLite would create a -wal file and leave it behind.
    options = "mode=ro" if log_of(path).exists() else "immutable=1"
    return f"{path.absolute().as_uri()}?{options}"


def lineage(path: Path) -> int | None:
    """Return the number that a database shares with its copies, or None if it cannot be read."""
    query = "SELECT user_version FROM pragma_user_version, alembic_version"
    with suppress(sqlite3.Error), connect_untouched(path) as database:
        for (number,) in database.execute(query):
            return int(number)
    return None


def checked_revision(path: Path) -> str | None:
    """Return a database's schema as `revision` does, once every page has been checked."""
    with naming_faults(path), connect_untouched(path) as database:
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise UnusableDatabase("damaged", path)
    return revision(path)


def revision(path: Path) -> str | None:
    """Return the schema of a database that this version can open, or None if it is still empty."""
    with naming_faults(path), connect_untouched(path) as database:
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master")]
        if not names:
            return None
        if "alembic_version" in names:
            for (found,) in database.execute("SELECT version_num FROM alembic_version"):
                if found in revisions():
                    return str(found)
    raise UnusableDatabase("newer", path)


def is_sound(copy: Path) -> bool:
    """Return whether a file is an undamaged database that this version can open."""
    try:
        return checked_revision(copy) is not None
    except UnusableDatabase:
        return False


def require_sound(source: Path) -> None:
    """Refuse a file that is to be copied from, unless this version can open it whole."""
    try:
        if checked_revision(source):
            return
    except UnusableDatabase as unusable:
        if unusable.fault == "newer":
            raise
    raise UnusableDatabase("unsound", source)


def require_unused(path: Path, timeout: float = 0) -> None:
    """Refuse a database that another connection has open, after waiting that many seconds.

    Every open connection holds a shared lock, which an exclusive one has to wait for.
    """
    try:
        with connect(path, "mode=rw", timeout) as database:
            database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.DatabaseError as error:
        # Nobody is playing on a file that is damaged or missing.
        if sqlite_fault(error) == "locked":
            raise UnusableDatabase("in-use", path) from error

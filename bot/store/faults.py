"""The ways in which storage fails, told apart by what the user or the operator can be told."""

import sqlite3
from typing import Literal

Fault = Literal[
    "unwritable",
    "damaged",
    "locked",
    "newer",
    "unreachable",
    "backup",
    "in-use",
    "unsound",
    "lost",
    "leftover",
    "shared",
]

_FAULTS: dict[int, Fault] = {
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_CANTOPEN: "unwritable",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_FULL: "unwritable",
    sqlite3.SQLITE_IOERR: "unwritable",
    sqlite3.SQLITE_NOTADB: "damaged",
    sqlite3.SQLITE_PERM: "unwritable",
    sqlite3.SQLITE_READONLY: "unwritable",
}
# PostgreSQL's classes of error for a bad value and for a broken constraint.
_ABOUT_THE_DATA = ("22", "23")


class UnusableDatabase(Exception):
    """The operator must act. `place` is a path, or a URL without its password."""

    def __init__(self, fault: Fault, place: object, cause: object = "") -> None:
        super().__init__(fault, str(place), str(cause))
        self.fault, self.place, self.cause = fault, place, cause


class StorageFailure(Exception):
    """The database did not do a job, and nothing of the job is in it."""


class Outage(StorageFailure):
    """The database would have failed whatever it was asked. `orig` is its driver's error."""

    may_have_committed = False

    def __init__(self, error: BaseException) -> None:
        self.orig = driver_error(error)
        super().__init__(repr(self.orig))


class Overloaded(StorageFailure):
    """A job found its queue full."""


class UnknownOutcome(Exception):
    """A commit got no answer, and the database could not be asked whether it took."""


def driver_error(error: BaseException) -> BaseException:
    """Return the driver's own error, if SQLAlchemy or `Outage` has wrapped it."""
    return getattr(error, "orig", None) or error


def sqlite_fault(error: BaseException) -> Fault | None:
    """Return what is wrong with a SQLite file, if the error tells."""
    # The low byte of an extended result code is its primary code.
    return _FAULTS.get(getattr(driver_error(error), "sqlite_errorcode", 0) & 0xFF)


def is_outage(error: BaseException) -> bool:
    """Return whether the database would have failed whatever it had been asked."""
    state: str | None = getattr(driver_error(error), "sqlstate", None)
    return (
        isinstance(error, Outage | OSError)
        or getattr(error, "connection_invalidated", False)
        or sqlite_fault(error) is not None
        or (state is not None and not state.startswith(_ABOUT_THE_DATA))
    )

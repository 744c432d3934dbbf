"""The ways in which storage fails that a host or a player can do something about."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class StorageError(Exception):
    """A failure of storage. Its message is one line for the host, and names the fix."""


class StorageBusyError(StorageError):
    """Too much is queued, or another program holds the database."""


class StorageFullError(StorageError):
    """The disk refuses writes."""


class DamagedError(StorageError):
    """A database or a backup fails its checks."""


class InUseError(StorageError):
    """Another copy of the bot has the data directory."""


def fix_for(error: OSError) -> str:
    """What a host can do about a file that cannot be read or written."""
    if error.errno in NO_ROOM:
        return "free some space"
    if error.errno == errno.ENAMETOOLONG:
        return "use a shorter name"
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return "fix its permissions"
    return "check the disk" if error.errno == errno.EIO else "check the name"


def explain(error: sqlite3.Error) -> Exception:
    """The `StorageError` for a problem with the disk or the file, or else the error itself."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return StorageBusyError("The database is locked: close any program that has it open.")
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return StorageFullError(f"The disk refuses writes ({error}): free some space.")
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
        return StorageError(
            f"The database cannot be written ({error}): let this user write to the data "
            "directory and its files, or set ACES_UP_DATA_DIR to another."
        )
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return DamagedError(
            f"The database is damaged ({error}): use `aces-up restore` on a backup."
        )
    return error


@contextmanager
def explained() -> Iterator[None]:
    """Raise SQLite's errors as `explain` gives them."""
    try:
        yield
    except sqlite3.Error as error:
        raise explain(error) from None

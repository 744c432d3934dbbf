"""The data directory: where its files are, and the lock that keeps a second bot out."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.storage.errors import InUseError, StorageBusyError, StorageError, explain


def database_path(directory: Path) -> Path:
    return directory / "aces-up.db"


def make_writable(directory: Path) -> None:
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds open seeds
        tempfile.TemporaryFile(dir=directory).close()
    except OSError as error:
        raise StorageError(
            f"Cannot write to {directory} ({error.strerror}): fix its permissions, "
            "or set ACES_UP_DATA_DIR to a directory that this user can write to."
        ) from error


@contextmanager
def claim(directory: Path) -> Iterator[None]:
    """Hold the directory for this process, or raise `InUseError`.

    SQLite's own file lock serves: it works on every system, and dies with its process.
    """
    make_writable(directory)
    try:
        lock = sqlite3.connect(directory / "aces-up.lock", timeout=0, isolation_level=None)
    except sqlite3.Error as error:
        raise explain(error) from error
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if isinstance(explain(error), StorageBusyError):
                raise InUseError(
                    f"Another Aces Up is already running on {directory}: stop it first, "
                    "or give this one its own ACES_UP_DATA_DIR."
                ) from None
            raise explain(error) from error
        yield

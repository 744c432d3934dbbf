"""The data directory: where its files are, and the lock that keeps a second bot out."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from bot.storage.errors import InUseError, StorageBusyError, StorageError, explained, fix_for


def database_path(directory: Path) -> Path:
    return directory / "aces-up.db"


def heartbeat_path(directory: Path) -> Path:
    return directory / "heartbeat"


def report_path(directory: Path) -> Path:
    return directory / "report.json"


def with_logs(database: Path) -> list[Path]:
    """The file, and then those beside it that SQLite would take for part of it."""
    return [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]


def is_there(path: Path) -> bool:
    """`Path.exists`, which since Python 3.14 also says no to a path that it may not look at."""
    try:
        return bool(path.stat())
    except (FileNotFoundError, NotADirectoryError):
        return False


def read_only_uri(path: Path) -> str:
    return f"{file_uri(path.resolve())}?mode=ro"


def file_uri(absolute: PurePath) -> str:
    """A `file:` URI for SQLite, which takes no host: a UNC server stays in the path."""
    path = quote(os.fsencode(absolute.as_posix()), safe="/:")
    return f"file:///{path.removeprefix('/')}"


def is_own_file(directory: Path, path: Path) -> bool:
    """Whether a running bot writes to that file, under any name and whether or not it exists."""
    database = Path(os.path.realpath(database_path(directory)))
    others = _lock_path(directory), heartbeat_path(directory), report_path(directory)
    return any(
        os.path.realpath(own) == os.path.realpath(path)
        or (is_there(own) and is_there(path) and own.samefile(path))
        for own in (*with_logs(database), *others)
    )


def _lock_path(directory: Path) -> Path:
    return directory / "aces-up.lock"


def make_writable(directory: Path) -> None:
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds open seeds
        tempfile.TemporaryFile(dir=directory).close()
    except OSError as error:
        raise StorageError(
            f"Cannot write to {directory} ({error.strerror}): {fix_for(error)}, "
            "or set ACES_UP_DATA_DIR to a directory that this user can write to."
        ) from error


@contextmanager
def claim(directory: Path) -> Iterator[None]:
    """Hold the directory for this process, or raise `InUseError`.

    SQLite's own file lock serves: it works on every system, and dies with its process.
    """
    make_writable(directory)
    # It waits a moment, in case `is_claimed` is looking.
    with explained():
        lock = sqlite3.connect(_lock_path(directory), timeout=0.25, isolation_level=None)
    with closing(lock):
        try:
            with explained():
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
        except StorageBusyError:
            raise InUseError(
                f"Another Aces Up is already running on {directory}: stop it first, "
                "or give this one its own ACES_UP_DATA_DIR."
            ) from None
        yield


def is_claimed(directory: Path) -> bool:
    """Whether a process holds the directory now. Nothing is created or written."""
    uri = read_only_uri(_lock_path(directory))
    try:
        with explained(), closing(sqlite3.connect(uri, uri=True, timeout=0)) as lock:
            lock.execute("PRAGMA schema_version")
    except (StorageError, sqlite3.Error) as error:
        return isinstance(error, StorageBusyError)
    return False

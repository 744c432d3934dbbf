"""Taking, rotating and restoring backups. Everything here blocks: the bot calls it in a thread."""

import errno
import logging
import os
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.storage import schema
from bot.storage.directory import (
    claim,
    database_path,
    is_own_file,
    is_there,
    make_writable,
    read_only_uri,
    with_logs,
)
from bot.storage.errors import (
    NO_ROOM,
    DamagedError,
    StorageError,
    StorageFullError,
    explain,
    fix_for,
)

STEP_PAGES = 256  # a megabyte: the most that a press's flush can find ahead of it

_DAILY = f"daily-{'[0-9]' * 8}.db"  # which leaves a host's own files out
# A restore's new numbers count hundredths of a second from 2026: far faster than any are issued.
_NUMBERS_EPOCH, _NUMBERS_A_SECOND, _LEAST_NUMBER = 1_767_225_600, 100, 10**9
_log = logging.getLogger(__name__)


def folder(directory: Path) -> Path:
    return directory / "backups"


def fresh_name(directory: Path, reason: str) -> Path:
    return folder(directory) / f"{reason}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"


def back_up(directory: Path, target: Path) -> Path:
    """Copy the database, live or not, to a new file that appears whole or not at all."""
    source = database_path(directory)
    if not is_there(source):
        raise StorageError(f"There is no database at {source}: check ACES_UP_DATA_DIR.")
    with _explained(f"The backup to {target} failed"):
        for part in with_logs(target):
            if is_there(part) or part.is_symlink():
                raise StorageError(f"{part} already exists: name a new file.")
        if is_own_file(directory, target):
            raise StorageError(f"The bot uses {target} itself: name another file.")
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _atomic_file(target) as partial:
            _copy(source, partial)
        _log.info("Backed up the database to %s (%.1f MB)", target, target.stat().st_size / 2**20)
    return target


def last_taken_at(directory: Path) -> float | None:
    """When the newest backup in the data directory was written."""
    times = []
    for path in folder(directory).glob("*.db"):
        with suppress(FileNotFoundError):  # the bot may be rotating them
            times.append(path.stat().st_mtime)
    return max(times, default=None)


def back_up_daily(directory: Path, now: float, keep: int) -> None:
    """Take today's backup unless it exists, and drop all but the newest `keep`."""
    backups = folder(directory)
    todays = backups / f"daily-{datetime.fromtimestamp(now, UTC):%Y%m%d}.db"
    with _explained("The daily backup failed"):
        for abandoned in backups.glob("daily-*.partial*"):
            abandoned.unlink()
        if not is_there(todays):
            back_up(directory, todays)
        for old in sorted(it for it in backups.glob(_DAILY) if it <= todays)[:-keep]:
            old.unlink()


def upgrade(directory: Path) -> None:
    """Create the database or bring it up to date, backing it up first if it holds anything."""
    _check_sqlite()
    make_writable(directory)
    path, scripts = database_path(directory), schema.migrations()
    version = schema.version_of(path, len(scripts))
    is_outdated = 0 < version < len(scripts)
    if is_outdated:
        _log.info("Upgrading the database from format %d to %d", version, len(scripts))
        back_up(directory, fresh_name(directory, f"before-format-{version + 1}"))
    began = time.perf_counter()
    schema.migrate(path, version, scripts)
    if is_outdated:
        _log.info("Upgraded the database in %.1f s", time.perf_counter() - began)


def restore(directory: Path, backup: Path) -> Path | None:
    """Put a checked backup in place. Returns where the database that it replaced is kept."""
    with _explained(f"The restore of {backup} failed"):
        if not (is_there(backup) and backup.is_file()):
            raise StorageError(f"There is no file at {backup}: name a backup.")
        if is_own_file(directory, backup):
            raise StorageError(
                f"{backup} is the database in use, or part of it: name a backup, such as one in "
                f"{folder(directory)}."
            )
        path = database_path(directory).resolve()
        with claim(directory), _atomic_file(path) as incoming:
            # SQLite never opens the backup itself: even to read, it may write logs beside it.
            _copy_bytes(backup, incoming)
            _verify_backup(incoming, backup)
            kept = _set_aside(directory) if is_there(path) else None
            for log in with_logs(path)[1:]:
                log.unlink(missing_ok=True)
    return kept


def _check_sqlite() -> None:
    found = f"This Python has SQLite {sqlite3.sqlite_version}"
    if sqlite3.sqlite_version_info < (3, 35):
        raise StorageError(f"{found}: use one with 3.35 or later.")
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.execute("SELECT value FROM json_each(json_array(1))")
    except sqlite3.OperationalError:
        raise StorageError(
            f"{found} without its JSON functions: use one with 3.38 or later, which has them."
        ) from None


def _verify_backup(incoming: Path, backup: Path) -> None:
    damaged = f"{backup} is damaged or is not a backup, so nothing was changed: try another."
    try:
        with closing(schema.connect(incoming)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")  # takes in a log that came with it
            sound = connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            if not sound or not schema.version_in(connection, len(schema.migrations()), backup):
                raise DamagedError(damaged)
            _leave_out_what_followed(connection)
    except sqlite3.Error as error:
        if isinstance(explain(error), StorageFullError):
            raise
        raise DamagedError(f"{damaged} ({error})") from error


def _leave_out_what_followed(connection: sqlite3.Connection) -> None:
    """Since the backup, its spares may have been shown, and its next numbers put in buttons."""
    connection.execute("DELETE FROM pool")
    columns = connection.execute("SELECT name FROM pragma_table_info('puzzle_library')")
    if ("served",) in columns.fetchall():  # in earlier formats, none can become a day's puzzle
        connection.execute("DELETE FROM puzzle_library WHERE NOT served")
    by_now = max(int((time.time() - _NUMBERS_EPOCH) * _NUMBERS_A_SECOND), _LEAST_NUMBER)
    issued = dict(connection.execute("SELECT name, seq FROM sqlite_sequence"))
    for table in ("games", "contests", "scorecards", "puzzles"):
        last = issued.get(table, 0)
        connection.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
        # The numbers are beyond the time only if the clock is behind that of an earlier restore.
        onward = by_now if last < by_now else last + by_now
        connection.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)", (table, onward))


def _set_aside(directory: Path) -> Path:
    kept = fresh_name(directory, "replaced")
    try:
        return back_up(directory, kept)
    except DamagedError:
        with _atomic_file(kept) as partial:
            _copy_bytes(database_path(directory), partial)
            for log, kept_log in zip(with_logs(partial)[1:], with_logs(kept)[1:], strict=True):
                if is_there(log):
                    log.replace(kept_log)
        return kept


def _copy(source: Path, target: Path) -> None:
    """Copy a database in flushed steps with rests between, leaving the disk free for presses."""
    with (
        target.open("rb+") as file,
        closing(sqlite3.connect(read_only_uri(source), uri=True)) as reader,
        closing(schema.connect(target)) as writer,
    ):
        began = time.perf_counter()

        def rest(_status: int, remaining: int, _total: int) -> None:
            nonlocal began
            if remaining:
                os.fsync(file.fileno())
                time.sleep(min(time.perf_counter() - began, 0.05))
                began = time.perf_counter()

        # One snapshot throughout, or each move that is made would start the copy again.
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM sqlite_master").fetchall()
        reader.backup(writer, pages=STEP_PAGES, progress=rest)
        writer.execute("PRAGMA journal_mode = DELETE")  # one file, which can be copied as it is


def _copy_bytes(source: Path, target: Path) -> None:
    for part, copy in zip(with_logs(source.resolve()), with_logs(target), strict=True):
        if os.path.isfile(part):  # noqa: PTH113 (`Path` raises if the suffix makes it too long)
            shutil.copyfile(part, copy)


@contextmanager
def _atomic_file(target: Path) -> Iterator[Path]:
    """A private file under a name that nothing else has. If all goes well, it becomes `target`."""
    handle, name = tempfile.mkstemp(".partial", f"{target.name[:40]}.", target.parent)
    os.close(handle)
    partial = Path(name)
    try:
        yield partial
        _flush(partial, os.O_RDWR)
        partial.replace(target)
        if sys.platform != "win32":
            _flush(target.parent, os.O_RDONLY)
    finally:
        for part in with_logs(partial):
            part.unlink(missing_ok=True)


def _flush(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    except OSError as error:
        if error.errno != errno.EINVAL:  # some network file systems cannot flush a directory
            raise
    finally:
        os.close(handle)


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        cause = explain(error)
        kind = type(cause) if isinstance(cause, StorageError) else DamagedError
        raise kind(f"{failure}. {cause}") from error
    except OSError as error:
        kind = StorageFullError if error.errno in NO_ROOM else StorageError
        raise kind(f"{failure} ({error.strerror}): {fix_for(error)}.") from error

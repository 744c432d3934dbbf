"""Taking, rotating and restoring backups. Everything here blocks: the bot calls it in a thread."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.storage import schema
from bot.storage.directory import claim, database_path, make_writable
from bot.storage.errors import DamagedError, StorageError


def folder(directory: Path) -> Path:
    return directory / "backups"


def fresh_name(directory: Path, reason: str) -> Path:
    return folder(directory) / f"{reason}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"


def back_up(directory: Path, target: Path) -> Path:
    """Copy the database, live or not, to a new file that appears whole or not at all."""
    source = database_path(directory)
    if not source.exists():
        raise StorageError(f"There is no database at {source}: check ACES_UP_DATA_DIR.")
    if target.exists():
        raise StorageError(f"{target} already exists: name a new file.")
    make_writable(target.parent)
    partial = target.with_name(f"{target.name}.partial")
    try:
        _copy(source, partial)
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"The backup to {target} failed ({error}).") from error
    finally:
        partial.unlink(missing_ok=True)
    return target


def back_up_daily(directory: Path, now: float, keep: int) -> None:
    """Take today's backup unless it exists, and drop all but the newest `keep`."""
    target = folder(directory) / f"daily-{datetime.fromtimestamp(now, UTC):%Y%m%d}.db"
    if not target.exists():
        back_up(directory, target)
    for old in sorted(folder(directory).glob("daily-*.db"))[:-keep]:
        old.unlink()
    for abandoned in folder(directory).glob("daily-*.partial*"):
        abandoned.unlink()


def upgrade(directory: Path) -> None:
    """Create the database or bring it up to date, backing it up first if it holds anything."""
    if sqlite3.sqlite_version_info < (3, 35):
        raise StorageError(
            f"This Python has SQLite {sqlite3.sqlite_version}: use one with 3.35 or later."
        )
    make_writable(directory)
    path, scripts = database_path(directory), schema.migrations()
    version = schema.version_of(path, len(scripts))
    if 0 < version < len(scripts):
        back_up(directory, fresh_name(directory, f"before-format-{version + 1}"))
    schema.migrate(path, version, scripts)


def restore(directory: Path, backup: Path) -> Path | None:
    """Put a checked backup in place. Returns where the database that it replaced is kept."""
    if not backup.is_file():
        raise StorageError(f"There is no file at {backup}.")
    path = database_path(directory)
    incoming = path.with_name("incoming.db")
    with claim(directory):
        try:
            _stage(backup, incoming)
            kept = _set_aside(directory) if path.exists() else None
            for log in ("-wal", "-shm"):
                Path(f"{path}{log}").unlink(missing_ok=True)
            incoming.replace(path)
        except OSError as error:
            raise StorageError(f"The restore failed ({error.strerror}).") from error
        finally:
            incoming.unlink(missing_ok=True)
    return kept


def _stage(backup: Path, incoming: Path) -> None:
    damaged = f"{backup} is damaged or is not a backup, so nothing was changed: try another."
    try:
        _copy(backup, incoming)
        with closing(sqlite3.connect(incoming)) as connection, connection:
            sound = connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            if not sound or not schema.version_of(backup, len(schema.migrations())):
                raise DamagedError(damaged)
            # Since the backup was taken, its spare deals may have been played and shown.
            connection.execute("DELETE FROM pool")
    except sqlite3.Error as error:
        raise DamagedError(f"{damaged} ({error})") from error


def _set_aside(directory: Path) -> Path:
    kept = fresh_name(directory, "replaced")
    try:
        return back_up(directory, kept)
    except StorageError:
        # Too damaged for SQLite to read, so keep its bytes, with those of its log.
        for suffix in ("", "-wal"):
            if (part := Path(f"{database_path(directory)}{suffix}")).exists():
                shutil.copyfile(part, f"{kept}{suffix}")
        return kept


def _copy(source: Path, target: Path) -> None:
    target.unlink(missing_ok=True)
    target.touch(mode=0o600)
    with (
        closing(sqlite3.connect(schema.read_only_uri(source), uri=True)) as reader,
        closing(sqlite3.connect(target)) as writer,
    ):
        reader.backup(writer)
        writer.execute("PRAGMA journal_mode = DELETE")  # one file, which can be copied as it is
    with target.open("rb+") as file:
        os.fsync(file.fileno())
